// Tells how the search for a puzzle's solutions goes.

import { button, element } from "../dom.js";

/** @import { JobEvent } from "../engine/types.js" */
/** @import { Run } from "../queries/run.js" */
/** @import { BoardInput } from "./board_input.js" */

export class Solving {
  /** @type {Recording[]} */
  #solutions = [];
  #rules = "";
  #board;
  #run;
  #useBundled;

  /**
   * @param {BoardInput} board
   * @param {() => Run} run
   * @param {(() => void) | false} useBundled Starts again, for a puzzle with clues.
   */
  constructor(board, run, useBundled) {
    this.#useBundled = useBundled;
    this.#board = board;
    this.#run = run;
  }

  /** @param {JobEvent} event */
  intercept(event) {
    if (event.kind === "rules") {
      this.#rules = event.areOwn ? "the rules in the editor" : "the bundled constraints";
      this.#useBundled &&= event.areOwn && this.#useBundled;
    } else if (event.kind === "error" && this.#useBundled) {
      this.#tell("This puzzle has clues, which the rules in the editor may not know.");
      this.#tell(button("Use the bundled constraints", this.#useBundled));
    } else if (event.kind === "solution") {
      this.#solutions.push(JSON.parse(event.board));
      this.#tellSolution(event.inferences);
    } else if (event.kind === "false") {
      const isSolved = this.#solutions.length > 0;
      this.#tell(isSolved ? "It has no other solution." : `By ${this.#rules}, it has no solution.`);
    }
  }

  /** @param {number} inferences */
  #tellSolution(inferences) {
    if (this.#solutions.length === 1) {
      this.#board.show(this.#solutions[0]);
      this.#tell(`Solved by ${this.#rules}, in ${formatCount(inferences, "inference")}.`);
      return;
    }
    const flip = () => this.#board.show(this.#solutions.reverse()[0]);
    this.#tell("It has more than one solution. ", button("Show another", flip, { class: "link" }));
  }

  /** @param {...(Node | string)} words */
  #tell(...words) {
    this.#run().append(element("p", {}, ...words));
  }
}
