import assert from "node:assert/strict";
import { test } from "node:test";

import { S1, boardLine, visit } from "./support.js";

const markedLines = (tab, kind) => tab.page.locator(`#editor .line-${kind}`).allInnerTexts();

test("why gives the proof of any answer, which folds and links to its clauses", async (context) => {
  const tab = await visit(context);
  await tab.openProgram("Family");
  await tab.ask("grandparent(astrid, Who).");
  await tab.press("All");
  await tab.press("Why answer 2 holds");
  const goals = () => tab.card.locator(".proof code:visible").allInnerTexts();
  const proof = ["grandparent(astrid, felix)", "parent(astrid, clara)", "parent(clara, felix)"];
  assert.deepEqual(await goals(), proof);
  await tab.card.locator(".proof .place").last().click();
  assert.equal(await tab.cursor(), "1_family.pl:15");
  await tab.press(proof[0]);
  assert.deepEqual(await goals(), proof.slice(0, 1));
});

test("why not marks the suspect, whose correction is applied with a click", async (context) => {
  const text = "% Größe\nlen([], 0).\nlen([_|T], N) :-\n    len(T, M),\n    N = M + 1.\n";
  const tab = await visit(context, { "len.pl": text });
  assert.equal(await tab.ask("len([a, b], 2)."), "false");
  await tab.press("Why not?");
  assert.deepEqual(await markedLines(tab, "suspect"), ["    N = M + 1."]);
  await tab.card.getByRole("button", { name: "Apply the correction" }).first().click();
  assert.equal(await tab.text(), text.replace("N = M", "N is M"));
  assert.equal(await tab.ask("len([a, b], 2)."), "true");
});

test("a correction is not applied to a text that has changed", async (context) => {
  const tab = await visit(context, { "sum.pl": "sum(A, B, C) :- C = A + B.\n" });
  await tab.ask("sum(1, 2, 3).");
  await tab.press("Why not?");
  await tab.type("% later");
  await tab.card.getByRole("button", { name: "Apply the correction" }).first().click();
  assert.match(await tab.card.innerText(), /The text has changed since/);
  assert.match(await tab.text(), /C = A \+ B/);
});

test("a wrong answer has a suspect too", async (context) => {
  const text =
    "parent(a, b).\nparent(a, c).\nsibling(X, Y) :-\n    parent(P, X),\n    parent(P, Y).\n";
  const tab = await visit(context, { "p.pl": text });
  await tab.ask("sibling(b, Who).");
  await tab.press("Wrong?");
  assert.equal((await markedLines(tab, "suspect")).length, 1);
});

test("the tests are run, and lead to the faulty line", async (context) => {
  const tab = await visit(context);
  await tab.openProgram("Find the fault");
  await tab.press("Run the tests");
  assert.equal(await tab.card.locator(".summary").innerText(), "2 passed, 1 failed");
  assert.match((await markedLines(tab, "suspect"))[0], /\[Item\|Longer\]/);
  await tab.card.getByRole("button", { name: "Apply the correction" }).first().click();
  await tab.press("Run the tests");
  assert.equal(await tab.card.locator(".summary").innerText(), "3 passed");
});

test("the search tree is drawn, and saves as SVG", async (context) => {
  const tab = await visit(context);
  await tab.openProgram("Cut");
  await tab.ask("first_starter_only(S, M).");
  await tab.press("Search tree");
  assert.ok(
    (await tab.card.locator("img").evaluate((it) => it.decode().then(() => it.width))) > 100,
  );
  const svg = await tab.downloaded(() => tab.press("Save as SVG"));
  assert.match(svg, /^<svg .*first_starter_only.*stew.*<\/svg>\s*$/s);
});

test("the profile counts the ports of each predicate", async (context) => {
  const tab = await visit(context, { "p.pl": "down(0) :- !.\ndown(N) :- M is N - 1, down(M).\n" });
  await tab.ask("down(1200).");
  await tab.press("Profile");
  const row = await tab.card.locator(".profile tbody tr").first().innerText();
  assert.deepEqual(row.split("\t"), ["down/1", "1,201", "1,201", "0", "0"]);
});

