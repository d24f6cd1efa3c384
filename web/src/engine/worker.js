// The script of a worker. It answers each message in order, and anything thrown is a crash.

import * as engine from "../../generated/engine.js";
import { isProlog } from "../work/program.js";

/** @import { SourceFile } from "../work/program.js" */
/** @import * as types from "./types.js" */

/** @type {engine.Session | undefined} */
let opened;
/** @type {{ key: string, analyst: engine.Analyst } | undefined} */
let analysed;

function session() {
  return (opened ??= new engine.Session());
}

/** @param {types.Texts} texts */
function analyst(texts) {
  const key = JSON.stringify(texts);
  if (analysed?.key !== key) {
    analysed?.analyst.free();
    let all = new engine.Texts();
    for (const { name, text, isLoaded } of texts) {
      all = all.with(name, text, isLoaded);
    }
    analysed = { key, analyst: all.analyse() };
  }
  return analysed.analyst;
}

export const methods = {
  /** @param {WebAssembly.Module} module */
  start(module) {
    engine.initSync({ module });
  },

  /** @param {SourceFile[]} files */
  load(files) {
    opened?.free();
    opened = undefined;
    files.forEach(({ name, text }) => session().add_file(name, text, isProlog(name)));
    session().load();
  },

  /** @type {(task: types.Task) => void} */
  begin: (task) => session().begin(JSON.stringify(task)),

  /** @type {(milliseconds: number, answers: number) => types.Report} */
  step: (milliseconds, answers) => JSON.parse(session().step(milliseconds, answers)),

  /** @type {() => types.Report} */
  stop: () => JSON.parse(session().stop()),

  /** @type {(line: string | undefined) => void} */
  giveInput: (line) => session().give_input(line),

  /** @type {(name: string) => Uint8Array | undefined} */
  readFile: (name) => session().read_file(name),

  /** @type {(bytes: Uint8Array) => string} */
  decode: (bytes) => engine.decode(bytes),

  /** @type {(text: string) => types.PuzzleList} */
  readPuzzles: (text) => JSON.parse(engine.read_puzzles(text)),

  /** @type {(puzzle: types.Puzzle) => { list: string, line: string }} */
  writePuzzle: (puzzle) => JSON.parse(engine.write_puzzle(JSON.stringify(puzzle))),

  /** @type {(text: string) => types.Token[]} */
  highlight: (text) => JSON.parse(engine.highlight(text)),

  /** @type {(texts: types.Texts, file: string) => types.Survey} */
  survey: (texts, file) => JSON.parse(analyst(texts).survey(file)),

  /** @type {(texts: types.Texts, file: string, offset: number) => types.Completions} */
  completions: (texts, file, offset) => JSON.parse(analyst(texts).completions(file, offset)),

  /** @type {(texts: types.Texts, query: string, offset: number) => types.Completions} */
  queryCompletions: (texts, query, offset) =>
    JSON.parse(analyst(texts).query_completions(query, offset)),

  /** @type {(texts: types.Texts, file: string, offset: number) => types.Hover | null} */
  hover: (texts, file, offset) => JSON.parse(analyst(texts).hover(file, offset)),

  /** @type {(texts: types.Texts, file: string, offset: number) => types.Definition | null} */
  definition: (texts, file, offset) => JSON.parse(analyst(texts).definition(file, offset)),
};

addEventListener("message", ({ data }) => {
  const method = methods[/** @type {keyof methods} */ (data.method)];
  postMessage(Reflect.apply(method, undefined, data.args));
});
