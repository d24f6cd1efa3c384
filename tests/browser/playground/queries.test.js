import assert from "node:assert/strict";
import { test } from "node:test";

import { S1, boardLine, isInView, rewrite, visit } from "./support.js";

test("the first screen is one click from a board", async (context) => {
  const tab = await visit(context);
  assert.equal(await tab.cursor(), "backtrack.pl:1");
  assert.equal(await tab.prompt.innerText(), "sudoku(9, s1, S).");
  await tab.press("Run");
  assert.equal(await boardLine(tab.card), S1);
  await tab.press("show as a term");
  assert.match(await tab.results(), /S = \[1\/1\/1, /);
});

test("answers come singly, by tens or all at once, in a table", async (context) => {
  const tab = await visit(context);
  assert.equal(await tab.ask("between(1, 30, X), Y is X * X."), "X = 1\n\nY = 1");
  await tab.press("Next");
  assert.deepEqual(await tab.rows(), [
    ["1", "1"],
    ["2", "4"],
  ]);
  await tab.press("10 more");
  assert.equal((await tab.rows()).length, 12);
  await tab.press("All");
  assert.deepEqual((await tab.rows()).slice(28), [
    ["29", "841"],
    ["30", "900"],
  ]);
  assert.equal(await tab.button("Next").count(), 0);

  await tab.ask("length(_, N).");
  await tab.press("All");
  assert.match(await tab.card.locator(".status").innerText(), /^1,001 answers so far/);
});

test("a query that made way for another goes on where it was", async (context) => {
  const tab = await visit(context);
  await tab.ask("member(X, [a, b, c]).");
  await tab.prompt.press(";");
  await tab.settle();
  await tab.press("Why?");
  await tab.press("Next");
  const shown = await tab.card.locator(".answers").allInnerTexts();
  assert.deepEqual([await tab.rows(), shown[1]], [[["a"], ["b"]], "X = c"]);
});

test("the history survives a reload", async (context) => {
  const tab = await visit(context);
  await tab.ask("X = first.");
  await tab.ask("X = second.");
  await tab.reload();
  await rewrite(tab.prompt, "");
  await tab.prompt.press("ArrowUp");
  await tab.prompt.press("ArrowUp");
  assert.equal(await tab.prompt.innerText(), "X = first.");
  await tab.prompt.press("ArrowDown");
  assert.equal(await tab.prompt.innerText(), "X = second.");
});

test("a program prints, and waits for what it reads", async (context) => {
  const tab = await visit(context);
  await tab.ask("write('Name? '), read(X), read(Y).");
  await tab.page.keyboard.type("point(1,\n");
  await tab.settle();
  await tab.page.keyboard.type("2).\n");
  await tab.settle();
  await tab.press("End of input");
  assert.match(
    await tab.results(),
    /^Name\? point\(1,\n.*2\)\.\n.*X = point\(1, 2\)\n+Y = end_of_file$/s,
  );
});

test("the tracer can be steered", async (context) => {
  const tab = await visit(context, { "p.pl": "p(X) :- q(X).\nq(1).\n" });
  assert.match(await tab.ask("trace, p(X)."), /Call.*p\(X\)/);
  await tab.page.keyboard.type("s\n");
  await tab.settle();
  assert.match(await tab.results(), /Exit.*p\(1\)/);
});

test("constraints that remain are shown, with the advice to label", async (context) => {
  const tab = await visit(context);
  assert.equal(await tab.ask("X #> 3, X #< 9, dif(Y, a)."), "X in 4..8,\ndif(Y, a)");
  assert.match(await tab.card.innerText(), /add label\/1/);
});

test("the place of a message is a link into the editor", async (context) => {
  const files = { "main.pl": "", "my sums.pl": "\n\nsum(X) :-\n    X is foo + 1.\n" };
  const tab = await visit(context, files);
  await tab.ask("sum(X).");
  await tab.card.locator(".message.error .place").first().click();
  assert.equal(await tab.cursor(), "my sums.pl:4");
});

test("a query uses the text as it stands, and keeps facts until an edit", async (context) => {
  const tab = await visit(context, { "p.pl": ":- dynamic p/1.\np(1).\n" });
  await tab.ask("assertz(p(told)).");
  assert.equal(await tab.ask("findall(X, p(X), L)."), "L = [1, told]");
  await tab.type("p(2).");
  await tab.page.keyboard.press("Control+Enter");
  await tab.settle();
  assert.equal(await tab.results(), "L = [1, 2]");
});

test("an edit of a bundled rule changes what the main file does", async (context) => {
  const tab = await visit(context);
  await tab.ask("sudoku(9, s1, S).");
  await tab.press("Why?");
  await tab.card
    .getByRole("button", { name: /^grid\.pl:/ })
    .first()
    .click();
  await tab.type("\n:- writeln(my_grid).");
  assert.match(await tab.ask("sudoku(4, [], _)."), /^my_grid\n+true$/);
});

test("a program that halts as it loads can still be asked", async (context) => {
  const tab = await visit(context, { "p.pl": "p(1).\n:- initialization((writeln(hi), halt)).\n" });
  assert.match(await tab.ask("p(X)."), /^hi\n.*halt.*X = 1$/s);
});

for (const [what, program, query] of [
  ["a loop", "", "repeat, fail."],
  ["a flood of output", "", "repeat, writeln('flood of p.pl:1'), fail."],
  ["a builtin that cannot pause", "", "repeat, X is 7 ** (10 ** 7), _ is X * X, fail."],
  ["a loop that catches everything", "p :- repeat, catch(sleep(9), _, true), fail.", "p."],
  ["a cleanup that loops", "", "setup_call_cleanup(true, (repeat, fail), (repeat, fail))."],
  ["a directive that loops", ":- repeat, fail.", "true."],
]) {
  test(`Stop ends ${what}`, async (context) => {
    const tab = await visit(context, { "p.pl": "" });
    await tab.ask("true.");
    await tab.type(program);
    await tab.start(query);
    await tab.page.waitForTimeout(500);
    await tab.press("Stop");
    assert.match(await tab.card.locator(".status").innerText(), /^Stopped/);
    await rewrite(tab.editor, "p(fine).");
    assert.equal(await tab.ask("p(X)."), "X = fine");
  });
}

test("running out of memory is an ordinary error", async (context) => {
  const tab = await visit(context, { "p.pl": "grow(L) :- grow([x|L]), true.\n" });
  assert.match(await tab.ask("grow([])."), /out of memory/);
  assert.match(await tab.ask("length(L, 5000000000)."), /out of memory/);
  assert.match(
    await tab.ask("catch(grow([]), error(resource_error(_), _), X = caught)."),
    /X = caught/,
  );
});

test("a program's text and output stay text", async (context) => {
  const markup = "<img src=x onerror=alert(1)></script>";
  const tab = await visit(context, { "<b>.pl": `%!  p(?X)\n%   ${markup}\np('${markup}').\n` });
  await tab.ask("p(X), write(X), print_message(warning, format('~w', [X])).");
  for (const tool of ["Why?", "Profile", "Search tree"]) {
    await tab.press(tool);
    assert.equal(await tab.page.locator("img[src=x]").count(), 0);
  }
  assert.equal((await tab.results()).split(markup).length - 1, 3);
  await tab.press("Step through");
  const replay = tab.page.frameLocator("dialog iframe");
  await replay.locator("#source").getByText(markup).first().waitFor();
  assert.equal(await replay.locator("img").count(), 0);
});

test("a file that a program writes can be read again and downloaded", async (context) => {
  const tab = await visit(context, { "p.pl": "", "data.txt": "a(1).\n" });
  await tab.ask("open('data.txt', append, _S), write(_S, 'a(2).'), close(_S).");
  assert.equal(
    await tab.downloaded(() => tab.card.getByText("data.txt").last().click()),
    "a(1).\na(2).",
  );
  assert.equal(await tab.ask("read_file_to_terms('data.txt', T, [])."), "T = [a(1), a(2)]");
});

test("each program in the gallery runs the queries that it suggests", async (context) => {
  const tab = await visit(context);
  await tab.button("Programs").click();
  const titles = await tab.page.locator(".tiles b").allInnerTexts();
  await tab.page.keyboard.press("Escape");
  assert.ok(titles.length > 20);
  for (const title of titles) {
    await tab.openProgram(title);
    const chips = await tab.page.locator("#suggestions button").all();
    assert.ok(chips.length > 0, title);
    for (const chip of chips) {
      await chip.click();
      await tab.settle();
      assert.deepEqual(await tab.card.locator(".message").allInnerTexts(), [], title);
      assert.notEqual(await tab.results(), "", title);
    }
  }
});

test("the end of a query is in view, be it a question or a syntax error", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  await tab.ask("forall(between(1, 40, N), writeln(N)).");
  await tab.ask("Oops(1).");
  assert.ok(await isInView(tab.card.locator(".message")));
  await tab.ask("forall(between(1, 40, N), writeln(N)), read(X).");
  const input = tab.card.locator(".input input");
  assert.ok(await isInView(input));
  await tab.page.keyboard.type("ann\n");
  await tab.settle();
  assert.equal(await input.getAttribute("placeholder"), "End with a full stop");
  await tab.page.keyboard.type(".\n");
  await tab.settle();
  assert.ok(await isInView(tab.card.locator(".answer")));
  await tab.page.keyboard.type("Y = next.\n");
  await tab.settle();
  assert.equal(await tab.results(), "Y = next");
});

