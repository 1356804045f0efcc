// The screens before a seat: its code, the wait for the server, and a refusal.

import { button, element, idOf, setText, withAttributes } from "../dom.js";
import { hasString, tr, westernDigits } from "../strings.js";
import { dots, sheet } from "./sheet.js";

/** @typedef {import("../types.js").Screen} Screen */

const LONGEST_CODE = 32;
/** @type {Record<string, string>} By the client's status. */
const WAITS = { lost: "web.unreachable", held_back: "web.too_many_tries" };

/**
 * As the server writes it.
 * @param {string} typed
 */
export function normalCode(typed) {
  return westernDigits(typed).toUpperCase().replace(/[^0-9A-Z]/g, "").slice(0, LONGEST_CODE).replace(/^.{4}(?=.)/, "$&-");
}

/** @param {string} reason */
function refusalText(reason) {
  return tr([`web.${reason}`, `study_refusal.${reason}`].find(hasString) || "study_refusal.version");
}

/**
 * @param {string} code What was tried last, or "".
 * @param {string} refusal Why it was refused, or "".
 * @param {(code: string) => void} join
 * @returns {Screen}
 */
export function codeScreen(code, refusal, join) {
  const fault = element("p", "notice bad", refusal && refusalText(refusal));
  const input = withAttributes(element("input", ""), {
    type: "text", dir: "ltr", placeholder: "XXXX-XXXX", maxlength: LONGEST_CODE, autofocus: "", autocomplete: "off",
    autocapitalize: "characters", spellcheck: false, "aria-describedby": idOf(fault), "aria-invalid": refusal ? true : null,
  });
  input.value = code;
  const label = withAttributes(element("label", "", tr("study.enter_code")), { for: idOf(input) });
  const form = element("form", "code-entry", input, element("button", "primary", tr("study.join")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = normalCode(input.value);
    if (typed) return join(typed);
    // The keyboard is often left on Hebrew or Arabic.
    setText(fault, input.value.trim() ? tr("web.latin_code") : "");
    input.focus();
  });
  return sheet("narrow", tr("study_title.code"), label, form, withAttributes(fault, { role: "alert" }));
}

/**
 * @param {() => string} clientStatus
 * @returns {Screen}
 */
export function connectingScreen(clientStatus) {
  const status = withAttributes(element("p", ""), { role: "status" });
  return {
    ...sheet("narrow", tr("study_title.code"), status, dots()),
    update: () => setText(status, tr(WAITS[clientStatus()] || "study.connecting")),
  };
}

/**
 * @param {string} reason
 * @param {() => void} retry
 * @param {(() => void) | null} leave To the code entry, if there is one.
 * @returns {Screen}
 */
export function refusalScreen(reason, retry, leave) {
  const replaced = reason === "replaced";
  const actions = element("div", "actions", leave ? button("", tr("web.other_code"), leave) : "");
  if (replaced || reason === "study_full") {
    actions.append(button("primary", tr(replaced ? "web.take_back" : "web.retry"), retry));
  }
  return sheet("narrow", tr(replaced ? "web.replaced_title" : "web.refused_title"),
    element("p", "", refusalText(reason)), actions.childElementCount > 0 ? actions : "");
}
