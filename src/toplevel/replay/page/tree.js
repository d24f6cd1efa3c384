// Draws the search tree, either whole or with everything off the current path folded.

/* global svg, clip, formatCount, Camera, tidyLayout, pathLayout */
/* exported TreeView */

// Labels are in a fixed-width font, so their size is known without measuring them.
const LETTER = 7.3;
const LINE = 15;
const LONGEST_LINE = 34;
const MOST_LINES = 3;
/** The room at each end of a row for the count of the nodes that do not fit in it. */
const OVERFLOW = 40;

/**
 * @typedef {object} Label
 * @property {string[]} edge The lines above the node's box.
 * @property {string[]} lines The lines in it.
 * @property {string} title All of it, with nothing cut.
 * @property {number} width
 */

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
    this.drawing = svg("g", {});
    element.replaceChildren(this.drawing);
    this.camera = new Camera(element, this.drawing);
    /** @type {Map<Branch, Label>} */
    this.labels = new Map();
    /** @type {Map<Branch, number>} */
    this.places = new Map();
    /** @type {Map<Branch, SVGElement[]>} The node and the edge of each branch that shows. */
    this.shapes = new Map();

    this.gap = replay.hasBoard ? 20 : 26;
    /** @type {number[]} How many lines the tallest edge label has, at each depth. */
    this.edgeLines = [];
    /** @type {number[]} */
    const heights = [];
    for (const branch of replay.branches) {
      const [{ edge, lines }, { depth }] = [this.label(branch), branch];
      this.edgeLines[depth] = Math.max(this.edgeLines[depth] ?? 0, edge.length);
      heights[depth] = Math.max(heights[depth] ?? 0, lines.length);
    }
    /** The top of each row. */
    this.tops = [0];
    for (const [depth, lines] of heights.entries()) {
      this.tops.push(this.tops[depth] + (this.edgeLines[depth] + lines) * LINE + 6 + this.gap);
    }
    this.whole = tidyLayout(replay.branches, (branch) => this.label(branch).width);
    this.isFolded = this.camera.scaleToFit(this.bounds(this.whole)) < 0.7 * this.camera.natural;
    this.reset();

    element.addEventListener("click", ({ target }) => {
      const node = target instanceof Element ? target.closest("[data-frame]") : null;
      if (node) {
        goTo(Number(node.getAttribute("data-frame")));
      }
    });
    element.addEventListener("keydown", (event) => this.walk(event));
    let width = element.clientWidth;
    new ResizeObserver(() => {
      // A caption that grows by a line must not undo the user's zoom.
      if (width === element.clientWidth) {
        this.draw();
      } else {
        width = element.clientWidth;
        this.reset();
      }
    }).observe(element.parentElement ?? element);
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const { branch } = this.replay;
    const siblings = branch.parent?.children ?? [];
    const sideways = (/** @type {number} */ step) => siblings[siblings.indexOf(branch) + step];
    /** @type {Record<string, Branch | null | undefined>} */
    const moves = event.shiftKey
      ? { ArrowLeft: sideways(-1), ArrowRight: sideways(1) }
      : { ArrowUp: branch.parent, ArrowDown: branch.children[0] };
    if (event.key in moves) {
      event.preventDefault();
      this.goTo(moves[event.key]?.target ?? this.replay.index);
    }
  }

  switchFolding() {
    this.isFolded = !this.isFolded;
    this.reset();
  }

  /** Goes from the sight of all that is drawn to the size at which labels are read, or back. */
  switchZoom() {
    const { camera } = this;
    if (camera.scale < camera.natural) {
      this.zoom(camera.natural / camera.scale);
    } else {
      this.fit();
    }
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor);
    this.draw();
  }

  fit() {
    const [{ camera }, bounds] = [this, this.bounds(this.places)];
    camera.frame(bounds, Math.min(camera.scaleToFit(bounds), 1.35 * camera.natural));
  }

  reset() {
    const { camera } = this;
    if (this.isFolded) {
      camera.frame({ x: 0, y: 0, width: 0, height: Infinity }, camera.natural);
    } else {
      this.build(this.whole);
      this.fit();
    }
    this.draw();
  }

  /** @param {Map<Branch, number>} places */
  bounds(places) {
    let [left, right, depth] = [0, 0, 0];
    for (const [branch, x] of places) {
      left = Math.min(left, x - this.label(branch).width / 2);
      right = Math.max(right, x + this.label(branch).width / 2);
      depth = Math.max(depth, branch.depth);
    }
    return { x: left, y: 0, width: right - left, height: this.tops[depth + 1] - this.gap };
  }

  /** @param {Branch} branch */
  label(branch) {
    let label = this.labels.get(branch);
    if (!label) {
      const { edge, lines, title } = this.replay.hasBoard ? this.guess(branch) : this.goals(branch);
      const letters = Math.max(...[...edge, ...lines].map((line) => [...line].length));
      label = { edge, lines, title, width: letters * LETTER + 14 };
      this.labels.set(branch, label);
    }
    return label;
  }

  /**
   * The values that are tried in one cell read as "r1c2=4", "5", "6".
   * @param {Branch} branch
   */
  guess({ frame, parent, fate }) {
    const { replay } = this;
    const { guess } = replay.frames[frame];
    const elder = parent?.children.findLast((it) => it.frame < frame);
    const value = guess ? replay.spell(guess.value) : "";
    const full = guess ? `${replay.nameOf(guess.cell)}=${value}` : "start";
    const isRetry = elder && replay.frames[elder.frame].guess?.cell === guess?.cell;
    const title = fate === "dead" ? `${full}, a dead end` : full;
    return { edge: [], lines: [isRetry ? value : full], title };
  }

  /** @param {Branch} branch */
  goals({ frame }) {
    const { kind, goals, bindings, edge, answer = [] } = this.replay.frames[frame];
    const [remaining, bound] = [this.replay.texts(goals), this.replay.texts(bindings)];
    /** @type {Record<string, string>} */
    const ends = { success: `□ ${answer.join(", ")}`.trim(), cut: "cut", failure: "no match" };
    const items = remaining.length > 0 ? remaining : [ends[kind] ?? "…"];
    const lines = wrap(items);
    const above = [edge ?? "", bound.join(", ")].filter((part) => part);
    const title = [above.join(" "), items.join(", ")].join("\n").trim();
    return { edge: above.length > 0 ? [clip(above.join(" "), LONGEST_LINE)] : [], lines, title };
  }

  /** @param {Branch} branch */
  box(branch) {
    const { lines, width } = this.label(branch);
    const x = (this.places.get(branch) ?? 0) - width / 2;
    const y = this.tops[branch.depth] + this.edgeLines[branch.depth] * LINE;
    return { x, y, width, height: lines.length * LINE + 6 };
  }

  /** @param {Map<Branch, number>} places */
  build(places) {
    this.places = places;
    this.shapes.clear();
    const [edges, nodes] = [svg("g", {}), svg("g", {})];
    for (const branch of places.keys()) {
      const [node, edge] = [this.node(branch), this.edge(branch)];
      this.shapes.set(branch, [node, edge]);
      edges.append(edge);
      nodes.append(node, ...(this.isFolded ? this.overflow(branch) : []));
    }
    this.drawing.replaceChildren(edges, nodes);
  }

  /** @param {Branch} branch */
  edge(branch) {
    const { skipped, isAside } = this.replay.frames[branch.frame];
    const [from, to] = [this.box(branch.parent ?? branch), this.box(branch)];
    const [x1, y1] = [from.x + from.width / 2, from.y + from.height];
    const [x2, y2] = [to.x + to.width / 2, to.y - this.label(branch).edge.length * LINE];
    const middle = (y1 + y2) / 2;
    return svg("path", {
      class: `edge ${branch.fate} ${skipped || isAside ? "aside" : ""}`,
      d: branch.parent ? `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}` : "",
    });
  }

  /** @param {Branch} branch */
  node(branch) {
    const { edge, lines, title } = this.label(branch);
    const { x, y, width, height } = this.box(branch);
    const middle = x + width / 2;
    const isFolded = branch.size > 0 && !branch.children.some((it) => this.places.has(it));
    const more = isFolded ? `, with ${formatCount(branch.size, "node")} folded below` : "";
    const sheet = (/** @type {number} */ shift) =>
      svg("rect", { x: x + shift, y: y + shift, width, height, rx: 5 });
    return svg(
      "g",
      { class: `node ${branch.fate} ${isFolded ? "folded" : ""}`, "data-frame": branch.target },
      svg("title", {}, title + more),
      ...(isFolded ? [sheet(4), sheet(2)] : []),
      sheet(0),
      ...edge.map((line) => svg("text", { class: "note", x: middle, y: y - LINE / 2 }, line)),
      ...lines.map((line, at) => svg("text", { x: middle, y: y + 3 + (at + 0.5) * LINE }, line)),
    );
  }

  /**
   * Beside the node at the end of a row, the count of its siblings that lie beyond.
   * @param {Branch} branch
   */
  overflow(branch) {
    const siblings = branch.parent?.children ?? [];
    const [at, { x, y, width }] = [siblings.indexOf(branch), this.box(branch)];
    /** @type {[Branch | undefined, string, number][]} */
    const ends = [
      [siblings[at - 1], `‹${at}`, x - OVERFLOW / 2],
      [siblings[at + 1], `${siblings.length - at - 1}›`, x + width + OVERFLOW / 2],
    ];
    return ends.flatMap(([next, text, x]) => {
      const place = { class: "note beyond", x, y: y + 10, "data-frame": next?.target ?? 0 };
      return next && !this.places.has(next) ? [svg("text", place, text)] : [];
    });
  }

  draw() {
    const { replay, camera, element } = this;
    const path = replay.pathTo(replay.branch);
    if (this.isFolded) {
      const room = element.clientWidth / Math.min(camera.scale, camera.natural) - 2 * OVERFLOW;
      this.build(pathLayout(path, (branch) => this.label(branch).width, room));
    }
    for (const [branch, shapes] of this.shapes) {
      for (const { classList } of shapes) {
        classList.toggle("future", branch.frame > replay.index);
        classList.toggle("on-path", path[branch.depth] === branch);
        classList.toggle("current", branch === replay.branch);
      }
    }
    element.ariaLabel = `The search tree, at ${this.label(replay.branch).title}`;
    const fits = !this.isFolded && camera.scale <= camera.scaleToFit(this.bounds(this.whole));
    camera.follow(this.box(replay.branch), fits ? 0 : 3.2 * LINE);
  }
}

/**
 * Puts goals on as few lines as they fit, and cuts off what a node has no room for.
 * @param {string[]} items
 */
function wrap(items) {
  /** @type {string[]} */
  const lines = [];
  for (const [at, item] of items.entries()) {
    const text = item + (at < items.length - 1 ? "," : "");
    const last = lines.at(-1);
    const joins = last && (lines.length === MOST_LINES || last.length + text.length < LONGEST_LINE);
    lines.splice(joins ? -1 : lines.length, 1, joins ? `${last} ${text}` : text);
  }
  return lines.map((line) => clip(line, LONGEST_LINE));
}
