// Answers: one as its bindings, several as a table, and grids as boards.

import { lazyBoard } from "../board.js";
import { button, element, fill } from "../dom.js";

/** @import { Answer, Tool } from "../engine/types.js" */

/** @typedef {(tool: Tool, number: number) => void} Inspect Uses a tool on one answer. */

/** Longer values are folded, in characters. */
const LONGEST_ALONE = 1500;
const LONGEST_IN_TABLE = 200;
/** A table scrolls sideways sooner than break a value as short as this. */
const LONGEST_UNBROKEN = 24;

/** Answers that follow one another, with no output between them. */
export class Answers {
  element = element("div", { class: "answers" });
  /** @type {{ answer: Answer, number: number }[]} */
  #answers = [];
  /** @type {string[]} The variables that have a column. */
  #columns = [];
  /** @type {HTMLElement | null} */
  #rows = null;
  #hasBoards = false;
  #inspect;

  /** @param {Inspect} inspect */
  constructor(inspect) {
    this.#inspect = inspect;
  }

  /**
   * @param {Answer} answer
   * @param {number} number
   */
  add(answer, number) {
    this.#answers.push({ answer, number });
    const names = [...answer.bindings.map(({ name }) => name), ...(hasRest(answer) ? [""] : [])];
    const newNames = names.filter((name) => !this.#columns.includes(name));
    this.#columns.push(...newNames);
    this.#hasBoards ||= answer.bindings.some(({ board }) => board !== null);

    if (this.#answers.length === 1) {
      this.element.append(alone(answer));
    } else if (this.#hasBoards) {
      const fresh = this.element.classList.contains("boards") ? -1 : 0;
      const tiles = this.#answers.slice(fresh).map((it) => this.#tile(it.answer, it.number));
      fill(this.element, ...(fresh ? this.element.children : []), ...tiles).classList.add("boards");
    } else if (this.#rows && newNames.length === 0) {
      this.#rows.append(this.#row(answer, number));
    } else {
      this.#drawTable();
    }
  }

  #drawTable() {
    this.#columns.sort((a, b) => Number(a === "") - Number(b === ""));
    const names = this.#columns.length > 0 ? this.#columns : [" "];
    const titles = [
      "#",
      ...names.map((name) => (name === " " ? "answer" : name || "provided that")),
    ];
    const heads = titles.map((title) => element("th", { scope: "col" }, title));
    const rows = this.#answers.map(({ answer, number }) => this.#row(answer, number));
    this.#rows = element("tbody", {}, ...rows);
    const head = element("thead", {}, element("tr", {}, ...heads, element("td")));
    const table = element("table", {}, head, this.#rows);
    fill(this.element, element("div", { class: "wide", tabindex: "0" }, table));
  }

  /**
   * @param {Answer} answer
   * @param {number} number
   */
  #row(answer, number) {
    const cell = (/** @type {string} */ name) => {
      const bound = answer.bindings.find((binding) => binding.name === name);
      const text = name === "" ? constraints(answer).join(", ") : (bound?.text ?? "_");
      const attributes = { class: text.length > LONGEST_UNBROKEN && "long" };
      return element("td", attributes, folded(text, LONGEST_IN_TABLE));
    };
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, String(number)),
      ...(this.#columns.length > 0 ? this.#columns.map(cell) : [element("td", {}, "true")]),
      element("td", {}, ...this.#links(number)),
    );
  }

  /**
   * @param {Answer} answer
   * @param {number} number
   */
  #tile(answer, number) {
    const head = element("p", { class: "note" }, `Answer ${number} `, ...this.#links(number));
    return element("div", { class: "tile" }, head, alone(answer));
  }

  /** @param {number} number */
  #links(number) {
    /** @type {(text: string, tool: Tool, label: string) => HTMLElement} */
    const link = (text, tool, label) =>
      button(text, () => this.#inspect(tool, number), {
        class: "link",
        "aria-label": label,
        title: label,
      });
    return [
      link("why", "proof", `Why answer ${number} holds`),
      link("wrong", "whyWrong", `Answer ${number} is wrong: look for the faulty line`),
    ];
  }
}

/** @param {Answer} answer */
function hasRest(answer) {
  return answer.constraints.length > 0;
}

/** @param {Answer} answer */
function constraints({ constraints, unlisted }) {
  return unlisted > 0 ? [...constraints, `… and ${formatCount(unlisted, "other")}`] : constraints;
}

/** @param {Answer} answer */
function alone(answer) {
  const { bindings, drawn } = answer;
  const isBare = bindings.length === 0 && !hasRest(answer);
  const rest = folded(constraints(answer).join(",\n"), LONGEST_ALONE);
  const standsFor = `The board stands for ${formatCount(drawn, "constraint")} on its open cells.`;
  return element(
    "div",
    { class: "answer" },
    isBare && element("p", { class: "verdict true" }, "true"),
    ...bindings.map(binding),
    hasRest(answer) && element("p", { class: "constraints" }, rest),
    drawn > 0 && element("p", { class: "note" }, standsFor),
  );
}

/** @param {Answer["bindings"][number]} binding */
function binding({ name, text, board }) {
  const left = [element("span", { class: "token-variable" }, name), " = "];
  if (board === null) {
    return element("p", { class: "binding" }, ...left, folded(text, LONGEST_ALONE));
  }
  const figure = lazyBoard(JSON.parse(board));
  const term = element("span", { hidden: true });
  const flip = () => {
    term.textContent = text;
    [term.hidden, figure.hidden] = [figure.hidden, term.hidden];
    toggle.textContent = term.hidden ? "show as a term" : "show as a board";
  };
  const toggle = button("show as a term", flip, { class: "link" });
  return element("div", { class: "binding" }, element("p", {}, ...left, term, " ", toggle), figure);
}

/**
 * @param {string} text
 * @param {number} longest
 */
function folded(text, longest) {
  const whole = element("span", {}, text);
  if (text.length > longest) {
    const more = button("show all", () => fill(whole, text), { class: "link" });
    fill(whole, clip(text, longest), " ", more);
  }
  return whole;
}
