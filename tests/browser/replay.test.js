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

const NAIVE = ["solve", "s1", "--rules", "backtrack"];
const watched = (name) => fileURLToPath(new URL(`../watched/${name}`, import.meta.url));
const camera = (page) => page.getAttribute("#tree > g", "transform");

test("a click on a dead end shows what the guess forced and where it broke", async (context) => {
  const { page } = await open(context, ["solve", "fiendish"]);
  await page.locator("#tree .node.dead").first().click();
  assert.match(await page.textContent("#sentence"), /^Take back .* It forces \d+ cells, and then/);
  assert.match(await page.textContent("#goal"), /^all_distinct\(.*r\dc\d.* fails$/);
  assert.ok((await page.locator("#board .forced").count()) > 1);
  assert.equal(await page.locator("#board .region.broken").count(), 1);
  assert.match(await page.textContent("#tree .node.current"), /a dead end/);
});

test("a large tree folds, stays put, and can be panned and zoomed", async (context) => {
  const { page } = await open(context, NAIVE);
  await page.fill("#timeline", "1500");
  const sideways = async () => (await camera(page)).split(" ")[0];
  const before = await sideways();
  const missed = () =>
    page.$eval("#tree", (tree) => {
      const { top, bottom, left, right } = tree.getBoundingClientRect();
      const isMissed = (node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const isInView = y > top && y + height < bottom && x >= left && x + width <= right;
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return isInView ? !node.contains(hit) : node.matches(".current");
      };
      return [...tree.querySelectorAll(".node")].filter(isMissed).length;
    });
  for (let step = 0; step < 40; step++) {
    await page.keyboard.press("ArrowRight");
    assert.equal(await missed(), 0);
  }
  assert.equal(await sideways(), before);
  assert.ok((await page.locator("#tree .node.folded").count()) > 0);

  const { x, y } = await page.locator("#tree").boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 40, { steps: 3 });
  await page.mouse.up();
  assert.notEqual(await sideways(), before);
  assert.equal(await position(page), 1540);

  await page.keyboard.press("f");
  assert.ok((await page.locator("#tree .node").count()) > 2000);
  assert.equal(await page.isVisible("#tree .node.current text"), false);
  await page.keyboard.press("z");
  assert.equal(await page.isVisible("#tree .node.current text"), true);
  assert.equal(await missed(), 0);
});

test("the keys work wherever the focus is, and are listed", async (context) => {
  const { page } = await open(context, SEARCH);
  await page.focus("#speed");
  await page.selectOption("#speed", "slowest");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press(" ");
  assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  assert.equal(await page.inputValue("#speed"), "0.4");

  await page.keyboard.press("Home");
  await page.focus("#forward");
  await page.keyboard.press(" ");
  assert.equal(await position(page), 1);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");

  await page.focus("#zoom-in");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.textContent("#kind"), "Guess");
  await page.keyboard.press("?");
  assert.match(await page.innerText("#keys"), /Space\s+Play or pause/);
});

test("a reload keeps the step and the theme", async (context) => {
  const { page } = await open(context, SEARCH, { colorScheme: "light" });
  await page.fill("#timeline", "12");
  await page.click("#theme");
  await page.reload();
  assert.equal(await position(page), 12);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
});

test("a small window cuts nothing off, and its candidates are legible", async (context) => {
  const { page } = await open(context, ["explain", "size16"]);
  for (const [width, height] of [[1366, 768], [1024, 768], [844, 340], [390, 844]]) {
    await page.setViewportSize({ width, height });
    await page.keyboard.press("ArrowRight");
    const found = await page.evaluate(() => {
      const { a: scale } = document.querySelector("#board").getScreenCTM();
      const size = (text) => Number(text.getAttribute("font-size")) * scale;
      const isCut = (it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth;
      return {
        smallest: Math.min(...[...document.querySelectorAll(".plain, .count")].map(size)),
        isCut: isCut(document.querySelector("#caption")),
        list: document.querySelector("#steps-panel").clientHeight,
        width: document.documentElement.scrollWidth,
      };
    });
    assert.ok(found.smallest >= 9 && found.list >= 150, JSON.stringify(found));
    assert.deepEqual([found.isCut, found.width], [false, width]);
  }
});

test("a phone on its side scrolls to a tree of full height", async (context) => {
  const { page } = await open(context, SEARCH, { viewport: { width: 844, height: 340 } });
  assert.ok((await page.locator("#tree").boundingBox()).height >= 150);
  await page.locator("#bindings").scrollIntoViewIfNeeded();
  assert.ok((await page.evaluate(() => scrollY)) > 0);
});

test("a goal without a grid shows its tree, line, goals and bindings", async (context) => {
  const goal = "record(grandparent(ann, Who), 'page.html')";
  const { page } = await open(context, [watched("family.pl"), "-g", goal]);
  assert.equal(await page.isVisible("#board"), false);
  await page.locator("#tree .node", { hasText: "Middle = cy" }).click();
  assert.equal(await page.textContent("#source .current"), "parent(ann, cy).");
  assert.equal(await page.textContent("#goals"), "parent(cy, Who)");
  assert.equal(await page.textContent("#bindings"), "Middle = cy");
});

test("an explanation has ratings, outlines houses and names the parts", async (context) => {
  const { page } = await open(context, ["explain", "winged"]);
  await page.click("#hardest");
  assert.equal(await page.textContent("#kind"), "xy wing · 4.2");
  assert.match(await page.textContent("#legend"), /pivot.*pincers.*ruled out/);
  await page.locator("#steps button", { hasText: "x wing" }).first().click();
  assert.equal(await page.locator("#board .region.house").count(), 2);
  assert.equal(await page.locator("#board .region.crossing").count(), 2);
});

test("the list of steps has only the first line of a chain's argument", async (context) => {
  const { page } = await open(context, ["explain", "chained"]);
  await page.click("#hardest");
  assert.match(await page.textContent("#sentence"), /suppose/);
  assert.doesNotMatch(await page.textContent("#steps"), /suppose/);
});

test("a long search is cut short, says so and ends on the solution", async (context) => {
  const { page, bytes } = await open(context, ["solve", "chained", "--rules", "backtrack"]);
  assert.ok(bytes < 2_000_000);
  assert.match(await page.innerText("#omitted"), /^[1-9][\d,]* steps left out/);
  await page.click("#last");
  assert.equal(await board(page), solution("chained"));
});

test("record/2 shows a constraint program's candidates, guesses and source", async (context) => {
  const { page } = await open(context, [watched("rows.pl"), "-g", "record(main, 'page.html')"]);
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
