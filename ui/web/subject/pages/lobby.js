import { element } from "../dom.js";
import { tr } from "../strings.js";
import { dots, sheet, titleOf } from "./sheet.js";

/**
 * @param {import("../types.js").Host} host
 * @returns {import("../types.js").Screen}
 */
export function lobbyScreen(host) {
  const page = host.page();
  const { game, games, practice } = page;
  const place = game > 0 && games > 1
    ? tr(practice ? "study.practice_of" : "study.game_of", { game, games })
    : practice && tr("study.practice");
  return sheet("narrow", game > 0 ? titleOf(page) : tr("study_title.waiting_room"),
    place ? element("p", "strong", place) : "",
    practice ? element("p", "", tr("study.unpaid")) : "",
    element("p", "", tr(game > 0 ? "study.lobby" : "study.waiting_room")),
    element("p", "note", tr("web.lobby_sound")),
    dots());
}
