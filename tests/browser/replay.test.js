// Makes replay pages with the gridlog binary that GRIDLOG names, and uses them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "gridlog-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function gridlog(...args) {
  return execFileSync(process.env.GRIDLOG, args, { cwd: folder, encoding: "utf8" }).trim();
}

/** Opens the page that a command writes. The test fails if it logs, throws or uses the network. */
async function open(context, args, options = {}) {
  const file = join(folder, "page.html");
  gridlog(...args, ...(args.includes("-g") ? [] : ["--html", file]));
  const page = await browser.newPage(options);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.route(/^https?:/, (route) => {
    complaints.push(route.request().url());
    return route.abort();
  });
  context.after(() => assert.deepEqual(complaints, []));
  await page.goto(pathToFileURL(file).href);
  return { page, bytes: statSync(file).size };
}

/** The board as one line, with a dot for each cell that shows no value. */
function board(page) {
  const line = (cells) => cells.map((it) => it.querySelector(".value")?.textContent ?? ".");
  return page.locator("#board [data-cell]").evaluateAll(line).then((cells) => cells.join(""));
}

const position = async (page) => Number(await page.inputValue("#timeline"));
const solution = (name) => gridlog("solve", name, "--format", "line");
const SEARCH = ["solve", "s3", "--rules", "eliminate"];

test("stepping forward and back returns to the same board", async (context) => {
  const { page } = await open(context, SEARCH);
  const start = await board(page);
  for (let step = 0; step < 6; step++) {
    await (step % 2 ? page.click("#forward") : page.keyboard.press("ArrowRight"));
  }
  assert.equal(await position(page), 6);
  assert.notEqual(await board(page), start);
  for (let step = 0; step < 6; step++) {
    await (step % 2 ? page.click("#back") : page.keyboard.press("ArrowLeft"));
  }
  assert.equal(await board(page), start);
});

test("the timeline seeks, and its end is the solution", async (context) => {
  const { page } = await open(context, SEARCH);
  await page.fill("#timeline", "9");
  const early = await board(page);
  assert.equal(await page.locator("#source .current").count(), 1);
  await page.keyboard.press("End");
  assert.equal(await board(page), solution("s3"));
  await page.fill("#timeline", "9");
  assert.equal(await board(page), early);
});

test("playing runs to the end and stops", async (context) => {
  const { page } = await open(context, SEARCH);
  await page.selectOption("#speed", "fastest");
  await page.click("#play");
  await page.waitForSelector("#kind.solved");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
});

test("clicking a node of the tree goes to that guess", async (context) => {
  const { page } = await open(context, ["solve", "s1", "--rules", "backtrack"]);
  assert.ok((await page.locator("#tree .node.winning").count()) > 1);
  const overflow = () => page.$eval("#tree", (it) => it.clientWidth > it.parentElement.clientWidth);
  assert.equal(await overflow(), false);
  await page.click("#zoom");
  assert.equal(await overflow(), true);
  const node = page.locator("#tree .node.dead").first();
  await node.click();
  assert.equal(await position(page), Number(await node.getAttribute("data-frame")));
  assert.equal(await page.textContent("#kind"), "Guess");
});

test("a long search is cut short, says so and ends on the solution", async (context) => {
  const { page, bytes } = await open(context, ["solve", "chained", "--rules", "backtrack"]);
  assert.ok(bytes < 2_000_000);
  assert.match(await page.innerText("#omitted"), /^[1-9][\d,]* steps left out/);
  await page.click("#last");
  assert.equal(await board(page), solution("chained"));
});

test("record/2 shows a constraint program's candidates, guesses and source", async (context) => {
  const program = fileURLToPath(new URL("../watched/rows.pl", import.meta.url));
  const { page } = await open(context, [program, "-g", "record(main, 'page.html')"]);
  assert.equal(await board(page), "...4.....3......");
  await page.keyboard.press("]");
  assert.equal(await page.textContent("#sentence"), "Try 1 in r1c1.");
  assert.match(await page.textContent("#source .current"), /label\(Cells\)/);
  assert.equal(await page.textContent('[data-cell="1"]'), "12");
  await page.keyboard.press("End");
  assert.match(await board(page), /^1234\d{12}$/);
});

test("an explanation draws each step's pattern, and fits a phone", async (context) => {
  const viewport = { width: 360, height: 740 };
  const { page } = await open(context, ["explain", "s1"], { viewport, colorScheme: "dark" });
  await page.locator("#steps button").nth(2).click();
  assert.match(await page.textContent("#sentence"), /r\dc\d/);
  assert.equal(await page.locator("#board .spot.placed").count(), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  await page.keyboard.press("End");
  assert.equal(await board(page), solution("s1"));
});

test("markup in a puzzle's name or a rule file stays text", async (context) => {
  const name = "</script><img src=x onerror=alert(1)>";
  const rules = `% ${name}\nsudoku(Base, Givens, Grid) :-\n    clp:sudoku(Base, Givens, Grid).\n`;
  writeFileSync(join(folder, "rules.pl"), rules);
  writeFileSync(join(folder, "puzzle.json"), JSON.stringify({ name, puzzle: "1....21...3....4" }));
  const { page } = await open(context, ["solve", "puzzle.json", "--rules", "rules.pl"]);
  assert.ok((await page.textContent("h1")).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});
