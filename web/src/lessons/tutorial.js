// The Tutorial tab: the list of lessons, and a lesson whose queries run in place.

import { INTRODUCTION, LESSONS } from "gridlog:catalogue";

import { button, byId, element, fill, icon } from "../dom.js";
import { colourStatic } from "../editor/colours.js";
import { QueryCard } from "../queries/query_card.js";
import { TestsCard } from "../queries/tests_card.js";
import { isSolved, progress } from "./progress.js";

/** @import { Lesson } from "gridlog:catalogue" */
/** @import { Context } from "../queries/run.js" */

/** It sends `change` for another lesson. */
export class Tutorial extends EventTarget {
  /** The number of the lesson that is shown, or 0 for the list. */
  number = 0;
  #page = byId("lesson");
  /** Runs the tests of the exercise that is shown. */
  #check = () => {};
  #context;
  #reuse;

  /**
   * @param {Context} context
   * @param {(query: string) => void} reuse Puts a query at the prompt.
   */
  constructor(context, reuse) {
    super();
    this.#context = context;
    this.#reuse = reuse;
    progress.addEventListener("solved", () => this.#markSolved());
  }

  /** @param {number} number */
  show(number) {
    const lesson = LESSONS.find((it) => it.number === number);
    this.number = lesson?.number ?? 0;
    fill(this.#page, ...(lesson ? this.#lesson(lesson) : this.#list()));
    this.#markSolved();
    byId("tutorial-panel").scrollTop = 0;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Shows a lesson with its program in the editor.
   * @param {number} number
   */
  enter(number) {
    this.show(number);
    const lesson = LESSONS[this.number - 1];
    if (lesson) {
      this.#open(lesson.program);
      this.#context.editor.scrollTo(lesson.firstLine);
    }
    this.#page.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** Checks the lesson's exercise if that is what the editor holds. False if it is not. */
  checkOpenExercise() {
    const exercise = LESSONS[this.number - 1]?.exercise;
    const isOpen = exercise !== undefined && exercise === this.#context.workspace.original?.id;
    if (isOpen) {
      this.#check();
    }
    return isOpen;
  }

  /**
   * Opens a program of the tutorial, unless it is open already or a copy of it is.
   * @param {string} id
   */
  #open(id) {
    const { workspace } = this.#context;
    if (workspace.original?.id !== id) {
      workspace.open(id);
    }
  }

  /**
   * A lesson has two programs, and a card's buttons and links are about its own.
   * @param {HTMLElement} card
   * @param {string} id
   */
  #tie(card, id) {
    card.addEventListener("click", () => this.#open(id), { capture: true });
  }

  #list() {
    const items = LESSONS.map(({ number, title, exercise }) => {
      const label = [element("b", {}, String(number)), element("span", {}, title), badge(exercise)];
      return element(
        "li",
        {},
        button(label, () => this.enter(number)),
      );
    });
    return [
      element("h2", { tabindex: "-1" }, "From one fact to a solver"),
      prose(INTRODUCTION),
      element("ol", { class: "lessons" }, ...items),
    ];
  }

  /** @param {Lesson} lesson */
  #lesson(lesson) {
    const { number, title, html } = lesson;
    const text = prose(html);
    text.querySelectorAll("pre.prolog").forEach(colourStatic);
    for (const example of text.querySelectorAll("div.example")) {
      this.#enliven(example, lesson);
    }
    text.querySelector(".exercise")?.append(this.#exercise(lesson));
    const next = LESSONS[number];
    const allLessons = () => button("All lessons", () => this.enter(0), { class: "link" });
    const onward = next && button(`Next: ${next.title}`, () => this.enter(next.number));
    return [
      allLessons(),
      element("h2", { tabindex: "-1" }, `${number}. ${title}`),
      text,
      element("div", { class: "row between" }, allLessons(), onward),
    ];
  }

  /**
   * Gives an example its button, which replaces the printed answer with a live one.
   * @param {Element} example
   * @param {Lesson} lesson
   */
  #enliven(example, { program }) {
    const query = example.getAttribute("data-query") ?? "";
    const run = () => {
      this.#open(program);
      const card = new QueryCard(this.#context, query, this.#reuse);
      this.#tie(card.element, program);
      card.element.addEventListener("closing", () => {
        fill(example, ...printed);
        runButton.focus();
      });
      fill(example, card.element);
      card.start();
      card.focus();
    };
    const runButton = button([icon("play"), "Run"], run, { "aria-label": `Run ${query}` });
    const sign = element("span", { class: "prompt-sign" }, "?- ");
    const line = element("p", {}, sign, colourStatic(element("code", {}, query)));
    const printed = [element("div", { class: "question" }, line, runButton), ...example.children];
    fill(example, ...printed);
  }

  /** @param {Lesson} lesson */
  #exercise({ exercise = "" }) {
    const outcome = element("div");
    const edit = () => {
      this.#open(exercise);
      this.#context.editor.reveal({ file: this.#context.workspace.program.files[0].name, line: 1 });
    };
    this.#check = () => {
      this.#open(exercise);
      const card = new TestsCard(this.#context);
      this.#tie(card.element, exercise);
      fill(outcome, card.element);
      card.start();
    };
    const buttons = [
      button("Open the exercise", edit),
      button("Check", this.#check, { class: "primary", title: "Ctrl-Enter" }),
    ];
    const row = element("div", { class: "row" }, ...buttons, badge(exercise));
    return element("div", { class: "checking" }, row, outcome);
  }

  #markSolved() {
    for (const mark of this.#page.querySelectorAll(".solved-badge")) {
      mark.toggleAttribute("hidden", !isSolved(mark.getAttribute("data-exercise") ?? ""));
    }
  }
}

/** @param {string | undefined} exercise */
function badge(exercise = "") {
  return element("span", { class: "solved-badge", "data-exercise": exercise }, "✓ solved");
}

/** @param {string} html Made from the tutorial when the site was built, so it is no user's text. */
function prose(html) {
  return Object.assign(element("div"), { innerHTML: html });
}
