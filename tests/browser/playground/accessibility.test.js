// Three sizes of window, light and dark, and the keyboard alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { S1, boardLine, site, visit } from "./support.js";

async function assertUsable({ page }, state) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html}\n${nodes[0].failureSummary}`,
  );
  assert.deepEqual(found, [], state);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(overflow, 0, state);
}

for (const [name, width, height, colorScheme] of [
  ["a projector", 1920, 1080, "light"],
  ["a laptop", 1366, 768, "dark"],
  ["a phone", 360, 700, "light"],
]) {
  test(`axe finds nothing serious on ${name}, in ${colorScheme}`, async (context) => {
    const tab = await visit(context, null, { viewport: { width, height }, colorScheme });
    await tab.page.waitForSelector(".token-head");
    await assertUsable(tab, "the first screen");
    for (const button of ["Run", "Why?", "Profile", "Search tree", "Share"]) {
      await tab.press(button);
      await assertUsable(tab, button);
    }
    await tab.press("Close");
    await tab.press("Programs");
    await assertUsable(tab, "the gallery");
    await tab.press("Close");

    await tab.openProgram("Find the fault");
    await tab.ask("member(X, [a, b]), writeln(X).");
    await tab.ask("between(1, 3, X).");
    await tab.press("All");
    await tab.ask("X is foo.");
    await assertUsable(tab, "output, a table and an error");
    await tab.press("Run the tests");
    await assertUsable(tab, "tests and a suspect");
    await tab.ask("read(X).");
    await assertUsable(tab, "input");

    await tab.selectTab("Puzzle");
    await tab.page.waitForSelector(".cell-buttons");
    await assertUsable(tab, "a puzzle");
    await tab.press("Play");
    await tab.press("Hint");
    await assertUsable(tab, "a game");

    await tab.selectTab("Tutorial");
    await assertUsable(tab, "the lessons");
    await tab.page.getByRole("button", { name: "Backtracking" }).click();
    await assertUsable(tab, "a lesson");
    await tab.page.goto(`${site.url}manual/playground.html`);
    await assertUsable(tab, "the manual");
  });
}

test("the keyboard alone reaches a board, its proof and the lessons", async (context) => {
  const tab = await visit(context);
  const { keyboard } = tab.page;
  const tabTo = async (target, key = "Tab") => {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((it) => it === document.activeElement)) {
        return;
      }
      await keyboard.press("Escape");
      await keyboard.press(key);
    }
    assert.fail(`the keyboard does not reach ${target}`);
  };
  await tabTo(tab.prompt);
  await keyboard.press("Enter");
  assert.equal(await boardLine(tab.card), S1);
  await tabTo(tab.button("Why?"), "Shift+Tab");
  await keyboard.press("Enter");
  await tab.card.locator(".proof").waitFor();
  await tabTo(tab.page.locator("#queries-tab"), "Shift+Tab");
  await keyboard.press("ArrowLeft");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  assert.equal(await tab.page.locator("#lesson h2").innerText(), "1. Facts and patterns");
  assert.equal(await tab.page.locator("#edited").isVisible(), false);
});
