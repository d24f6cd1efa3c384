// The tools under a query, and the panel in which one of them shows its result.

import { button, element, fill } from "../dom.js";
import { bringIntoView } from "./card.js";
import { Run } from "./run.js";

/** @import { JobEvent, Tool } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

/** @type {{ tool: Tool, label: string, title: string, needsAnswer?: boolean }[]} */
const TOOLS = [
  { tool: "proof", label: "Why?", title: "The proof of the latest answer", needsAnswer: true },
  {
    tool: "whyWrong",
    label: "Wrong?",
    title: "The latest answer should not hold: look for the faulty line",
    needsAnswer: true,
  },
  { tool: "whyNot", label: "Why not?", title: "Look for the faulty line", needsAnswer: false },
  { tool: "tree", label: "Search tree", title: "Draw the whole search" },
  { tool: "replay", label: "Step through", title: "Go through the search, forwards and back" },
  { tool: "profile", label: "Profile", title: "Count the work of each predicate" },
];

export class ToolBar {
  #answers = 0;
  /** @type {Run | null} */
  #run = null;
  #panel = element("div", { class: "tool-panel", hidden: true });
  #buttons = TOOLS.map(({ tool, label, title }, at) => {
    const toggle = () => (this.#buttons[at].ariaPressed === "true" ? this.close() : this.use(tool));
    return button(label, toggle, { class: "quiet", title, "aria-pressed": "false" });
  });
  element = element(
    "div",
    { class: "tools", hidden: true },
    element("div", { class: "row", role: "group", "aria-label": "Tools" }, ...this.#buttons),
    this.#panel,
  );
  #context;
  #query;

  /**
   * @param {Context} context
   * @param {string} query
   */
  constructor(context, query) {
    this.#context = context;
    this.#query = query;
  }

  /**
   * @param {number} answers How many the query has had.
   * @param {boolean} isShown
   */
  offer(answers, isShown) {
    this.#answers = answers;
    this.element.hidden = !isShown;
    TOOLS.forEach(({ needsAnswer }, at) => {
      this.#buttons[at].hidden = needsAnswer === (answers === 0);
    });
  }

  /** @param {Tool} tool */
  use(tool, answer = this.#answers) {
    this.close();
    const isDiagnosis = tool === "whyNot" || tool === "whyWrong";
    const intercept = (/** @type {JobEvent} */ { kind }) => {
      if (kind === "false" && tool !== "replay") {
        run.note("The query no longer has this answer.");
      }
      return kind === "answer" || kind === "false" || (kind === "output" && tool === "replay");
    };
    const update = () => {
      if (run.job?.state === "paused") {
        run.job.stop();
      } else if (
        run.job?.state === "over" &&
        isDiagnosis &&
        !run.element.querySelector(".suspect")
      ) {
        run.markLines();
      }
      bringIntoView(run.job?.state === "working" ? this.#panel : this.element);
    };
    let state = "";
    const updateOnce = (/** @type {{ state: string }} */ job) => {
      if (job.state !== state) {
        state = job.state;
        update();
      }
    };
    const run = (this.#run = new Run(this.#context, { intercept, update: updateOnce }));
    this.#buttons[TOOLS.findIndex((it) => it.tool === tool)].ariaPressed = "true";
    fill(this.#panel, run.element).hidden = false;
    if (this.#answers > 1 && (tool === "proof" || tool === "whyWrong")) {
      run.note(`Answer ${answer}`);
    } else if (tool === "replay") {
      run.note("The search is recorded up to its first answer, or until you stop it.");
    }
    run.start({ kind: tool, query: this.#query, answer });
  }

  close() {
    this.#run?.job?.stop();
    this.#run = null;
    this.#buttons.forEach((it) => (it.ariaPressed = "false"));
    fill(this.#panel).hidden = true;
  }
}
