// The parts of the page that are text: the caption, the list of steps and the rule source.

/* global byId, html, reveal, formatCount */
/* exported CaptionView, StepsView, SourceView */

const KIND_NAMES = {
  start: "Start",
  deduce: "Deduce",
  guess: "Guess",
  backtrack: "Backtrack",
  explain: "Step",
  solved: "Solved",
  stopped: "End",
};

class CaptionView {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
  }

  draw() {
    const { frame } = this.replay;
    const kind = byId("kind", HTMLElement);
    kind.className = frame.kind;
    kind.textContent = frame.technique ?? KIND_NAMES[frame.kind];
    const gap = frame.skipped ? ` (${formatCount(frame.skipped, "step")} left out before it)` : "";
    byId("sentence", HTMLElement).textContent = (frame.text ?? this.sentence()) + gap;
    byId("goal", HTMLElement).textContent = frame.goal ?? "";
    for (const [index, id] of ["depth", "guesses", "backtracks"].entries()) {
      byId(id, HTMLElement).textContent = frame.counts[index].toLocaleString("en");
    }
  }

  sentence() {
    const { replay } = this;
    const { kind, guess, counts } = replay.frame;
    const [undone] = replay.undone().slice(-1);
    if (kind === "start") {
      const givens = replay.cells.filter((cell) => typeof cell === "number" && cell > 0);
      return `${formatCount(givens.length, "given")}. Press play, or step with ← and →.`;
    } else if (kind === "solved") {
      const guesses = formatCount(counts[1], "guess", "guesses");
      return `Every cell is filled, ${counts[1] > 0 ? `after ${guesses}` : "without a guess"}.`;
    } else if (guess) {
      return `Try ${replay.spell(guess.value)} in ${replay.nameOf(guess.cell)}.`;
    } else if (undone) {
      return `${replay.spell(undone.value)} in ${replay.nameOf(undone.cell)} leads nowhere.`;
    }
    return kind === "backtrack" ? "Go back to the last choice." : this.changes();
  }

  /** What a deduction did to the board. */
  changes() {
    const { replay } = this;
    const filled = [];
    for (const [cell, content] of replay.frame.changes) {
      if (Array.isArray(content) && content.length === 0) {
        return `No value is left for ${replay.nameOf(cell)}.`;
      } else if (typeof content === "number" && content > 0) {
        filled.push(`${replay.nameOf(cell)} is ${replay.spell(content)}`);
      }
    }
    if (filled.length === 0) {
      return `The candidates change in ${formatCount(replay.frame.changes.length, "cell")}.`;
    }
    return filled.length > 3 ? `${filled.length} cells are filled.` : `${filled.join(", ")}.`;
  }
}

class StepsView {
  /**
   * @param {Replay} replay
   * @param {(frame: number) => void} goTo
   */
  constructor(replay, goTo) {
    this.replay = replay;
    /** @type {Map<number, HTMLElement>} */
    this.items = new Map();
    for (const [index, { kind, technique = "", text = "" }] of replay.frames.entries()) {
      if (kind === "explain") {
        const button = html("button", "", html("b", "", technique), html("span", "", text));
        button.addEventListener("click", () => goTo(index));
        this.items.set(index, html("li", "", button));
      }
    }
    byId("steps", HTMLElement).append(...this.items.values());
  }

  draw() {
    markCurrent(byId("steps", HTMLElement), this.items.get(this.replay.index));
  }
}

class SourceView {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.list = byId("source", HTMLElement);
    this.shown = -1;
  }

  draw() {
    const { frames, index, recording } = this.replay;
    // A frame that has no place of its own keeps the nearest one's file in view.
    const nearest =
      frames.findLast((frame, at) => at <= index && frame.place) ??
      frames.find((frame) => frame.place);
    const [source, line] = nearest?.place ?? [0, 1];
    const { name, text } = recording.sources[source];
    if (source !== this.shown) {
      this.shown = source;
      this.list.replaceChildren(...text.trimEnd().split(/\r?\n/).map(colouredLine));
    }
    const isActive = nearest === frames[index];
    byId("source-name", HTMLElement).textContent = isActive ? `${name}:${line}` : name;
    markCurrent(this.list, this.list.children[line - 1]);
    this.list.children[line - 1]?.classList.toggle("current", isActive);
  }
}

/** @param {string} line */
function colouredLine(line) {
  // Splitting at a captured pattern leaves the tokens at the odd places.
  const pieces = line.split(/(%.*|'[^']*'|"[^"]*"|\b[A-Z_]\w*)/);
  /** @param {string} token */
  const role = (token) =>
    ({ "%": "comment", "'": "quoted", '"': "quoted" })[token[0]] ?? "variable";
  return html("li", "", ...pieces.map((it, at) => (at % 2 ? html("span", role(it), it) : it)));
}

/**
 * @param {Element} list
 * @param {Element | undefined} item
 */
function markCurrent(list, item) {
  list.querySelector(".current")?.classList.remove("current");
  if (item) {
    item.classList.add("current");
    reveal(item, { sideways: false });
  }
}
