// Runs one job at a time on an engine that holds the editor's files as they stand.

import { sameFiles } from "../work/program.js";
import { EngineWorker } from "./client.js";

/** @import { SourceFile } from "../work/program.js" */
/** @import { JobEvent, Message, Task } from "./types.js" */

/** @typedef {"working" | "input" | "paused" | "over" | "stopped"} JobState */

/**
 * @typedef {object} Observer
 * @property {(event: JobEvent) => void} show
 * @property {() => void} update Called after each slice of work, and each change of state.
 */

/** In milliseconds, as are the timeouts. */
const SLICE = 30;
/** An engine that takes longer to stop is in a builtin that cannot pause, and is replaced. */
const STOP_TIMEOUT = 200;
/** This leaves time for cleanup goals, and for handing over a recording. */
const CLOSE_TIMEOUT = 2000;

export class Runner {
  worker = new EngineWorker();
  /** @type {SourceFile[] | null} What the engine has loaded. It keeps what queries assert. */
  loaded = null;
  /** @type {Message[]} The errors of that loading, which may have left clauses out. */
  loadErrors = [];
  /** @type {Job | null} */
  job = null;

  /** @param {(task: Task) => SourceFile[]} files */
  constructor(files) {
    this.files = files;
  }

  /**
   * Stops the job that is under way, and starts another.
   * @param {Task} task
   * @param {Observer} observer
   * @param {number} answers How many to find before pausing.
   */
  start(task, observer, answers) {
    this.job = new Job(this, task, observer, answers, this.job?.stop());
    return this.job;
  }

  /** Makes the next job load the files into a new engine. */
  async restart() {
    const stopping = this.job?.stop();
    this.loaded = null;
    await stopping;
  }
}

export class Job {
  /** @type {JobState} */
  state = "working";
  inferences = 0;
  /** The time that it has worked, without the loading. */
  milliseconds = 0;
  #runner;
  #observer;
  #answers;
  #hasBegun = false;
  #resume = () => {};
  /** @type {Promise<unknown> | undefined} Settles once the engine is free for the next job. */
  #ending;

  /**
   * @param {Runner} runner
   * @param {Task} task
   * @param {Observer} observer
   * @param {number} answers
   * @param {Promise<unknown> | undefined} earlier
   */
  constructor(runner, task, observer, answers, earlier) {
    this.task = task;
    this.files = runner.files(task);
    this.#runner = runner;
    this.#observer = observer;
    this.#answers = answers;
    this.#ending = earlier;
    this.#run().catch((/** @type {Error} */ crash) => this.#report(crash));
  }

  get isOpen() {
    return this.state !== "over" && this.state !== "stopped";
  }

  /** @param {number} answers */
  findMore(answers) {
    if (this.state === "paused") {
      this.#answers = answers;
      this.#resume();
    }
  }

  /** @param {string | undefined} line Without one, the input ends. */
  giveInput(line) {
    if (this.state === "input") {
      // If this crashes the engine, so that it has no session, the next slice reports that.
      this.#runner.worker.call("giveInput", line).catch(() => {});
      this.#resume();
    }
  }

  stop() {
    if (this.isOpen) {
      const isInHaste = this.state === "working" && !["replay", "watch"].includes(this.task.kind);
      this.#enter("stopped");
      if (this.#hasBegun) {
        this.#ending = this.#stopEngine(isInHaste ? STOP_TIMEOUT : CLOSE_TIMEOUT);
      }
    }
    return this.#ending;
  }

  async #run() {
    const runner = this.#runner;
    await this.#ending;
    if (!this.isOpen) {
      return;
    }
    this.#hasBegun = true;
    if (!runner.loaded || !sameFiles(runner.loaded, this.files)) {
      [runner.loaded, runner.loadErrors] = [null, []];
      await runner.worker.call("load", this.files);
      await this.#work(true);
      if (!this.isOpen) {
        return;
      }
      runner.loaded = this.files;
    } else if (this.task.kind === "query" || this.task.kind === "tests") {
      runner.loadErrors.forEach((error) => this.#observer.show({ ...error, kind: "loadMessage" }));
    }
    await runner.worker.call("begin", this.task);
    await this.#work(false);
    if (this.isOpen) {
      this.#enter("over");
    }
  }

  /** @param {boolean} isLoading */
  async #work(isLoading) {
    while (this.isOpen) {
      const start = performance.now();
      const report = await this.#runner.worker.call("step", SLICE, isLoading ? 1 : this.#answers);
      if (isLoading) {
        report.events.forEach((event) => this.#showOfLoading(event));
      } else {
        this.milliseconds += performance.now() - start;
        this.inferences = report.inferences;
        this.#runner.loaded = report.hasEngine ? this.#runner.loaded : null;
        report.events.forEach((event) => this.#show(event));
      }
      if (!this.isOpen || report.state === "over" || (isLoading && report.state === "paused")) {
        return;
      }
      this.#enter(report.state);
      if (report.state !== "working") {
        await new Promise((resolve) => (this.#resume = () => resolve(this.#enter("working"))));
      }
    }
  }

  /** @param {JobEvent} event */
  #showOfLoading(event) {
    if (event.kind === "message" && event.severity === "error") {
      this.#runner.loadErrors.push(event);
    }
    if (event.kind === "message" && event.severity === "warning") {
      this.#observer.show({ ...event, kind: "loadMessage" });
    } else if (event.kind !== "answer") {
      this.#observer.show(event);
    }
  }

  /** @param {JobEvent} event */
  #show(event) {
    this.#answers -= Number(event.kind === "answer");
    if (event.kind === "halted") {
      this.#runner.loaded = null;
    }
    this.#observer.show(event);
  }

  /** @param {JobState} state */
  #enter(state) {
    this.state = state;
    this.#observer.update();
  }

  /** @param {number} timeout */
  async #stopEngine(timeout) {
    const runner = this.#runner;
    const timer = setTimeout(() => runner.worker.terminate("stopped"), timeout);
    try {
      (await runner.worker.call("stop")).events.forEach(this.#observer.show);
    } catch {
      if (runner.loaded) {
        const text = "The engine was restarted to stop this, so what queries had asserted is gone.";
        this.#observer.show({ kind: "note", text });
      }
      runner.loaded = null;
    }
    clearTimeout(timer);
    this.#observer.update();
  }

  /** @param {Error} crash */
  #report(crash) {
    if (this.isOpen) {
      this.#runner.loaded = null;
      const advice = ["Your files are safe, and the next query starts a new engine."];
      this.#observer.show({ kind: "error", severity: "error", text: crash.message, advice });
      this.#enter("over");
    }
  }
}
