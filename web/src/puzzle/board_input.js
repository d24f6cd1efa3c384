// A board that takes values from the keyboard, or from a row of buttons below it.

import { boardFigure } from "../board.js";
import { button, element, fill } from "../dom.js";

/** @typedef {(cell: number, value: number) => void} Enter A value of 0 empties the cell. */

/** Two digits make one value if the second follows within this many milliseconds. */
const SECOND_DIGIT = 700;

/** @type {Record<string, [columns: number, rows: number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardInput {
  selected = 0;
  /** Whether typing goes on to the next cell, as when a puzzle is copied from a page. */
  advances = true;
  #side = 0;
  /** @type {string[]} */
  #symbols = [];
  #digits = "";
  #timer = 0;
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {BoardView | null} */
  #view = null;
  #picture = element("div");
  #grid = element("div", { class: "cell-buttons", role: "group", "aria-label": "The cells" });
  #pad = element("div", { class: "pad", role: "group", "aria-label": "Values" });
  #enter;

  /**
   * @param {HTMLElement} parent
   * @param {Enter} enter
   */
  constructor(parent, enter) {
    this.#enter = enter;
    this.#grid.addEventListener("keydown", (event) => this.#press(event));
    fill(parent, element("div", { class: "board-input" }, this.#picture, this.#grid), this.#pad);
  }

  /** @param {Recording} recording Its last frame is shown. */
  show(recording) {
    const { figure, picture, replay, draw } = boardFigure(recording);
    picture.ariaHidden = "true";
    fill(this.#picture, figure);
    this.#view = draw();
    if (replay.recording.symbols?.join() !== this.#symbols.join()) {
      this.#makeButtons(replay.recording.symbols ?? []);
    }
    // The buttons lie over the paper, which has the axes and perhaps clues around it.
    const [start, , extent] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
    const paper = Number(picture.querySelector(".paper")?.getAttribute("width"));
    this.#grid.style.setProperty("--start", `${(-100 * start) / extent}%`);
    this.#grid.style.setProperty("--length", `${(100 * paper) / extent}%`);
    replay.cells.forEach((content, cell) => {
      const values = [content]
        .flat()
        .filter(Boolean)
        .map((value) => replay.spell(value));
      const words = Array.isArray(content) ? `may be ${values.join(", ") || "nothing"}` : values[0];
      this.#cells[cell].classList.remove("named");
      this.#cells[cell].ariaLabel = `${replay.nameOf(cell)} ${words ?? "blank"}`;
      this.#cells[cell].title = Array.isArray(content) ? (this.#cells[cell].ariaLabel ?? "") : "";
    });
  }

  /**
   * Marks the cells that a text names, until the board is next drawn.
   * @param {string} text
   */
  pointOut(text) {
    for (const [, row, column] of text.matchAll(/\br(\d+)c(\d+)\b/g)) {
      this.#cells[(Number(row) - 1) * this.#side + Number(column) - 1]?.classList.add("named");
    }
  }

  focus() {
    this.#select(this.selected, true);
  }

  /** @param {string[]} symbols */
  #makeButtons(symbols) {
    [this.#symbols, this.#side] = [symbols, symbols.length];
    this.#cells = Array.from({ length: this.#side ** 2 }, (_, cell) => {
      const made = button("", () => this.#select(cell, true), { tabindex: "-1" });
      // A screen reader moves the focus without a click or a key.
      made.addEventListener("focus", () => cell !== this.selected && this.#select(cell, true));
      return made;
    });
    fill(this.#grid, ...this.#cells).style.setProperty("--side", String(this.#side));
    const keys = symbols.map((symbol, at) =>
      button(symbol, () => this.#enter(this.selected, at + 1)),
    );
    const erase = button("⌫", () => this.#enter(this.selected, 0), { "aria-label": "Erase" });
    fill(this.#pad, ...keys, erase);
    this.selected = 0;
    this.#select(0, false);
  }

  /**
   * @param {number} cell
   * @param {boolean} takesFocus
   */
  #select(cell, takesFocus) {
    this.#takeDigits(false);
    this.#cells[this.selected].tabIndex = -1;
    this.selected = Math.max(0, Math.min(cell, this.#cells.length - 1));
    this.#cells[this.selected].tabIndex = 0;
    if (takesFocus) {
      this.#cells[this.selected].focus({ preventScroll: true });
      this.#listCandidates();
    }
  }

  /** Where cells are too small for their candidates, the legend has those of the chosen one. */
  #listCandidates() {
    if (this.#view?.element.querySelector(".count")) {
      this.#view.pointed = this.selected;
      this.#view.drawLegend();
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (key in STEPS) {
      const [side, [across, down]] = [this.#side, STEPS[key]];
      const column = ((this.selected % side) + across + side) % side;
      const row = (Math.floor(this.selected / side) + down + side) % side;
      this.#select(row * side + column, true);
    } else if (key === "Backspace" || key === "Delete") {
      this.#enter(this.selected, 0);
    } else if (key.length === 1) {
      this.#type(key.toUpperCase());
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} character */
  #type(character) {
    const starts = (/** @type {string} */ text) =>
      this.#symbols.filter((symbol) => symbol.toUpperCase().startsWith(text));
    if (this.#digits && starts(this.#digits + character).length === 0) {
      this.#takeDigits(true);
      if (character === " ") {
        return;
      }
    }
    const matches = starts(this.#digits + character);
    if (matches.length > 0) {
      this.#digits += character;
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#takeDigits(true), SECOND_DIGIT);
    }
    if (matches.length === 1 && matches[0].length === this.#digits.length) {
      this.#takeDigits(true);
    } else if (matches.length === 0 && this.advances && " .0".includes(character)) {
      this.#enter(this.selected, 0);
      this.#select(this.selected + 1, true);
    }
  }

  /** @param {boolean} mayAdvance */
  #takeDigits(mayAdvance) {
    const value = this.#symbols.findIndex((symbol) => symbol.toUpperCase() === this.#digits) + 1;
    this.#digits = "";
    if (value > 0) {
      this.#enter(this.selected, value);
      if (mayAdvance && this.advances) {
        this.#select(this.selected + 1, this.#grid.contains(document.activeElement));
      }
    }
  }
}
