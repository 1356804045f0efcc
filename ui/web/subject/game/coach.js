// The coach's card: one piece of advice at a time, turning to each new one, and the questions to it.

import { announce } from "../announce.js";
import { element, setEnabled, setText } from "../dom.js";
import { wording } from "../fields.js";
import { tr } from "../strings.js";
import { icon } from "./art.js";
import { card, control, endInView, heading, iconButton, redrawn, scroller } from "./parts.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {{id: number, ids: number[], round: number, text: string, topic?: string, offer?: Offer}} Piece */

/**
 * A study's fixed tips come together with the first advice, which must not hide them.
 * @param {Game["events"]} events
 */
function piecesIn(events) {
  /** @type {Piece[]} */
  const pieces = [];
  events.forEach((event, index) => {
    if (event.type !== "advice") return;
    const tips = index > 0 && events[index - 1].topic === "tips" ? pieces.pop() : undefined;
    pieces.push({ ...event, ids: [event.id, ...(tips ? tips.ids : [])], text: event.text + (tips ? `\n\n${tips.text}` : "") });
  });
  return pieces;
}

/** The topics of advice that starts with what to do. */
const ORDERS = ["offer", "pass", "accept", "reject", "send", "step", "wait", "why"];

/**
 * A piece's paragraphs, with what to do as a line of its own.
 * @param {{text: string, topic?: string}} piece
 */
function paragraphsOf({ text, topic = "" }) {
  const order = ORDERS.includes(topic) ? text.slice(0, text.indexOf(".") + 1) : "";
  const rest = text.slice(order.length).split("\n").map((line) => line.trim()).filter(Boolean);
  return [...(order ? [wording("p", "order", order)] : []), ...rest.map((line) => wording("p", "", line))];
}

/**
 * @param {import("../types.js").Host} host
 * @param {(offer: Offer) => void} fillIn
 * @param {() => object | null} drafted The offer that the subject has put together, if any.
 */
export function coachView(host, fillIn, drafted) {
  const title = heading("h2", icon("bulb"), tr("coach.title"));
  const place = element("span", "note");
  const older = iconButton("coach.older", "back", tr("table.older"), () => turn(-1));
  const newer = iconButton("coach.newer", "next", tr("table.newer"), () => turn(1));
  const pager = element("div", "pager", older, place, newer);
  const text = element("div", "paragraphs");
  const write = redrawn(text, paragraphsOf);
  const sheet = scroller("advice", tr("coach.title"), text);
  const remark = element("p", "note");
  const use = control("coach.use", () => usable && fillIn(usable));
  const why = control("coach.why", () => ask(null));
  const whatIf = control("coach.what_if", () => (drafted() ? ask(drafted()) : hint(tr("coach.draft_first"))));
  const questions = element("div", "questions-to-coach", why, whatIf);
  questions.hidden = !host.page().coach_questions;
  const node = card("coach", title, element("div", "head", title, pager), sheet, use, remark, questions);

  /** @type {import("../types.js").Kept<number[]>} */
  const kept = host.draft("shown");
  const reported = new Set(kept.load([]));
  /** @type {Piece[]} */
  let pieces = [];
  let at = 0;
  /** @type {Offer | undefined} */
  let usable;

  /** @param {object | null} offer */
  const ask = (offer) => {
    const game = host.game();
    if (game) host.send({ type: "ask", decision: game.decision, ...(offer && { offer }) });
  };

  /** @param {string} words */
  const hint = (words) => {
    setText(remark, words);
    announce(words);
  };

  const draw = () => {
    const game = host.game();
    if (!game) return;
    const live = { usable: [], ...game.aids.advice };
    const piece = pieces[at];
    const current = Boolean(piece) && piece.id === live.current;
    const standing = current ? pieces.find(({ id }) => id === live.standing) : undefined;
    const source = piece && live.usable.includes(piece.id) ? piece : standing;
    usable = game.awaited && source ? source.offer : undefined;

    write(piece || { text: tr("coach.empty") });
    sheet.classList.toggle("current", current);
    pager.hidden = pieces.length < 2;
    setText(place, tr("tutorial.progress", { number: at + 1, count: pieces.length }));
    setEnabled(older, at > 0);
    setEnabled(newer, at + 1 < pieces.length);
    use.hidden = !usable;
    setText(use, tr(source === piece || (piece && piece.topic === "why") ? "coach.use" : "coach.use_earlier"));
    const open = game.awaited && !game.form;
    setText(why, tr(live.current ? "coach.why" : "coach.what_now"));
    setEnabled(why, open);
    setEnabled(whatIf, open && "propose" in game.aids);
    if (usable || !piece) setText(remark, "");
    else if (current) setText(remark, live.step ? tr("coach.marked") : "");
    else setText(remark, tr("coach.earlier", { round: piece.round }));
  };

  /** @param {number} step */
  const turn = (step) => {
    at += step;
    sheet.scrollTop = 0;
    draw();
    announce(`${tr("coach.title")}: ${pieces[at].text}`);
  };

  return {
    node,
    /** Reports the advice that is in view, and says whether the current piece is still out of sight. */
    watch() {
      const piece = pieces[at];
      const unreported = piece ? piece.ids.filter((id) => !reported.has(id)) : [];
      if (unreported.length === 0) return false;
      if (!endInView(text)) return sheet.classList.contains("current") && !endInView(sheet);
      for (const advice of unreported) {
        reported.add(advice);
        host.send({ type: "shown", advice });
      }
      kept.save([...reported]);
      return false;
    },
    show() {
      node.scrollIntoView({ block: "nearest" });
      title.focus();
    },
    /**
     * @param {Game} game
     * @param {boolean} hold New advice waits for the subject's answers, or the coach's forecast
     *   could become theirs.
     */
    update(game, hold) {
      const known = pieces.length > 0 ? pieces[pieces.length - 1].id : null;
      if (!hold) pieces = piecesIn(game.events);
      if (pieces.length > 0 && pieces[pieces.length - 1].id !== known) turn(pieces.length - 1 - at);
      else draw();
    },
  };
}
