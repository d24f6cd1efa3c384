// The search tree, the profile and the replay.

import { showDialog } from "../dialogs.js";
import { button, element, iconButton } from "../dom.js";
import { download } from "../files.js";
import { bringIntoView } from "./card.js";

/** @import { Profile } from "../engine/types.js" */

/** A tree starts whole if it can still be read then, and otherwise at a size that reads well. */
const [SMALLEST_WHOLE, LEGIBLE_SCALE] = [0.55, 0.8];

/**
 * As an image, a tree can run no script, whatever a program has put in it.
 * @param {string} source The SVG.
 * @returns {HTMLElement}
 */
export function treeView(source, isFull = false) {
  const image = element("img", { alt: "The search tree", draggable: "false" });
  const pane = element("div", { class: "tree-window", tabindex: "0" }, image);
  // The drawing's type is made for the usual size of text, which a projector's is above.
  const unit = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const fitting = () => Math.min(unit(), (pane.clientWidth - 2) / image.naturalWidth);
  let scale = 1;
  const zoom = (/** @type {number} */ wanted) => {
    const centre = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    const top = pane.scrollTop / pane.scrollHeight;
    scale = Math.max(Math.min(wanted, 3), Math.min(fitting(), 0.5));
    image.style.width = `${image.naturalWidth * scale}px`;
    pane.scrollTo(centre * pane.scrollWidth - pane.clientWidth / 2, top * pane.scrollHeight);
  };
  // Fingers scroll it by themselves.
  image.addEventListener("pointerdown", ({ pointerType, pointerId }) => {
    if (pointerType === "mouse") {
      image.setPointerCapture(pointerId);
    }
  });
  image.addEventListener("pointermove", ({ pointerType, pointerId, movementX, movementY }) => {
    if (pointerType === "mouse" && image.hasPointerCapture(pointerId)) {
      pane.scrollBy(-movementX, -movementY);
    }
  });
  image.addEventListener("load", () => {
    URL.revokeObjectURL(image.src);
    zoom(fitting() >= SMALLEST_WHOLE * unit() ? fitting() : LEGIBLE_SCALE * unit());
    // The drawing is laid out around its root.
    const root = Number(/translate\((\d+)/.exec(source)?.[1] ?? 0);
    pane.scrollLeft = root * scale - pane.clientWidth / 2;
    bringIntoView(pane.closest(".tools") ?? pane);
  });
  image.src = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));

  const enlarge = () => showDialog({ title: "Search tree", size: "full" }, treeView(source, true));
  const tools = element(
    "div",
    { class: "row" },
    iconButton("minus", "Zoom out", () => zoom(scale / 1.3)),
    iconButton("plus", "Zoom in", () => zoom(scale * 1.3)),
    button("Fit", () => zoom(fitting()), { class: "quiet" }),
    !isFull && button("Enlarge", enlarge, { class: "quiet" }),
    button("Save as SVG", () => download("tree.svg", source), { class: "quiet" }),
  );
  return element("div", { class: "tree-view" }, tools, pane);
}

/** @param {Profile} profile */
export function profileView({ rows, isComplete }) {
  const work = (/** @type {number[]} */ [calls, , redos]) => calls + redos;
  const most = Math.max(1, ...rows.slice(0, -1).map(([, counts]) => work(counts)));
  const lines = rows.map(([name, counts]) => {
    const head = element("th", { scope: "row" }, name);
    head.style.setProperty("--share", `${(100 * work(counts)) / most}%`);
    const cells = counts.map((count) => element("td", {}, count.toLocaleString("en")));
    return element("tr", {}, head, ...cells);
  });
  const titles = ["predicate", "calls", "exits", "redos", "failures"];
  const heads = titles.map((title) => element("th", { scope: "col" }, title));
  const table = element(
    "table",
    { class: "profile" },
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...lines.slice(0, -1)),
    element("tfoot", {}, ...lines.slice(-1)),
  );
  const extent = isComplete
    ? "The work up to the first answer, or to the end if there is none."
    : "The query did not finish in five seconds. These are the counts so far.";
  const note = element("p", { class: "note" }, extent);
  return element("div", { class: "wide", tabindex: "0" }, table, note);
}

/**
 * Shows the page that replays a recording, which is the one that the command line writes.
 * @param {string} page
 * @param {string} title
 */
export function showReplay(page, title) {
  const frame = element("iframe", { title, srcdoc: page });
  const save = button("Save as a page", () => download("replay.html", page), { class: "quiet" });
  const dialog = showDialog({ title, size: "full", tools: [save] }, frame);
  frame.addEventListener("load", () => {
    frame.contentWindow?.focus();
    frame.contentWindow?.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !frame.contentDocument?.querySelector("dialog[open]")) {
        dialog.close();
      }
    });
  });
}
