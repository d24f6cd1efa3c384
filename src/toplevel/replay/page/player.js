// Puts the page together, and moves through the recording by mouse, keyboard and clock.
// This is the only script that knows the page's own elements.

/* global elementAt, html, formatCount, Replay */
/* global BoardView, TreeView, CaptionView, StepsView, SourceView, StateView */

/**
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {string} does
 * @property {() => void} action
 * @property {string} [button]
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

/** @param {string} id */
const byId = (id) => elementAt(document, `#${id}`, HTMLElement);

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.replay = new Replay(recording);
    this.timeline = elementAt(document, "#timeline", HTMLInputElement);
    this.timeline.max = String(this.replay.last);
    this.speed = elementAt(document, "#speed", HTMLSelectElement);
    this.help = elementAt(document, "#keys", HTMLDialogElement);
    /** The request for the next animation frame, or 0 while paused. */
    this.animation = 0;
    /** Another recording that is written to the same file does not inherit the step. */
    this.memory = `gridlog step ${location.pathname} ${this.replay.last} ${recording.title}`;
    /** @type {{ draw(): void }[]} */
    this.views = [];

    this.arrange();
    this.listen([...this.commands(), ...this.setUpViews()]);
    this.show(Number(stored("sessionStorage", this.memory)) || 0);
  }

  /** Shows only the panels that this recording has something for. */
  arrange() {
    const { recording, frames, hasBoard, isExplanation } = this.replay;
    document.title = `${recording.title} · gridlog`;
    document.body.className = isExplanation ? "explanation" : hasBoard ? "search" : "no-board";
    byId("title").textContent = recording.title;
    byId("figure").hidden = !hasBoard;
    byId("counts").hidden = isExplanation || !hasBoard;
    byId("steps-panel").hidden = !isExplanation;
    byId("tree-panel").hidden = isExplanation;
    byId("state-panel").hidden = isExplanation;
    byId("source-panel").hidden = recording.sources.length === 0;
    this.speed.value = isExplanation ? "0.4" : hasBoard ? "4" : "1";

    const skipped = frames.reduce((sum, frame) => sum + (frame.skipped ?? 0), 0);
    byId("omitted").hidden = skipped === 0;
    byId("omitted").textContent =
      `${formatCount(skipped, "step")} left out, between the start and the path to the end.`;
  }

  /** @returns {Command[]} The commands that the views add. */
  setUpViews() {
    const { replay, views } = this;
    const goTo = (/** @type {number} */ frame) => this.goTo(frame);
    views.push(new CaptionView(byId("caption"), replay));
    if (replay.hasBoard) {
      const board = elementAt(document, "#board", SVGSVGElement);
      views.push(new BoardView(board, byId("legend"), replay));
    }
    if (replay.recording.sources.length > 0) {
      views.push(new SourceView(byId("source-panel"), replay));
    }
    if (replay.isExplanation) {
      views.push(new StepsView(byId("steps-panel"), replay, goTo));
      return [];
    }
    const tree = new TreeView(elementAt(document, "#tree", SVGSVGElement), replay, goTo);
    views.push(tree, new StateView(byId("state-panel"), replay));
    const nameFolding = () => (byId("fold").textContent = tree.isFolded ? "Unfold" : "Fold");
    const fold = () => {
      tree.switchFolding();
      nameFolding();
    };
    nameFolding();
    return [
      { keys: ["["], does: "Go to the previous node", action: () => this.goToBranch(-1) },
      { keys: ["]"], does: "Go to the next node", action: () => this.goToBranch(1) },
      { keys: ["f"], does: "Fold or unfold the tree", button: "fold", action: fold },
      { keys: ["z"], does: "Fit, or zoom back", button: "zoom", action: () => tree.switchZoom() },
      { keys: ["i"], does: "Zoom in", button: "zoom-in", action: () => tree.zoom(1.5) },
      { keys: ["o"], does: "Zoom out", button: "zoom-out", action: () => tree.zoom(1 / 1.5) },
    ];
  }

  /** @returns {Command[]} */
  commands() {
    const { replay, help } = this;
    const step = (/** @type {number} */ by) => () => this.goTo(replay.index + by);
    const playOrPause = () => (this.animation ? this.pause() : this.play());
    const switchHelp = () => (help.open ? help.close() : help.showModal());
    return [
      { keys: [" "], does: "Play or pause", button: "play", action: playOrPause },
      { keys: ["ArrowLeft", "PageUp"], does: "Step back", button: "back", action: step(-1) },
      { keys: ["ArrowRight", "PageDown"], does: "Step on", button: "forward", action: step(1) },
      { keys: ["Home"], does: "Go to the start", button: "first", action: step(-Infinity) },
      { keys: ["End"], does: "Go to the end", button: "last", action: step(Infinity) },
      { keys: ["+", "="], does: "Play faster", action: () => this.changeSpeed(1) },
      { keys: ["-"], does: "Play slower", action: () => this.changeSpeed(-1) },
      { keys: ["t"], does: "Switch between light and dark", button: "theme", action: switchTheme },
      { keys: ["?"], does: "List the keys", button: "help", action: switchHelp },
    ];
  }

  /** @param {Command[]} commands */
  listen(commands) {
    for (const { keys, does, button, action } of commands) {
      const names = keys.map((key) => KEY_NAMES[key] ?? key);
      const caps = names.map((name) => html("kbd", "", name));
      byId("key-list").append(html("dt", "", ...caps), html("dd", "", does));
      if (button) {
        byId(button).title = `${does} (${names[0]})`;
        byId(button).addEventListener("click", action);
      }
    }
    // Space presses a button that has the focus, so one that the mouse pressed must not keep it.
    document.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof Element) {
        target.closest("button")?.blur();
      }
    });
    document.addEventListener("keydown", (event) => {
      const command = commands.find(({ keys }) => keys.includes(event.key));
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
      if (command && !isShortcut && !pressesButton && !event.defaultPrevented) {
        event.preventDefault();
        command.action();
      }
    });
    byId("close").addEventListener("click", () => this.help.close());
    this.timeline.addEventListener("input", () => this.goTo(this.timeline.valueAsNumber));
  }

  /** @param {number} index */
  show(index) {
    const { replay } = this;
    replay.seek(index);
    stored("sessionStorage", this.memory, String(replay.index));
    this.timeline.value = String(replay.index);
    byId("position").textContent = `${replay.index} / ${replay.last}`;
    for (const [at, id] of ["depth", "guesses", "backtracks"].entries()) {
      byId(id).textContent = (replay.frame.counts?.[at] ?? 0).toLocaleString("en");
    }
    for (const view of this.views) {
      view.draw();
    }
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.show(index);
  }

  /** @param {1 | -1} direction */
  goToBranch(direction) {
    const { branches, index } = this.replay;
    const ahead = branches.filter((branch) => (branch.frame - index) * direction > 0);
    this.goTo(ahead.at(direction > 0 ? 0 : -1)?.frame ?? index);
  }

  /** @param {1 | -1} change */
  changeSpeed(change) {
    const { speed } = this;
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, speed.length - 1));
  }

  play() {
    const { replay } = this;
    this.show(replay.index === replay.last ? 0 : replay.index + 1);
    let [then, due] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden resumes where it was, rather than catching up.
      due += (Math.min(now - then, 250) / 1000) * Number(this.speed.value);
      then = now;
      if (due >= 1) {
        this.show(replay.index + Math.floor(due));
        due %= 1;
      }
      this.setAnimation(replay.index < replay.last ? requestAnimationFrame(tick) : 0);
    };
    tick();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.setAnimation(0);
  }

  /** @param {number} request */
  setAnimation(request) {
    this.animation = request;
    document.body.classList.toggle("playing", request !== 0);
    byId("play").ariaLabel = request ? "Pause" : "Play";
    // A screen reader cannot keep up with a running search.
    byId("caption").ariaLive = request ? "off" : "polite";
  }
}

/**
 * Reads a setting, after changing it if a value is given.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} [value]
 */
function stored(storage, key, value) {
  try {
    if (value !== undefined) {
      window[storage].setItem(key, value);
    }
    return window[storage].getItem(key);
  } catch {
    // Where storage is blocked, the page works and merely forgets.
    return null;
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || preferred) === "dark" ? "light" : "dark";
  stored("localStorage", "gridlog theme", dataset.theme);
}

document.documentElement.dataset.theme = stored("localStorage", "gridlog theme") ?? "";
new Player(JSON.parse(elementAt(document, "#recording", HTMLScriptElement).text));
