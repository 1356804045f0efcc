// The end of a game: how it came out, and why.

import { element, setEnabled, setText } from "../dom.js";
import { wording } from "../fields.js";
import { tr } from "../strings.js";
import { icon } from "./art.js";
import { placeOf } from "./bar.js";
import { boardView } from "./board.js";
import { historyWriter } from "./history.js";
import { control, header, heading, redrawn, scroller } from "./parts.js";
import { reviewParts, saveHandout } from "./review.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{caption: string, cells: string[], total?: boolean}} Row */

/**
 * @param {Scene} scene
 * @param {Row[]} rows
 */
function scoreRows(scene, rows) {
  return [
    element("tr", "", element("td", ""), ...scene.seats.map((seat) => header("col", scene.name(seat)))),
    ...rows.map((row) => element("tr", row.total ? "total" : "", header("row", row.caption),
      ...scene.seats.map((seat) => element("td", "", row.cells[seat])))),
  ];
}

/**
 * @param {Scene} scene
 * @param {import("../types.js").Host} host
 * @returns {import("./screen.js").View}
 */
export function endView(scene, host) {
  const page = host.page();
  const board = boardView(scene);
  const title = heading("h1");
  const [story, saved, subtitle] = [element("p", ""), wording("p", "note", ""), element("h2", "")];
  const scores = element("table", "scores");
  const tally = element("div", "card tally", scores);
  const [debrief, history] = [element("div", "items"), element("div", "items")];
  const afterDebrief = element("h2", "", icon("clock"), tr("tab.history"));
  const done = control("end.done", () => host.send({ type: "next" }),
    tr(page.casual && page.stage === "game" ? "table.again" : "end.done"));
  done.className = "primary";
  /** @type {import("./review.js").Review | null} */
  let review = null;
  const save = control("end.save_review", () => review && saveHandout(review));

  const drawScores = redrawn(scores, (/** @type {Row[]} */ rows) => scoreRows(scene, rows));
  const drawDebrief = redrawn(debrief, reviewParts);
  const drawSubtitle = redrawn(subtitle, (coached) => (coached ? [icon("bulb"), tr("end.debrief")] : [icon("clock"), tr("tab.history")]));
  const drawHistory = redrawn(history, (/** @type {any[]} */ events) => events.flatMap(historyWriter(scene)));

  return {
    node: element("div", "ending",
      element("div", "card outcome-of", element("p", "note", placeOf(page)), title, story, saved, element("div", "actions", save, done)),
      tally, board.node,
      element("div", "card looking-back", subtitle, scroller("feed", tr("tab.history"), debrief, afterDebrief, history))),
    home: () => title,
    update({ state, aids, events }) {
      const result = { headline: tr("end.title"), story: "…", rows: [], players: [null, null], debrief: [], review: null, ...aids.result };
      setText(title, result.headline);
      setText(story, result.story);
      setText(saved, result.saved ? tr("end.saved", { file: result.saved }) : "");
      setEnabled(done, !host.pending().some(({ type }) => type === "next"));
      tally.hidden = result.rows.length === 0;
      drawScores(result.rows);
      drawSubtitle(result.debrief.length > 0);
      review = result.review;
      save.hidden = !review;
      drawDebrief({ debrief: result.debrief, review });
      afterDebrief.hidden = result.debrief.length === 0;
      drawHistory(events);
      board.update({
        pawns: [0, 1].map((seat) => (result.players[seat] ? result.players[seat].end : state.players[seat].position)),
        trails: result.players,
        targets: [],
      });
    },
  };
}
