// Work is never lost: reloads, crashes, other tabs, links, and storage that fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PROJECT, fragment } from "./site.js";
import { isInView, newVisitor, openTab, rewrite, site, visit } from "./support.js";

const BACKTRACK = readFileSync(join(PROJECT, "rules/backtrack.pl"), "utf8");

test("edits and the query survive a reload, and a bundled file can be reset", async (context) => {
  const tab = await visit(context);
  await tab.type("mine(1).");
  await rewrite(tab.prompt, "mine(X).");
  await tab.reload();
  assert.equal(await tab.text(), `${BACKTRACK}mine(1).`);
  assert.equal(await tab.prompt.innerText(), "mine(X).");
  await tab.press("Reset");
  await tab.reload();
  assert.equal(await tab.text(), BACKTRACK);
});

test("a crash of the engine is reported, and loses nothing", async (context) => {
  const tab = await visit(context, { "p.pl": "p(1).\n" });
  await tab.ask("true.");
  for (const worker of tab.page.workers()) {
    await worker.evaluate(() => {
      performance.now = () => {
        throw new WebAssembly.RuntimeError("memory access out of bounds");
      };
    });
  }
  await tab.type("p(2).");
  assert.match(await tab.ask("p(2)."), /the engine has crashed/);
  assert.equal(await tab.ask("p(2)."), "true");
});

test("two tabs do not overwrite each other", async (context) => {
  const visitor = await newVisitor(context);
  const [one, other] = [await openTab(visitor), await openTab(visitor)];
  await one.type("one.");
  await other.notices.getByText("changed in another tab").waitFor();
  await other.type("other.");
  await other.notices.getByText("backtrack.pl (copy)").waitFor();
  await one.type(" again.");
  await Promise.all([one.reload(), other.reload()]);
  assert.equal(await one.text(), `${BACKTRACK}one. again.`);
  assert.equal(await other.text(), `${BACKTRACK}other.`);
});

test("a share link carries the work, runs nothing, and replaces nothing", async (context) => {
  const author = await visit(context);
  await author.type(":- writeln(ran). % né 😀");
  await rewrite(author.prompt, "sudoku(4, [], S).");
  await author.press("Share");
  const link = await author.page.getByLabel("Link", { exact: true }).inputValue();

  const reader = await visit(context);
  await reader.type("% mine");
  await reader.page.goto(link);
  await reader.notices.getByText("came in a link").waitFor();
  assert.equal(await reader.text(), `${BACKTRACK}:- writeln(ran). % né 😀`);
  assert.equal(await reader.prompt.innerText(), "sudoku(4, [], S).");
  assert.equal(await reader.page.locator(".card").count(), 0);

  await reader.type(" changed");
  const again = await openTab(reader.page.context(), link);
  assert.match(await again.text(), /😀$/);
  await reader.reload();
  assert.match(await reader.text(), /😀 changed$/);
  await reader.button("Programs").click();
  await reader.page.locator(".tiles").getByText("backtrack.pl").click();
  assert.equal(await reader.text(), `${BACKTRACK}% mine`);
});

test("a link that cannot be read says why, and leaves the reader's work open", async (context) => {
  const tab = await visit(context);
  await tab.type("% mine");
  const whole = fragment({ "p.pl": "p(1).\n".repeat(50) });
  const packed = (text) => `#v1.${gzipSync(text).toString("base64url")}`;
  for (const [link, message] of [
    [whole.slice(0, -9), "is damaged"],
    [`${whole.slice(0, 40)}AAAA${whole.slice(44)}`, "is damaged"],
    [packed('{"title":"t","files":[{"name":3}]}'), "is damaged"],
    [packed("null"), "is damaged"],
    ["#%", "is damaged"],
    [whole.replace("v1", "v2"), "a newer playground"],
    [packed(" ".repeat(50_000_000)), "more than 2 MB"],
    ["#open=nothing.pl", "not in the gallery"],
  ]) {
    await tab.page.goto(site.url + link);
    await tab.notices.getByText(message).waitFor();
    await tab.press("Dismiss");
  }
  assert.match(await tab.text(), /% mine$/);
});

