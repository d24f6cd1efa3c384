// The Queries tab: the prompt, the queries that the program suggests, and the cards of those run.

import { showDialog } from "../dialogs.js";
import { button, byId, element, fill, onClick } from "../dom.js";
import { sameFiles, suggestedQueries } from "../work/program.js";
import { Prompt } from "./prompt.js";
import { QueryCard } from "./query_card.js";
import { TestsCard } from "./tests_card.js";

/** @import { Context } from "./run.js" */

const MOST_CARDS = 40;
const MOST_SUGGESTIONS = 12;

/** It sends `change` when the text at the prompt does. */
export class Console extends EventTarget {
  /** @type {QueryCard | null} */
  #latest = null;
  #suggested = "";
  #cards = byId("cards");
  #context;

  /** @param {Context} context */
  constructor(context) {
    super();
    this.#context = context;
    const { workspace, editor } = context;
    this.prompt = new Prompt(byId("prompt"), {
      run: () => this.run(),
      next: () => this.#next(),
      texts: () => editor.texts(),
      changed: () => this.dispatchEvent(new Event("change")),
    });
    let files = workspace.ownFiles;
    workspace.addEventListener("open", () => {
      files = workspace.ownFiles;
      this.#reset();
    });
    workspace.addEventListener("change", () => {
      if (!sameFiles(files, workspace.ownFiles)) {
        document.querySelectorAll(".card").forEach((card) => card.classList.add("stale"));
      }
      files = workspace.ownFiles;
      this.#suggest();
    });
    for (const type of ["closing", "conversed"]) {
      this.#cards.addEventListener(type, () => this.prompt.view.focus());
    }
    onClick("run", () => this.run());
    onClick("run-tests", () => this.add(new TestsCard(context)));
    onClick("history", () => this.#showHistory());
    onClick("clear", () => this.#clear());
  }

  /** Runs the query at the prompt. */
  run() {
    const query = this.prompt.text.trim().replace(/^\?-\s*/, "");
    if (query === "") {
      this.prompt.view.focus();
      return;
    }
    this.prompt.remember(query);
    this.#latest = new QueryCard(this.#context, query, (text) => this.offer(text));
    this.add(this.#latest);
  }

  /** @param {QueryCard | TestsCard} card */
  add(card) {
    this.#cards.append(card.element);
    [...this.#cards.children].slice(0, -MOST_CARDS).forEach((old) => old.remove());
    card.start();
  }

  #next() {
    this.#latest?.findMore(1);
    return this.#latest !== null;
  }

  /**
   * Puts a query at the prompt, to be edited.
   * @param {string} query
   */
  offer(query) {
    this.prompt.text = query;
    this.prompt.view.focus();
  }

  #clear() {
    this.#context.runner.restart();
    this.#latest = null;
    this.#cards.replaceChildren();
  }

  #reset() {
    this.#clear();
    this.prompt.text = this.#context.workspace.program.query || (this.#suggestions()[0] ?? "");
  }

  #suggestions() {
    const all = this.#context.workspace.ownFiles.flatMap(({ text }) => suggestedQueries(text));
    return [...new Set(all)].slice(0, MOST_SUGGESTIONS);
  }

  #suggest() {
    const { files } = this.#context.workspace.program;
    byId("run-tests").hidden = !files.some(({ text }) => text.includes("begin_tests"));
    const queries = this.#suggestions();
    if (queries.join("\n") === this.#suggested) {
      return;
    }
    this.#suggested = queries.join("\n");
    const chips = queries.map((query) => {
      const run = () => {
        this.prompt.text = query;
        this.run();
      };
      return button(query, run, { class: "chip", title: query });
    });
    fill(byId("suggestions"), element("span", { class: "note" }, "Try"), ...chips);
    byId("suggestions").hidden = chips.length === 0;
  }

  #showHistory() {
    const entries = this.prompt.history.toReversed().map((query) => {
      const choose = () => {
        dialog.close();
        this.offer(query);
      };
      return element("li", {}, button(element("code", {}, query), choose, { class: "quiet" }));
    });
    const none = element("p", {}, "The queries that you run will be listed here.");
    const list = entries.length > 0 ? element("ul", { class: "history" }, ...entries) : none;
    const dialog = showDialog({ title: "History" }, list);
  }
}
