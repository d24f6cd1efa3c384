// Draws the board: values, candidates, what the current frame changed, and a step's pattern.

/* global svg */
/* exported BoardView */

const CELL = 100;
/** Above this side, a cell shows how many candidates it has, as they would be too small to read. */
const LARGEST_WITH_CANDIDATES = 16;

class BoardView {
  /**
   * @param {SVGSVGElement} element
   * @param {Replay} replay
   */
  constructor(element, replay) {
    this.replay = replay;
    this.cells = svg("g", {});
    this.links = svg("g", {});

    const length = replay.side * CELL;
    const margin = length / 24;
    const extent = length + margin + 4;
    element.setAttribute("viewBox", `${-margin} ${-margin} ${extent} ${extent}`);
    const { boxWidth, boxHeight } = replay.recording;
    element.append(
      svg("rect", { class: "paper", width: length, height: length }),
      this.cells,
      svg("path", { class: "thin", d: this.lattice(1, 1) }),
      svg("path", { class: "thick", d: this.lattice(boxWidth, boxHeight) }),
      this.links,
      this.axes(margin),
    );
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

  /** @param {number} margin */
  axes(margin) {
    const axes = svg("g", { "font-size": Math.min(margin * 0.55, CELL * 0.6) });
    for (let line = 0; line < this.replay.side; line++) {
      const [along, outside] = [(line + 0.5) * CELL, -margin * 0.55];
      axes.append(
        svg("text", { x: along, y: outside }, String(line + 1)),
        svg("text", { x: outside, y: along }, String(line + 1)),
      );
    }
    return axes;
  }

  draw() {
    const { replay } = this;
    const guessed = replay.guessedCells();
    const undone = new Map(replay.undone().map((guess) => [guess.cell, guess.value]));
    this.cells.replaceChildren(
      ...replay.cells.map((_, cell) => this.cell(cell, guessed.has(cell), undone.get(cell))),
    );
    const chain = replay.frame.chain ?? [];
    this.links.replaceChildren(
      ...chain.slice(1).map((end, index) => this.link(chain[index], end, index % 2 === 1)),
    );
  }

  /**
   * @param {number} cell
   * @param {boolean} isGuess
   * @param {number | undefined} undoneValue
   */
  cell(cell, isGuess, undoneValue) {
    const { replay } = this;
    const content = replay.cells[cell];
    const group = svg(
      "g",
      { "data-cell": cell, transform: `translate(${this.corner(cell)})` },
      svg("rect", { class: "ground", width: CELL, height: CELL }),
    );
    /** @param {string} text */
    const large = (text) => svg("text", { class: "value", x: CELL / 2, y: CELL / 2 }, text);

    if (undoneValue) {
      group.classList.add("undone", "fresh");
      group.append(large(replay.spell(undoneValue)));
      group.append(svg("path", { class: "strike", d: "M24 76L76 24" }));
    } else if (Array.isArray(content) && content.length === 0) {
      group.classList.add("conflict", "fresh");
      group.append(large("∅"));
    } else if (Array.isArray(content)) {
      const roles = this.roles(cell, content);
      const marks = replay.frame.marks?.filter((mark) => mark.cell === cell) ?? [];
      group.classList.add(...(marks.length > 0 ? [marks[marks.length - 1].role, "fresh"] : []));
      group.append(...this.candidates(roles, marks.length > 0));
    } else if (content !== 0) {
      const isGiven = replay.recording.puzzle[cell] === content;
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
   * The candidates to show in a cell, with the part that each plays.
   * @param {number} cell
   * @param {number[]} candidates
   */
  roles(cell, candidates) {
    const before = this.before(cell);
    const roles = new Map((Array.isArray(before) ? before : []).map((value) => [value, "removed"]));
    for (const value of candidates) {
      roles.set(value, "plain");
    }
    for (const mark of this.replay.frame.marks ?? []) {
      if (mark.cell === cell) {
        roles.set(mark.value, mark.role);
      }
    }
    return roles;
  }

  /**
   * @param {Map<number, string>} roles
   * @param {boolean} areRinged
   */
  candidates(roles, areRinged) {
    const { replay } = this;
    if (replay.side > LARGEST_WITH_CANDIDATES) {
      const left = [...roles.values()].filter((role) => role !== "removed").length;
      const place = { class: "candidate", x: CELL / 2, y: CELL / 2, "font-size": 34 };
      return [svg("text", place, `(${left})`)];
    }
    const radius = this.pitch() * 0.48;
    const fontSize = this.pitch() * (replay.spell(replay.side).length > 1 ? 0.7 : 0.8);
    return [...roles].flatMap(([value, role]) => {
      const [x, y] = this.slot(value);
      const place = { class: `candidate ${role}`, x, y, "font-size": fontSize };
      const parts = [svg("text", place, replay.spell(value))];
      if (areRinged && role !== "plain") {
        parts.unshift(svg("circle", { class: `spot ${role}`, cx: x, cy: y, r: radius }));
      }
      if (role === "removed") {
        const reach = radius * 0.7;
        const d = `M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
        parts.push(svg("path", { class: "strike", d }));
      }
      return parts;
    });
  }

  /**
   * A gentle curve between two candidates of a chain, which stops short of both.
   * @param {Candidate} from
   * @param {Candidate} to
   * @param {boolean} isWeak
   */
  link(from, to, isWeak) {
    const [[x1, y1], [x2, y2]] = [from, to].map(({ cell, value }) => {
      const [[left, top], [x, y]] = [this.corner(cell), this.slot(value)];
      return [left + x, top + y];
    });
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
    const gap = Math.min(this.pitch() / 2, length / 3);
    const bend = Math.min(length / 6, CELL / 3);
    const start = [x1 + dx * gap, y1 + dy * gap];
    const middle = [(x1 + x2) / 2 - dy * bend, (y1 + y2) / 2 + dx * bend];
    const end = [x2 - dx * gap, y2 - dy * gap];
    return svg("path", { class: isWeak ? "link weak" : "link", d: `M${start}Q${middle} ${end}` });
  }

  /** @param {number} cell */
  corner(cell) {
    const { side } = this.replay;
    return [(cell % side) * CELL, Math.floor(cell / side) * CELL];
  }

  /** The distance between neighbouring candidates. */
  pitch() {
    return (CELL * 0.9) / Math.max(3, this.replay.recording.boxWidth);
  }

  /**
   * The middle of a candidate's place in its cell, as on a keypad.
   * @param {number} value
   */
  slot(value) {
    const { boxWidth, boxHeight } = this.replay.recording;
    const column = ((value - 1) % boxWidth) - (boxWidth - 1) / 2;
    const row = Math.floor((value - 1) / boxWidth) - (boxHeight - 1) / 2;
    return [CELL / 2 + column * this.pitch(), CELL / 2 + row * this.pitch()];
  }
}
