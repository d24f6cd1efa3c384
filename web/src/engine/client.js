// The page's end of a worker that holds an engine.

import { BUNDLED_FILES } from "gridlog:catalogue";
import { ENGINE_GAPS, ENGINE_URL, WORKER_SOURCE } from "gridlog:engine";

/** @typedef {typeof import("./worker.js").methods} Methods */

// With its script in memory, a worker can be replaced even after the site has been updated.
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** Compiling from bytes needs no particular content type from the host. */
function compile() {
  compiled ??= fetch(ENGINE_URL)
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.status)))
    .then((bytes) => WebAssembly.compile(withGapsFilled(new Uint8Array(bytes))))
    .catch((cause) => {
      compiled = null;
      throw new Error(`the engine could not be loaded (${cause}). Check the connection`);
    });
  return compiled;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function withGapsFilled(bytes) {
  for (const [path, offset] of ENGINE_GAPS) {
    bytes.set(new TextEncoder().encode(BUNDLED_FILES[path]), offset);
  }
  return bytes;
}

/** A worker that starts when it is first called, and again after it has crashed or been ended. */
export class EngineWorker {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} In order. */
  #waiting = [];
  /** How many workers have ended, each with all that it held. */
  endings = 0;

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Parameters<Methods[Name]>} args
   * @returns {Promise<ReturnType<Methods[Name]>>}
   */
  async call(method, ...args) {
    const module = await compile();
    this.#worker ??= this.#start(module);
    this.#worker.postMessage({ method, args });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {string} reason What the calls that are under way fail with. */
  terminate(reason) {
    this.#worker?.terminate();
    this.#worker = null;
    this.endings++;
    for (const { reject } of this.#waiting.splice(0)) {
      reject(new Error(reason));
    }
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(workerUrl);
    worker.addEventListener("message", ({ data }) => {
      if (worker === this.#worker) {
        this.#waiting.shift()?.resolve(data);
      }
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker === this.#worker) {
        this.terminate(crashReason(event.message));
      }
    });
    worker.postMessage({ method: "start", args: [module] });
    this.#waiting.push({ resolve() {}, reject() {} });
    return worker;
  }
}

/** @param {string | undefined} message */
function crashReason(message = "for no known reason") {
  // A panic has a message of its own, so a bare trap is an allocation that was refused.
  return /unreachable|out of memory/i.test(message)
    ? "out of memory: the browser has no more to give"
    : `the engine has crashed (${message})`;
}

/** Answers the editor's questions. It runs no goal, so it is never busy for long. */
export const analyst = new EngineWorker();
