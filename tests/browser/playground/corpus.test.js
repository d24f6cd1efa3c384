// The cases of tests/language, on the engine as the page runs it: 32 bits, and a worker's stack.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PROJECT, fragment } from "./site.js";
import { site, visit } from "./support.js";

const read = (path) => readFileSync(join(PROJECT, "tests", path), "utf8");

/** The page has no folders to move between. */
const withoutFolders = (text) => text.replace(/^case\(\(?working_directory\([^]*?\.$/gm, "");

test("the cases of the language hold", async (context) => {
  const tab = await visit(context);
  for (const name of readdirSync(join(PROJECT, "tests/language"))) {
    await context.test(name, async () => {
      const cases = withoutFolders(read(`language/${name}`));
      const files = { "case_runner.pl": read("case_runner.pl"), [name]: cases };
      await tab.page.goto(site.url + fragment(files, "run_cases.", name));
      await tab.page.locator("#title").getByText(name).waitFor();
      await tab.press("Run");
      assert.equal(await tab.card.locator(".verdict.true").count(), 1, await tab.results());
    });
  }
});

test("deep terms and sizes past 32 bits are no trouble", async (context) => {
  const deep = "deep(0, z) :- !.\ndeep(N, f(T, a)) :- M is N - 1, deep(M, T).\n";
  const tab = await visit(context, { "deep.pl": `:- use_module(library(clpfd)).\n${deep}` });
  const walks = [
    "copy_term(_T, _U), _T == _U, _T = _U, ground(_T), assertz(kept(_T)), kept(_T)",
    "term_to_atom(_T, _A), term_to_atom(_U, _A), msort([_T, _U], _)",
    "term_hash(_T, _), findall(_T, true, _), catch(throw(_T), _, true)",
  ];
  for (const walk of walks) {
    assert.equal(await tab.ask(`deep(300000, _T), ${walk}.`), "true", walk);
  }
  assert.match(await tab.ask("deep(300000, T)."), /^T = f\(f\(f\(/);
  assert.equal(
    await tab.ask("numlist(1, 300000, _L), foldl([X, S, S+X]>>true, _L, 0, _E), V is _E."),
    "V = 45000150000",
  );

  // Each of these numbers is a small one when it is cut down to 32 bits.
  for (const [goal, outcome] of [
    ["arg(4294967297, f(a), _)", /^false/],
    ["nth0(4294967296, [a], _)", /^false/],
    ["nth1(4294967297, [a], _)", /^false/],
    ["length([a], 4294967297)", /^false/],
    ["sub_atom(abc, 4294967296, 1, _, _)", /^false/],
    ["sub_atom(abc, 0, 4294967297, _, _)", /^false/],
    ["atom_length(a, 4294967297)", /^false/],
    ["string_code(4294967297, abc, _)", /^false/],
    ["setarg(4294967297, f(a), b)", /^false/],
    ["functor(_, f, 4294967297)", /^Error/],
    ["char_code(_, 4294967393)", /^Error/],
    ["_ is 1 << 4294967297", /^Error/],
    ["X is 5 >> 4294967297", /^X = 0/],
    [
      "X in 4294967296..4294967298, X #\\= 4294967297, findall(X, indomain(X), L)",
      /^L = \[4294967296, 4294967298\]/,
    ],
  ]) {
    const shown = await tab.ask(`${goal}.`);
    assert.match(shown, outcome, goal);
    assert.doesNotMatch(shown, /crashed|browser has no more/, goal);
  }
});
