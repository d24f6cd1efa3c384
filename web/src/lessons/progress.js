// Which exercises have been solved.

import { LESSONS } from "gridlog:catalogue";

import { readSetting, writeSetting } from "../work/storage.js";

/** @import { TestResult } from "../engine/types.js" */
/** @import { Program, SourceFile } from "../work/program.js" */

/** It sends `solved`. */
export const progress = new EventTarget();

/** @type {string[]} This tab's own, for where storage is blocked. */
let solvedHere = [];

function solved() {
  return [...new Set([...readSetting("solved", solvedHere), ...solvedHere])];
}

/** @param {string | undefined} exercise */
export function isSolved(exercise) {
  return solved().includes(exercise ?? "");
}

/**
 * Remembers an exercise as solved if its own tests have all passed. Returns what to tell of that.
 * @param {Program | undefined} original
 * @param {SourceFile[]} files
 * @param {TestResult[]} results
 */
export function noteTestRun(original, files, results) {
  const lesson = LESSONS.find(({ exercise }) => exercise === original?.id);
  const passes = results.length > 0 && results.every(({ status }) => status === "passed");
  if (!original || !lesson || !passes) {
    return "";
  }
  const [{ text }] = original.files;
  const tests = text.slice(text.indexOf(":- begin_tests")).split(/\n\n+/);
  const squeezed = (/** @type {string} */ source) => source.replace(/\s+/g, "");
  const whole = squeezed(files.map((file) => file.text).join(""));
  if (!tests.every((test) => whole.includes(squeezed(test)))) {
    return "The exercise's own tests have been changed, so it does not count as solved yet.";
  }
  solvedHere = [...solved(), original.id];
  writeSetting("solved", solved());
  progress.dispatchEvent(new Event("solved"));
  return `Exercise ${lesson.number} is solved.`;
}
