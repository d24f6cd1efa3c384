// A proof as a tree that folds.

import { button, element } from "../dom.js";
import { placeLink } from "./places.js";

/** @import { ProofStep } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

/** Levels are open at first for as long as they make no more lines than this. */
const FIRST_LINES = 18;

/**
 * @param {Context} context
 * @param {ProofStep[]} steps Level by level.
 */
export function proofView(context, steps) {
  /** @type {Map<number | null, number[]>} */
  const below = new Map();
  steps.forEach(({ parent }, index) => {
    below
      .set(parent, below.get(parent) ?? [])
      .get(parent)
      ?.push(index);
  });
  const openUpTo = steps.length > FIRST_LINES ? (steps[FIRST_LINES].parent ?? 0) : steps.length;

  /**
   * @param {number | null} parent
   * @returns {HTMLElement}
   */
  const list = (parent) => {
    const listed = below.get(parent) ?? [];
    const missing = parent === null ? 0 : steps[parent].premises - listed.length;
    const rest = `${formatCount(missing, "more step")}. Ask why of the goal above to see further.`;
    return element(
      "ul",
      {},
      ...listed.map(item),
      missing > 0 && element("li", { class: "note" }, rest),
    );
  };

  /** @param {number} index */
  const item = (index) => {
    const { goal, place, premises } = steps[index];
    const code = element("code", {}, goal);
    const entry = element("li");
    const fold = () => {
      const isOpening = head.ariaExpanded !== "true";
      head.ariaExpanded = String(isOpening);
      const branches = entry.children[1] ?? entry.appendChild(list(index));
      branches.toggleAttribute("hidden", !isOpening);
    };
    const head = premises > 0 ? button(code, fold, { "aria-expanded": "false" }) : code;
    entry.append(element("div", { class: "step" }, head, place && placeLink(context, place)));
    if (premises > 0 && index < Math.max(openUpTo, 1)) {
      fold();
    }
    return entry;
  };

  return element("div", { class: "proof" }, list(null));
}
