// What the browser keeps for the playground. Each record is JSON with a version.

import { dismiss, notify } from "../dialogs.js";

const VERSION = 1;
const PREFIX = "gridlog ";

/** @type {Map<string, string>} Work that the browser has refused to store. */
const unsaved = new Map();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) {
    event.preventDefault();
  }
});

/**
 * A record as it is stored, or null if there is none.
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function readText(key, area = "localStorage") {
  try {
    return unsaved.get(key) ?? window[area].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * The fields of a record. It throws an error whose message says why they cannot be had.
 * @param {string} text
 */
export function parseRecord(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    record = null;
  }
  if (record?.version !== VERSION) {
    throw new Error(record?.version > VERSION ? "saved by a newer playground" : "damaged");
  }
  return record;
}

/**
 * A setting's value. One that cannot be read, or is not of the default's kind, is the default.
 * @template T
 * @param {string} key
 * @param {T} usual
 * @param {"localStorage" | "sessionStorage"} [area]
 * @returns {T}
 */
export function readSetting(key, usual, area) {
  try {
    const { value } = parseRecord(readText(key, area) ?? "");
    return value?.constructor === usual?.constructor ? value : usual;
  } catch {
    return usual;
  }
}

/**
 * Keeps a setting if the browser allows. Losing one is not worth a message.
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function writeSetting(key, value, area) {
  writeText(key, JSON.stringify({ version: VERSION, value }), area);
}

/**
 * @param {string} key
 * @param {string} text
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function writeText(key, text, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + key, text);
  } catch {
    return;
  }
}

/**
 * Keeps a person's work, or warns that it is not kept. Returns the record's text.
 * @param {string} key
 * @param {object} fields
 */
export function writeWork(key, fields) {
  const text = JSON.stringify({ version: VERSION, ...fields });
  unsaved.set(key, text);
  saveWhatWaits();
  return text;
}

/** @param {string} key */
export function removeWork(key) {
  unsaved.delete(key);
  if (isAvailable()) {
    localStorage.removeItem(PREFIX + key);
    saveWhatWaits();
  }
}

/** Whether all work has reached the browser's storage. */
export function isAllSaved() {
  return unsaved.size === 0;
}

/** @param {string} start */
export function keysThatStart(start) {
  const stored = isAvailable() ? Object.keys(localStorage) : [];
  const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...own, ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/**
 * Calls `listener` with the key of each record that another tab changes.
 * @param {(key: string) => void} listener
 */
export function watchOtherTabs(listener) {
  addEventListener("storage", ({ key }) => listener(key?.slice(PREFIX.length) ?? ""));
}

function isAvailable() {
  try {
    return localStorage.length >= 0;
  } catch {
    return false;
  }
}

export function warnIfBlocked() {
  if (!isAvailable()) {
    warn(false);
  }
}

let hasWarned = false;

function saveWhatWaits() {
  try {
    for (const [key, text] of unsaved) {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    }
    hasWarned = false;
    dismiss("storage");
  } catch (error) {
    if (!hasWarned) {
      warn(/** @type {Error} */ (error).name === "QuotaExceededError");
    }
    hasWarned = true;
  }
}

/** @param {boolean} isFull */
function warn(isFull) {
  const text = isFull
    ? "The browser's storage is full, so your latest changes are not saved. Delete a program " +
      "that you no longer need under Programs, or download your files before you leave."
    : "This browser blocks storage for the page, so your work is not saved. Download your " +
      "files or make a share link before you leave.";
  notify("storage", text, { isProblem: true });
}
