import assert from "node:assert/strict";
import { test } from "node:test";

import { S1, boardLine, rewrite, visit } from "./support.js";

const SMALL = "1..3..2..3..2..4";
const SMALL_SOLVED = "1243342143122134";

async function puzzleTab(context, files) {
  const tab = await visit(context, files);
  await tab.selectTab("Puzzle");
  await tab.page.locator("#puzzle-list").getByText("empty 4×4").waitFor({ state: "attached" });
  const panel = tab.page.locator("#puzzle-panel");
  const paste = async (text) => {
    await tab.press("Paste…");
    await tab.page.getByRole("textbox", { name: /^A line/ }).fill(text);
    await tab.press("Read it");
    await tab.page.locator("dialog .refusal:not(:empty), body:not(:has(dialog))").first().waitFor();
    await tab.settle();
  };
  const cell = (name) => panel.getByRole("button", { name: new RegExp(`^${name} `) });
  const outcome = () => tab.page.locator("#puzzle-outcome").innerText();
  return { tab, panel, paste, cell, outcome, board: () => boardLine(panel) };
}

test("a puzzle is typed in, kept, and solved by the rules in the editor", async (context) => {
  const { tab, cell, outcome, board } = await puzzleTab(context);
  await tab.press("Solve");
  assert.equal(await board(), S1);

  await tab.page.selectOption("#puzzle-list", { label: "empty 4×4" });
  await cell("r1c1").click();
  await tab.page.keyboard.type(SMALL);
  await tab.reload();
  assert.equal(await board(), SMALL);
  await tab.press("Solve");
  assert.equal(await board(), SMALL_SOLVED);
  assert.match(await outcome(), /by the rules in the editor.*no other solution/s);

  await tab.page.keyboard.press("ArrowRight");
  await tab.press("3");
  await tab.press("Solve");
  assert.match(await outcome(), /^No solution.*row 1/);
});

test("the editor's rules decide, unless they are switched off", async (context) => {
  const rules = "sudoku(Base, Puzzle, S) :- clp:sudoku(Base, Puzzle, S), memberchk(2/1/4, S).\n";
  const { tab, paste, outcome, board } = await puzzleTab(context, { "mine.pl": rules });
  await paste(SMALL);
  await tab.press("Solve");
  assert.match(await outcome(), /By the rules in the editor, it has no solution/);
  await tab.page.getByLabel("Use the rules in the editor").uncheck();
  await tab.press("Solve");
  assert.equal(await board(), SMALL_SOLVED);
});

test("any format can be pasted or dropped, and what cannot be read says why", async (context) => {
  const { tab, panel, paste, board } = await puzzleTab(context);
  await paste("[[1,0,0,3],[0,0,2,0],[0,3,0,0],[2,0,0,4]]");
  assert.equal(await board(), SMALL);
  await paste("12345");
  assert.match(await tab.page.locator("dialog .refusal").innerText(), /^[A-Z].*\.$/);
  await tab.press("Close");

  await tab.drop("#puzzle-panel", "three.txt", `${SMALL_SOLVED}\n1..3..2..3..2.94\n${SMALL}\n`);
  await tab.notices
    .getByText(/2 puzzles are now in the list. 1 could not be read: line 2/)
    .waitFor();
  assert.equal(await board(), SMALL_SOLVED);

  await paste("[size(4), cage(3, [1/1, 2/1]), 4/4/1]");
  assert.match(await panel.locator(".clues").textContent(), /3/);
  await tab.press("Solve");
  await tab.press("Use the bundled constraints");
  assert.match(await board(), /^(12|21).*1$/);
});

test("a puzzle is explained and watched, step by step", async (context) => {
  const { tab, paste } = await puzzleTab(context);
  const replay = tab.page.frameLocator("dialog iframe");
  await paste(SMALL);
  await tab.press("Explain");
  assert.match(await replay.locator("#steps").innerText(), /hidden single/);
  await tab.press("Close");
  await tab.press("Watch");
  await replay.locator("#last").click();
  assert.equal(await boardLine(replay), SMALL_SOLVED);
});

test("a game has candidates, refusals, hints and undo, and survives a reload", async (context) => {
  const { tab, paste, cell, outcome, board } = await puzzleTab(context);
  await paste(SMALL);
  await tab.press("Play");
  assert.equal(await cell("r1c2").getAttribute("aria-label"), "r1c2 may be 2, 4");
  await tab.page.keyboard.press("ArrowRight");
  await tab.press("3");
  assert.match(await outcome(), /r1c2 cannot be 3: row 1 has one/);
  await tab.press("2");
  await tab.reload();
  assert.equal(await board(), "12.3..2..3..2..4");

  await tab.press("Hint");
  assert.match(await outcome(), /r1c3 is 4: the last empty cell/);
  await tab.press("Take this step");
  assert.equal((await board()).replaceAll(".", "").length, 8);
  await tab.press("Undo");
  await tab.press("Undo");
  assert.equal(await board(), SMALL);
  await tab.press("Finish");
  assert.deepEqual([await board(), await outcome()], [SMALL_SOLVED, "Solved."]);
  await tab.press("Hint");
  assert.equal(await outcome(), "Solved.");
});

