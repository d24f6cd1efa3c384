// The editor: one view, and a state with its own history for each file.

import { forEachDiagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, closeHoverTooltips } from "@codemirror/view";
import { BUNDLED_FILES } from "gridlog:catalogue";

import { isProlog } from "../work/program.js";
import { assistance, surveyed } from "./assistance.js";
import { colourAlone } from "./colours.js";
import { setMarks } from "./marks.js";
import { forFile } from "./setup.js";

/** @import { StateEffect, Text, TransactionSpec } from "@codemirror/state" */
/** @import { Definition, Place, Texts } from "../engine/types.js" */
/** @import { SourceFile } from "../work/program.js" */
/** @import { Workspace } from "../work/workspace.js" */
/** @import { LineMark } from "./marks.js" */

/** It sends `show` for another file, `reveal` for a place in one, and `update` for all else. */
export class Editor extends EventTarget {
  /** The name of the file in the view. */
  active = "";
  /** @type {SourceFile | null} A file of gridlog's library, which can only be read. */
  guest = null;
  /** @type {Map<string, EditorState>} The files that are not in the view. */
  #states = new Map();
  /** @type {WeakMap<Text, StateEffect<unknown>>} How far each of their texts was scrolled. */
  #scrolls = new WeakMap();
  #workspace;

  /**
   * @param {HTMLElement} parent
   * @param {Workspace} workspace
   */
  constructor(parent, workspace) {
    super();
    this.#workspace = workspace;
    this.view = new EditorView({ parent });
    workspace.addEventListener("open", () => {
      this.#states.clear();
      [this.active, this.guest] = ["", null];
      this.show(workspace.program.files[0].name);
    });
  }

  /** @param {string} name */
  show(name) {
    const state = this.#stateOf(name);
    if (state && name !== this.active) {
      this.#states.set(this.active, this.view.state.update({ effects: closeHoverTooltips }).state);
      this.#scrolls.set(this.view.state.doc, this.view.scrollSnapshot());
      this.active = name;
      this.view.setState(state);
      this.view.scrollDOM.scrollTop = 0;
      this.view.dispatch({ effects: this.#scrolls.get(state.doc) });
      if (name === this.guest?.name) {
        colourAlone(this.view);
      }
    }
    this.dispatchEvent(new Event("show"));
  }

  /**
   * Shows a place, in a file of the program or in one of the bundled rules.
   * @param {Place} place
   */
  reveal({ file, line, column = 1 }, { takesFocus = true } = {}) {
    if (this.#open(file)) {
      const { doc } = this.view.state;
      const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
      const anchor = from + [...text].slice(0, column - 1).join("").length;
      this.#select(anchor, anchor, takesFocus);
    }
  }

  /**
   * Puts a line of the file in the view at its top.
   * @param {number} line
   */
  scrollTo(line) {
    const { doc } = this.view.state;
    const { from } = doc.line(Math.min(line, doc.lines));
    const effects = EditorView.scrollIntoView(from, { y: "start", yMargin: 10 });
    this.view.dispatch({ selection: { anchor: from }, effects });
  }

  /**
   * Marks these lines, in place of any that were marked.
   * @param {(LineMark & Place)[]} marks
   */
  mark(marks) {
    for (const { name } of this.#workspace.program.files) {
      const own = marks.filter(({ file }) => this.#workspace.find(file)?.name === name);
      this.#change(name, { effects: setMarks.of(own) });
    }
  }

  /**
   * Gives a file a new text as one edit, which can be undone.
   * @param {string} name
   * @param {string} text
   */
  replace(name, text) {
    if (!this.#open(name)) {
      return;
    }
    const old = this.view.state.doc.toString();
    let [from, kept] = [0, 0];
    const shortest = Math.min(old.length, text.length);
    while (from < shortest && old[from] === text[from]) {
      from++;
    }
    while (from + kept < shortest && old.at(-1 - kept) === text.at(-1 - kept)) {
      kept++;
    }
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ changes, selection: { anchor: from }, effects, userEvent: "correct" });
  }

  /** Whether the file in the view has been looked through for problems. */
  get isSurveyed() {
    return this.view.state.field(surveyed, false) === true;
  }

  /** The problems of the file in the view. */
  countProblems() {
    const counts = { error: 0, warning: 0 };
    forEachDiagnostic(this.view.state, ({ severity }) => {
      counts[severity === "error" ? "error" : "warning"]++;
    });
    return counts;
  }

  /**
   * The program as the analysis is to see it from one file. The bundled rules define the same
   * names, so a copy of one is looked at by itself.
   * @param {string} [name]
   * @returns {Texts}
   */
  texts(name = "") {
    const files = this.#workspace.program.files.filter((file) => isProlog(file.name));
    const isCopy = (/** @type {string} */ own) =>
      own !== files[0]?.name && Object.hasOwn(BUNDLED_FILES, own);
    return files.map((file) => ({
      ...file,
      isLoaded: isCopy(name) ? file.name === name : !isCopy(file.name),
    }));
  }

  /**
   * Shows a file, which joins the program if it is a bundled one. False if there is none.
   * @param {string} name
   */
  #open(name) {
    const file = this.#workspace.find(name);
    const { files } = this.#workspace.program;
    if (file && !files.includes(file)) {
      this.#workspace.setFiles([...files, file]);
    }
    this.show(file?.name ?? this.active);
    return file !== undefined;
  }

  /** @param {Definition} definition */
  #goTo({ file, range, bundledText }) {
    if (bundledText !== null && !Object.hasOwn(BUNDLED_FILES, file)) {
      this.guest = { name: file, text: bundledText };
      this.show(file);
    } else if (!this.#open(file)) {
      return;
    }
    this.#select(...range, true);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {boolean} takesFocus
   */
  #select(from, to, takesFocus) {
    const [anchor, head] = [from, to].map((at) => Math.min(at, this.view.state.doc.length));
    if (takesFocus) {
      this.dispatchEvent(new Event("reveal"));
      this.view.focus();
    }
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor, head }, effects });
  }

  /**
   * @param {string} name
   * @param {TransactionSpec} change
   */
  #change(name, change) {
    const state = this.#stateOf(name);
    if (name === this.active) {
      this.view.dispatch(change);
    } else if (state) {
      this.#states.set(name, state.update(change).state);
    }
  }

  /** @param {string} name */
  #stateOf(name) {
    const file = [...this.#workspace.program.files, this.guest].find((it) => it?.name === name);
    const kept = name === this.active ? this.view.state : this.#states.get(name);
    return file && (kept?.doc.toString() === file.text ? kept : this.#newState(file));
  }

  /** @param {SourceFile} file */
  #newState(file) {
    const { name, text } = file;
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) {
        this.#workspace.edit(name, state.doc.toString());
      }
      this.dispatchEvent(new Event("update"));
    });
    const subject = { file: name, texts: () => this.texts(name), goTo: this.#goTo.bind(this) };
    const services = isProlog(name) ? assistance(subject) : [];
    const own = file === this.guest ? EditorState.readOnly.of(true) : services;
    return EditorState.create({ doc: text, extensions: [own, forFile(name), listener] });
  }
}
