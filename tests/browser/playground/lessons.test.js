import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PROJECT } from "./site.js";
import { isInView, rewrite, site, visit } from "./support.js";

const ANSWERS = readdirSync(join(PROJECT, "tests/answers")).sort();

async function enterLesson(tab, number) {
  await tab.page.goto(`${site.url}#lesson=${number}`);
  await tab.page.locator("#lesson h2").getByText(`${number}. `).waitFor();
}

test("each lesson's queries run in place, and begin as the tutorial says", async (context) => {
  const tab = await visit(context);
  for (let number = 1; number <= ANSWERS.length; number++) {
    await enterLesson(tab, number);
    const examples = await tab.page.locator(".example").all();
    assert.ok(examples.length > 0);
    for (const example of examples) {
      const query = await example.getAttribute("data-query");
      const [printed = ""] = await example.locator(".expected").allTextContents();
      await example.getByRole("button").click();
      await tab.settle();
      if (query.includes("watch(")) {
        await tab.press("Close");
      }
      const shown = await example.locator(".results").first().textContent();
      assert.equal(await example.locator(".message").count(), 0, `${query}\n${shown}`);
      const start = /^(\w+ = [^\n;]*?|true|false)( ?[.,;])?\n/.exec(`${printed}\n`)?.[1] ?? "";
      assert.ok(shown.includes(start), `${query}\n${shown}`);
    }
  }
});

test("an exercise is checked against its own tests, and remembered", async (context) => {
  const tab = await visit(context);
  await enterLesson(tab, 1);
  await tab.press("Check");
  assert.equal(await tab.card.locator(".summary").innerText(), "5 failed");
  const text = await tab.text();

  await rewrite(tab.editor, ":- begin_tests(triples).\ntest(easy).\n:- end_tests(triples).");
  await tab.press("Check");
  assert.match(await tab.results(), /does not count as solved/);

  const answer = readFileSync(join(PROJECT, "tests/answers", ANSWERS[0]), "utf8");
  await rewrite(tab.editor, answer + text.slice(text.indexOf(":- begin_tests")));
  await tab.press("Check");
  assert.match(await tab.results(), /Exercise 1 is solved/);
  await tab.reload();
  await tab.press("All lessons");
  const solved = tab.page.locator(".lessons li:has(.solved-badge:visible)");
  assert.match((await solved.allInnerTexts()).join(), /^1\sFacts and patterns\s✓ solved$/);
});

test("a lesson shows its own code, and Ctrl-Enter checks its exercise", async (context) => {
  const tab = await visit(context);
  await enterLesson(tab, 6);
  assert.ok(await isInView(tab.editor.locator(".cm-line", { hasText: "% blank(Base" })));
  await tab.press("Open the exercise");
  assert.doesNotMatch(await tab.editor.innerText(), /gridlog test/);
  await tab.page.keyboard.press("Control+Enter");
  await tab.settle();
  assert.equal(await tab.card.locator(".summary").innerText(), "1 passed, 2 failed");
  assert.ok(await isInView(tab.button("Check")));
  assert.ok(await tab.card.getByText("the fault may lie elsewhere").isVisible());
  const folds = tab.card.locator(".test details");
  assert.deepEqual(await folds.evaluateAll((all) => all.map((it) => it.open)), [true, false]);
});

test("two lines that one correction mends are suspected together", async (context) => {
  const tab = await visit(context);
  await enterLesson(tab, 4);
  await tab.press("Check");
  assert.deepEqual(await tab.card.locator(".suspect b").allInnerTexts(), ["Suspect: ", "And: "]);
  await tab.press("Apply the correction");
  await tab.press("Check");
  assert.equal(await tab.card.locator(".summary").innerText(), "2 passed");
});
