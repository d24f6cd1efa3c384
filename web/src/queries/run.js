// One job on the page: what it prints and finds, the input that it asks for, and its Stop button.

import { notify } from "../dialogs.js";
import { button, element, fill, sentence, setShown } from "../dom.js";
import { download } from "../files.js";
import { bringIntoView } from "./card.js";
import { Input } from "./input.js";
import { LoadMessages, messageView } from "./messages.js";
import { Output } from "./output.js";
import { profileView, showReplay, treeView } from "./pictures.js";
import { placesIn } from "./places.js";
import { proofView } from "./proof.js";
import { suspectsView } from "./suspects.js";
import { testView } from "./tests.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Job, Runner } from "../engine/runner.js" */
/** @import { JobEvent, Message, Suspect, Task } from "../engine/types.js" */
/** @import { Workspace } from "../work/workspace.js" */

/** @typedef {{ workspace: Workspace, editor: Editor, runner: Runner }} Context */

/**
 * @typedef {object} Owner
 * @property {(event: JobEvent) => boolean | void} [intercept] True if it has dealt with the event.
 * @property {(job: Job) => void} [update]
 */

const MOST_MESSAGES = 50;

const UNPROVEN =
  "A correction fits what you asked, and may still be wrong. Unit tests give it more to go on.";
const UNGUIDED =
  "A correction may still be wrong. If you know the right answer, query that and ask why not.";
const UNCERTAIN = "No complete correction was found, so the fault may lie elsewhere.";

export class Run {
  /** @type {Job | null} */
  job = null;
  /** What it is said to be doing while it works. */
  activity = "Running";
  results = element("div", { class: "results" });
  /** @type {Output | null} The output that is last on the page, if nothing has followed it. */
  #output = null;
  #messages = 0;
  #ofLoading = new LoadMessages();
  #progress = element("span", { class: "note" });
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
    const give = (/** @type {string | undefined} */ line) => {
      this.#print(`${line ?? ""}\n`);
      this.job?.giveInput(line);
    };
    this.#input = new Input(give, stop());
    const parts = [this.results, this.#input.element, this.#busy];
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

  /**
   * @param {string} summary
   * @param {Message} message
   */
  showFolded(summary, message) {
    const view = messageView(this.#context, message);
    this.append(element("details", {}, element("summary", {}, summary), view));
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
        return this.note(sentence(event.text));
      case "refusal":
        return this.append(element("p", { class: "refusal" }, sentence(event.text)));
      case "halted":
        return this.note("The program has called halt.");
      case "message":
      case "loadMessage":
        return this.#showMessage(event, event.kind === "loadMessage");
      case "error":
      case "badQuery":
        return this.append(messageView(this.#context, event));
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
        return this.append(testView(this.#context, event, !this.results.querySelector(".failed")));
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
      const follow = () => this.job?.state === "working" && bringIntoView(this.element);
      new ResizeObserver(follow).observe(this.#output.element);
    }
    this.#output.add(text);
  }

  /**
   * @param {Message} message
   * @param {boolean} isFolded
   */
  #showMessage(message, isFolded) {
    if (++this.#messages === MOST_MESSAGES + 1) {
      this.note("There are more messages, which are not shown.");
    } else if (this.#messages <= MOST_MESSAGES && isFolded) {
      this.#ofLoading.add(messageView(this.#context, message));
      this.results.prepend(this.#ofLoading.element);
    } else if (this.#messages <= MOST_MESSAGES) {
      this.append(messageView(this.#context, message));
    }
  }

  /**
   * The printed report leads with the same suspects, so it is folded away below them.
   * @param {Suspect[]} suspects
   */
  #showSuspects(suspects) {
    this.markLines(suspects);
    const report = this.#output?.element;
    const isTested = this.job?.task.kind === "tests";
    if (!suspects[0].fix || !isTested) {
      const caveat = this.job?.task.kind === "whyWrong" ? UNGUIDED : UNPROVEN;
      this.note(suspects[0].fix ? caveat : UNCERTAIN);
    }
    this.append(suspectsView(this.#context, suspects));
    if (report) {
      const summary = element("summary", {}, "The whole report");
      // Without a correction, the report has the best clues, but a test shows its own.
      const open = suspects[0].fix === null && !isTested;
      this.append(element("details", { open }, summary, report));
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
    fill(this.#progress, `${this.activity}… ${work}`);
    setShown(this.#busy, job.state === "working", this.element);
    const isAsking = job.state === "input" && this.#input.element.hidden;
    setShown(this.#input.element, job.state === "input", this.element);
    if (isAsking) {
      this.#output?.follow();
    } else if (job.state !== "working") {
      this.#output?.draw();
    }
    this.#owner.update?.(job);
    if (isAsking) {
      this.#input.ask(this.#output?.text ?? "");
    }
  }
}
