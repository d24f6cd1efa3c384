// Puts the page together, and moves through the recording by mouse, keyboard and clock.

/* global byId, html, formatCount, Replay */
/* global BoardView, TreeView, CaptionView, StepsView, SourceView */

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.replay = new Replay(recording);
    this.timeline = byId("timeline", HTMLInputElement);
    this.timeline.max = String(this.replay.last);
    this.speed = byId("speed", HTMLSelectElement);
    /** The request for the next animation frame, or 0 while paused. */
    this.animation = 0;
    this.views = this.setUpViews();
    this.listen();
    this.show(0);
  }

  /** Shows only the panels that this recording has something for. */
  setUpViews() {
    const { replay } = this;
    const { title, sources } = replay.recording;
    const isExplanation = replay.frames.some((frame) => frame.kind === "explain");
    document.title = `${title} · gridlog`;
    document.body.classList.toggle("explanation", isExplanation);
    byId("title", HTMLElement).textContent = title;
    byId("counts", HTMLElement).hidden = isExplanation;
    byId("tree-panel", HTMLElement).hidden = isExplanation;
    byId("steps-panel", HTMLElement).hidden = !isExplanation;
    byId("source-panel", HTMLElement).hidden = sources.length === 0;

    const roles = isExplanation ? ["pattern", "removed", "placed"] : ["guess", "undone"];
    const keys = ["given", ...(isExplanation ? [] : ["found"]), ...roles];
    byId("legend", HTMLElement).append(...keys.map((role) => html("span", `key ${role}`, role)));

    const skipped = replay.frames.reduce((sum, frame) => sum + (frame.skipped ?? 0), 0);
    const omitted = byId("omitted", HTMLElement);
    omitted.hidden = skipped === 0;
    omitted.textContent =
      `${formatCount(skipped, "step")} left out: ` +
      "this shows how the search began, and then only the path to its end.";

    /** @type {{ draw(): void }[]} */
    const views = [new BoardView(byId("board", SVGSVGElement), replay), new CaptionView(replay)];
    /** @param {number} frame */
    const goTo = (frame) => this.goTo(frame);
    if (isExplanation) {
      this.speed.selectedIndex = 0;
      views.push(new StepsView(replay, goTo));
    } else {
      const tree = new TreeView(byId("tree", SVGSVGElement), replay, goTo);
      window.addEventListener("resize", () => {
        tree.layOut();
        tree.draw();
      });
      views.push(tree);
    }
    return sources.length > 0 ? [...views, new SourceView(replay)] : views;
  }

  listen() {
    const { replay } = this;
    /** @type {[button: string | null, keys: string[], action: () => void][]} */
    const commands = [
      ["first", ["Home"], () => this.goTo(0)],
      ["back", ["ArrowLeft", "PageUp"], () => this.goTo(replay.index - 1)],
      ["play", [" "], () => (this.animation ? this.pause() : this.play())],
      ["forward", ["ArrowRight", "PageDown"], () => this.goTo(replay.index + 1)],
      ["last", ["End"], () => this.goTo(replay.last)],
      ["theme", ["t"], switchTheme],
      [null, ["z"], () => byId("zoom", HTMLElement).click()],
      [null, ["["], () => this.goToBranch(-1)],
      [null, ["]"], () => this.goToBranch(1)],
      [null, ["-"], () => this.changeSpeed(-1)],
      [null, ["+", "="], () => this.changeSpeed(1)],
    ];
    for (const [button, , action] of commands) {
      if (button) {
        byId(button, HTMLElement).addEventListener("click", action);
      }
    }
    document.addEventListener("keydown", (event) => {
      const [, , action] = commands.find(([, keys]) => keys.includes(event.key)) ?? [];
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (action && !isShortcut && event.target !== this.speed) {
        event.preventDefault();
        action();
      }
    });
    this.timeline.addEventListener("input", () => this.goTo(this.timeline.valueAsNumber));
  }

  /** @param {number} index */
  show(index) {
    const { replay } = this;
    replay.seek(index);
    this.timeline.value = String(replay.index);
    byId("position", HTMLElement).textContent = `${replay.index} / ${replay.last}`;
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
    byId("play", HTMLElement).ariaLabel = request ? "Pause" : "Play";
    // A screen reader cannot keep up with a running search.
    byId("caption", HTMLElement).ariaLive = request ? "off" : "polite";
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

new Player(JSON.parse(byId("recording", HTMLScriptElement).text));
