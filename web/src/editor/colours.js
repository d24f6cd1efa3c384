// Syntax colours. The engine's lexer finds the tokens, so they arrive a moment after each change.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

import { element } from "../dom.js";
import { analyst } from "../engine/client.js";

/** @import { Token } from "../engine/types.js" */

/** @type {import("@codemirror/state").StateEffectType<Token[]>} */
export const setTokens = StateEffect.define();

export const colours = StateField.define({
  create: () => Decoration.none,
  update(decorations, { changes, effects }) {
    const tokens = effects.find((effect) => effect.is(setTokens))?.value;
    return tokens ? decorate(tokens) : decorations.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {Token[]} tokens */
function decorate(tokens) {
  const shown = tokens.filter(([from, to, kind]) => from < to && kind !== "punctuation");
  const marks = shown.map(([from, to, kind]) => {
    return Decoration.mark({ class: `token-${kind}` }).range(from, to);
  });
  return Decoration.set(marks, true);
}

/**
 * Colours a text by its tokens alone, unless it has changed again by then.
 * @param {EditorView} view
 */
export async function colourAlone(view) {
  const { doc } = view.state;
  const tokens = await analyst.call("highlight", doc.toString()).catch(() => []);
  if (view.state.doc === doc) {
    view.dispatch({ effects: setTokens.of(tokens) });
  }
}

/**
 * Colours the text of an element that is not being edited.
 * @template {Element} Code
 * @param {Code} code
 */
export function colourStatic(code) {
  const text = code.textContent ?? "";
  const paint = (/** @type {Token[]} */ tokens) => {
    let done = 0;
    code.replaceChildren();
    for (const [from, to, kind] of tokens) {
      const token = element("span", { class: `token-${kind}` }, text.slice(from, to));
      code.append(text.slice(done, from), token);
      done = to;
    }
    code.append(text.slice(done));
  };
  analyst.call("highlight", text).then(paint, () => {});
  return code;
}
