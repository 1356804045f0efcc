// The page's data, as analysis/report/html.cpp and page_games.cpp write it. The other scripts are
// joined into one.

/**
 * @template Value
 * @typedef {Value | string} Packed A string is the value's JSON, deflated and in base64.
 */

/**
 * @typedef {object} Point
 * @property {string} label
 * @property {string} text The value and its interval, rounded.
 * @property {number} [value]
 * @property {[number, number]} [ci95]
 * @property {number} [published]
 */
/** @typedef {{title: string, rate: boolean, valueAxis: string, labelAxis: string, about: string, points: Point[]}} Chart */
/**
 * @typedef {object} Captioned
 * @property {string} title
 * @property {string} about Defines the terms.
 * @property {string} source Says whose figures they are.
 */
/** @typedef {Captioned & {nameColumns: number, detail: boolean, charts: Chart[]}} TableHead */
/** @typedef {TableHead & {rows: string[][]}} Table The first row is the header. */
/** @typedef {TableHead & {rows: Packed<string[][]>}} PackedTable */
/**
 * @typedef {object} Spread
 * @property {string} name
 * @property {number} games
 * @property {[score: number, games: number][]} scores
 * @property {{mean: number, text: string, n: number}[]} reliability By round.
 */
/** @typedef {{slot: number, title: string, seat?: number}} Link A game, by its place on the shelves, and whose forfeit to show. */
/** @typedef {{value: number, text: string, links: Link[]}} Meeting */
/** @typedef {{summary: string, table: PackedTable, examples: {stderr: string, seat: number, slot?: number}[]}} Forfeits */

/** @typedef {[number, number]} Square */
/** @typedef {Record<string, number>} Chips */
/**
 * @typedef {object} Player
 * @property {Square} position
 * @property {Chips} chips
 * @property {Chips} lacks
 * @property {number} score
 * @property {string} reliability
 * @property {number} dormant
 */
/** @typedef {{goal: Square, possibleGoals: Square[], hiddenGoal: boolean, hiddenChips: boolean}} Side */
/**
 * @typedef {object} Board
 * @property {string} name
 * @property {{letter: string, name: string, fill: string, dark: boolean}[]} colors
 * @property {string[]} rows
 * @property {Side[]} sides
 * @property {string} rules
 * @property {Player[]} start
 */
/**
 * @typedef {{type: "pass", seat: number}
 *   | {type: "offer", seat: number, give: Chips, get: Chips}
 *   | {type: "response", seat: number, accept: boolean}
 *   | {type: "transfer", sent: Chips[], promised?: Chips[], kept?: boolean[]}
 *   | {type: "move", to: (Square | null)[]}
 *   | {type: "chat" | "advice", seat: number, text: string}
 *   | {type: "fault", seat: number, text: string, stderr?: string}
 *   | {type: "end", reason: string, scores: number[], payoffs?: string[]}} Line
 */
/** @typedef {Line & {round?: number, defaulted?: number[], players?: Player[]}} Step It has players if they change. */
/** @typedef {{name: string, players: string[], simulated: boolean[], board: Board, steps: Step[], settled: Square[][]}} Game */
/** @typedef {{first: number, games: Packed<Game[]>}} Shelf */

/**
 * @typedef {object} Results
 * @property {string} title
 * @property {string | null} seed
 * @property {number} games
 * @property {string} source
 * @property {boolean} simulated
 * @property {boolean} comparable
 * @property {string} lead
 * @property {string[]} notes
 * @property {string} reliability Its definition.
 * @property {{claim: string, required: boolean, estimate: string}[]} failures
 * @property {{title: string, board: Board}[]} boards
 * @property {number} moreBoards
 * @property {Spread[]} spreads
 * @property {PackedTable[]} tables
 * @property {boolean} hasRanking If so, it is the first table.
 * @property {{table: PackedTable, cells: Packed<(Meeting | null)[][]>}} headToHead
 * @property {Forfeits | null} forfeits
 * @property {Link[]} samples
 * @property {Shelf[]} shelves
 */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | ArrayLike<unknown>} Content Lists may be nested. */
/** @typedef {((value: number) => number) & {ticks: number[]}} Axis */
/** @typedef {{height: number, content: Content}} Strip A part of a chart that no page break may cut. */
