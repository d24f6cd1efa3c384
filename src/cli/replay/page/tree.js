// Draws the search tree: a node for each guess, with depth downwards and time to the right.

/* global byId, svg, reveal */
/* exported TreeView */

/** Nodes that are closer than this many rem are hard to click. */
const CLICKABLE = 0.9;

class TreeView {
  /**
   * @param {SVGSVGElement} element
   * @param {Replay} replay
   * @param {(frame: number) => void} goTo
   */
  constructor(element, replay, goTo) {
    this.element = element;
    this.replay = replay;
    this.goTo = goTo;
    /** @type {Map<Branch, { node: SVGElement, edge: SVGElement }>} */
    this.shapes = new Map();
    this.marker = svg("circle", { class: "marker" });
    this.isZoomed = false;
    this.zoom = byId("zoom", HTMLButtonElement);
    this.zoom.addEventListener("click", () => this.switchZoom());
    this.layOut();
  }

  switchZoom() {
    this.isZoomed = !this.isZoomed;
    this.zoom.textContent = this.isZoomed ? "Show all" : "Zoom in";
    this.layOut();
    this.draw();
  }

  /** The column of each branch. Leaves stand side by side, and a parent above its children. */
  columns() {
    const { branches } = this.replay;
    const leaves = branches.filter((branch) => branch.children.length === 0);
    const columns = new Map(leaves.map((leaf, column) => [leaf, column]));
    for (const branch of branches.toReversed()) {
      const below = branch.children.map((child) => columns.get(child) ?? 0);
      if (below.length > 0) {
        columns.set(branch, (below[0] + below[below.length - 1]) / 2);
      }
    }
    return { columns, leafCount: leaves.length };
  }

  /** Fits the whole tree in its panel. Zoomed in, it scrolls and leaves room to click each node. */
  layOut() {
    const { element, replay } = this;
    const { columns, leafCount } = this.columns();
    const levels = Math.max(...replay.branches.map((branch) => branch.depth)) + 1;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const panel = element.parentElement ?? element;
    const fitAcross = (panel.clientWidth - 1.5 * rem) / (leafCount + 1);
    const fitDown = (panel.clientHeight - 1.5 * rem) / levels;
    this.zoom.hidden = Math.min(fitAcross, fitDown) >= CLICKABLE * rem;
    const least = this.isZoomed ? CLICKABLE * rem : 0;
    const across = Math.max(least, Math.min(fitAcross, 7 * rem));
    const down = Math.max(least, Math.min(fitDown, 3.2 * rem));
    const hasLabels = across >= 4.2 * rem && down >= 1.1 * rem;
    const radius = Math.max(Math.min(across, down, 1.7 * rem) * 0.28, rem / 12);
    element.classList.toggle("dense", across < rem / 3);
    this.marker.setAttribute("r", String(Math.max(radius * 1.8, rem * 0.4)));

    /** @param {Branch} branch */
    const place = (branch) => [
      ((columns.get(branch) ?? 0) + 0.5) * across + rem / 2,
      (branch.depth + 0.5) * down + rem / 2,
    ];
    const [edges, nodes] = [svg("g", {}), svg("g", {})];
    // The path to the solution is drawn last, so that it lies on top.
    const isWinning = (/** @type {Branch} */ branch) => Number(branch.fate === "winning");
    for (const branch of replay.branches.toSorted((a, b) => isWinning(a) - isWinning(b))) {
      const [[x, y], [parentX, parentY]] = [place(branch), place(branch.parent ?? branch)];
      const middle = (y + parentY) / 2;
      const edge = svg("path", {
        class: `edge ${branch.fate} ${replay.frames[branch.frame].skipped ? "elided" : ""}`,
        d: `M${parentX} ${parentY}C${parentX} ${middle} ${x} ${middle} ${x} ${y}`,
      });
      const node = this.node(branch, radius, hasLabels);
      node.setAttribute("transform", `translate(${x} ${y})`);
      edges.append(edge);
      nodes.append(node);
      this.shapes.set(branch, { node, edge });
    }
    element.setAttribute("width", String((leafCount + (hasLabels ? 0.6 : 0)) * across + rem));
    element.setAttribute("height", String(levels * down + rem));
    element.replaceChildren(edges, nodes, this.marker);
  }

  /**
   * @param {Branch} branch
   * @param {number} radius
   * @param {boolean} hasLabel
   */
  node(branch, radius, hasLabel) {
    const { replay } = this;
    const { guess, fate, frame } = branch;
    const label = guess ? `${replay.nameOf(guess.cell)}=${replay.spell(guess.value)}` : "start";
    const square = { x: -radius, y: -radius, width: radius * 2, height: radius * 2 };
    const node = svg(
      "g",
      { class: `node ${fate}`, "data-frame": frame, role: "button" },
      svg("title", {}, fate === "dead" ? `${label}, a dead end` : label),
      svg("circle", { class: "target", r: radius * 1.8 }),
      svg("rect", { class: "dot", ...square, rx: fate === "dead" ? radius / 5 : radius }),
      ...(hasLabel ? [svg("text", { x: radius * 2.2 }, label)] : []),
    );
    node.addEventListener("click", () => this.goTo(frame));
    return node;
  }

  draw() {
    const { index, standing } = this.replay;
    for (const [branch, { node, edge }] of this.shapes) {
      node.classList.toggle("future", branch.frame > index);
      edge.classList.toggle("future", branch.frame > index);
      if (branch === standing[index]) {
        this.marker.setAttribute("transform", node.getAttribute("transform") ?? "");
        reveal(this.marker, { sideways: true });
      }
    }
  }
}