test("the compact mode runs inside a course page, and keeps its own edits", async (context) => {
  const tab = await visit(context, { "p.pl": "p(1).\n" });
  await rewrite(tab.prompt, "p(X).");
  await tab.press("Share");
  const html = await tab.page.getByLabel("HTML for a course page").inputValue();
  site.files.set("course.html", `<!doctype html><title>Course</title>${html}`);
  await tab.page.goto(`${site.url}course.html`);
  const frame = tab.page.frameLocator("iframe");
  await rewrite(frame.locator("#editor .cm-content"), "p(2).");
  await tab.page.reload();
  await frame.locator("#run").click();
  assert.equal(await frame.locator(".answer").innerText(), "X = 2");
  assert.equal(await frame.locator("#programs").isVisible(), false);
  await frame.locator("#reset-file").click();
  await frame.locator("#run").click();
  await frame.locator(".answer").getByText("= 1").waitFor();
});

test("full storage is reported, and the work is saved once there is room", async (context) => {
  const tab = await visit(context);
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.type("kept.");
  await tab.notices.getByText("storage is full").waitFor();
  await tab.openProgram("Family");
  await tab.openProgram("backtrack.pl");
  await tab.page.evaluate(() => localStorage.clear());
  await tab.type(" safe.");
  assert.equal(await tab.notices.innerText(), "");
  await tab.reload();
  assert.match(await tab.text(), /kept\. safe\.$/);
});

test("blocked storage is reported, and the page works all the same", async (context) => {
  const visitor = await newVisitor(context);
  await visitor.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  const tab = await openTab(visitor, site.url + fragment({ "p.pl": "p(1).\n" }));
  assert.match(await tab.notices.innerText(), /blocks storage/);
  await tab.type("p(2).");
  assert.equal(await tab.ask("p(2)."), "true");
});

test("a record that is damaged or newer is reported and left alone", async (context) => {
  const tab = await visit(context);
  const key = "gridlog program rules/backtrack.pl";
  for (const [record, message] of [
    ['{"version":1,"files":[', "damaged"],
    ['{"version":2}', "newer"],
  ]) {
    await tab.page.evaluate(([key, record]) => localStorage.setItem(key, record), [key, record]);
    await tab.page.goto(`${site.url}#open=rules/backtrack.pl`);
    await tab.notices.getByText(message).waitFor();
    await tab.type("edit.");
    assert.equal(await tab.page.evaluate((key) => localStorage.getItem(key), key), record);
  }
});

test("version 1 of the stored and linked formats still opens", async (context) => {
  const samples = join(PROJECT, "tests/released/playground");
  const records = JSON.parse(readFileSync(join(samples, "storage-v1.json"), "utf8"));
  const tab = await visit(context);
  await tab.page.evaluate((records) => Object.assign(localStorage, records) && null, records);
  await tab.openProgram("Family");
  assert.match(await tab.ask("parent(greta, Child)."), /Child = 'Zoë'$/);
  await tab.page.goto(site.url + readFileSync(join(samples, "link-v1.txt"), "utf8").trim());
  await tab.notices.getByText("came in a link").waitFor();
  await tab.press("Run");
  assert.match(await tab.results(), /Child = 'Zoë'$/);
});

test("a low frame shows a screenful of the program beside a whole answer", async (context) => {
  const visitor = await newVisitor(context, { viewport: { width: 700, height: 300 } });
  const tab = await openTab(visitor, `${site.url}?embed#open=examples/first_week/2_lists.pl`);
  await tab.press("Run");
  assert.ok(await isInView(tab.card));
  assert.ok((await tab.page.locator("#editor").boundingBox()).height > 220);
});

test("a term's programs can be told apart, and leave the gallery in view", async (context) => {
  const tab = await visit(context);
  for (let week = 1; week <= 12; week++) {
    await tab.press("Programs");
    await tab.press("New program");
    await tab.type(`:- dynamic week/1.\nweek(${week}).\n`);
  }
  await tab.press("Programs");
  assert.match(await tab.page.locator(".saved li").first().innerText(), /week\(12\)\. · /);
  const tile = await tab.page.locator(".tiles li").first().boundingBox();
  assert.ok(tile.y + tile.height < tab.page.viewportSize().height);
  await tab.press("Delete: My program 2");
  await tab.press("Delete");
  await tab.button("Delete: My program 2").waitFor({ state: "detached" });
  assert.ok(await tab.page.locator(".saved").evaluate((list) => list.scrollTop > 0));
});

test("a link with no query opens on the program's first suggestion", async (context) => {
  const tab = await visit(context);
  await tab.prompt.press("Control+a");
  await tab.prompt.press("Delete");
  await tab.press("Share");
  const link = await tab.page.locator("dialog input").first().inputValue();
  await tab.press("Close");
  await tab.page.goto(link);
  await tab.notices.getByText("This program came in a link").waitFor();
  assert.equal(await tab.prompt.innerText(), "sudoku(9, s1, Solution).");
});