test("the cells that a refusal names are marked until the puzzle changes", async (context) => {
  const { tab, paste, cell } = await puzzleTab(context);
  await paste("1..1............");
  await tab.press("Solve");
  const named = tab.page.locator(".cell-buttons .named");
  const labels = await named.evaluateAll((all) => all.map((it) => it.ariaLabel));
  assert.deepEqual(labels, ["r1c1 1", "r1c4 1"]);
  await cell("r1c4").press("Delete");
  assert.equal(await named.count(), 0);
});

test("a slow search that is stopped offers the bundled constraints", async (context) => {
  const { tab, outcome } = await puzzleTab(context);
  await tab.page.selectOption("#puzzle-list", "size16");
  await rewrite(tab.editor, "sudoku(_, _, _) :- writeln(begun), repeat, fail.");
  await tab.button("Solve").click();
  await tab.page.locator("#puzzle-outcome").getByText("begun").waitFor();
  await tab.press("Stop");
  await tab.press("Use the bundled constraints");
  assert.match(await outcome(), /^Solved by the bundled constraints/);
});

test("a hint tells a dead end from a hard position, and keys undo and redo", async (context) => {
  const { tab, board, outcome, paste, cell } = await puzzleTab(context);
  await paste("................");
  await tab.press("Play");
  await tab.press("Hint");
  assert.match(await outcome(), /^No technique applies here/);
  for (const [name, value] of Object.entries({ r1c1: "1", r1c2: "2", r2c3: "3", r3c3: "4" })) {
    await cell(name).press(value);
    await tab.page.locator(`.cell-buttons [aria-label="${name} ${value}"]`).waitFor();
  }
  await tab.press("Hint");
  assert.match(await outcome(), /^This position has no solution/);
  await tab.page.keyboard.press("Control+z");
  assert.equal(await board(), "12....3.........");
  await tab.page.keyboard.press("Control+Shift+z");
  assert.equal(await board(), "12∅...3...4.....");
});

test("an explanation with no steps gives its reason, and opens no replay", async (context) => {
  const { tab, outcome } = await puzzleTab(context);
  await tab.press("Paste…");
  await tab.page.keyboard.type("1...............");
  await tab.page.keyboard.press("Control+Enter");
  await tab.press("Explain");
  assert.match(await outcome(), /^This puzzle has several solutions/);
  assert.equal(await tab.page.locator("dialog[open]").count(), 0);
});

test("a puzzle with clues is put in a query that solves it", async (context) => {
  const { tab } = await puzzleTab(context);
  await tab.page.selectOption("#puzzle-list", "thermo1");
  await tab.press("Put it in a query");
  await tab.prompt.getByText("thermo").first().waitFor();
  await tab.press("Run");
  assert.match(await boardLine(tab.card), /^\d{81}$/);
});

test("a cell that is too small for its candidates lists them when chosen", async (context) => {
  const { tab } = await puzzleTab(context);
  await tab.page.selectOption("#puzzle-list", "size16");
  await tab.press("Play");
  await tab.page.keyboard.press("ArrowRight");
  const legend = await tab.page.locator("#puzzle-board .legend").innerText();
  assert.match(legend, /^r1c2 may be \d+(, \d+){6}$/);
});

test("a query gets the clue that the editor adds to every puzzle", async (context) => {
  const rules = "clue_constraint(corner, _, 1/1 #= 3).\ndefault_clue(corner).\n";
  const { tab, paste } = await puzzleTab(context, { "mine.pl": rules });
  await paste("...............1");
  await tab.press("Put it in a query");
  await tab.prompt.getByText("_Puzzle").first().waitFor();
  await tab.press("Run");
  assert.match(await boardLine(tab.card), /^3.*1$/);
});

test("a notice about a puzzle keeps to its tab, and goes with the next puzzle", async (context) => {
  const { tab } = await puzzleTab(context);
  const notice = tab.notices.getByText("notes.txt could not be read");
  await tab.drop("#puzzle-panel", "notes.txt", "buy milk");
  await notice.waitFor();
  await tab.selectTab("Queries");
  assert.equal(await notice.isVisible(), false);
  await tab.selectTab("Puzzle");
  await tab.page.selectOption("#puzzle-list", { label: "s3" });
  assert.equal(await notice.count(), 0);
  await tab.reload();
  const chosen = tab.page.locator("#puzzle-list option:checked");
  await chosen.getByText("s3").waitFor({ state: "attached" });
});

test("a clue's hint rings what it rules out, and only a move can be undone", async (context) => {
  const { tab, panel, paste } = await puzzleTab(context);
  await paste("[size(9), cage(11, [1/1, 2/1])]");
  await tab.press("Play");
  await tab.press("Hint");
  const rings = (role) => panel.locator(`.spot.${role}`).count();
  assert.deepEqual([await rings("removed"), await rings("pattern")], [2, 0]);
  const offered = () => Promise.all(["Undo", "Redo"].map((it) => tab.button(it).isEnabled()));
  assert.deepEqual(await offered(), [false, false]);
  await tab.press("Take this step");
  assert.deepEqual(await offered(), [true, false]);
});
