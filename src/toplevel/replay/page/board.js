// Draws the board: values, candidates, what the current step changed, and what it points out.

/* global html, svg */
/* exported BoardView */

const CELL = 100;
/** Only a candidate that a step points out is ever drawn smaller than this many pixels. */
const LEGIBLE = 10;
/** The most candidates of one cell that are ringed as parts of a pattern, as in a naked quad. */
const MOST_RINGS = 4;

/** The roles that a step gives to candidates, cells and regions, as the legend words them. */
const ROLES = {
  pattern: "pattern",
  pivot: "pivot",
  pincer: "pincers",
  off: "if not this",
  on: "then this",
  strong: "one must hold",
  weak: "not both",
  removed: "ruled out",
  placed: "placed now",
  house: "looked at",
  crossing: "crossed",
  undone: "taken back",
  forced: "forced by it",
  clash: "clashes",
  emptied: "no value left",
  broken: "broken constraint",
};

/** These roles belong to a whole cell, which then shows the mark's value. */
const CELL_ROLES = ["undone", "forced", "clash", "emptied"];

class BoardView {
  /**
   * @param {SVGSVGElement} element
   * @param {HTMLElement} legend
   * @param {Replay} replay
   */
  constructor(element, legend, replay) {
    this.element = element;
    this.legend = legend;
    this.replay = replay;
    this.boxWidth = replay.recording.boxWidth ?? 1;
    this.boxHeight = replay.recording.boxHeight ?? 1;
    this.cells = svg("g", {});
    this.overlay = svg("g", { class: "overlay" });
    /** @type {Map<string, number[]>} Where each candidate is drawn, by its cell and value. */
    this.spots = new Map();
    /** The size of a legible candidate, in the board's units. */
    this.smallest = 0;
    /** The cell under the pointer, whose candidates the legend spells out. */
    this.pointed = -1;

    const { drawing } = replay.recording;
    const length = replay.side * CELL;
    const rim = drawing?.reachesOutside ? CELL * 0.8 : 0;
    const margin = Math.max(length / 24, CELL * 0.36);
    const start = -margin - rim;
    this.extent = length + margin + 2 * rim + 6;
    element.setAttribute("viewBox", `${start} ${start} ${this.extent} ${this.extent}`);
    const hasBoxes = this.boxHeight > 1 && (drawing?.hasBoxes ?? true);
    const [across, down] = hasBoxes ? [this.boxWidth, this.boxHeight] : [replay.side, replay.side];
    const lines = [
      svg("path", { class: "thin", d: this.lattice(1, 1) }),
      svg("path", { class: "thick", d: this.lattice(across, down) }),
    ];
    const clues = svg("g", { class: "clues" });
    clues.innerHTML = drawing?.svg ?? "";
    // Values are written over the clues, which then show through the cells' grounds.
    element.classList.toggle("variant", Boolean(drawing?.svg));
    element.replaceChildren(
      svg("rect", { class: "paper", width: length, height: length }),
      ...(drawing?.svg ? [...lines, clues, this.cells] : [this.cells, ...lines]),
      this.overlay,
      this.axes(margin, rim),
    );
    for (const type of ["pointermove", "pointerdown", "mouseleave"]) {
      element.addEventListener(type, ({ target }) => {
        const cell = target instanceof Element ? target.closest("[data-cell]") : null;
        this.pointed = Number(cell?.getAttribute("data-cell") ?? -1);
        this.drawLegend();
      });
    }
    new ResizeObserver(() => this.draw()).observe(element.parentElement ?? element);
  }

  /**
   * A path of lines that are `across` columns and `down` rows apart.
   * @param {number} across
   * @param {number} down
   */
  lattice(across, down) {
    const length = this.replay.side * CELL;
    let path = "";
    for (let line = 0; line <= this.replay.side; line++) {
      path += line % across === 0 ? `M${line * CELL} 0v${length}` : "";
      path += line % down === 0 ? `M0 ${line * CELL}h${length}` : "";
    }
    return path;
  }

  /**
   * @param {number} margin
   * @param {number} rim The room for clues outside the grid.
   */
  axes(margin, rim) {
    const axes = svg("g", { "font-size": Math.min(margin * 0.6, CELL * 0.6) });
    for (let line = 0; line < this.replay.side; line++) {
      const [along, outside] = [(line + 0.5) * CELL, -margin * 0.55 - rim];
      axes.append(
        svg("text", { x: along, y: outside }, String(line + 1)),
        svg("text", { x: outside, y: along }, String(line + 1)),
      );
    }
    return axes;
  }

