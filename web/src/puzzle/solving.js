// Tells how the search for a puzzle's solutions goes.

import { button, element } from "../dom.js";

/** @import { Job } from "../engine/runner.js" */
/** @import { JobEvent } from "../engine/types.js" */
/** @import { Run } from "../queries/run.js" */
/** @import { BoardInput } from "./board_input.js" */

export class Solving {
  /** @type {Recording[]} */
  #solutions = [];
  #areOwn = false;
  #hasEnded = false;
  #hasClues;
  #board;
  #run;
  #useBundled;

  /**
   * @param {BoardInput} board
   * @param {() => Run} run
   * @param {() => void} useBundled Starts again without the rules in the editor.
   * @param {boolean} hasClues
   */
  constructor(board, run, useBundled, hasClues) {
    this.#hasClues = hasClues;
    this.#useBundled = useBundled;
    this.#board = board;
    this.#run = run;
  }

  /** @param {JobEvent} event */
  intercept(event) {
    if (event.kind === "rules") {
      this.#areOwn = event.areOwn;
    } else if (event.kind === "error" && this.#areOwn && this.#hasClues) {
      this.#offerBundled("This puzzle has clues, which the rules in the editor may not know.");
      this.#run().showFolded("What the rules said", event);
      return true;
    } else if (event.kind === "solution") {
      this.#solutions.push(JSON.parse(event.board));
      this.#tellSolution(event.inferences);
    } else if (event.kind === "false") {
      const isSolved = this.#solutions.length > 0;
      this.#tell(isSolved ? "It has no other solution." : `By ${this.#rules}, it has no solution.`);
    }
    return false;
  }

  /** @param {Job} job */
  update({ state, task }) {
    if (state !== "stopped" || this.#hasEnded || task.kind !== "solve") {
      return;
    }
    this.#hasEnded = true;
    if (this.#solutions.length > 0) {
      this.#tell("The search for a second solution was stopped.");
    } else if (this.#areOwn) {
      this.#offerBundled("Stopped. Other rules may be faster than those in the editor.");
    } else {
      this.#tell("Stopped.");
    }
  }

  get #rules() {
    return this.#areOwn ? "the rules in the editor" : "the bundled constraints";
  }

  /** @param {string} reason */
  #offerBundled(reason) {
    this.#tell(reason);
    this.#tell(button("Use the bundled constraints", this.#useBundled));
  }

  /** @param {number} inferences */
  #tellSolution(inferences) {
    if (this.#solutions.length === 1) {
      this.#board.show(this.#solutions[0]);
      this.#tell(`Solved by ${this.#rules}, in ${formatCount(inferences, "inference")}.`);
      this.#run().activity = "Looking for another";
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
