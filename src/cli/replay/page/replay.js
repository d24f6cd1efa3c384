// The recording that recorder.rs writes, and a position in it that can move both ways.

/* exported Replay */

/** @typedef {number | number[]} Cell A value, 0 for a blank, or a list of candidates. */
/** @typedef {{ cell: number, value: number }} Candidate Cells are numbered in reading order. */

/**
 * @typedef {object} Frame
 * @property {"start" | "deduce" | "guess" | "backtrack" | "explain" | "solved" | "stopped"} kind
 * @property {[depth: number, guesses: number, backtracks: number]} counts
 * @property {[cell: number, content: Cell][]} changes How the board differs from the frame before.
 * @property {number} [skipped] The steps that were left out just before this one.
 * @property {Candidate | null} [guess]
 * @property {string} [goal]
 * @property {[source: number, line: number]} [place]
 * @property {string} [technique]
 * @property {string} [text]
 * @property {(Candidate & { role: "pattern" | "removed" | "placed" })[]} [marks]
 * @property {Candidate[]} [chain]
 */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {number} boxHeight
 * @property {number} boxWidth
 * @property {string[]} symbols How each value is spelt, from 1.
 * @property {Cell[]} puzzle
 * @property {{ name: string, text: string }[]} sources
 * @property {Frame[]} frames
 */

/**
 * A guess in the search tree, or its root.
 * @typedef {object} Branch
 * @property {Branch | null} parent
 * @property {Branch[]} children
 * @property {number} frame The frame in which it was made.
 * @property {number} depth
 * @property {Candidate | null} guess
 * @property {"open" | "dead" | "winning"} fate
 */

class Replay {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.side = recording.symbols.length;
    /** @type {Frame[]} */
    this.frames = [{ kind: "start", counts: [0, 0, 0], changes: [] }, ...recording.frames];
    this.index = 0;
    this.hasCandidates = this.frames.some(({ changes }) =>
      changes.some(([, content]) => Array.isArray(content)),
    );
    this.cells = [...recording.puzzle];
    /** @type {Map<number, Cell>[]} What each frame's changed cells held before it. */
    this.overwritten = [new Map()];
    /** @type {Branch[]} The root and every guess, in the order in which they were made. */
    this.branches = [];
    /** @type {Branch[]} The last guess that stands, for each frame. */
    this.standing = [];
    this.growTree();
  }

  get frame() {
    return this.frames[this.index];
  }

  get last() {
    return this.frames.length - 1;
  }

  /** @param {number} index */
  seek(index) {
    const target = Math.max(0, Math.min(index, this.last));
    while (this.index < target) {
      const { changes } = this.frames[++this.index];
      this.overwritten[this.index] ??= new Map(changes.map(([cell]) => [cell, this.cells[cell]]));
      for (const [cell, content] of changes) {
        this.cells[cell] = content;
      }
    }
    while (this.index > target) {
      for (const [cell, content] of this.overwritten[this.index--]) {
        this.cells[cell] = content;
      }
    }
  }

  /**
   * The guesses that stand in a frame, the latest first.
   * @param {number} index
   */
  guessesAt(index) {
    const guesses = [];
    for (let branch = this.standing[index]; branch?.parent; branch = branch.parent) {
      guesses.push(...(branch.guess ? [branch.guess] : []));
    }
    return guesses;
  }

  /**
   * The cells that hold guesses now. Without candidates, nothing can follow from a guess at once,
   * so all that was filled along with it was guessed too.
   */
  guessedCells() {
    const cells = new Set(this.guessesAt(this.index).map((guess) => guess.cell));
    for (let branch = this.standing[this.index]; branch.parent; branch = branch.parent) {
      const { changes, skipped } = this.frames[branch.frame];
      for (const [cell] of this.hasCandidates || skipped ? [] : changes) {
        cells.add(cell);
      }
    }
    return cells;
  }

  /** The guesses that the current frame takes back, the latest first. */
  undone() {
    if (this.frame.kind !== "backtrack") {
      return [];
    }
    const before = this.guessesAt(this.index - 1);
    return before.slice(0, before.length - this.guessesAt(this.index).length);
  }

  /** @param {number} cell */
  nameOf(cell) {
    return `r${Math.floor(cell / this.side) + 1}c${(cell % this.side) + 1}`;
  }

  /** @param {number} value */
  spell(value) {
    return this.recording.symbols[value - 1] ?? String(value);
  }

  growTree() {
    /** @type {Branch} */
    let branch = { parent: null, children: [], frame: 0, depth: 0, guess: null, fate: "open" };
    this.branches.push(branch);
    for (const [index, frame] of this.frames.entries()) {
      const [depth] = frame.counts;
      const isGuess = frame.kind === "guess";
      while (branch.parent && branch.depth > depth - Number(isGuess)) {
        // A branch whose end was left out is not known to stop where the recording does.
        const isDeadEnd = branch.children.length === 0 && !frame.skipped;
        branch.fate = isDeadEnd ? "dead" : "open";
        branch = branch.parent;
      }
      if (isGuess) {
        const guess = frame.guess ?? null;
        branch = { parent: branch, children: [], frame: index, depth, guess, fate: "open" };
        branch.parent?.children.push(branch);
        this.branches.push(branch);
      }
      this.standing.push(branch);
    }
    if (this.frames[this.last].kind === "solved") {
      for (let on = /** @type {Branch | null} */ (branch); on; on = on.parent) {
        on.fate = "winning";
      }
    }
  }
}
