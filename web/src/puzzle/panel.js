// The Puzzle tab: setting a puzzle, solving and explaining it, and playing it.

import { BUNDLED_FILES } from "gridlog:catalogue";

import { dismiss, notify } from "../dialogs.js";
import { button, byId, element, fill, iconButton, sentence } from "../dom.js";
import { analyst } from "../engine/client.js";
import { Runner } from "../engine/runner.js";
import { download } from "../files.js";
import { Run } from "../queries/run.js";
import { BoardInput } from "./board_input.js";
import { Chooser } from "./chooser.js";
import { Desk } from "./desk.js";
import { Solving } from "./solving.js";

/** @import { Hint, JobEvent, Move, PuzzleEntry, Task } from "../engine/types.js" */
/** @import { Context, Owner } from "../queries/run.js" */

/** @param {string} label */
function checkbox(label, checked = false) {
  const input = element("input", { type: "checkbox", checked });
  return { input, label: element("label", { class: "check" }, input, label) };
}

/** @param {Cell[]} cells */
function isFull(cells) {
  return cells.every((cell) => typeof cell === "number" && cell > 0);
}

export class PuzzlePanel {
  #desk = new Desk();
  #board = new BoardInput(byId("puzzle-board"), (cell, value) => this.#enter(cell, value));
  #chooser = new Chooser((entry) => this.#set(entry));
  #ownRules = checkbox("Use the rules in the editor", true);
  #cascades = checkbox("Fill in what each entry forces");
  #undo = iconButton("undo", "Undo", () => this.#go(-1));
  #redo = iconButton("redo", "Redo", () => this.#go(1));
  #isPrepared = false;
  /** @type {Promise<unknown>} Moves wait for one another, as each starts where the last ended. */
  #moves = Promise.resolve();
  /** @type {Context} */
  #context;
  #offerQuery;