test("Escape stops a program that waits for input", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  await tab.ask("read(X).");
  await tab.page.keyboard.press("Escape");
  assert.match(await tab.card.locator(".status").innerText(), /^Stopped/);
});

test("the tracer has buttons, asks once a port, and can be switched off", async (context) => {
  const tab = await visit(context, { "p.pl": "p(X) :- q(X).\nq(1).\n" });
  await tab.ask("trace, p(X).");
  await tab.press("Step");
  await tab.press("Skip");
  const lines = (await tab.results()).split("\n").map((line) => line.trim());
  assert.deepEqual(lines.slice(0, 2), ["Call: (1) p(X) ?", "Call: (2) q(X)  [p.pl:1] ? s"]);
  await tab.press("Trace off");
  assert.equal(await tab.ask("p(X)."), "X = 1");
});

test("a message marks part of its line, and warnings on loading fold", async (context) => {
  const tab = await visit(context, { "p.pl": "lone(X).\nsum(X) :-\n    X is foo + 1, true.\n" });
  await tab.ask("sum(X).");
  assert.equal(await tab.card.locator(".error mark").innerText(), "X is foo + 1");
  assert.equal(await tab.card.locator(".warning").isVisible(), false);
  await tab.card.getByText("The program was loaded with 1 warning").click();
  assert.match(await tab.card.locator(".warning").innerText(), /^Warning: singleton variable X/);
  assert.match(await tab.ask("Sum(X)."), /^Syntax error: Sum is a variable/);
  assert.equal(await tab.card.locator(".quoted").first().innerText(), "Sum");
});

