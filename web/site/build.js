// Builds the site into `web/dist`, from the engine that `web/run` has put in `web/generated`.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";

import { PROJECT, SECTION_TITLES, bundledFiles } from "./catalogue.js";
import { galleryPrograms, puzzleSets, read } from "./catalogue.js";
import { tutorial } from "./lessons.js";
import { manualFiles } from "./manual.js";

const WEB = join(PROJECT, "web");

/** The most that the whole site may weigh, gzipped, in bytes. */
const BUDGET = 1_800_000;

/** These have no modules, so that the replay page needs no build step. They define globals. */
const REPLAY_SCRIPTS = ["elements.js", "replay.js", "board.js"];

/** @type {Map<string, string | Uint8Array>} */
const site = new Map();

/** @param {...(string | Uint8Array)} contents */
function fingerprint(...contents) {
  const hash = createHash("sha256");
  contents.forEach((content) => hash.update(content));
  return hash.digest("hex").slice(0, 10);
}

/**
 * Adds a file whose name changes with its content, so that no cache can serve a stale one.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function addAsset(name, content) {
  const path = `assets/${name.replace(".", `-${fingerprint(content)}.`)}`;
  site.set(path, content);
  return path;
}

/**
 * @param {string} entry
 * @param {Record<string, Record<string, unknown>>} [data] The exports of each `gridlog:` module.
 */
async function bundle(entry, data = {}) {
  /** @type {esbuild.Plugin} */
  const dataModules = {
    name: "data",
    setup(build) {
      build.onResolve({ filter: /^gridlog:/ }, ({ path }) => ({ path, namespace: "data" }));
      build.onLoad({ filter: /./, namespace: "data" }, ({ path }) => {
        return { contents: JSON.stringify(data[path]), loader: "json" };
      });
    },
  };
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(WEB, "src", entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    plugins: [dataModules],
  });
  return outputFiles[0].text;
}

function catalogue() {
  const { introduction, lessons, programs } = tutorial();
  const firstPuzzles = (/** @type {string} */ path) =>
    read(path).split("\n").slice(0, 11).join("\n");
  return {
    OFFERS: [...galleryPrograms(), ...programs],
    SECTIONS: SECTION_TITLES,
    BUNDLED_FILES: bundledFiles(),
    PUZZLE_SETS: Object.fromEntries(puzzleSets().map((it) => [it, firstPuzzles(it)])),
    INTRODUCTION: introduction,
    LESSONS: lessons,
  };
}

/**
 * The page needs the rule files before the engine has arrived, so its script has them. They are
 * blanked in the engine, to be downloaded only once, and the page writes them back.
 */
function engineWithGaps() {
  const bytes = readFileSync(join(WEB, "generated/engine_bg.wasm"));
  const gaps = Object.entries(bundledFiles()).flatMap(([path, text]) => {
    const offset = bytes.indexOf(text);
    if (offset < 0) {
      return [];
    }
    bytes.fill(0, offset, offset + Buffer.byteLength(text));
    return [[path, offset]];
  });
  return { bytes, gaps };
}

async function pageScript() {
  const { bytes, gaps } = engineWithGaps();
  const engine = {
    ENGINE_URL: addAsset("engine.wasm", bytes),
    ENGINE_GAPS: gaps,
    WORKER_SOURCE: await bundle("engine/worker.js"),
  };
  const own = await bundle("main.js", {
    "gridlog:engine": engine,
    "gridlog:catalogue": catalogue(),
  });
  const shared = REPLAY_SCRIPTS.map((name) => read(`src/toplevel/replay/page/${name}`)).join("\n");
  return `"use strict";${(await esbuild.transform(shared, { minify: true })).code}${own}`;
}

const stylesheet = addAsset("playground.css", await bundle("styles/all.css"));
const script = addAsset("playground.js", await pageScript());
const page = read("web/src/index.html");
site.set("index.html", page.replace("{{stylesheet}}", stylesheet).replace("{{script}}", script));
site.set("icon.svg", read("web/src/icon.svg"));
manualFiles(stylesheet).forEach(([path, content]) => site.set(path, content));
const contents = { FILES: [...site.keys()], EDITION: fingerprint(...site.values()) };
site.set(
  "service-worker.js",
  await bundle("offline/service_worker.js", { "gridlog:site": contents }),
);

rmSync(join(WEB, "dist"), { recursive: true, force: true });
let weight = 0;
for (const [path, content] of site) {
  mkdirSync(dirname(join(WEB, "dist", path)), { recursive: true });
  writeFileSync(join(WEB, "dist", path), content);
  weight += gzipSync(content).length;
}
console.log(`web/dist has ${site.size} files, of ${(weight / 1e6).toFixed(3)} MB gzipped.`);
if (weight > BUDGET) {
  console.warn(`That is more than the ${BUDGET / 1e6} MB that the tests allow.`);
}
