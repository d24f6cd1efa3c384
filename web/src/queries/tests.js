// The results of unit tests.

import { element } from "../dom.js";
import { placeLink, linkedLines } from "./places.js";

/** @import { TestResult } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

const SIGNS = { passed: "✓", failed: "✗", skipped: "–" };

/**
 * @param {Context} context
 * @param {TestResult} result
 * @param {boolean} isOpen Whether the reason for a failure, which is long, starts unfolded.
 */
export function testView(context, { name, place, status, details }, isOpen) {
  const rows = details.flatMap(([label, text]) => {
    const [first, ...rest] = text.split("\n");
    const whole = linkedLines(context, text);
    const folded = () =>
      element(
        "details",
        { open: isOpen },
        element("summary", {}, first),
        ...linkedLines(context, rest.join("\n")),
      );
    return [
      element("dt", {}, label),
      element("dd", {}, ...(label === "why" && rest.length > 0 ? [folded()] : whole)),
    ];
  });
  return element(
    "div",
    { class: `test ${status}` },
    element(
      "p",
      {},
      element("span", { class: "sign", role: "img", "aria-label": status }, SIGNS[status]),
      element("span", { class: "name" }, ...breakable(name)),
      placeLink(context, place),
    ),
    rows.length > 0 && element("dl", {}, ...rows),
  );
}

/** @param {string} name */
function breakable(name) {
  return name.split(/(?<=_)/).flatMap((word) => [word, element("wbr")]);
}

/** @param {TestResult[]} results */
export function testSummary(results) {
  const counts = Object.keys(SIGNS).map((status) => {
    const count = results.filter((result) => result.status === status).length;
    return count > 0 && `${count} ${status}`;
  });
  const none = "There are no tests. Write them between begin_tests/1 and end_tests/1.";
  return counts.filter(Boolean).join(", ") || none;
}
