// Where puzzles come from: the bundled files, an empty grid, pasted text and a person's files.

import { BUNDLED_FILES, PUZZLE_SETS } from "gridlog:catalogue";

import { dismiss, notify, showDialog } from "../dialogs.js";
import { baseName, byId, element, onClick, sentence } from "../dom.js";
import { analyst } from "../engine/client.js";
import { acceptDrops, chooseFiles } from "../files.js";

/** @import { Puzzle, PuzzleEntry, PuzzleList } from "../engine/types.js" */

const EMPTY_SIDES = [4, 6, 9, 12, 16];
const MOST_ERRORS = 3;

export class Chooser {
  #list = elementAt(document, "#puzzle-list", HTMLSelectElement);
  #heading = new Option("Choose a puzzle…", "", true, true);
  /** @type {Map<HTMLOptionElement, PuzzleEntry>} */
  #entries = new Map();
  #choose;

  /** @param {(entry: PuzzleEntry) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#heading.hidden = true;
    this.#list.append(this.#heading);
    this.#list.addEventListener("change", () => {
      dismiss("puzzles");
      this.select(this.#list.selectedOptions[0]);
    });
    const open = (/** @type {{ name: string, text: string }[]} */ files) =>
      files.forEach(({ name, text }) => this.#receive(name, text));
    onClick("open-puzzle", () => chooseFiles(open));
    onClick("paste-puzzle", () => this.#askForText());
    acceptDrops(byId("puzzle-panel"), open);
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      const isTyping = event.target instanceof Element && event.target.closest("#editor, dialog");
      if (text && !isTyping && !byId("puzzle-panel").hidden) {
        this.#receive("Pasted text", text);
      }
    });
  }

  /** Lists the bundled puzzles, and returns the first. */
  async listBundled() {
    const named = Object.entries(BUNDLED_FILES).filter(([path]) => path.startsWith("puzzles/"));
    const options = [];
    for (const [path, text] of [...named, ...Object.entries(PUZZLE_SETS)]) {
      const title = baseName(path).replace(/\.\w+$/, "");
      options.push(...this.#add(title, await analyst.call("readPuzzles", text), false));
    }
    const grids = await Promise.all(EMPTY_SIDES.map(emptyGrid));
    this.#add("empty", { entries: grids, hasMore: false }, true);
    return options[0];
  }

  /** @param {HTMLOptionElement} option */
  select(option) {
    const entry = this.#entries.get(option);
    if (entry) {
      this.#choose(entry);
      option.selected = true;
    }
  }

  /** @param {Puzzle} puzzle */
  optionFor({ cells, clues }) {
    const isSame = (/** @type {PuzzleEntry} */ { puzzle }) =>
      JSON.stringify([puzzle?.cells, puzzle?.clues]) === JSON.stringify([cells, clues]);
    return [...this.#entries].find(([, entry]) => isSame(entry))?.[0];
  }

  /**
   * Names the puzzle on the board. One that has been edited can then be chosen again.
   * @param {Puzzle} puzzle
   */
  pointAt(puzzle) {
    (this.optionFor(puzzle) ?? this.#heading).selected = true;
  }

  /**
   * @param {string} title
   * @param {PuzzleList} list
   * @param {boolean} comesFirst
   */
  #add(title, { entries }, comesFirst) {
    const options = entries.flatMap((entry, at) => {
      const label = entries.length > 1 ? `${title} ${at + 1}` : title;
      const option = new Option(clip(entry.puzzle?.name ?? label, 40));
      return entry.puzzle && this.#entries.set(option, entry) ? [option] : [];
    });
    if (options.length > 0) {
      const group = element("optgroup", { label: title }, ...options);
      this.#list.insertBefore(group, comesFirst ? this.#heading.nextSibling : null);
    }
    return options;
  }

  /**
   * Takes the puzzles of a text. Returns what is wrong with it, if it has none.
   * @param {string} title
   * @param {string} text
   */
  async #read(title, text) {
    dismiss("puzzles");
    const list = await analyst.call("readPuzzles", text);
    const errors = list.entries.flatMap(({ error }) => error ?? []);
    const told =
      errors.slice(0, MOST_ERRORS).join("; ") + (errors.length > MOST_ERRORS ? "; …" : "");
    const options = this.#add(title, list, true);
    if (options.length === 0) {
      return told || "the text is empty";
    }
    this.select(options[0]);
    const remarks = [
      options.length > 1 && `${formatCount(options.length, "puzzle")} are now in the list.`,
      list.hasMore && "The text has more, which the command line can take.",
      errors.length > 0 && `${errors.length} could not be read: ${told}.`,
    ].filter(Boolean);
    if (remarks.length > 0) {
      notify("puzzles", remarks.join(" "), { isProblem: errors.length > 0 || list.hasMore });
    }
    return "";
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  async #receive(title, text) {
    const problem = await this.#read(title, text).catch((error) => error.message);
    if (problem) {
      notify("puzzles", `${title} could not be read: ${problem}.`, { isProblem: true });
    }
  }

  #askForText() {
    const text = element("textarea", { rows: "11", spellcheck: "false", autofocus: true });
    const problem = element("p", { class: "refusal", role: "alert" });
    const label = "A line, a grid, CSV, JSON, Prolog triples or an f-puzzles link";
    const form = element(
      "form",
      { class: "paste-form" },
      element("label", { class: "field" }, label, text),
      problem,
      element("div", { class: "row end" }, element("button", { class: "primary" }, "Read it")),
    );
    const dialog = showDialog({ title: "Paste a puzzle" }, form);
    text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        form.requestSubmit();
      }
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const told = await this.#read("Pasted text", text.value).catch((error) => error.message);
      problem.textContent = told && sentence(told);
      if (!told) {
        dialog.close();
      }
    });
  }
}

/** @param {number} side */
async function emptyGrid(side) {
  const [{ puzzle }] = (await analyst.call("readPuzzles", ".".repeat(side * side))).entries;
  return { puzzle: puzzle && { ...puzzle, name: `empty ${side}×${side}` } };
}
