// Draws the search tree: a node for each guess, with depth downwards and time to the right.

/* global svg, reveal */
/* exported TreeView */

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
    this.layOut();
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

  /** Spreads the tree over its panel, which scrolls once the nodes would be too close to click. */
  layOut() {
    const { element, replay } = this;
    const { columns, leafCount } = this.columns();
    const levels = Math.max(...replay.branches.map((branch) => branch.depth)) + 1;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const panel = element.parentElement ?? element;
    /** @type {(room: number, count: number, least: number, most: number) => number} */
    const share = (room, count, least, most) =>
      Math.max(least * rem, Math.min((room - 1.5 * rem) / count, most * rem));
    const across = share(panel.clientWidth, leafCount + 1, 0.9, 7);
    const down = share(panel.clientHeight, levels, 0.9, 3.2);
    const hasLabels = across >= 4.2 * rem && down >= 1.1 * rem;
    const radius = Math.min(across, down, 1.7 * rem) * 0.28;

    /** @param {Branch} branch */
    const place = (branch) => [
      ((columns.get(branch) ?? 0) + 0.5) * across + rem / 2,
      (branch.depth + 0.5) * down + rem / 2,
    ];
    const [edges, nodes] = [svg("g", {}), svg("g", {})];
    for (const branch of replay.branches) {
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
    element.replaceChildren(edges, nodes);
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
      node.classList.toggle("current", branch === standing[index]);
      if (branch === standing[index]) {
        reveal(node, { sideways: true });
      }
    }
  }
}
