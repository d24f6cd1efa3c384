// The recording that recorder.rs writes, and a position in it that can move both ways.

/* exported Replay */

/** @typedef {number | number[]} Cell A value, 0 for a blank, or a list of candidates. */
/** @typedef {{ cell: number, value: number }} Candidate Cells are numbered in reading order. */
/** @typedef {Candidate & { role: string }} Mark The roles are listed in board.js. */

/**
 * One step. Without a grid, each is a node of the SLD tree.
 * @typedef {object} Frame
 * @property {string} kind One of those that panels.js names.
 * @property {string} text What happens, as a sentence.
 * @property {string} [goal] The goal or the clause that is at work.
 * @property {[source: number, line: number]} [place]
 * @property {number[]} [goals] The goals that remain, as indices into `texts`.
 * @property {number[]} [bindings] Likewise.
 * @property {number} [parent] In an SLD tree, the step that this one follows from.
 * @property {boolean} [isAside] Whether it begins a side search, such as that of a negation.
 * @property {string} [edge] What the edge to it is called: a clause's number, or "else".
 * @property {string[]} [answer]
 * @property {[depth: number, guesses: number, backtracks: number]} [counts]
 * @property {[cell: number, content: Cell][]} [changes] How the board differs from the last.
 * @property {number} [skipped] The steps that were left out just before this one.
 * @property {Candidate} [guess]
 * @property {Mark[]} [marks]
 * @property {{ cells: number[], role: string }[]} [regions] Groups of cells to outline.
 * @property {Candidate[]} [chain]
 * @property {string} [technique]
 * @property {number} [rating]
 */

/**
 * The picture of a variant's clues.
 * @typedef {object} Drawing
 * @property {string} svg Elements in the board's units, whose text the library has escaped.
 * @property {string[]} captions The rules that are told in words.
 * @property {boolean} hasBoxes
 * @property {boolean} hasCages
 * @property {boolean} reachesOutside
 */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {Cell[]} [puzzle] This and the next three are absent if the goal had no grid.
 * @property {number} [boxHeight]
 * @property {number} [boxWidth]
 * @property {string[]} [symbols] How each value is spelt, from 1.
 * @property {Drawing} [drawing] It is there if the puzzle is a variant.
 * @property {{ name: string, text: string }[]} sources
 * @property {string[]} texts Goals and bindings, which many steps share.
 * @property {Frame[]} frames
 */

/**
 * A node of the search tree: a guess, or without a grid, a list of goals.
 * @typedef {object} Branch
 * @property {Branch | null} parent
 * @property {Branch[]} children
 * @property {number} depth
 * @property {number} size How many nodes lie below it.
 * @property {number} frame The step that made it.
 * @property {number} target The step that a click goes to. For a dead end, that has the reason.
 * @property {"open" | "dead" | "winning" | "cut" | "more"} fate
 */

class Replay {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.hasBoard = recording.puzzle !== undefined;
    this.isExplanation = recording.frames.some((frame) => frame.kind === "explain");
    this.side = recording.symbols?.length ?? 0;
    this.cells = [...(recording.puzzle ?? [])];

    const givens = this.cells.filter((cell) => typeof cell === "number" && cell > 0).length;
    const text = `Givens: ${givens}. Press play, or step with ← and →.`;
    /** @type {Frame[]} */
    this.frames = [...(this.hasBoard ? [{ kind: "start", text }] : []), ...recording.frames];
    this.index = 0;
    this.hasCandidates = this.frames.some(({ changes }) =>
      changes?.some(([, content]) => Array.isArray(content)),
    );
    /** @type {Map<number, Cell>[]} What each frame's changed cells held before it. */
    this.overwritten = [new Map()];
    /** @type {Branch[]} Every node, in the order in which they were made. */
    this.branches = [];
    /** @type {Branch[]} The node that the search is at, for each frame. */
    this.standing = [];
    if (this.hasBoard) {
      this.growGuesses();
    } else {
      this.growGoals();
    }
    for (const { parent, size, fate, frame } of this.branches.toReversed()) {
      if (parent) {
        parent.size += size + 1;
        parent.fate = fate === "winning" && !this.frames[frame].isAside ? fate : parent.fate;
      }
    }
  }

  get frame() {
    return this.frames[this.index];
  }

  get last() {
    return this.frames.length - 1;
  }

  /** The node that this step is about. One that takes back a guess is about that guess. */
  get branch() {
    const isUndoing = this.frame.marks?.some((mark) => mark.role === "undone");
    return this.standing[this.index - Number(isUndoing ?? false)];
  }

  /** @param {number} index */
  seek(index) {
    const target = Math.max(0, Math.min(index, this.last));
    while (this.index < target) {
      const { changes = [] } = this.frames[++this.index];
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
   * The nodes from the root down to this one.
   * @param {Branch} branch
   */
  pathTo(branch) {
    const path = [];
    for (let on = /** @type {Branch | null} */ (branch); on; on = on.parent) {
      path.push(on);
    }
    return path.reverse();
  }

  /**
   * The cells that hold guesses now. Without candidates, nothing can follow from a guess at once,
   * so all that was filled along with it was guessed too.
   */
  guessedCells() {
    const cellsOf = (/** @type {Branch} */ branch) => {
      const { guess, changes = [], skipped } = this.frames[branch.frame];
      const others = this.hasCandidates || skipped ? [] : changes.map(([cell]) => cell);
      return guess ? [guess.cell, ...others] : [];
    };
    return new Set(this.pathTo(this.standing[this.index]).flatMap(cellsOf));
  }

  /** @param {number[]} [indices] */
  texts(indices = []) {
    return indices.map((index) => this.recording.texts[index]);
  }

  /** @param {number} cell */
  nameOf(cell) {
    return `r${Math.floor(cell / this.side) + 1}c${(cell % this.side) + 1}`;
  }

  /** @param {number} value */
  spell(value) {
    return this.recording.symbols?.[value - 1] ?? String(value);
  }

  /**
   * @param {Branch | null} parent
   * @param {number} frame
   */
  addBranch(parent, frame) {
    const depth = parent ? parent.depth + 1 : 0;
    /** @type {Branch} */
    const branch = { parent, children: [], depth, size: 0, frame, target: frame, fate: "open" };
    parent?.children.push(branch);
    this.branches.push(branch);
    return branch;
  }

  growGuesses() {
    let branch = this.addBranch(null, 0);
    for (const [index, { kind, counts = [0], skipped }] of this.frames.entries()) {
      while (branch.parent && branch.depth > counts[0] - Number(kind === "guess")) {
        if (branch.children.length === 0) {
          // A branch whose end was left out is not known to stop where the recording does.
          branch.fate = skipped ? "more" : "dead";
          branch.target = skipped ? branch.frame : index;
        }
        branch = branch.parent;
      }
      branch = kind === "guess" ? this.addBranch(branch, index) : branch;
      branch.fate = kind === "solved" ? "winning" : branch.fate;
      this.standing.push(branch);
    }
  }

  growGoals() {
    /** @type {Record<string, Branch["fate"]>} */
    const fates = { success: "winning", failure: "dead", cut: "cut", more: "more" };
    for (const [index, { kind, parent }] of this.frames.entries()) {
      const isNode = index === 0 || parent !== undefined;
      const above = parent === undefined ? null : this.standing[parent];
      const branch = isNode ? this.addBranch(above, index) : this.standing[index - 1];
      branch.fate = fates[kind] ?? branch.fate;
      this.standing.push(branch);
    }
  }
}
