// A board outside the replay page, drawn by that page's own component.

import { element } from "./dom.js";

/** @type {WeakMap<Element, () => void>} */
const undrawn = new WeakMap();

// A query can have a thousand boards for answers, so each is drawn when it comes into view.
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    undrawn.get(target)?.();
  }
});

/**
 * A figure, which is to be drawn once it is on the page and so has a size.
 * @param {Recording} recording Its last frame is shown.
 */
export function boardFigure(recording) {
  const replay = new Replay(recording);
  replay.seek(replay.last);
  const picture = svg("svg", { class: "board", role: "img", "aria-label": inWords(replay) });
  const legend = element("figcaption", { class: "legend" });
  const figure = element("figure", { class: "board-figure" }, picture, legend);
  figure.style.setProperty("--side", String(replay.side * (replay.hasCandidates ? 1.5 : 1)));
  figure.classList.toggle("has-candidates", replay.hasCandidates);
  figure.classList.toggle("has-clues", Boolean(recording.drawing?.svg));
  const draw = () => {
    const view = new BoardView(/** @type {SVGSVGElement} */ (picture), legend, replay);
    view.draw();
    return view;
  };
  return { figure, picture, replay, draw };
}

/**
 * A figure that draws itself when it comes into view.
 * @param {Recording} recording
 */
export function lazyBoard(recording) {
  const { figure, draw } = boardFigure(recording);
  undrawn.set(figure, draw);
  watcher.observe(figure);
  return figure;
}

/** @param {Replay} replay */
function inWords(replay) {
  const { side, cells } = replay;
  const words = cells.map((it) => (typeof it === "number" && it > 0 ? replay.spell(it) : "blank"));
  const rows = Array.from({ length: side }, (_, row) => words.slice(row * side, (row + 1) * side));
  return `A board. Its rows are ${rows.map((row) => row.join(" ")).join("; ")}.`;
}
