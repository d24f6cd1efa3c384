// The frame around a query or a run of the tests.

import { element, iconButton } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {{ label: string, title: Child[], tools?: Child[], close: () => unknown }} head
 * @param {...Child} content
 */
export function cardFrame({ label, title, tools = [], close }, ...content) {
  const remove = () => {
    close();
    card.dispatchEvent(new Event("closing", { bubbles: true }));
    card.remove();
  };
  const head = element(
    "div",
    { class: "card-head" },
    element("p", { class: "card-title" }, ...title),
    element("span", { class: "stale-label" }, "edited since"),
    ...tools,
    iconButton("close", "Remove", remove),
  );
  const card = element("article", { class: "card", "aria-label": label }, head, ...content);
  return card;
}

/**
 * Scrolls as little as it takes to show the end of a view, but never past its start.
 * @param {Element} view
 */
export function bringIntoView(view) {
  const scroller = view.closest(".scrolls");
  if (scroller && view.getClientRects().length > 0) {
    const [inner, outer] = [view.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const margin = 12;
    const [toStart, toEnd] = [inner.top - outer.top - margin, inner.bottom - outer.bottom + margin];
    scroller.scrollTop += Math.min(toStart, Math.max(toEnd, 0));
  }
}
