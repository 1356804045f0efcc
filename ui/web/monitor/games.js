// A card for each running game.

import { PHASES, byId, element, onPress, setText } from "./dom.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Scenario} Scenario */

/** @param {number} seat */
const pawn = (seat) => element("span", `pawn seat-${seat}`, String(seat));

/**
 * @param {Scenario} scenario
 * @param {Game["state"]} state
 */
function drawBoard(scenario, state) {
  const board = element("div", "board");
  board.style.gridTemplateColumns = `repeat(${[...scenario.board.rows[0]].length}, 1fr)`;
  scenario.board.rows.forEach((letters, y) => [...letters].forEach((letter, x) => {
    /** @param {import("./types.js").Square} square */
    const here = ([atX, atY]) => atX === x && atY === y;
    const square = element("div", scenario.players.some((player) => here(player.goal)) ? "square goal" : "square",
      ...state.players.flatMap((player, seat) => (here(player.position) ? [pawn(seat)] : [])));
    square.title = scenario.colors[letter];
    square.style.backgroundColor = scenario.fills[square.title];
    board.append(square);
  }));
  return board;
}

/** @param {Game} game */
function drawSeats(game) {
  return game.seats.map(({ name, score, awaited }, seat) => {
    const chips = Object.entries(game.state.players[seat].chips).map(([color, count]) => `${count} ${color}`);
    const about = [score === undefined ? "" : `score ${score}`, awaited ? "deciding" : ""];
    return element("p", "", pawn(seat), " ", element("b", "", name), ` ${about.filter(Boolean).join(", ")}`,
      element("div", "quiet", chips.join(", ")));
  });
}

/** @param {Game} game */
const drawChat = (game) =>
  game.chat.map(({ seat, text }) => element("p", "chat", pawn(seat), " ", element("bdi", "", text)));

/** @param {Game} game With its whole chat. */
export function showChat(game) {
  setText(byId("chat-title"), `Table ${game.id}: ${game.seats.map(({ name }, seat) => `${name} (${seat})`).join(" and ")}`);
  byId("chat-lines").replaceChildren(...drawChat(game));
  const dialog = /** @type {HTMLDialogElement} */ (byId("chat"));
  if (!dialog.open) dialog.showModal();
}

export class GameCards {
  /** @param {(id: number) => void} readChat */
  constructor(readChat) {
    this.readChat = readChat;
    /** @type {Map<number, {card: HTMLElement, body: HTMLElement, button: HTMLElement}>} */
    this.cards = new Map();
  }

  /**
   * @param {Game[]} games
   * @param {Scenario[]} boards
   */
  show(games, boards) {
    for (const [id, { card }] of this.cards) {
      if (games.some((game) => game.id === id)) continue;
      card.remove();
      this.cards.delete(id);
    }
    for (const game of games) {
      const { body, button } = this.cards.get(game.id) ?? this.add(game.id);
      body.replaceChildren(
        element("h3", "", `Table ${game.id}, round ${game.state.round}: ${PHASES[game.state.phase]}`),
        drawBoard(boards[game.board], game.state), ...drawSeats(game), ...drawChat(game));
      button.hidden = game.chat_lines === 0;
      setText(button, `Whole chat (${game.chat_lines})`);
    }
  }

  /** @param {number} id */
  add(id) {
    const body = element("div", "");
    const button = element("button", "read-chat");
    onPress(button, () => this.readChat(id));
    const entry = { card: element("article", "game", body, button), body, button };
    byId("games").append(entry.card);
    this.cards.set(id, entry);
    return entry;
  }
}