test("a board shows the givens and the clues of the puzzle that was asked", async (context) => {
  const noisy = "noisy([1/1/2]) :- writeln(ran), assertz(ran).\n";
  const tab = await visit(context, { "p.pl": `:- dynamic ran/0.\n${noisy}` });
  const drawn = async (query) => {
    await tab.ask(query);
    await boardLine(tab.card);
    const count = (selector) => tab.card.locator(`.board ${selector}`).count();
    return [await count(".given"), (await count(".clues > *")) > 0];
  };
  assert.deepEqual(await drawn("sudoku(clp, 9, s1, S)."), [32, false]);
  assert.deepEqual(await drawn("killer1(_P), sudoku(clp, 9, _P, S)."), [0, true]);
  assert.deepEqual(await drawn("_P = [diagonal, 1/1/2], sudoku(clp, 4, _P, S)."), [1, true]);
  assert.deepEqual(await drawn("noisy(_P), sudoku(clp, 4, _P, S)."), [0, false]);
  assert.equal(await tab.ask("aggregate_all(count, ran, N)."), "N = 1");
});

test("local time is that of the browser, in summer as in winter", async (context) => {
  const tab = await visit(context, { "p.pl": "" }, { timezoneId: "America/New_York" });
  const clocks = "format_time(atom(W), '%H:%M', 0), format_time(atom(S), '%H:%M', 15638400).";
  assert.equal(await tab.ask(clocks), "W = '19:00'\n\nS = '20:00'");
});

