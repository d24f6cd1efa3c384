// A query with its answers, and the tools that look into it.

import { announce, button, element, fill, iconButton, setShown } from "../dom.js";
import { colourStatic } from "../editor/colours.js";
import { sameFiles } from "../work/program.js";
import { Answers } from "./answers.js";
import { bringIntoView, cardFrame } from "./card.js";
import { Run } from "./run.js";
import { ToolBar } from "./tool_bar.js";

/** @import { Job } from "../engine/runner.js" */
/** @import { Answer, JobEvent } from "../engine/types.js" */
/** @import { SourceFile } from "../work/program.js" */
/** @import { Context } from "./run.js" */

/** A query may have no end of answers, so All pauses after this many. */
const ALL = 1000;

const LABELLING =
  "Some variables are still open. Constraints only rule values out: add label/1 to search.";

/** Its element sends `conversed` when a query that has read input needs the keyboard no more. */
export class QueryCard {
  /** How many answers are shown. */
  #count = 0;
  /** How many answers a search that was started again has still to pass. */
  #skipping = 0;
  #mayHaveMore = false;
  #isUnreadable = false;
  #needsLabelling = false;
  #hasAsked = false;
  /** @type {Answers | null} */
  #answers = null;
  /** @type {SourceFile[]} The program that gave the answers. */
  #files = [];
  #status = element("span", { class: "note status" });
  #hint = element("p", { class: "note", hidden: true }, LABELLING);
  #context;
  #run;
  #tools;
  #more;

  /**
   * @param {Context} context
   * @param {string} query
   * @param {(query: string) => void} [reuse] Puts the query back at the prompt.
   */
  constructor(context, query, reuse) {
    this.query = query;
    this.#context = context;
    this.#run = new Run(context, {
      intercept: this.#take.bind(this),
      update: this.#update.bind(this),
    });
    this.#tools = new ToolBar(context, query);
    this.#more = element(
      "div",
      { class: "row more", hidden: true },
      button("Next", () => this.findMore(1), { class: "primary", title: "Next answer (;)" }),
      button("10 more", () => this.findMore(10)),
      button("All", () => this.findMore(ALL), { title: `Up to ${formatCount(ALL, "answer")}` }),
    );
    const head = {
      label: `Query ${clip(query, 80)}`,
      title: [
        element("span", { class: "prompt-sign" }, "?- "),
        colourStatic(element("code", {}, query)),
      ],
      tools: [reuse && iconButton("reuse", "Edit this query", () => reuse(query))],
      close: () => [this.#run.job?.stop(), this.#tools.close()],
    };
    const foot = element("div", { class: "row foot" }, this.#more, this.#status);
    this.element = cardFrame(head, this.#run.element, this.#hint, foot, this.#tools.element);
  }

  start(answers = 1) {
    this.#context.editor.mark([]);
    this.#files = this.#context.workspace.ownFiles;
    this.#run.start({ kind: "query", query: this.query }, answers);
  }

  focus() {
    this.#run.element.focus({ preventScroll: true });
  }

  /** @param {number} answers */
  findMore(answers) {
    const { job } = this.#run;
    if (!this.#mayHaveMore || job?.state === "working" || job?.state === "input") {
      return;
    }
    if (!sameFiles(this.#files, this.#context.workspace.ownFiles)) {
      [this.#count, this.#skipping, this.#answers] = [0, 0, null];
      this.#run.note("The program has been edited, so the query starts again.");
      this.element.classList.remove("stale");
      this.start(answers);
    } else if (job?.state === "paused") {
      job.findMore(answers);
    } else {
      // An engine has one search open at a time, so this one has had to make way.
      this.#skipping = this.#count;
      this.#run.note(`The query is run again, to go on from answer ${this.#count}.`);
      this.start(this.#count + answers);
    }
  }

  /** @param {JobEvent} event */
  #take(event) {
    if (this.#skipping > 0 && (event.kind === "answer" || event.kind === "output")) {
      this.#skipping -= Number(event.kind === "answer");
      return true;
    }
    this.#isUnreadable ||= event.kind === "badQuery";
    if (event.kind === "answer") {
      this.#addAnswer(event);
    } else if (event.kind === "false" && this.#count === 0) {
      this.#run.append(element("p", { class: "verdict false" }, "false"));
    }
    return event.kind === "answer" || event.kind === "false";
  }

  /** @param {Answer} answer */
  #addAnswer(answer) {
    if (this.#answers?.element !== this.#run.results.lastElementChild) {
      this.#answers = new Answers((tool, number) => this.#tools.use(tool, number));
      this.#run.append(this.#answers.element);
    }
    this.#answers?.add(answer, ++this.#count);
    this.#needsLabelling = answer.needsLabelling;
  }

  /** @param {Job} job */
  #update(job) {
    const isBusy = job.state === "working" || job.state === "input";
    const wasPaused = this.element.dataset.state === "paused";
    const isNews = job.state !== this.element.dataset.state;
    if (job.state === "stopped" && (wasPaused || !isNews)) {
      this.element.dataset.state = job.state;
      return;
    }
    this.element.dataset.state = job.state;
    this.#hasAsked ||= job.state === "input";
    this.#mayHaveMore = job.state === "paused" || (job.state !== "over" && this.#count > 0);
    setShown(this.#more, this.#mayHaveMore, this.#run.element);
    this.#hint.hidden = !this.#needsLabelling;
    this.#tools.offer(this.#count, !this.#isUnreadable && (!isBusy || this.#count > 0));
    fill(this.#status, !isBusy && !this.#isUnreadable && this.#describe(job));
    if (isNews) {
      this.#follow(isBusy);
    }
  }

  /** @param {Job} job */
  #describe({ state, inferences, milliseconds }) {
    const count = formatCount(this.#count, "answer");
    const tally = { paused: `${count} so far`, over: count, stopped: "Stopped" };
    const time =
      milliseconds < 1000
        ? `${Math.ceil(milliseconds)} ms`
        : `${(milliseconds / 1000).toFixed(1)} s`;
    const isTold = this.#count > 0 || state === "stopped";
    const told = isTold ? [tally[/** @type {keyof tally} */ (state)]] : [];
    return [...told, formatCount(inferences, "inference"), time].join(" · ");
  }

  /** @param {boolean} isBusy */
  #follow(isBusy) {
    bringIntoView(this.element);
    // A first answer is read from its start. Otherwise the news is at the end.
    if (this.#count !== 1 || this.#hasAsked) {
      this.element.querySelectorAll(".foot, .tools > .row").forEach(bringIntoView);
    }
    if (!isBusy && this.#hasAsked && document.activeElement === this.#run.element) {
      this.element.dispatchEvent(new Event("conversed", { bubbles: true }));
    }
    if (!isBusy) {
      const last = this.#run.results.lastElementChild?.textContent ?? "";
      announce(`${last.slice(0, 300)}. ${this.#status.textContent}`);
    }
  }
}