  draw() {
    const { replay } = this;
    const { marks = [], regions = [], chain = [] } = replay.frame;
    this.smallest = (LEGIBLE * this.extent) / (this.element.clientWidth || this.extent);
    this.spots.clear();
    const guessed = replay.guessedCells();
    const marksOn = (/** @type {number} */ cell) => marks.filter((mark) => mark.cell === cell);
    this.cells.replaceChildren(
      ...replay.cells.map((_, cell) => this.cell(cell, guessed.has(cell), marksOn(cell))),
    );
    this.overlay.replaceChildren(
      ...regions.map(({ cells, role }) => this.outline(cells, role)),
      ...chain.slice(1).map((end, at) => this.link(chain[at], end, at % 2 ? "weak" : "strong")),
    );
    this.drawLegend();
  }

  drawLegend() {
    const { replay, element, pointed } = this;
    const content = replay.cells[pointed];
    if (Array.isArray(content)) {
      const values = content.map((value) => replay.spell(value)).join(", ") || "nothing";
      this.legend.replaceChildren(html("b", "", `${replay.nameOf(pointed)} may be ${values}`));
      return;
    }
    const usual = replay.isExplanation ? { found: "found" } : { found: "found", guess: "guess" };
    const shown = Object.entries(ROLES).filter(([role]) => element.querySelector(`.${role}`));
    const keys = [["given", "given"], ...Object.entries(usual), ...shown];
    const hint = html("span", "", "point at a cell for its candidates");
    this.legend.replaceChildren(
      ...keys.map(([role, words]) => html("span", `key ${role}`, words)),
      ...(element.querySelector(".count") ? [hint] : []),
      ...(replay.recording.drawing?.captions ?? []).map((words) => html("i", "", words)),
    );
  }

  /**
   * @param {number} cell
   * @param {boolean} isGuess
   * @param {Mark[]} marks
   */
  cell(cell, isGuess, marks) {
    const { replay } = this;
    const content = replay.cells[cell];
    const group = svg(
      "g",
      { "data-cell": cell, transform: `translate(${this.corner(cell)})` },
      svg("rect", { class: "ground", width: CELL, height: CELL }),
    );
    /** @param {string} text */
    const large = (text) => svg("text", { class: "value", x: CELL / 2, y: CELL / 2 }, text);
    const isEmptied = Array.isArray(content) && content.length === 0;
    const whole = marks.findLast((mark) => CELL_ROLES.includes(mark.role));

    if (whole || isEmptied) {
      const role = whole?.role ?? "emptied";
      group.classList.add(role, "fresh");
      group.append(large(whole && role !== "emptied" ? replay.spell(whole.value) : "∅"));
      if (role === "undone") {
        group.append(svg("path", { class: "strike", d: "M24 76L76 24" }));
      }
    } else if (Array.isArray(content)) {
      group.classList.add(...marks.slice(-1).flatMap((mark) => [mark.role, "fresh"]));
      group.append(...this.candidates(cell, this.roles(cell, content, marks), marks.length > 0));
    } else if (content !== 0) {
      const isGiven = replay.recording.puzzle?.[cell] === content;
      group.classList.add(isGiven ? "given" : isGuess ? "guess" : "found");
      group.classList.toggle("fresh", this.before(cell) !== content);
      group.append(large(replay.spell(content)));
      if (isGuess && !isGiven && replay.frame.kind !== "solved") {
        group.append(svg("circle", { class: "ring", cx: CELL / 2, cy: CELL / 2, r: 41 }));
      }
    }
    return group;
  }

  /**
   * What a cell held before a step of the search, which the board points out. Other frames, and
   * those that follow a gap, point out nothing.
   * @param {number} cell
   */
  before(cell) {
    const { frame, overwritten, index, cells } = this.replay;
    const isStep = (frame.kind === "deduce" || frame.kind === "guess") && !frame.skipped;
    return (isStep ? overwritten[index].get(cell) : undefined) ?? cells[cell];
  }

  /**
   * The candidates to show in a cell, in order, with the part that each plays.
   * @param {number} cell
   * @param {number[]} candidates
   * @param {Mark[]} marks
   */
  roles(cell, candidates, marks) {
    const before = this.before(cell);
    const roles = new Map((Array.isArray(before) ? before : []).map((value) => [value, "removed"]));
    candidates.forEach((value) => roles.set(value, "plain"));
    // So many rings would hide those that are ruled out, and the cell's shade says as much.
    const isCrowded = marks.filter(({ role }) => role === "pattern").length > MOST_RINGS;
    const ringed = marks.filter(({ role }) => role !== "pattern" || !isCrowded);
    ringed.forEach(({ value, role }) => roles.set(value, role));
    return [...roles].sort(([a], [b]) => a - b);
  }

