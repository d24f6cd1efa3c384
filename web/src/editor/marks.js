// The lines that a diagnosis points at.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @typedef {{ line: number, kind: "suspect" | "involved" }} LineMark */

/** @type {import("@codemirror/state").StateEffectType<LineMark[]>} */
export const setMarks = StateEffect.define();

export const marks = StateField.define({
  create: () => Decoration.none,
  update(decorations, { changes, effects, newDoc }) {
    /** @type {LineMark[] | undefined} */
    const given = effects.find((effect) => effect.is(setMarks))?.value;
    if (!given) {
      return decorations.map(changes);
    }
    const inText = given.filter(({ line }) => line >= 1 && line <= newDoc.lines);
    const lines = inText.map(({ line, kind }) => {
      return Decoration.line({ class: `line-${kind}` }).range(newDoc.line(line).from);
    });
    return Decoration.set(lines, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
