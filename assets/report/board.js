/** Room for the coordinates, above the board and to its left. */
const RIM = 18;

/** @param {Board[]} boards */
function boardLegend(boards) {
  const hidden = boards.some(({ sides }) => sides.some(({ hiddenGoal }) => hiddenGoal));
  return `A square is [column, row]. ★ is a goal${hidden ? ", and ☆ a square where a hidden goal could be, as the partner sees it" : ""}.`;
}

/** @param {Chips} chips */
function chipsText(chips) {
  return Object.entries(chips).map(([color, count]) => `${count} ${color}`).join(", ") || "nothing";
}

/** @param {Square} square */
function squareText([x, y]) {
  return `[${x},\u00a0${y}]`;
}

/**
 * The stars on a square. They name a seat unless both have the same there.
 * @param {Side[]} sides
 * @param {Square} square
 */
function starsOn(sides, square) {
  /** @param {Square} other */
  const here = (other) => String(other) === String(square);
  const goals = sides.map(({ goal }) => (here(goal) ? "★" : ""));
  const stars = goals.some(Boolean) ? goals : sides.map(({ possibleGoals }) => (possibleGoals.some(here) ? "☆" : ""));
  return stars[0] === stars[1] ? stars[0] : stars.map((star, seat) => star && star + seat).join("");
}

/**
 * @param {Board} board
 * @param {number} width The most that it should take. A large board takes more.
 * @param {Square[][]} walked By seat, up to where each stands.
 * @param {Square[][]} settled By seat: the walk at the end.
 */
function drawBoard(board, width, walked, settled = [[], []]) {
  const rows = board.rows.map((row) => [...row]);
  const size = Math.max(40, Math.min(64, Math.floor((width - RIM) / rows[0].length)));
  const colors = Object.fromEntries(board.colors.map((color) => [color.letter, color]));
  const coordinates = svg("g", { class: "coordinates", fill: FAINT, "text-anchor": "middle" },
    rows[0].map((_, x) => svg("text", { x: (x + 0.5) * size, y: -5 }, String(x))),
    rows.map((_, y) => svg("text", { x: -RIM / 2, y: (y + 0.5) * size + 4 }, String(y))));
  const squares = rows.map((row, y) => row.map((letter, x) => svg("g",
    { transform: `translate(${x * size} ${y * size})`, fill: colors[letter].dark ? "#fff" : INK },
    svg("title", {}, `${squareText([x, y])}, ${colors[letter].name}`),
    svg("rect", { x: 1, y: 1, width: size - 2, height: size - 2, rx: 4, fill: colors[letter].fill }),
    svg("text", { x: 4, y: 14 }, letter),
    svg("text", { class: "goal", x: size - 3, y: 14, "text-anchor": "end" }, starsOn(board.sides, [x, y])))));
  // The seats keep to their own sides of a square, so that both show when they share it.
  /** @type {(square: Square, seat: number) => number[]} */
  const centre = ([x, y], seat) => [(x + 0.27 + 0.46 * seat) * size, (y + 0.62 + 0.1 * seat) * size];
  const players = walked.map((path, seat) => {
    const points = path.map((square) => centre(square, seat));
    const here = points[points.length - 1];
    const [own, other] = seat === 0 ? [INK, "#fff"] : ["#fff", INK];
    const trail = { fill: "none", stroke: own, "stroke-width": 3, "stroke-linejoin": "round" };
    return [
      // The edge shows a trail on a square of its own shade.
      [{ ...trail, stroke: other, "stroke-width": 5 }, trail].map((stroke) => [
        svg("polyline", { ...stroke, points: points.join(" ") }),
        svg("polyline", { ...stroke, points: [here, ...settled[seat].map((square) => centre(square, seat))].join(" "), "stroke-dasharray": "4 5" }),
      ]),
      svg("g", { transform: `translate(${here})` }, svg("circle", { r: Math.max(9, size / 5.5), fill: own, stroke: other, "stroke-width": 2 }),
        svg("text", { y: 4.5, "text-anchor": "middle", "font-weight": "bold", fill: other }, String(seat))),
    ];
  });
  return html("div", { class: "board" }, picture(RIM + rows[0].length * size, RIM + rows.length * size, `The board ${board.name}`,
    svg("g", { ...FONT, transform: `translate(${RIM} ${RIM})` }, coordinates, squares, players)));
}

/** @param {number} seat */
function seatBadge(seat) {
  return html("span", { class: `seat seat-${seat}`, title: `Seat ${seat}` }, String(seat));
}

/**
 * What a player holds, and what it lacks for its goal.
 * @param {Board} board
 * @param {Player} player
 * @param {number} seat
 */
function holdings(board, { chips, lacks }, seat) {
  const { goal, hiddenGoal, hiddenChips } = board.sides[seat];
  const fills = new Map(board.colors.map(({ name, fill }) => [name, fill]));
  /** @param {Chips} some */
  const tags = (some) => (Object.keys(some).length === 0 ? "nothing " : Object.entries(some).map(([color, count]) =>
    [html("span", { class: "chip" }, html("i", { style: `background: ${fills.get(color)}` }), `${count} ${color}`), " "]));
  const hidden = html("span", { class: "faint" }, "(hidden from the partner)");
  return [
    html("div", {}, "holds ", tags(chips), hiddenChips ? hidden.cloneNode(true) : []),
    html("div", {}, "lacks ", tags(lacks), `for the goal at ${squareText(goal)} `, hiddenGoal ? hidden : []),
  ];
}

/** @param {Results} report */
function boardsView({ boards, moreBoards }) {
  const sameRules = boards.every(({ board }) => board.rules === boards[0].board.rules);
  return [
    html("div", { class: "boards" }, boards.map(({ title, board }) => html("figure", {},
      html("h3", {}, title),
      html("div", { class: "start" }, drawBoard(board, 0, board.start.map(({ position }) => [position])),
        html("div", {}, board.start.map((player, seat) =>
          html("div", { class: "player" }, seatBadge(seat), html("div", {}, holdings(board, player, seat)))))),
      sameRules ? [] : html("p", { class: "small faint" }, board.rules)))),
    html("p", { class: "small faint" }, moreBoards > 0 ? `Boards that are not shown: ${counted(moreBoards)}. ` : "",
      sameRules ? `${boards[0].board.rules} ` : "", boardLegend(boards.map(({ board }) => board))),
  ];
}
