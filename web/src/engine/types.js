// The shapes of what the workers are asked and what they answer. `web/engine` writes the answers.

/** @typedef {{ file: string, line: number, column?: number }} Place */

/** @typedef {"proof" | "whyWrong" | "whyNot" | "tree" | "profile" | "replay"} Tool */

/**
 * @typedef {{ kind: "query", query: string }
 *   | { kind: Tool, query: string, answer: number }
 *   | { kind: "tests" }
 *   | { kind: "draw" | "solve" | "watch" | "explain", puzzle: Puzzle }
 *   | { kind: "play", puzzle: Puzzle, position?: Cell[] } & Move} Task
 */

/**
 * @typedef {{ move: "start" | "hint" | "finish" }
 *   | { move: "enter", cell: number, value: number, cascades: boolean }} Move
 */

/**
 * @typedef {object} Puzzle
 * @property {string | null} name
 * @property {Cell[]} cells
 * @property {string[]} clues As Prolog text.
 * @property {string} alphabet
 * @property {string} board The JSON of a recording, which has its shape and its drawing.
 */

/** @typedef {{ puzzle?: Puzzle, note?: string | null, error?: string }} PuzzleEntry */
/** @typedef {{ entries: PuzzleEntry[], hasMore: boolean }} PuzzleList */
/** @typedef {{ board: string, technique: string, sentence: string, after: Cell[] }} Hint */

/**
 * @typedef {object} Answer
 * @property {{ name: string, text: string, board: string | null }[]} bindings
 *   A board is the JSON of a recording with one frame.
 * @property {string[]} constraints
 * @property {number} unlisted How many more constraints there are.
 * @property {number} drawn How many constraints the boards stand for.
 * @property {boolean} needsLabelling
 */

/**
 * @typedef {object} ProofStep
 * @property {number | null} parent
 * @property {string} goal
 * @property {Place | null} place
 * @property {number} premises
 */

/**
 * @typedef {object} TestResult
 * @property {string} name
 * @property {Place} place
 * @property {"passed" | "failed" | "skipped"} status
 * @property {[label: string, text: string][]} details
 */

/**
 * @typedef {object} Suspect
 * @property {Place} place
 * @property {string} reason
 * @property {{ diff: string, files: { name: string, before: string, after: string }[] } | null} fix
 */

/** @typedef {{ rows: [name: string, counts: number[]][], isComplete: boolean }} Profile */

/**
 * @typedef {object} Message
 * @property {"error" | "warning"} severity
 * @property {string} text
 * @property {Place | null} [place]
 * @property {string[] | null} [excerpt] Its line of source: before, in and after what is marked.
 * @property {string[]} advice
 */

/**
 * @typedef {{ kind: "output" | "note" | "refusal", text: string }
 *   | { kind: "error" | "badQuery" | "message" | "loadMessage" } & Message
 *   | { kind: "answer" } & Answer
 *   | { kind: "false" | "halted" }
 *   | { kind: "file", name: string }
 *   | { kind: "proof", steps: ProofStep[] }
 *   | { kind: "tree", svg: string }
 *   | { kind: "profile" } & Profile
 *   | { kind: "replay", page: string }
 *   | { kind: "suspects", suspects: Suspect[] }
 *   | { kind: "rules", areOwn: boolean, board: string }
 *   | { kind: "solution", board: string, inferences: number }
 *   | { kind: "position", board: string, cells: Cell[] }
 *   | { kind: "hint" } & Hint
 *   | { kind: "test" } & TestResult} JobEvent
 */

/**
 * What a slice of work has brought.
 * @typedef {object} Report
 * @property {"working" | "input" | "paused" | "over"} state
 * @property {JobEvent[]} events
 * @property {number} inferences
 * @property {boolean} hasEngine False if the engine has gone, and what it had loaded with it.
 */

/** @typedef {[from: number, to: number]} Range In UTF-16 units, as the editor counts. */
/** @typedef {[from: number, to: number, kind: string]} Token */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string[]} advice
 * @property {Range} range
 * @property {{ title: string, changes: { from: number, to: number, insert: string }[] }[]} fixes
 */

/** @typedef {{ tokens: Token[], problems: Problem[] }} Survey */

/**
 * @typedef {object} Completions
 * @property {Range} range
 * @property {{ name: string, kind: string, detail: string, text: string }[]} items
 */

/**
 * @typedef {object} Hover
 * @property {Range} range
 * @property {string} title
 * @property {string[]} modes
 * @property {string} text
 * @property {boolean} hasSource
 */

/** @typedef {{ file: string, range: Range, bundledText: string | null }} Definition */

/** @typedef {{ name: string, text: string, isLoaded: boolean }[]} Texts What is to be analysed. */

export {};
