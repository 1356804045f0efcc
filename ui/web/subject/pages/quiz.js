import { button, element, idOf, setEnabled, setText, withAttributes } from "../dom.js";
import { choiceField, wording } from "../fields.js";
import { tr } from "../strings.js";
import { sheet } from "./sheet.js";

/** @typedef {import("../types.js").Question} Question */
/** @typedef {import("../types.js").Reply} Reply */

/**
 * @param {Question} question
 * @param {number} number
 * @param {Reply} entered
 */
function quizItem(question, number, entered) {
  const field = choiceField(question, entered);
  const badge = withAttributes(element("span", "badge"), { "aria-hidden": true });
  const text = wording("p", "question-text", question.text);
  const verdict = wording("p", "", "");
  withAttributes(field.control, { "aria-labelledby": idOf(text), "aria-describedby": idOf(verdict) });

  /** @param {{correct?: boolean, hint?: string}} mark */
  const showMark = ({ correct, hint }) => {
    const look = correct === undefined ? "" : correct ? "good" : "bad";
    badge.className = `badge ${look}`;
    verdict.className = `quiz-verdict wording ${look}`;
    setText(badge, look ? (correct ? "✓" : "✕") : String(number));
    setText(verdict, look && `${tr(correct ? "web.right" : "web.wrong")} ${hint || ""}`.trim());
  };
  return { field, showMark, node: element("div", "quiz-item", badge, element("div", "question", text, field.node, verdict)) };
}

/**
 * @param {import("../types.js").Host} host
 * @returns {import("../types.js").Screen}
 */
export function quizScreen(host) {
  const questions = () => /** @type {Question[]} */ (host.page().questions);
  const passed = () => questions().every((question) => question.correct);
  const draft = host.draft("answers");
  const handedIn = host.draft("handed_in");
  const items = questions().map((question, index) => quizItem(question, index + 1, draft.load([])[index]));
  const answers = () => items.map((item) => item.field.reply());
  const list = element("fieldset", "form", ...items.map((item) => item.node));
  const status = withAttributes(element("p", ""), { role: "status" });
  const attempts = withAttributes(element("p", "notice attempts"), { role: "status" });
  /** @type {Reply[]} */
  let marked = handedIn.load([]);

  /** @param {(index: number) => boolean} wanted */
  const goToFirst = (wanted) => {
    const item = items.find((_, index) => wanted(index));
    if (!item) return false;
    const { control } = item.field;
    /** @type {HTMLElement} */ (control.querySelector(":checked") || control.querySelector("input")).focus({ preventScroll: true });
    item.node.scrollIntoView({ block: "center" });
    return true;
  };

  const onward = button("primary", "", async () => {
    if (passed()) return host.send({ type: "next" });
    if (goToFirst((index) => answers()[index] === null)) return;
    marked = answers();
    handedIn.save(marked);
    await host.send({ type: "quiz", answers: marked });
    if (list.isConnected) goToFirst((index) => !questions()[index].correct);
  });

  const update = () => {
    const busy = host.pending().length > 0;
    const given = answers();
    // A mark is for the answer that was handed in, and goes when that is changed.
    const marks = questions().map((question, index) =>
      (passed() || (!busy && given[index] === marked[index]) ? question : { correct: undefined }));
    items.forEach((item, index) => item.showMark(marks[index]));
    const look = passed() ? "good" : marks.some((mark) => mark.correct === false) ? "bad" : "";
    const answered = { number: given.filter((answer) => answer !== null).length, count: items.length };
    status.className = `quiz-status ${look}`;
    setText(status, look ? tr(passed() ? "quiz.passed" : "quiz.retry") : tr("quiz.answered", answered));
    const count = host.page().attempts_left;
    setText(attempts, passed() ? "" : tr(count === 1 ? "quiz.last_attempt" : "quiz.attempts_left", { count }));
    attempts.classList.toggle("bad", count === 1);
    setText(onward, tr(passed() ? "study.next" : "quiz.check"));
    setEnabled(onward, !busy);
    list.disabled = passed();
  };
  list.addEventListener("input", () => {
    draft.save(answers());
    update();
  });
  return { ...sheet("wide", tr("quiz.title"), list, attempts, element("div", "actions", status, onward)), update };
}
