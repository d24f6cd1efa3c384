// Times `main` of each plain benchmark on the playground's engine and on swipl-wasm, in turn.
// `node speed.js [RUNS [NAME...]]`, after `web/run --build`. It fails if their outputs differ.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

import SWIPL from "swipl-wasm";

import { Session, initSync } from "../../web/generated/engine.js";

const PROJECT = join(import.meta.dirname, "../..");
/** As the page runs it, in milliseconds. */
const SLICE = 30;

const [runs = 3, ...chosen] = process.argv.slice(2);
const read = (path) => readFileSync(join(PROJECT, path), "utf8");
const programsIn = (folder) => {
  const names = readdirSync(join(PROJECT, folder), { recursive: true }).sort();
  return names.filter((name) => name.endsWith(".pl")).map((name) => `${folder}/${name}`);
};

initSync({ module: readFileSync(join(PROJECT, "web/generated/engine_bg.wasm")) });

/** Each entrant loads a program, which is not timed, and gives the function that runs it. */
function gridlog(path) {
  const session = new Session();
  const finish = () => {
    const events = [];
    let report;
    do {
      report = JSON.parse(session.step(SLICE, 1));
      events.push(...report.events);
    } while (report.state === "working");
    return events.map((event) => event.text ?? "").join("");
  };
  session.add_file(path, read(path), true);
  session.load();
  finish();
  return () => {
    session.begin(JSON.stringify({ kind: "query", query: "main" }));
    const output = finish();
    session.free();
    return output;
  };
}

async function swipl(path) {
  let output = "";
  const print = (line) => (output += `${line}\n`);
  const { FS, prolog } = await SWIPL({ arguments: ["-q", "-O"], print });
  for (const file of [path, ...programsIn("rules"), ...programsIn("puzzles")]) {
    FS.mkdirTree(`/project/${dirname(file)}`);
    FS.writeFile(`/project/${file}`, read(file));
  }
  prolog.call(`consult('/project/${path}')`);
  return () => {
    prolog.call("main");
    return output;
  };
}

console.log("| plain Prolog | gridlog | swipl-wasm -O | ratio |\n|---|---:|---:|---:|");
const ratios = [];
for (const path of programsIn("benches/plain")) {
  const name = /(\w+)\.pl$/.exec(path)[1];
  if (chosen.length > 0 && !chosen.includes(name)) {
    continue;
  }
  const [best, outputs] = [[Infinity, Infinity], []];
  for (let run = 0; run < runs; run++) {
    for (const [index, entrant] of [gridlog, swipl].entries()) {
      const main = await entrant(path);
      const start = performance.now();
      outputs[index] = main();
      best[index] = Math.min(best[index], performance.now() - start);
    }
    assert.equal(outputs[0], outputs[1], name);
  }
  ratios.push(best[1] / best[0]);
  const times = best.map((time) => `${time.toFixed(0)} ms`).join(" | ");
  console.log(`| ${name} | ${times} | ${ratios.at(-1).toFixed(2)} |`);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`| geometric mean | | | **${mean.toFixed(2)}** |`);
