// A run of the program's unit tests.

import { announce, element, fill } from "../dom.js";
import { noteTestRun } from "../lessons/progress.js";
import { bringIntoView, cardFrame } from "./card.js";
import { Run } from "./run.js";
import { testSummary } from "./tests.js";

/** @import { Job } from "../engine/runner.js" */
/** @import { JobEvent, TestResult } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

export class TestsCard {
  /** @type {TestResult[]} */
  #results = [];
  #hasError = false;
  #summary = element("span", { class: "summary" });
  #context;
  #run;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#run = new Run(context, {
      intercept: this.#take.bind(this),
      update: this.#update.bind(this),
    });
    const title = [element("b", {}, "Tests "), this.#summary];
    const close = () => this.#run.job?.stop();
    this.element = cardFrame({ label: "Tests", title, close }, this.#run.element);
  }

  start() {
    this.#context.editor.mark([]);
    this.#run.start({ kind: "tests" });
  }

  /** @param {JobEvent} event */
  #take(event) {
    if (event.kind === "test") {
      this.#results.push(event);
    }
    this.#hasError ||= event.kind === "error";
  }

  /** @param {Job} job */
  #update({ state, files }) {
    if (state === this.element.dataset.state) {
      return;
    }
    this.element.dataset.state = state;
    if (state === "over") {
      fill(this.#summary, testSummary(this.#results));
      const hasFailed = this.#hasError || this.#results.some((it) => it.status === "failed");
      this.#summary.classList.add(hasFailed ? "bad" : this.#results.length > 0 ? "good" : "none");
      announce(`Tests: ${this.#summary.textContent}`);
      const { original } = this.#context.workspace;
      const remark = !this.#hasError && noteTestRun(original, files, this.#results);
      if (remark) {
        this.#run.append(element("p", { class: "remark" }, remark));
      }
    } else if (state === "stopped") {
      fill(this.#summary, "stopped");
    }
    // In a lesson, the button that checks again stays in view too.
    bringIntoView(this.element.closest(".checking") ?? this.element);
  }
}
