// Where a person answers a program that reads, or steers the tracer.

import { button, element, fill } from "../dom.js";
import { bringIntoView } from "./card.js";

/** The last line of the output when a term is unfinished, and when the tracer asks. */
const TERM_PROMPT = /\|: $/;
const TRACER_PROMPT = /^\W*\w+: \(\d+\) .* \? $/;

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
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      give(this.#line.value);
      this.#line.value = "";
    });
  }

  /**
   * Takes the keyboard, once it is shown.
   * @param {string} output What has been printed last.
   */
  ask(output) {
    const prompt = output.slice(output.lastIndexOf("\n") + 1);
    const isTracing = TRACER_PROMPT.test(prompt);
    const forProgram = TERM_PROMPT.test(prompt) ? "End with a full stop" : "";
    this.#line.placeholder = isTracing ? "h for help" : forProgram;
    fill(this.#commands, ...(isTracing ? this.#forTracer : this.#forProgram));
    this.#line.focus({ preventScroll: true });
    bringIntoView(this.element);
  }
}
