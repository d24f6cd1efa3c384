// Problems, completion, help and definitions, all from the engine's analysis of the unsaved text.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { moveCompletionSelection } from "@codemirror/autocomplete";
import { setDiagnostics, setDiagnosticsEffect } from "@codemirror/lint";
import { StateField } from "@codemirror/state";
import { EditorView, ViewPlugin, hoverTooltip, keymap } from "@codemirror/view";

import { button, capitalised, element, withCode } from "../dom.js";
import { analyst } from "../engine/client.js";
import { setTokens } from "./colours.js";

/** @import { Text } from "@codemirror/state" */
/** @import { Completions, Definition, Problem, Texts } from "../engine/types.js" */

/**
 * @typedef {object} Subject
 * @property {string} file
 * @property {() => Texts} texts
 * @property {(definition: Definition) => void} goTo
 */

/** A clause that is being typed is nearly always wrong, so problems wait for a pause. */
const PAUSE = 450;
const MOST_PROBLEMS = 200;

/** Until the engine has arrived and answered, a file is not known to be free of problems. */
export const surveyed = StateField.define({
  create: () => false,
  update: (before, { effects }) => before || effects.some((it) => it.is(setDiagnosticsEffect)),
});

/** @param {Subject} subject */
export function assistance(subject) {
  const { file, texts } = subject;
  /** @type {(view: EditorView, offset: number) => true} */
  const goToDefinition = (_, offset) => {
    const found = analyst.call("definition", texts(), file, offset);
    found.then((definition) => definition && subject.goTo(definition), ignore);
    return true;
  };
  return [
    surveyed,
    ViewPlugin.define((view) => new Surveyor(view, subject)),
    completion((_, offset) => analyst.call("completions", texts(), file, offset)),
    hoverTooltip((view, offset) => help(subject, offset, () => goToDefinition(view, offset)), {
      hideOnChange: true,
    }),
    keymap.of([
      { key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && goToDefinition(view, offset);
      },
    }),
  ];
}

/** The editor works on without an analysis, and the next query reports why there is none. */
function ignore() {
  return null;
}

/** Keeps the colours and the problems of a view up to date, with one request at a time. */
class Surveyor {
  #timer = 0;
  #isBusy = false;
  #isOver = false;

  /**
   * @param {EditorView} view
   * @param {Subject} subject
   */
  constructor(view, subject) {
    this.view = view;
    this.subject = subject;
    this.#survey(0);
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  update({ docChanged }) {
    if (docChanged) {
      clearTimeout(this.#timer);
      this.#survey(PAUSE);
    }
  }

  destroy() {
    this.#isOver = true;
    clearTimeout(this.#timer);
  }

  /** @param {number} pause */
  async #survey(pause) {
    if (this.#isBusy) {
      return;
    }
    this.#isBusy = true;
    // The workspace hears of a change only after the view's plugins have.
    await Promise.resolve();
    const { view, subject } = this;
    const { doc } = view.state;
    const survey = await analyst.call("survey", subject.texts(), subject.file).catch(ignore);
    this.#isBusy = false;
    if (this.#isOver || !survey) {
      return;
    }
    if (view.state.doc !== doc) {
      this.#survey(PAUSE);
      return;
    }
    view.dispatch({ effects: setTokens.of(survey.tokens) });
    const found = survey.problems.slice(0, MOST_PROBLEMS).map((it) => diagnostic(it, doc));
    this.#timer = window.setTimeout(() => view.dispatch(setDiagnostics(view.state, found)), pause);
  }
}

/**
 * @param {Problem} problem
 * @param {Text} doc
 * @returns {import("@codemirror/lint").Diagnostic}
 */
function diagnostic({ severity, message, advice, range: [from, to], fixes }, doc) {
  const actions = fixes.map(({ title, changes }) => ({
    name: title.replace(/`([^`]+)`/g, "“$1”"),
    apply: (/** @type {EditorView} */ view) => view.state.doc === doc && view.dispatch({ changes }),
  }));
  const line = (/** @type {string} */ text) => element("p", {}, ...withCode(capitalised(text)));
  const renderMessage = () => {
    const place = element("span", { class: "note" }, `Line ${doc.lineAt(from).number}`);
    return element("div", { class: "problem-text" }, place, ...[message, ...advice].map(line));
  };
  return { from, to, severity, message, renderMessage, actions };
}

/**
 * Tab takes the first name. Enter takes only one that has been chosen, as a line may end in a name.
 * @param {(text: string, offset: number) => Promise<Completions>} ask
 */
export function completion(ask) {
  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  const source = async (context) => {
    if (!context.explicit && !context.matchBefore(/\w{2}/)) {
      return null;
    }
    const found = await ask(context.state.doc.toString(), context.pos).catch(ignore);
    const options = found?.items.map(({ name, kind, detail, text }) => ({
      label: name,
      type: kind,
      detail: (detail.startsWith(name) ? detail.slice(name.length) : detail).replace(/ is .*/, ""),
      info: text || undefined,
    }));
    return found && options ? { from: found.range[0], options, filter: false } : null;
  };
  const take = (/** @type {EditorView} */ view) =>
    acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
  return [
    autocompletion({ override: [source], icons: false, selectOnOpen: false }),
    keymap.of([{ key: "Tab", run: take }]),
  ];
}

/**
 * @param {Subject} subject
 * @param {number} offset
 * @param {() => void} goToDefinition
 */
async function help({ texts, file }, offset, goToDefinition) {
  const hover = await analyst.call("hover", texts(), file, offset).catch(ignore);
  if (!hover) {
    return null;
  }
  const dom = element(
    "div",
    { class: "hover" },
    element("code", {}, hover.modes.join("\n") || hover.title),
    hover.text && element("p", {}, hover.text),
    hover.hasSource && button("Go to the definition (F12)", goToDefinition, { class: "link" }),
  );
  return { pos: hover.range[0], end: hover.range[1], above: true, create: () => ({ dom }) };
}
