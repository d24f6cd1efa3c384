// The puzzle on the board and the game that is played on it, which are saved at every change.

import { parseRecord, readText, writeText, writeWork } from "../work/storage.js";

/** @import { Puzzle } from "../engine/types.js" */

const KEY = "puzzle";
const MOST_POSITIONS = 300;

export class Desk {
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {Cell[][]} The positions of the game, if one has been started. */
  positions = [];
  /** The place of the present among them. Those beyond it can be redone. */
  now = 0;
  isPlaying = false;

  /** Each tab comes back to its own puzzle, and a new tab starts from the latest. */
  restore() {
    try {
      const text = readText(KEY, "sessionStorage") ?? readText(KEY) ?? "";
      const { puzzle, positions, now, isPlaying } = parseRecord(text);
      const count = JSON.parse(puzzle.board).symbols.length ** 2;
      if ([puzzle.cells, ...positions].every((cells) => cells.length === count)) {
        Object.assign(this, { puzzle, positions, now, isPlaying: isPlaying && now in positions });
      }
    } catch {
      this.puzzle = null;
    }
  }

  get position() {
    return this.positions[this.now];
  }

  /**
   * Changes the puzzle, the game or both.
   * @param {Partial<Pick<Desk, "puzzle" | "positions" | "now" | "isPlaying">>} change
   */
  update(change) {
    Object.assign(this, change);
    writeText(KEY, writeWork(KEY, { ...this }), "sessionStorage");
  }

  /** @param {Cell[]} cells */
  moveTo(cells) {
    const positions = [...this.positions.slice(0, this.now + 1), cells].slice(-MOST_POSITIONS);
    this.update({ positions, now: positions.length - 1, isPlaying: true });
  }

  /**
   * The puzzle as a recording for the board, with the game's position if it is being played.
   * @param {Puzzle} puzzle
   * @returns {Recording}
   */
  recording({ board, cells }) {
    const shown = this.isPlaying ? this.position : cells;
    /** @type {Frame} */
    const frame = { kind: "explain", text: "", changes: [...shown.entries()] };
    return { ...JSON.parse(board), puzzle: cells, frames: [frame] };
  }
}
