// The program that is open in this tab, which is saved at every change.

import { BUNDLED_FILES } from "gridlog:catalogue";

import { dismiss, notify } from "../dialogs.js";
import { baseName } from "../dom.js";
import { PROGRAMS, bundledProgram } from "./bundled.js";
import { newId, programFrom, sameFiles } from "./program.js";
import * as storage from "./storage.js";

/** @import { Program, SourceFile } from "./program.js" */

/**
 * A program in storage. One that cannot be read has a `problem`, and is left as it is.
 * @typedef {{ id: string, text: string, time: number, program?: Program, problem?: string }} Saved
 */

const KEY = "program ";

/**
 * @param {string} id
 * @returns {Saved | null}
 */
export function savedProgram(id) {
  const text = storage.readText(KEY + id);
  if (text === null) {
    return null;
  }
  try {
    const record = storage.parseRecord(text);
    return { id, text, time: Number(record.time) || 0, program: programFrom(id, record) };
  } catch (error) {
    const problem = error instanceof TypeError ? "damaged" : /** @type {Error} */ (error).message;
    return { id, text, time: 0, problem };
  }
}

/** The newest first. */
export function savedPrograms() {
  const saved = storage.keysThatStart(KEY).map((key) => savedProgram(key.slice(KEY.length)));
  return saved.filter((it) => it !== null).sort((a, b) => b.time - a.time);
}

/** It sends `open` for another program, `list` when its files come or go, and `change` for all. */
export class Workspace extends EventTarget {
  /** @type {Program} */
  program = PROGRAMS[0];
  /** @type {Program | undefined} What it began as, if it is bundled or embedded. */
  original;
  /** @type {string | null} The record as this tab last read or wrote it. */
  #record = null;

  constructor() {
    super();
    storage.watchOtherTabs((key) => {
      if (key === KEY + this.program.id && storage.readText(key) !== this.#record) {
        const text =
          "This program has been changed in another tab. If you edit it here, your version is " +
          "kept as a copy.";
        const actions = { "Show the other version": () => this.open(this.program.id) };
        notify("tabs", text, { actions });
      }
    });
  }

  /** The files without the bundled ones that were only opened to be read. */
  get ownFiles() {
    const { files } = this.program;
    return files.filter(({ name, text }, at) => at === 0 || BUNDLED_FILES[name] !== text);
  }

  get isEdited() {
    return this.original !== undefined && !sameFiles(this.ownFiles, this.original.files);
  }

  /**
   * Opens the saved program of this id, or else the original. False if there is neither.
   * @param {string} id
   * @param {Program} [original]
   */
  open(id, original = id === this.original?.id ? this.original : bundledProgram(id)) {
    const saved = savedProgram(id);
    const program = saved?.program ?? original;
    dismiss("tabs");
    dismiss("undo");
    if (saved?.problem) {
      const text =
        `Your saved program cannot be opened here: it was ${saved.problem}. It has been left ` +
        "as it is, and you can download it under Programs.";
      notify("unreadable", text, { isProblem: true });
    }
    if (program) {
      this.program = program;
      this.original = original ?? bundledProgram(program.origin);
      this.#record = saved?.program ? saved.text : null;
      this.#send("open", "change");
    }
    return program !== undefined;
  }

  /**
   * Saves and opens a new program. It keeps its id unless other work has that.
   * @param {Program} program
   */
  create(program) {
    const saved = savedProgram(program.id);
    const isTaken = saved && !(saved.program && sameFiles(saved.program.files, program.files));
    const id = isTaken ? newId() : program.id;
    if (isTaken || !saved) {
      write({ ...program, id });
    }
    this.open(id);
  }

  /**
   * Deletes a saved program, which for a bundled one discards the edits.
   * @param {string} id
   */
  discard(id) {
    storage.removeWork(KEY + id);
    if (id === this.program.id && !this.open(id)) {
      this.open(PROGRAMS[0].id);
    }
  }

  /**
   * The file that a message means, which may give only its base name.
   * @param {string} name
   */
  find(name) {
    const bundled = Object.entries(BUNDLED_FILES).map(([name, text]) => ({ name, text }));
    const files = [...this.program.files, ...bundled];
    const isNamed = (/** @type {SourceFile} */ file) => file.name === name.replace(/^\//, "");
    return files.find(isNamed) ?? files.find((file) => baseName(file.name) === baseName(name));
  }

  /**
   * What Reset would make of a file.
   * @param {string} name
   * @returns {string | undefined}
   */
  originalText(name) {
    const bundled = Object.hasOwn(BUNDLED_FILES, name) ? BUNDLED_FILES[name] : undefined;
    return this.original?.files.find((file) => file.name === name)?.text ?? bundled;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    const files = this.program.files.map((file) => (file.name === name ? { name, text } : file));
    this.#update({ files });
    this.#send("change");
  }

  /** @param {SourceFile[]} files */
  setFiles(files) {
    this.#update({ files });
    this.#send("list", "change");
  }

  /**
   * @param {string} id
   * @param {string} title
   */
  setTitle(id, title) {
    const other = savedProgram(id)?.program;
    if (id === this.program.id) {
      this.#update({ title });
      this.#send("change");
    } else if (other) {
      write({ ...other, title });
    }
  }

  /** @param {Partial<Program>} change */
  #update(change) {
    const [files, title] = [this.ownFiles, this.program.title];
    this.program = { ...this.program, ...change };
    if (title !== this.program.title || !sameFiles(files, this.ownFiles)) {
      this.#save();
    }
  }

  #save() {
    const { id, title } = this.program;
    const record = storage.readText(KEY + id);
    if (record !== null && record !== this.#record) {
      const copy = `${title} (copy)`;
      this.program = { ...this.program, id: newId(), title: copy, origin: this.original?.id };
      notify("tabs", `Another version of this program is saved, so yours is now “${copy}”.`);
    }
    // A bundled program that is not edited takes no room, and follows updates of the site.
    if (this.program.id === this.original?.id && title === this.original.title && !this.isEdited) {
      storage.removeWork(KEY + id);
      this.#record = null;
    } else {
      this.#record = write({ ...this.program, files: this.ownFiles });
    }
  }

  /** @param {...string} types */
  #send(...types) {
    types.forEach((type) => this.dispatchEvent(new Event(type)));
  }
}

/** @param {Program} program */
function write({ id, title, files, query, origin }) {
  return storage.writeWork(KEY + id, { title, files, query, origin, time: Date.now() });
}
