// Where queries are typed, with a history that all tabs share.

import { closeCompletion } from "@codemirror/autocomplete";
import { insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";

import { completion } from "../editor/assistance.js";
import { colourAlone } from "../editor/colours.js";
import { basics } from "../editor/setup.js";
import { analyst } from "../engine/client.js";
import { readSetting, writeSetting } from "../work/storage.js";

/** @import { Texts } from "../engine/types.js" */

const LONGEST_HISTORY = 200;
const LONGEST_REMEMBERED = 5000;

/**
 * @typedef {object} PromptOwner
 * @property {() => void} run
 * @property {() => boolean} next Asks for another answer, if there may be one.
 * @property {() => Texts} texts
 * @property {() => void} changed
 */

export class Prompt {
  /** @type {string[]} The history while it is being browsed, and last what was being typed. */
  #entries = [];
  #position = 0;
  /** @type {string[]} This tab's own history, for where storage is blocked. */
  #own = [];

  /**
   * @param {HTMLElement} parent
   * @param {PromptOwner} owner
   */
  constructor(parent, owner) {
    const run = () => {
      owner.run();
      return true;
    };
    const keys = keymap.of([
      { key: "Enter", run },
      { key: "Shift-Enter", run: insertNewline },
      { key: "ArrowUp", run: () => this.#browse(-1) },
      { key: "ArrowDown", run: () => this.#browse(1) },
      { key: ";", run: () => this.#isAllSelected() && owner.next() },
    ]);
    const listener = EditorView.updateListener.of(({ docChanged, view }) => {
      if (docChanged) {
        colourAlone(view);
        owner.changed();
      }
    });
    const complete = completion((query, offset) =>
      analyst.call("queryCompletions", owner.texts(), query, offset),
    );
    const extensions = [complete, keys, basics("Query"), placeholder("Type a query"), listener];
    this.view = new EditorView({ parent, extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    const changes = this.view.state.changes({ from: 0, to: this.view.state.doc.length, insert });
    this.view.dispatch({ changes, selection: { anchor: changes.newLength } });
  }

  /** The queries that have been run, the oldest first. */
  get history() {
    return readSetting("history", this.#own).filter((entry) => typeof entry === "string");
  }

  /**
   * The query stays selected, so that Enter runs it again and typing replaces it.
   * @param {string} query
   */
  remember(query) {
    if (query.length <= LONGEST_REMEMBERED) {
      this.#own = [...this.history.filter((it) => it !== query), query].slice(-LONGEST_HISTORY);
      writeSetting("history", this.#own);
    }
    this.#entries = [];
    closeCompletion(this.view);
    this.view.dispatch({ selection: { anchor: 0, head: this.view.state.doc.length } });
  }

  #isAllSelected() {
    const { selection, doc } = this.view.state;
    return selection.main.to - selection.main.from === doc.length;
  }

  /** @param {1 | -1} direction */
  #browse(direction) {
    const { selection, doc } = this.view.state;
    const edge = direction < 0 ? 1 : doc.lines;
    if (doc.lineAt(selection.main.head).number !== edge && !this.#isAllSelected()) {
      return false;
    }
    if (this.#entries[this.#position] !== this.text) {
      this.#entries = [...this.history.filter((entry) => entry !== this.text), this.text];
      this.#position = this.#entries.length - 1;
    }
    this.#position = Math.max(0, Math.min(this.#position + direction, this.#entries.length - 1));
    this.text = this.#entries[this.#position];
    return true;
  }
}
