// Errors and warnings: what is wrong, the line that it is in, and what to do about it.

import { capitalised, element, withCode } from "../dom.js";
import { placeLink, withLinks } from "./places.js";

/** @import { Message } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

/** Of a long line, this many characters are shown on each side of what is marked. */
const AROUND = 80;

/**
 * @param {Context} context
 * @param {Message} message
 */
export function messageView(context, { severity, text, place, excerpt, advice }) {
  const words = (/** @type {string} */ phrase) => withCode(phrase, (it) => withLinks(context, it));
  const isInQuery = place?.file === "query";
  const title = text.startsWith(`syntax ${severity}`) ? text : `${severity}: ${text}`;
  return element(
    "div",
    { class: `message ${severity}` },
    element("p", { class: "title" }, ...words(capitalised(title))),
    excerpt &&
      element(
        "div",
        { class: "excerpt" },
        excerptView(excerpt),
        place && !isInQuery && element("span", {}, placeLink(context, place)),
      ),
    ...advice.map((line) => element("p", {}, ...words(capitalised(unwrapped(line))))),
  );
}

/** @param {string} advice Its sentences may have been broken after a comma, for a terminal. */
function unwrapped(advice) {
  return advice.replace(/,\n(?! )/g, ", ");
}

/** @param {string[]} parts */
function excerptView([before, marked, after]) {
  const start = before.length > AROUND ? `…${before.slice(-AROUND)}` : before.trimStart();
  // What is missing is marked at the gap where it belongs.
  return element("code", {}, start, element("mark", {}, marked || " "), clip(after, AROUND));
}

/** What loading has said, folded away, as it has been underlined or shown already. */
export class LoadMessages {
  #summary = element("summary");
  element = element("details", { class: "load-messages" }, this.#summary);

  /** @param {HTMLElement} view */
  add(view) {
    this.element.append(view);
    const counts = ["error", "warning"].flatMap((severity) => {
      const { length } = this.element.querySelectorAll(`.message.${severity}`);
      return length > 0 ? [formatCount(length, severity)] : [];
    });
    this.#summary.textContent = `The program was loaded with ${counts.join(" and ")}`;
  }
}
