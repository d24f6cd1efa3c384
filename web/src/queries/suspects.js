// The lines that a diagnosis suspects, and their corrections.

import { button, capitalised, element, fill, withCode } from "../dom.js";
import { placeLink, withLinks } from "./places.js";

/** @import { Suspect } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

/**
 * @param {Context} context
 * @param {Suspect[]} suspects
 */
export function suspectsView(context, suspects) {
  // One correction may change several lines, which are then suspected together.
  const groups = Map.groupBy(suspects, (suspect) => suspect.fix?.diff ?? suspect);
  const views = [...groups.values()].map((group, rank) => {
    const reasons = group.flatMap(({ place, reason }, at) => {
      const label = at > 0 ? "And: " : rank > 0 ? "Or: " : "Suspect: ";
      return [
        element("p", {}, element("b", {}, label), placeLink(context, place)),
        element("p", {}, ...withCode(capitalised(reason), (text) => withLinks(context, text))),
      ];
    });
    const [{ fix }] = group;
    return element(
      "div",
      { class: rank === 0 ? "suspect first" : "suspect" },
      ...reasons,
      fix && diffView(fix.diff),
      fix && fix.files.length > 0 && applyButton(context, fix.files, rank === 0),
    );
  });
  return element("div", { class: "suspects" }, ...views);
}

/** @param {string} diff Each line is a number, a sign and the text. */
function diffView(diff) {
  const lines = diff
    .trimEnd()
    .split("\n")
    .map((line) => {
      const sign = /^\s*\d+ ([-+])/.exec(line)?.[1];
      return element(sign === "-" ? "del" : sign === "+" ? "ins" : "span", {}, line);
    });
  return element("pre", { class: "diff" }, ...lines);
}

/**
 * @param {Context} context
 * @param {{ name: string, before: string, after: string }[]} files
 * @param {boolean} isBest
 */
function applyButton({ workspace, editor }, files, isBest) {
  const outcome = element("span", { class: "note", role: "status" });
  const apply = () => {
    if (files.every(({ name, before }) => workspace.find(name)?.text === before)) {
      files.forEach(({ name, after }) => editor.replace(name, after));
      editor.mark([]);
      fill(outcome, "Applied. Undo in the editor takes it back.");
    } else if (files.some(({ name, after }) => workspace.find(name)?.text !== after)) {
      fill(outcome, "The text has changed since. Ask again for a correction that fits it.");
    }
  };
  const attributes = { class: isBest && "primary" };
  return element(
    "div",
    { class: "row" },
    button("Apply the correction", apply, attributes),
    outcome,
  );
}
