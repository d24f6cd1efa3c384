// The parts of the page that are text: the caption, the steps, the source, and goals and bindings.

/* global elementAt, html, markCurrent, formatCount */
/* exported CaptionView, StepsView, SourceView, StateView */

/** @type {Record<string, string>} */
const KIND_NAMES = {
  start: "Start",
  deduce: "Deduce",
  guess: "Guess",
  backtrack: "Backtrack",
  explain: "Step",
  solved: "Done",
  stopped: "End",
  open: "Step",
  success: "Success",
  failure: "Failure",
  cut: "Cut",
  more: "More",
};

class CaptionView {
  /**
   * @param {HTMLElement} element
   * @param {Replay} replay
   */
  constructor(element, replay) {
    this.replay = replay;
    this.kind = elementAt(element, ".kind", HTMLElement);
    this.sentence = elementAt(element, ".sentence", HTMLElement);
    this.goal = elementAt(element, "code", HTMLElement);
  }

  draw() {
    const { kind, technique, rating, text, skipped, goal = "" } = this.replay.frame;
    this.kind.className = `kind ${kind}`;
    this.kind.textContent = technique ? `${technique} · ${rating?.toFixed(1)}` : KIND_NAMES[kind];
    const gap = skipped ? ` (${formatCount(skipped, "step")} left out before this.)` : "";
    this.sentence.textContent = text + gap;
    this.goal.textContent = goal;
  }
}

class StepsView {
  /**
   * @param {HTMLElement} element
   * @param {Replay} replay
   * @param {(frame: number) => void} goTo
   */
  constructor(element, replay, goTo) {
    this.replay = replay;
    this.list = elementAt(element, "ol", HTMLElement);
    /** @type {Map<number, HTMLElement>} */
    this.items = new Map();
    const highest = Math.max(...replay.frames.map((frame) => frame.rating ?? -Infinity));
    const hardest = replay.frames.findIndex((frame) => frame.rating === highest);
    for (const [index, { technique = "", rating, text }] of replay.frames.entries()) {
      if (rating !== undefined) {
        const badge = html("i", index === hardest ? "hardest" : "", rating.toFixed(1));
        const gist = html("span", "", text.split("\n")[0]);
        const button = html("button", "", badge, html("b", "", technique), gist);
        button.addEventListener("click", () => goTo(index));
        // The arrow keys reach every step, so Tab need not stop at each.
        button.tabIndex = -1;
        this.items.set(index, html("li", "", button));
      }
    }
    this.list.replaceChildren(...this.items.values());

    const shortcut = elementAt(element, "h2 button", HTMLElement);
    const { technique } = replay.frames[hardest];
    shortcut.textContent = `Hardest: step ${hardest}, ${technique}, rated ${highest.toFixed(1)}`;
    shortcut.addEventListener("click", () => goTo(hardest));
  }

  draw() {
    markCurrent(this.list, this.items.get(this.replay.index));
  }
}

class SourceView {
  /**
   * @param {HTMLElement} element
   * @param {Replay} replay
   */
  constructor(element, replay) {
    this.replay = replay;
    this.list = elementAt(element, "ol", HTMLElement);
    this.name = elementAt(element, "h2 span", HTMLElement);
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
    this.name.textContent = isActive ? `${name}:${line}` : name;
    markCurrent(this.list, this.list.children[line - 1]);
    this.list.children[line - 1]?.classList.toggle("current", isActive);
  }
}

/** The goals that remain, and the bindings. */
class StateView {
  /**
   * @param {HTMLElement} element
   * @param {Replay} replay
   */
  constructor(element, replay) {
    this.replay = replay;
    this.goals = elementAt(element, ".goals", HTMLElement);
    this.bindings = elementAt(element, ".bindings", HTMLElement);
  }

  draw() {
    const { replay } = this;
    // A node of an SLD tree has only its own edge's bindings, so those above it follow them.
    const above = replay.hasBoard ? [] : replay.pathTo(replay.branch).slice(-30, -1).reverse();
    const earlier = above.flatMap((branch) => replay.frames[branch.frame].bindings ?? []);
    const items = (/** @type {number[] | undefined} */ texts) =>
      replay.texts(texts).map(colouredLine);
    const older = items(earlier);
    older.forEach((item) => item.classList.add("earlier"));
    this.goals.replaceChildren(...items(replay.frame.goals));
    this.bindings.replaceChildren(...items(replay.frame.bindings), ...older);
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
