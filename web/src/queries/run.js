// One job on the page: what it prints and finds, the input that it asks for, and its Stop button.

import { notify } from "../dialogs.js";
import { button, element, fill, sentence, setShown } from "../dom.js";
import { download } from "../files.js";
import { Output } from "./output.js";
import { profileView, showReplay, treeView } from "./pictures.js";
import { placesIn, withLinks } from "./places.js";
import { proofView } from "./proof.js";
import { suspectsView } from "./suspects.js";
import { testView } from "./tests.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Job, Runner } from "../engine/runner.js" */
/** @import { JobEvent, Suspect, Task } from "../engine/types.js" */
/** @import { Workspace } from "../work/workspace.js" */

/** @typedef {{ workspace: Workspace, editor: Editor, runner: Runner }} Context */

/**
 * @typedef {object} Owner
 * @property {(event: JobEvent) => boolean | void} [intercept] True if it has dealt with the event.
 * @property {(job: Job) => void} [update]
 */

const MOST_MESSAGES = 50;

export class Run {
  /** @type {Job | null} */
  job = null;
  results = element("div", { class: "results" });
  /** @type {Output | null} The output that is last on the page, if nothing has followed it. */
  #output = null;
  #messages = 0;
  #progress = element("span", { class: "note" });
  #line = element("input", { "aria-label": "The program's input", spellcheck: "false" });
  #context;
  #owner;
  #input;
  #busy;

  /**
   * @param {Context} context
   * @param {Owner} owner
   */
  constructor(context, owner) {
    this.#context = context;
    this.#owner = owner;
    const stop = () => button("Stop", () => this.job?.stop(), { class: "danger" });
    this.#busy = element("div", { class: "row busy", hidden: true }, stop(), this.#progress);
    this.#input = element(
      "form",
      { class: "row input", hidden: true },
      this.#line,
      element("button", { class: "primary" }, "Send"),
      button("End of input", () => this.job?.giveInput(undefined)),
      stop(),
    );
    this.#input.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#print(`${this.#line.value}\n`);
      this.job?.giveInput(this.#line.value);
      this.#line.value = "";
    });
    const parts = [this.results, this.#input, this.#busy];
    this.element = element("div", { class: "run", tabindex: "-1" }, ...parts);
  }

  /** @param {Task} task */
  start(task, answers = 1) {
    const observer = { show: this.show.bind(this), update: this.#update.bind(this) };
    this.job = this.#context.runner.start(task, observer, answers);
    this.#update();
  }

  /** @param {Element} view */
  append(view) {
    this.#output?.draw();
    this.#output = null;
    this.results.append(view);
  }

  /** @param {string} text */
  note(text) {
    this.append(element("p", { class: "note" }, text));
  }

  /** @param {JobEvent} event */
  show(event) {
    if (this.#owner.intercept?.(event)) {
      return;
    }
    switch (event.kind) {
      case "output":
        return this.#print(event.text);
      case "note":
        return this.note(event.text);
      case "refusal":
        return this.append(element("p", { class: "refusal" }, sentence(event.text)));
      case "halted":
        return this.note("The program has called halt.");
      case "message":
        return this.#showMessage(event.severity, event.text);
      case "error":
      case "badQuery":
        return this.append(this.#message("error", event.text));
      case "file":
        return this.#offerFile(event.name);
      case "replay":
        return this.#offerReplay(event.page);
      case "suspects":
        return this.#showSuspects(event.suspects);
      case "proof":
        return this.append(proofView(this.#context, event.steps));
      case "tree":
        return this.append(treeView(event.svg));
      case "profile":
        return this.append(profileView(event));
      case "test":
        return this.append(testView(this.#context, event));
    }
  }

  /**
   * Marks in the editor the lines that the latest output names, and the first suspect.
   * @param {Suspect[]} suspects
   */
  markLines(suspects = []) {
    const { editor } = this.#context;
    const named = placesIn(this.#context, this.#output?.text ?? "");
    const [first, ...others] = suspects.map(({ place }) => place);
    editor.mark([
      ...[...named, ...others].map((it) => ({ ...it, kind: /** @type {const} */ ("involved") })),
      ...(first ? [{ ...first, kind: /** @type {const} */ ("suspect") }] : []),
    ]);
    const shown = first ?? named.at(-1);
    if (shown) {
      editor.reveal(shown, { takesFocus: false });
    }
  }

  /** @param {string} text */
  #print(text) {
    if (!this.#output) {
      this.#output = new Output(this.#context);
      this.results.append(this.#output.element);
    }
    this.#output.add(text);
  }

  /**
   * @param {string} severity
   * @param {string} text
   */
  #message(severity, text) {
    const attributes = { class: `message ${severity}`, tabindex: "0" };
    return element("pre", attributes, ...withLinks(this.#context, text));
  }

  /**
   * @param {string} severity
   * @param {string} text
   */
  #showMessage(severity, text) {
    if (++this.#messages <= MOST_MESSAGES) {
      this.append(this.#message(severity, text));
    } else if (this.#messages === MOST_MESSAGES + 1) {
      this.note("There are more messages, which are not shown.");
    }
  }

  /**
   * The printed report leads with the same suspects, so it is folded away below them.
   * @param {Suspect[]} suspects
   */
  #showSuspects(suspects) {
    this.markLines(suspects);
    const report = this.#output?.element;
    this.append(suspectsView(this.#context, suspects));
    if (report) {
      const summary = element("summary", {}, "The whole report");
      this.append(element("details", { open: suspects[0].fix === null }, summary, report));
    }
  }

  /** @param {string} name */
  #offerFile(name) {
    const save = async () => {
      const bytes = await this.#context.runner.worker.call("readFile", name).catch(() => undefined);
      if (bytes) {
        download(name, bytes.slice());
      } else {
        notify("file", `${name} went with the engine that wrote it. Run the query again.`);
      }
    };
    const link = button(name, save, { class: "link", title: "Download" });
    this.append(element("p", { class: "note" }, "The program has written ", link, "."));
  }

  /** @param {string} page */
  #offerReplay(page) {
    const subject = this.job?.task.kind === "explain" ? "explanation" : "search";
    const show = () => showReplay(page, `The ${subject}, step by step`);
    const again = button(`Step through the ${subject}`, show);
    this.results.querySelector(".replay")?.remove();
    this.append(element("div", { class: "row replay" }, again));
    const isAwaited = this.#context.runner.job === this.job && this.element.isConnected;
    if (isAwaited && !document.querySelector("dialog[open]")) {
      show();
    }
  }

  #update() {
    const { job } = this;
    if (!job) {
      return;
    }
    const work = job.inferences > 0 ? `${formatCount(job.inferences, "inference")} so far` : "";
    fill(this.#progress, `Running… ${work}`);
    setShown(this.#busy, job.state === "working", this.element);
    const isAsking = job.state === "input" && this.#input.hidden;
    setShown(this.#input, job.state === "input", this.element);
    if (isAsking) {
      this.#output?.follow();
      this.#line.focus();
    } else if (job.state !== "working") {
      this.#output?.draw();
    }
    this.#owner.update?.(job);
  }
}
