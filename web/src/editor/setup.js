// What makes CodeMirror an editor for Prolog.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars } from "@codemirror/view";
import { keymap, lineNumbers } from "@codemirror/view";

import { colours } from "./colours.js";
import { marks } from "./marks.js";
import { hangingIndents } from "./wrapping.js";

const INDENT = 4;

/** The page itself takes Ctrl-Enter, to run the query. */
const basicKeys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap];

/**
 * What the editor and the prompt share.
 * @param {string} label
 */
export function basics(label) {
  return [
    colours,
    history(),
    bracketMatching(),
    highlightSpecialChars(),
    keymap.of(basicKeys),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** @param {string} name */
export function forFile(name) {
  return [
    basics(`The text of ${name}. Escape and then Tab leaves it.`),
    marks,
    hangingIndents,
    lintGutter(),
    lineNumbers(),
    highlightActiveLineGutter(),
    search({ top: true }),
    keymap.of([...searchKeymap, ...lintKeymap, indentWithTab]),
    indentUnit.of(" ".repeat(INDENT)),
    indentService.of(indentation),
    EditorState.languageData.of(() => [{ commentTokens: { line: "%" } }]),
  ];
}

/**
 * A body is indented, a new clause is not, and any other line follows the one above.
 * @param {import("@codemirror/language").IndentContext} context
 * @param {number} offset
 */
function indentation(context, offset) {
  const { text, from } = context.lineAt(offset, -1);
  const code = text.replace(/\s+%.*/, "").trimEnd();
  if (code.endsWith(".")) {
    return 0;
  }
  const continues = /(:-|-->|,)$/.test(code) && !code.startsWith("%");
  return Math.max(context.lineIndent(from, -1), continues ? INDENT : 0);
}
