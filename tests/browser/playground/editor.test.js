import assert from "node:assert/strict";
import { test } from "node:test";

import { isInView, rewrite, visit } from "./support.js";

test("problems are underlined as they are typed, and can be fixed", async (context) => {
  const tab = await visit(context, { "p.pl": "% 😀 é\n" });
  await tab.type("size('😀', N) :- lenght([a], N).\n");
  const underlined = tab.page.locator("#editor .cm-lintRange");
  assert.match(await underlined.innerText(), /^lenght/);
  await underlined.hover();
  await tab.page.locator(".cm-diagnosticAction").first().click();
  await tab.page.locator("#problems").getByText("No problems").waitFor();
  assert.match(await tab.text(), /size\('😀', N\) :- length\(\[a\], N\)/);
  assert.deepEqual(await tab.page.locator("#editor .token-builtin").allInnerTexts(), ["length"]);
});

test("the analysis runs no goal", async (context) => {
  const tab = await visit(context, { "p.pl": ":- repeat, fail.\np(Lonely).\n" });
  await tab.page.locator("#problems").getByText("1 warning").waitFor();
  assert.equal(await tab.page.locator("#editor .cm-lintRange").innerText(), "Lonely");
});

test("names are completed, in the editor and at the prompt", async (context) => {
  const tab = await visit(context, { "p.pl": "grandparent(a, b).\n" });
  await tab.type("q :- ");
  await tab.page.keyboard.type("grandp");
  await tab.page.getByRole("option", { name: /^grandparent/ }).click();
  assert.match(await tab.text(), /q :- grandparent$/);
  await rewrite(tab.prompt, "");
  await tab.prompt.pressSequentially("atom_len");
  await tab.page.getByRole("option", { name: /^atom_length/ }).click();
  assert.equal(await tab.prompt.innerText(), "atom_length");
});

test("a new line is indented within a clause, and not after it", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  await tab.editor.pressSequentially("p :-\nq,\nr.\nq.");
  assert.equal(await tab.text(), "p :-\n    q,\n    r.\nq.");
});

test("hovering gives help, and definitions are found in any file", async (context) => {
  const files = {
    "main.pl": "main(L) :- twice(a, L), append(L, L, _), row(_/1, [], _).\n",
    "other.pl": "\n%!  twice(?X, ?List)\n%   List holds X twice.\ntwice(X, [X, X]).\n",
  };
  const tab = await visit(context, files);
  const name = (text) => tab.editor.locator(".token-predicate, .token-builtin").getByText(text);
  const follow = async (text, file) => {
    await tab.page.locator("#file-tabs").getByText("main.pl").click();
    await name(text).click();
    await tab.page.keyboard.press("F12");
    await tab.page.locator("#file-tabs [aria-current]").getByText(file).waitFor();
    return tab.page.evaluate(() => getSelection().toString());
  };
  await name("twice").hover();
  assert.match(await tab.page.locator(".hover").innerText(), /twice\(\?X, \?List\)\s+List holds X/);
  await name("twice").click();
  await tab.page.keyboard.press("F12");
  await tab.page.locator("#file-tabs [aria-current]").getByText("other.pl").waitFor();
  await tab.press("main.pl");
  assert.equal(await tab.page.locator(".hover").count(), 0);
  assert.equal(await follow("twice", "other.pl"), "twice");
  assert.equal(await follow("row", "grid.pl"), "row");
  assert.equal(await follow("append", "lists.pl"), "append");
  assert.equal(await tab.page.locator("#problems").innerText(), "Read-only");
});

test("files are made, renamed, deleted and brought back", async (context) => {
  const tab = await visit(context, { "main.pl": "" });
  const names = () => tab.page.locator("#file-tabs button").allInnerTexts();
  await tab.press("New file");
  await tab.page.keyboard.type("facts\n");
  await tab.type("fact(1).");
  await tab.press("Rename");
  await tab.page.keyboard.type("main.pl\n");
  await tab.page.getByLabel("Name", { exact: true }).fill("known.pl");
  await tab.press("OK");
  assert.deepEqual(await names(), ["main.pl", "known.pl"]);
  await tab.press("Delete");
  assert.match(await tab.ask("fact(X)."), /^Error: unknown/);
  await tab.press("Undo");
  assert.equal(await tab.ask("fact(X)."), "X = 1");
});

test("files open as people save them, and replace nothing", async (context) => {
  const tab = await visit(context, { "main.pl": "mine.\n" });
  await tab.choose(() => tab.press("Add…"), {
    "main.pl": Buffer.from("\ufeffword(café).\r\nword(thé).\r\n", "utf16le"),
    "photo.png": Buffer.from([137, 80, 0, 0, 0, 13]),
  });
  await tab.notices.getByText("photo.png was not opened: it is not a text file").waitFor();
  await tab.drop("#editor", "dropped.pl", "fell.");
  await tab.page.locator("#file-tabs").getByText("dropped.pl").waitFor();
  assert.equal(await tab.ask("mine, fell, findall(W, word(W), L)."), "L = [café, thé]");
});

test("a new program takes the keyboard, and an unused one is not made twice", async (context) => {
  const tab = await visit(context);
  for (const typed of ["", "p(1)."]) {
    await tab.press("Programs");
    await tab.press("New program");
    await tab.page.keyboard.type(typed);
  }
  assert.equal(await tab.page.locator("#title").innerText(), "My program 1");
  assert.equal(await tab.ask("p(X)."), "X = 1");
});

test("the list of problems gives their lines, and closes as it opens", async (context) => {
  const tab = await visit(context, { "p.pl": "p(1).\np(2)\np(3).\n" });
  await tab.press("1 error");
  const list = tab.page.locator(".cm-panel-lint");
  assert.match(await list.innerText(), /^Line 2\s+Syntax error: a full stop is missing[^`]*$/);
  await tab.press("1 error");
  assert.equal(await list.count(), 0);
});

test("Enter ends a line while names are offered, and Tab takes one", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  // The list ignores keys for a moment after it opens.
  const pressInList = async (key) => {
    await tab.page.getByRole("listbox").waitFor();
    await tab.page.waitForTimeout(200);
    await tab.page.keyboard.press(key);
  };
  await tab.editor.pressSequentially("p(X) :- X = al");
  await pressInList("Enter");
  await tab.editor.pressSequentially("; atom_len");
  await pressInList("Tab");
  assert.equal(await tab.text(), "p(X) :- X = al\n; atom_length");
  await tab.prompt.pressSequentially("atom_len");
  await pressInList("Tab");
  assert.equal(await tab.prompt.innerText(), "atom_length");
});

test("a file is first shown from its top, and later where it was left", async (context) => {
  const facts = (name) => Array.from({ length: 200 }, (_, at) => `${name}(${at}).\n`).join("");
  const tab = await visit(context, { "a.pl": facts("a"), "b.pl": facts("b") });
  const shows = async (text) => {
    const line = tab.editor.locator(".cm-line", { hasText: text });
    await line.waitFor();
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    return isInView(line);
  };
  await tab.editor.press("Control+End");
  assert.ok(await shows("a(199)"));
  await tab.press("b.pl");
  assert.ok(await shows("b(0)"));
  await tab.press("a.pl");
  assert.ok(await shows("a(199)"));
});

test("a file that has not been analysed is not said to have no problems", async (context) => {
  const tab = await visit(context, { "p.pl": "p.", "notes.txt": "p(" });
  await tab.button("No problems").waitFor();
  await tab.press("notes.txt");
  assert.equal(await tab.page.locator("#problems").isVisible(), false);
});
