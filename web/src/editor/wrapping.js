// The rest of a line that is too long for the editor goes on under its text, and not at the margin.

import { Decoration, EditorView } from "@codemirror/view";

/** In characters: how far the rest of a line of code is set in, and the most that any is. */
const CONTINUATION = 2;
const DEEPEST = 16;

export const hangingIndents = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const indents = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const [lead, comment] = /^ *(%!? *)?/.exec(text) ?? [""];
    const depth = Math.min(lead.length + (comment ? 0 : CONTINUATION), DEEPEST);
    // Tab stops would move with the indent.
    if (!text.includes("\t")) {
      indents.push(Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }).range(from));
    }
  }
  return Decoration.set(indents);
});