test("a table with many columns scrolls, and keeps short values on one line", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  await tab.ask("permutation([1, 2, 3, 4, 5, 6], P), P = [A, B, C, D, E, F], N = a_long_name.");
  await tab.press("Next");
  const { height } = await tab.card.locator("tbody tr").first().boundingBox();
  assert.ok(height < 35, `${height}`);
  await tab.press("Why answer 1 holds");
  assert.ok(await tab.card.locator(".proof").isVisible());
});

test("long lines of output wrap, unless they are a picture", async (context) => {
  const tab = await visit(context, { "p.pl": "" });
  const isWhole = async (word) => {
    await tab.ask(`forall(between(1, 50, _), write('${word}')).`);
    return tab.card.locator(".output").evaluate((it) => it.scrollWidth <= it.clientWidth);
  };
  assert.deepEqual(
    [await isWhole("word "), await isWhole("┼──"), await isWhole("12  ")],
    [true, false, false],
  );
  assert.deepEqual([await isWhole(". . "), await isWhole("===")], [false, false]);
  await tab.ask("writeln('┼──'), forall(between(1, 50, _), write('word ')).");
  assert.ok(await tab.card.locator(".output").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("every query tells of the errors that have left clauses out", async (context) => {
  const tab = await visit(context, { "p.pl": "small(X) :- X <= 3.\n" });
  assert.match(await tab.ask("true."), /^Syntax error/);
  assert.match(await tab.ask("small(1)."), /^The program was loaded with 1 error\s+Error: unknown/);
  await rewrite(tab.editor, "small(X) :- X =< 3.");
  assert.deepEqual([await tab.ask("true."), await tab.ask("small(1).")], ["true", "true"]);
});

test("Stop stays in view while output or answers pour in", async (context) => {
  const tab = await visit(context);
  await tab.ask("sudoku(9, s1, S).");
  await tab.start("repeat, writeln(again), fail.");
  await tab.card.getByText("Only the end of the output is shown").waitFor();
  assert.ok(await isInView(tab.button("Stop")));
  await tab.press("Stop");
  await tab.ask("between(1, 60, N) ; repeat, fail.");
  await tab.button("All").click();
  await tab.card.locator("tbody tr").nth(59).waitFor();
  assert.ok(await isInView(tab.button("Stop")));
});

test("Ctrl-D ends the input", async (context) => {
  const tab = await visit(context);
  await tab.start("read(Term).");
  await tab.button("End of input").waitFor();
  await tab.page.keyboard.press("Control+d");
  await tab.card.getByText("end_of_file").waitFor();
});

test("the rest of a long line of a report goes on past its label", async (context) => {
  const tab = await visit(context);
  await tab.ask(`write('  the goal  '), forall(between(1, 40, _), write('word ')).`);
  const [first, second] = await tab.card.locator(".long-line").evaluate((line) => {
    const range = new Range();
    range.selectNodeContents(line);
    const rows = Map.groupBy(range.getClientRects(), ({ top }) => top);
    return [...rows.values()].map(([{ left }]) => left);
  });
  assert.ok(second - first > 80, `${first}, ${second}`);
});

test("small boards stand side by side", async (context) => {
  const tab = await visit(context);
  await tab.ask("sudoku(4, [], S).");
  await tab.press("Next");
  const tiles = await tab.card.locator(".tile").all();
  const [first, second] = await Promise.all(tiles.map((it) => it.boundingBox()));
  assert.equal(first.y, second.y);
});