test("a search is stepped through, forwards and back, with its board", async (context) => {
  const tab = await visit(context);
  await tab.press("Run");
  await tab.press("Step through");
  const replay = tab.page.frameLocator("dialog iframe");
  const start = await boardLine(replay);
  await replay.locator("#last").click();
  assert.equal(await boardLine(replay), S1);
  await replay.locator("#first").click();
  await replay.locator("#forward").click();
  assert.notEqual(await boardLine(replay), start);
  await replay.locator("#back").click();
  assert.equal(await boardLine(replay), start);
  await tab.page.keyboard.press("Escape");
  await tab.page.locator("dialog").waitFor({ state: "detached" });
});

test("watch/1 opens the replay, and so does stopping an endless search", async (context) => {
  const tab = await visit(context, { "p.pl": "nat(0).\nnat(s(N)) :- nat(N).\n" });
  const replay = tab.page.frameLocator("dialog iframe");
  await tab.ask("watch(nat(s(0))).");
  assert.equal(await replay.locator("#title").innerText(), "nat(s(0))");
  await tab.press("Close");

  await tab.start("repeat, fail.");
  await tab.press("Stop");
  await tab.button("Step through").click();
  await tab.card
    .locator(".tool-panel")
    .getByText(/inferences so far/)
    .waitFor();
  await tab.press("Stop");
  await replay
    .locator("#title")
    .getByText(/repeat/)
    .waitFor();
});

test("any row of a table can be called wrong, and the reason reads as prose", async (context) => {
  const text = "parent(a, b).\nparent(a, c).\nsibling(X, Y) :- parent(P, X), parent(P, Y).\n";
  const tab = await visit(context, { "p.pl": text });
  await tab.ask("sibling(b, Who).");
  await tab.press("All");
  await tab.press("Answer 1 is wrong: look for the faulty line");
  const suspect = tab.card.locator(".suspect.first");
  assert.match(await suspect.innerText(), /^The goal X \\= Y is missing$/m);
  assert.ok(await tab.card.getByText("may still be wrong").isVisible());
  assert.equal(await suspect.locator(".quoted").innerText(), "X \\= Y");
});

test("a tree starts whole if it can be read so, and a large one is dragged", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  const pane = tab.card.locator(".tree-window");
  const hiddenWidth = async (query) => {
    await tab.ask(query);
    await tab.press("Search tree");
    await tab.card.locator(".tree-window img[style]").waitFor();
    return pane.evaluate((it) => it.scrollWidth - it.clientWidth);
  };
  assert.equal(await hiddenWidth("between(1, 8, X)."), 0);
  assert.ok((await hiddenWidth("member(X, [a, b, c, d, e]), between(1, 5, Y).")) > 100);
  const left = () => pane.evaluate((it) => it.scrollLeft);
  const [before, { x, y }] = [await left(), await pane.boundingBox()];
  await tab.page.mouse.move(x + 200, y + 30);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + 140, y + 30, { steps: 3 });
  assert.ok(Math.abs((await left()) - before - 60) < 2);
});

test("suspects come after the whole report, however the work is sliced", async (context) => {
  const tab = await visit(context, { "sum.pl": "sum(A, B, C) :- C = A + B.\n" });
  await tab.ask("why_not(sum(1, 2, 3)), forall(between(1, 3000000, _), true), writeln(end).");
  assert.equal(await tab.card.locator(".output").count(), 1);
  assert.equal(await tab.card.locator(".output").isVisible(), false);
});

test("the steps of a wrong answer's proof are judged by buttons or by keys", async (context) => {
  const text = "bird(tweety).\nbird(pingu).\nflies(X) :- bird(X).\npilot(X) :- flies(X).\n";
  const tab = await visit(context, { "p.pl": text });
  await tab.ask("pilot(pingu).");
  await tab.press("Wrong?");
  await tab.press("No");
  await tab.page.keyboard.type("y\n");
  assert.equal(await tab.card.locator(".suspect.first .place").innerText(), "p.pl:3");
});