  /**
   * Candidates stand as on a keypad if that is legible, and else close up in larger type. If there
   * is still no room, the cell shows those that the step points out, or at most their number.
   * @param {number} cell
   * @param {[value: number, role: string][]} all
   * @param {boolean} areRinged
   */
  candidates(cell, all, areRinged) {
    const { replay, smallest } = this;
    // The width of a candidate and its gap, in units of its height.
    const aspect = replay.spell(replay.side).length > 1 ? 1.55 : 0.85;
    // A cage's label takes up a corner.
    const [room, drop] = replay.recording.drawing?.hasCages ? [CELL * 0.68, 9] : [CELL * 0.92, 0];
    const sizeIn = (/** @type {number} */ columns, /** @type {number} */ rows) =>
      Math.min(room / columns / aspect, room / rows / 1.04, Math.max(smallest * 1.3, 26));
    const isKeypad = sizeIn(this.boxWidth, this.boxHeight) >= smallest;
    const most = Math.floor(room / smallest / aspect) * Math.floor(room / smallest / 1.04);
    const marked = all.filter(([, role]) => areRinged && role !== "plain");
    const shown = isKeypad || all.length <= most ? all : marked;
    if (shown.length === 0) {
      const left = all.filter(([, role]) => role !== "removed").length;
      const size = Math.min(Math.max(smallest, 30), room);
      const place = { class: "candidate count", x: CELL / 2, y: CELL / 2, "font-size": size };
      return [svg("text", place, size < CELL / 2 ? `(${left})` : "…")];
    }

    const rowsIn = (/** @type {number} */ columns) => Math.ceil(shown.length / columns);
    const packed = [2, 3, 1, 4, 5, 6]
      .map((columns) => Math.min(columns, shown.length))
      .reduce((best, it) => (sizeIn(it, rowsIn(it)) > sizeIn(best, rowsIn(best)) ? it : best));
    const [columns, rows] = isKeypad ? [this.boxWidth, this.boxHeight] : [packed, rowsIn(packed)];
    const size = sizeIn(columns, rows);
    const across = Math.min(room / columns, size * (aspect + 0.4));
    const down = Math.min(room / rows, size * 1.25);
    const [left, top] = this.corner(cell);
    return shown.flatMap(([value, role], index) => {
      const slot = isKeypad ? value - 1 : index;
      const x = CELL / 2 + ((slot % columns) - (columns - 1) / 2) * across;
      const y = CELL / 2 + drop + (Math.floor(slot / columns) - (rows - 1) / 2) * down;
      const [rx, ry] = [across * 0.48, down * 0.48];
      this.spots.set(`${cell} ${value}`, [left + x, top + y]);
      const place = { class: `candidate ${role}`, x, y, "font-size": size };
      const parts = [svg("text", place, replay.spell(value))];
      if (areRinged && role !== "plain") {
        parts.unshift(svg("ellipse", { class: `spot ${role}`, cx: x, cy: y, rx, ry }));
      }
      if (role === "removed") {
        const d = `M${x - rx * 0.7} ${y + ry * 0.7}L${x + rx * 0.7} ${y - ry * 0.7}`;
        parts.push(svg("path", { class: "strike", d }));
      }
      return parts;
    });
  }

  /**
   * The border of any set of cells.
   * @param {number[]} cells
   * @param {string} role
   */
  outline(cells, role) {
    const { side } = this.replay;
    const sides = cells.map((cell) => {
      const [x, y] = this.corner(cell);
      return [
        cells.includes(cell - side) ? "" : `M${x} ${y}h${CELL}`,
        cells.includes(cell + side) ? "" : `M${x} ${y + CELL}h${CELL}`,
        cell % side > 0 && cells.includes(cell - 1) ? "" : `M${x} ${y}v${CELL}`,
        cell % side < side - 1 && cells.includes(cell + 1) ? "" : `M${x + CELL} ${y}v${CELL}`,
      ];
    });
    return svg("path", { class: `region ${role}`, d: sides.flat().join("") });
  }

  /**
   * A gentle curve between two candidates of a chain, which stops short of both.
   * @param {Candidate} from
   * @param {Candidate} to
   * @param {string} role
   */
  link(from, to, role) {
    const [[x1, y1], [x2, y2]] = [from, to].map(
      ({ cell, value }) =>
        this.spots.get(`${cell} ${value}`) ?? this.corner(cell).map((at) => at + CELL / 2),
    );
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
    const gap = Math.min(CELL * 0.15, length / 3);
    const bend = Math.min(length / 6, CELL / 3);
    const start = [x1 + dx * gap, y1 + dy * gap];
    const middle = [(x1 + x2) / 2 - dy * bend, (y1 + y2) / 2 + dx * bend];
    const end = [x2 - dx * gap, y2 - dy * gap];
    return svg("path", { class: `link ${role}`, d: `M${start}Q${middle} ${end}` });
  }

  /** @param {number} cell */
  corner(cell) {
    const { side } = this.replay;
    return [(cell % side) * CELL, Math.floor(cell / side) * CELL];
  }
}
