// The programs that the playground offers, read from the project's own folders.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

import { suggestedQueries } from "../src/work/program.js";

/** @import { Offered } from "gridlog:catalogue" */

export const PROJECT = join(import.meta.dirname, "../..");

/** The first screen shows this one. */
const FIRST = "rules/backtrack.pl";

/** The rule files that do something by themselves. The others in their folder serve these. */
const LEADING = ["backtrack", "eliminate", "clp", "human", "generate"];

const isLeading = (/** @type {string} */ path) => LEADING.includes(basename(path, ".pl"));

/** The sections of the gallery, each with its files. */
const SECTIONS = {
  "First week": filesIn("examples/first_week", ".pl"),
  "Constraint puzzles": filesIn("examples", ".pl"),
  "Sudoku rules": LEADING.map((name) => `rules/${name}.pl`),
  "Sudoku variants": filesIn("rules/variants", ".pl"),
  "What the rules are built on": filesIn("rules", ".pl").filter((path) => !isLeading(path)),
};

/** @param {string} path From the project's root. */
export function read(path) {
  return readFileSync(join(PROJECT, path), "utf8").replaceAll("\r\n", "\n");
}

/**
 * The paths of a folder's files, from the project's root.
 * @param {string} folder
 * @param {string} ending
 */
export function filesIn(folder, ending, { recursive = false } = {}) {
  const names = readdirSync(join(PROJECT, folder), { recursive, encoding: "utf8" });
  const paths = names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
  return paths.filter((path) => path.endsWith(ending)).sort();
}

/** The rules and the puzzles that the engine has built in, by their paths. */
export function bundledFiles() {
  const paths = ["rules", "puzzles"].flatMap((it) => filesIn(it, ".pl", { recursive: true }));
  return Object.fromEntries(paths.map((path) => [path, read(path)]));
}

/** The paths of the files of puzzles: the graded ones from the easiest, and then the others. */
export function puzzleSets() {
  const graded = ["easy", "medium", "hard", "expert"].map((grade) => `puzzles/${grade}.txt`);
  const all = filesIn("puzzles", ".txt").sort(new Intl.Collator("en", { numeric: true }).compare);
  return [...new Set([...graded, ...all])];
}

/** @returns {Offered[]} */
export function galleryPrograms() {
  const programs = Object.entries(SECTIONS).flatMap(([section, paths]) =>
    paths.filter(standsAlone).map((path) => ({ ...offer(path), section })),
  );
  return programs.sort((a, b) => Number(b.id === FIRST) - Number(a.id === FIRST));
}

export const SECTION_TITLES = Object.keys(SECTIONS);

/**
 * A file as a program of its own. A rule file keeps its path, by which it replaces the bundled one,
 * and its text is left to be taken from the bundled files.
 * @param {string} path
 * @returns {Offered}
 */
export function offer(path) {
  const text = read(path);
  const name = path.startsWith("rules/") ? path : basename(path);
  const comment = text
    .slice(0, text.search(/^(?!% )/m))
    .replace(/\n?% /g, " ")
    .trim();
  return {
    id: path,
    title: titleOf(basename(path)),
    summary: /^.*?[.?](?= |$)/.exec(comment)?.[0] ?? comment,
    files: [{ name, text: name === path ? "" : text }],
    query: path === FIRST ? "sudoku(9, s1, S)." : undefined,
  };
}

/**
 * A numbered file goes by its words, and any other by its name.
 * @param {string} name
 */
function titleOf(name) {
  const [, initial, rest] = /^\d+_(.)(.*)\.pl$/.exec(name) ?? [];
  return initial ? initial.toUpperCase() + rest.replaceAll("_", " ") : name;
}

/**
 * It has queries to try, and is no part of a Rust program.
 * @param {string} path
 */
function standsAlone(path) {
  const isEmbedded = existsSync(join(PROJECT, path.replace(/\.pl$/, ".rs")));
  return suggestedQueries(read(path)).length > 0 && !isEmbedded;
}
