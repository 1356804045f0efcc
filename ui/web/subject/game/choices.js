// What the decision's card holds in each phase. Choices of equal standing look the same.

import { element, setEnabled, setText } from "../dom.js";
import { tr } from "../strings.js";
import { chip } from "./art.js";
import { counters } from "./counters.js";
import { NO_OFFER } from "./draft.js";
import { exchangeTable } from "./exchange.js";
import { captioned, control, unseen } from "./parts.js";
import { squareName, total } from "./scene.js";

/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./types.js").Square} Square */

/**
 * @typedef {object} Desk What a choice works with.
 * @property {import("./scene.js").Scene} scene
 * @property {import("../types.js").Game} game As it was when the choice came up.
 * @property {import("./draft.js").Draft} draft
 * @property {(offer: Offer) => void} edit Changes the draft.
 * @property {(action: object) => void} act
 */

/**
 * @typedef {object} Choice
 * @property {string} title
 * @property {string} [note] In place of the server's.
 * @property {string} [warning] In place of any note.
 * @property {(Node | string)[]} body
 * @property {(enabled: boolean, insist: boolean) => void} [show] A lesson may `insist` on more than a pass.
 * @property {() => object | null} [drafted] The action that is put together so far, if any.
 * @property {Record<string, HTMLElement>} [keys] The control that each key points at.
 */

/** @param {...(Node | string)} buttons */
function row(...buttons) {
  return element("div", "choose", ...buttons);
}

/** @param {Desk} desk */
function clearButton({ edit }) {
  const clear = control("decide.clear", () => edit(NO_OFFER));
  clear.className = "clear";
  return clear;
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("./types.js").Chips[]} promised
 * @param {string} key
 */
function terms(scene, promised, key = "chips.gives") {
  return element("div", "terms", ...scene.seats.map((seat) => captioned(scene, scene.about(seat, key), promised[seat])));
}

/** @type {(desk: Desk) => Choice} */
function propose(desk) {
  const { scene, game: { state, aids: { propose: most } }, edit, act } = desk;
  const offer = () => desk.draft.at(state, most, NO_OFFER);
  const drafted = () => (total(offer().give) + total(offer().get) > 0 ? offer() : null);
  const [give, get] = /** @type {const} */ (["give", "get"]).map((side, index) =>
    counters(scene, side, scene.about(scene.seats[index], "chips.gives"), most[side],
      (color, count) => edit({ ...offer(), [side]: { ...offer()[side], [color]: count } })));
  const clear = clearButton(desk);
  const make = control("decide.offer", () => act(offer()));
  const pass = control("decide.pass", () => act({ pass: true }), tr(`decide.${most.pass}`));
  return {
    title: tr("decide.propose_title"),
    body: [element("div", "pickers", give.node, get.node), element("p", "note", most.ask_any ? tr("decide.ask_any") : ""),
      row(clear, make, pass)],
    drafted,
    show(enabled, insist) {
      give.show(offer().give, enabled);
      get.show(offer().get, enabled);
      for (const each of [clear, make]) setEnabled(each, enabled && drafted() !== null);
      setEnabled(pass, enabled && !insist);
    },
  };
}

/** @type {(desk: Desk) => Choice} */
function respond({ scene, game: { state, aids: { respond: offer } }, draft, act }) {
  const accept = control("decide.accept", () => act({ accept: true }));
  const reject = control("decide.reject", () => act({ accept: false }));
  const counter = control("decide.counter", () => {
    draft.set({ ...state, phase: "propose" }, { give: offer.give, get: offer.get });
    act({ accept: false });
  });
  return {
    title: tr("decide.respond_title", { name: scene.partnerName }),
    warning: offer.accept ? "" : tr("decide.cannot_accept"),
    body: [terms(scene, state.offer.promised), row(accept, reject, offer.counter ? counter : "")],
    show(enabled) {
      setEnabled(accept, enabled && offer.accept);
      for (const each of [reject, counter]) setEnabled(each, enabled);
    },
  };
}

/** @type {(desk: Desk) => Choice} */
function transfer(desk) {
  const { scene, game: { state, aids: { transfer: { most, start, keep } } }, edit, act } = desk;
  const chosen = () => desk.draft.at(state, { give: most, get: {} }, { give: start, get: {} }).give;
  const picker = counters(scene, "send", tr("decide.you_send"), most,
    (color, count) => edit({ give: { ...chosen(), [color]: count }, get: {} }));
  const clear = clearButton(desk);
  const honor = control("decide.keep", () => act({ send: keep }));
  const send = control("decide.send", () => act({ send: chosen() }), "");
  return {
    title: tr("decide.send_title"),
    note: tr("decide.send_note"),
    body: [
      state.agreement ? terms(scene, state.agreement.promised, "decide.promised") : element("p", "", tr("decide.no_agreement")),
      picker.node, row(clear, keep ? honor : "", send)],
    drafted: () => (total(chosen()) > 0 ? { send: chosen() } : null),
    show(enabled) {
      const count = total(chosen());
      picker.show(chosen(), enabled);
      setText(send, count > 0 ? tr("decide.send", { count }) : tr("decide.send_nothing"));
      setEnabled(clear, enabled && count > 0);
      for (const each of [honor, send]) setEnabled(each, enabled);
    },
  };
}

/**
 * @param {Square} from
 * @param {Square} to
 */
function direction(from, to) {
  if (to[0] !== from[0]) return to[0] < from[0] ? "Left" : "Right";
  return to[1] < from[1] ? "Up" : "Down";
}

/** @type {(desk: Desk) => Choice} */
function move({ scene, game: { state, aids }, act }) {
  /** @type {Record<string, HTMLElement>} */
  const keys = {};
  const steps = /** @type {Square[]} */ (aids.move.steps).map((to) => {
    const way = direction(state.players[scene.me].position, to);
    const color = scene.colorAt(to);
    const face = element("span", "step", chip(color), tr(`move.${way.toLowerCase()}`), unseen(` ${squareName(to)}, ${color.label}`));
    // An arrow key only points, so that a stray one cannot cost a chip.
    return (keys[`Arrow${way}`] = control(`decide.step.${way.toLowerCase()}`, () => act({ to }), face));
  });
  const stay = control("decide.stay", () => act({ to: null }));
  return {
    title: tr(steps.length > 0 ? "decide.move_title" : "decide.stuck_title"),
    warning: aids.players[scene.me].last_stay ? tr("player.last_stay") : "",
    body: [exchangeTable(scene, aids.exchange), row(...steps, stay)],
    keys,
    show(enabled, insist) {
      for (const step of steps) setEnabled(step, enabled);
      setEnabled(stay, enabled && (!insist || steps.length === 0));
    },
  };
}

/** @type {(desk: Desk) => Choice} */
export function wait({ scene, game: { state, aids } }) {
  const deal = state.phase === "respond" ? state.offer : state.phase === "transfer" && state.agreement;
  const note = { propose: "decide.their_turn_note", respond: "decide.offered_note" }[String(state.phase)];
  // What the subject has chosen to send need not be what they promised.
  const caption = state.phase === "transfer" ? "decide.promised" : "chips.gives";
  return {
    title: tr("game.waiting", { name: scene.partnerName }),
    body: [deal ? terms(scene, deal.promised, caption) : "", state.phase === "move" ? exchangeTable(scene, aids.exchange) : "",
      element("p", "note", tr(note || "decide.sealed_note"))],
  };
}

/** @type {Record<string, (desk: Desk) => Choice>} By the name of the aid that allows each. */
export const CHOICES = { propose, respond, transfer, move };