  /**
   * @param {Context} context
   * @param {(query: string) => void} offerQuery
   */
  constructor(context, offerQuery) {
    // With an engine of its own, a puzzle leaves open queries and asserted facts alone.
    this.runner = new Runner((task) => this.#rulesFor(task));
    this.#context = { ...context, runner: this.runner };
    this.#offerQuery = offerQuery;
    byId("puzzle-panel").addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
        event.preventDefault();
        this.#go(event.shiftKey ? 1 : -1);
      }
    });
  }

  /** Fills the tab when it is first shown. */
  async prepare() {
    if (this.#isPrepared) {
      return;
    }
    this.#isPrepared = true;
    this.#desk.restore();
    this.#draw();
    try {
      const first = await this.#chooser.listBundled();
      if (this.#desk.puzzle) {
        this.#chooser.pointAt(this.#desk.puzzle);
      } else {
        this.#chooser.select(first);
      }
    } catch (error) {
      this.#isPrepared = false;
      this.#say(sentence(/** @type {Error} */ (error).message));
    }
  }

  /**
   * A bundled solver that is not edited changes how a puzzle is solved, and nothing else.
   * @param {Task} task
   */
  #rulesFor({ kind }) {
    const files = this.#ownRules.input.checked ? this.#context.workspace.ownFiles : [];
    const isSearch = kind === "solve" || kind === "watch";
    return files.filter(({ name, text }) => isSearch || BUNDLED_FILES[name] !== text);
  }

  /** @param {PuzzleEntry} entry */
  #set({ puzzle, note }) {
    if (!puzzle) {
      return;
    }
    const before = { ...this.#desk };
    this.runner.job?.stop();
    this.#desk.update({ puzzle, positions: [], now: 0, isPlaying: false });
    this.#draw();
    this.#say(note ? sentence(note) : "");
    const wasOwn = before.puzzle && !this.#chooser.optionFor(before.puzzle);
    if (wasOwn || before.positions.length > 1) {
      const undo = () => this.#change(before);
      notify("undo-puzzle", "Your puzzle has been replaced.", { actions: { Undo: undo } });
    }
    if (puzzle.clues.length > 0) {
      const intercept = (/** @type {JobEvent} */ event) => {
        if (event.kind === "rules" && this.#desk.puzzle === puzzle) {
          puzzle.board = event.board;
          this.#change({}, false);
        }
      };
      this.#start({ kind: "draw", puzzle }, { intercept }, note ? sentence(note) : "");
    }
  }

  /** @param {Parameters<Desk["update"]>[0]} change */
  #change(change, endsWork = true) {
    this.#desk.update(change);
    this.#draw();
    if (endsWork) {
      this.runner.job?.stop();
      this.#say("");
    }
    if (change.puzzle) {
      this.#chooser.pointAt(change.puzzle);
    }
  }

  /**
   * @param {number} cell
   * @param {number} value
   */
  #enter(cell, value) {
    const { puzzle, isPlaying } = this.#desk;
    // Bringing the last puzzle back would now lose this one.
    dismiss("undo-puzzle");
    if (isPlaying && value === 0) {
      this.#say("Undo takes an entry back, with all that it ruled out.");
    } else if (isPlaying) {
      this.#play({ move: "enter", cell, value, cascades: this.#cascades.input.checked });
    } else if (puzzle && puzzle.cells[cell] !== value) {
      const edited = { ...puzzle, name: null, cells: puzzle.cells.with(cell, value) };
      this.#change({ puzzle: edited, positions: [], now: 0 });
    }
  }

  /** @param {string} text */
  #say(text) {
    fill(byId("puzzle-outcome"), text && element("p", {}, text));
  }

  /**
   * @param {Task} task
   * @param {Owner} owner
   */
  #start(task, owner, note = "") {
    const intercept = (/** @type {JobEvent} */ event) => {
      if (event.kind === "refusal") {
        this.#board.pointOut(event.text);
      }
      return owner.intercept?.(event);
    };
    const run = new Run(this.#context, { intercept, update: (job) => owner.update?.(job) });
    fill(byId("puzzle-outcome"), run.element);
    if (note) {
      run.note(note);
    }
    run.start(task);
    return run;
  }

  #draw() {
    const { puzzle, isPlaying, now, positions } = this.#desk;
    if (!puzzle) {
      return;
    }
    this.#undo.ariaDisabled = String(now === 0);
    this.#redo.ariaDisabled = String(now + 1 >= positions.length);
    this.#board.advances = !isPlaying;
    this.#board.show(this.#desk.recording(puzzle));
    const mode = isPlaying ? "playing" : "setting";
    const commands = byId("puzzle-commands");
    if (byId("puzzle-panel").dataset.mode !== mode) {
      const hadFocus = commands.contains(document.activeElement);
      byId("puzzle-panel").dataset.mode = mode;
      const [main, extras] = isPlaying ? this.#gameControls() : this.#puzzleControls();
      fill(commands, ...main);
      fill(byId("puzzle-extras"), ...extras, this.#ownRules.label, this.#exports());
      if (hadFocus && isPlaying) {
        this.#board.focus();
      } else if (hadFocus) {
        main[0].focus();
      }
    }
  }

  #puzzleControls() {
    const resume = () =>
      this.#desk.position ? this.#change({ isPlaying: true }) : this.#play({ move: "start" });
    const help = "Choose a cell and type. A space leaves it blank and goes on.";
    const main = [
      button("Solve", () => this.#solve("solve"), { class: "primary" }),
      button("Watch", () => this.#solve("watch"), { title: "Step through the search" }),
      button("Explain", () => this.#solve("explain"), { title: "Solve it as a person would" }),
      button("Play", resume, { title: "Solve it yourself, with candidates and hints" }),
    ];
    return [main, [element("p", { class: "note" }, help)]];
  }

  /** @param {1 | -1} step Through the positions of the game. */
  #go(step) {
    const { isPlaying, now, positions } = this.#desk;
    if (isPlaying && now + step in positions) {
      this.#change({ now: now + step });
    }
  }

  #gameControls() {
    const hint = () =>
      isFull(this.#desk.position ?? []) ? this.#say("Solved.") : this.#play({ move: "hint" });
    const main = [
      button("Hint", hint, { class: "primary" }),
      this.#undo,
      this.#redo,
      button("Finish", () => this.#play({ move: "finish" })),
      button("Leave", () => this.#change({ isPlaying: false }), { title: "The game is kept" }),
    ];
    return [main, [this.#cascades.label]];
  }

  #exports() {
    /** @param {(written: { list: string, line: string }, side: number) => void} use */
    const withText = (use) => async () => {
      const { puzzle, isPlaying, position } = this.#desk;
      if (puzzle) {
        const cells = isPlaying ? position : puzzle.cells;
        use(await analyst.call("writePuzzle", { ...puzzle, cells }), Math.sqrt(cells.length));
      }
    };
    const ask = withText(({ list }, side) => {
      const isOwn = this.#ownRules.input.checked;
      const { ownFiles } = this.#context.workspace;
      if (isOwn && ownFiles.some(({ text }) => /^default_clue\(/m.test(text))) {
        const puzzle = `clues:default_clues(_Clues), append(_Clues, ${list}, _Puzzle)`;
        return this.#offerQuery(`${puzzle}, sudoku(clp, ${side}, _Puzzle, S).`);
      }
      // The rules in the editor may not know the clues, and the bundled constraints do.
      const rules = this.#desk.puzzle?.clues.length || !isOwn ? "clp, " : "";
      this.#offerQuery(`sudoku(${rules}${side}, ${list}, S).`);
    });
    const save = withText(({ line }) => download("puzzle.txt", `${line}\n`));
    const link = { class: "link" };
    return element(
      "div",
      { class: "row" },
      button("Put it in a query", ask, link),
      button("Download it", save, link),
    );
  }

  /** @param {"solve" | "watch" | "explain"} kind */
  #solve(kind) {
    const { puzzle } = this.#desk;
    if (puzzle) {
      this.#draw();
      const useBundled = () => {
        this.#ownRules.input.checked = false;
        this.#solve(kind);
      };
      const solving = new Solving(this.#board, () => run, useBundled, puzzle.clues.length > 0);
      const run = this.#start({ kind, puzzle }, solving);
    }
  }

  /** @param {Move} move */
  #play(move) {
    const make = (/** @type {() => void} */ done) => {
      const { puzzle, position } = this.#desk;
      if (!puzzle) {
        return done();
      }
      const intercept = (/** @type {JobEvent} */ event) => {
        if (event.kind === "position" && this.#desk.puzzle === puzzle) {
          puzzle.board = event.board;
          this.#moveTo(event.cells);
        } else if (event.kind === "hint" && this.#desk.position === position) {
          this.#showHint(event, run);
        }
      };
      const update = (/** @type {{ isOpen: boolean }} */ job) => job.isOpen || done();
      this.#draw();
      const run = this.#start({ kind: "play", puzzle, position, ...move }, { intercept, update });
    };
    this.#moves = this.#moves.then(() => new Promise((resolve) => make(() => resolve(null))));
  }

  /** @param {Cell[]} cells */
  #moveTo(cells) {
    this.#desk.moveTo(cells);
    this.#draw();
    if (isFull(cells)) {
      this.#say("Solved.");
    } else if (cells.some((cell) => Array.isArray(cell) && cell.length === 0)) {
      this.#say("A cell has no candidate left, so an entry must be wrong. Undo some moves.");
    }
  }

  /**
   * @param {Hint} hint
   * @param {Run} run
   */
  #showHint({ board, technique, sentence: reason, after }, run) {
    const take = () => {
      byId("puzzle-commands").querySelector("button")?.focus();
      this.#say("");
      this.#moveTo(after);
    };
    this.#board.show(JSON.parse(board));
    run.append(
      element("p", { class: "hint" }, element("b", {}, sentence(technique)), " ", sentence(reason)),
    );
    run.append(element("div", { class: "row" }, button("Take this step", take)));
  }
}
