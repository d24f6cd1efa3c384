// What a program prints.

import { button, element, fill } from "../dom.js";
import { download } from "../files.js";
import { linkedLines } from "./places.js";

/** @import { Context } from "./run.js" */

/** In characters. Laying out more than is shown would make the page stutter. */
const SHOWN = 30_000;
const KEPT = 5_000_000;
const REDRAW_INTERVAL = 150;

// The engine takes the page for a terminal, since it can answer prompts, and so may send colours.
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*[A-Za-z]`, "g");

export class Output {
  text = "";
  #context;
  #isCut = false;
  #timer = 0;
  #notice = element("p", { class: "note", hidden: true });
  #lines = element("pre", { class: "output", tabindex: "0" });
  element = element("div", {}, this.#notice, this.#lines);

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {string} text */
  add(text) {
    this.text += text.replace(ESCAPES, "");
    if (this.text.length > 2 * KEPT) {
      [this.text, this.#isCut] = [this.text.slice(-KEPT), true];
    }
    this.#timer ||= window.setTimeout(() => this.draw(), REDRAW_INTERVAL);
  }

  draw() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.text.length > SHOWN) {
      const label = this.#isCut ? "Download more of it" : "Download it";
      const save = button(label, () => download("output.txt", this.text), { class: "link" });
      fill(this.#notice, "Only the end of the output is shown. ", save).hidden = false;
    }
    fill(this.#lines, ...linkedLines(this.#context, this.text.slice(-SHOWN)));
  }

  /** Draws what waits, and shows the last of it. */
  follow() {
    this.draw();
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
