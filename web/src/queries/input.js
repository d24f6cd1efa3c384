// Where a person answers a program that reads, steers the tracer, or judges the steps of a proof.

import { button, element, fill } from "../dom.js";
import { bringIntoView } from "./card.js";

/** The last line of the output when a term is wanted, and when the tracer or why_wrong/1 asks. */
const TERM_PROMPT = /\|: $/;
const TRACER_PROMPT = /^\W*\w+: \(\d+\) .* \? $/;
const PROOF_PROMPT = /^ *Should this hold: /;

export class Input {
  #line = element("input", {
    "aria-label": "The program's input",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  #commands = element("div", { class: "row" });
  element = element("form", { class: "row input", hidden: true }, this.#line, this.#commands);
  #forProgram;
  #forTracer;
  #forProof;

  /**
   * @param {(line: string | undefined) => void} give Without a line, the input ends.
   * @param {HTMLElement} stop
   */
  constructor(give, stop) {
    const send = (/** @type {string} */ label) => element("button", { class: "primary" }, label);
    this.#forProgram = [send("Send"), button("End of input", () => give(undefined)), stop];
    this.#forTracer = [
      send("Step"),
      button("Skip", () => give("s"), { title: "Run this goal without showing its insides" }),
      button("Trace off", () => give("n"), { title: "Switch the tracer off, and run on" }),
      stop,
    ];
    const replies = Object.entries({ Yes: "y", No: "n", "Give up": "q" });
    this.#forProof = replies.map(([label, reply]) => button(label, () => give(reply)));
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      give(this.#line.value);
      this.#line.value = "";
    });
    this.#line.addEventListener("keydown", (event) => {
      if (event.ctrlKey && event.key === "d" && this.#line.value === "") {
        event.preventDefault();
        give(undefined);
      }
    });
  }

  /**
   * Takes the keyboard, once it is shown.
   * @param {string} output What has been printed last.
   */
  ask(output) {
    const prompt = output.slice(output.lastIndexOf("\n") + 1);
    if (TRACER_PROMPT.test(prompt)) {
      this.#offer("h for help", this.#forTracer);
    } else if (PROOF_PROMPT.test(prompt)) {
      this.#offer("y or n", this.#forProof);
    } else {
      this.#offer(TERM_PROMPT.test(prompt) ? "End with a full stop" : "", this.#forProgram);
    }
    this.#line.focus({ preventScroll: true });
    bringIntoView(this.element);
  }

  /**
   * @param {string} placeholder
   * @param {HTMLElement[]} commands
   */
  #offer(placeholder, commands) {
    this.#line.placeholder = placeholder;
    fill(this.#commands, ...commands);
  }
}
