// The site on a static host: its size, its links, and using it offline.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { builtFiles, serve } from "./site.js";
import { S1, boardLine, newVisitor, openTab } from "./support.js";

test("the whole site is under 1.8 MB gzipped", () => {
  const sizes = [...builtFiles().values()].map((content) => gzipSync(content).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 1_800_000, `${total} bytes`);
});

test("every link in the manual leads to a page and a heading that are there", () => {
  const files = builtFiles();
  const pages = [...files.keys()].filter((path) => /^manual\/.*html$/.test(path));
  assert.ok(pages.length > 5);
  for (const page of pages) {
    for (const [, link] of String(files.get(page)).matchAll(/(?:href|src)="(?!https:)([^"]*)"/g)) {
      const { pathname, hash } = new URL(link, `http://localhost/${page}`);
      const target = files.get(pathname.slice(1) || "index.html");
      assert.ok(target && (!hash || target.includes(`id="${hash.slice(1)}"`)), `${page}: ${link}`);
    }
  }
});

test("it works offline after one visit, and shows an update at the next", async (context) => {
  const site = await serve();
  context.after(site.close);
  const tab = await openTab(await newVisitor(context), site.url);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  const solveOffline = async () => {
    site.isDown = true;
    await (await tab.page.context().newCDPSession(tab.page)).send("Network.clearBrowserCache");
    await tab.reload();
    await tab.press("Run");
    assert.equal(await boardLine(tab.card), S1);
    site.isDown = false;
  };
  await solveOffline();

  // A new edition has another script under another name, and the old one is gone.
  const script = [...site.files.keys()].find((path) => /^assets\/.*\.js$/.test(path));
  const change = (path, from, to) =>
    site.files.set(path, String(site.files.get(path)).replace(from, to));
  site.files.set("assets/new.js", `${site.files.get(script)};window.isNew = true;`);
  site.files.delete(script);
  change("index.html", script, "assets/new.js");
  change("service-worker.js", script, "assets/new.js");
  change("service-worker.js", /"[0-9a-f]{10}"/, '"next"');
  await tab.reload();
  assert.equal(await tab.page.evaluate(() => window.isNew), true);

  await tab.page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
    while (!/^[^,]* next$/.test(String(await caches.keys()))) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  });
  await solveOffline();
  assert.equal(await tab.page.evaluate(() => window.isNew), true);
});

test("an engine that cannot be fetched is reported, and is tried again", async (context) => {
  const site = await serve();
  context.after(site.close);
  const [path, engine] = [...site.files].find(([path]) => path.endsWith(".wasm"));
  site.files.delete(path);
  const tab = await openTab(await newVisitor(context), site.url);
  assert.match(await tab.ask("X = 1."), /the engine could not be loaded/);
  site.files.set(path, engine);
  assert.equal(await tab.ask("X = 1."), "X = 1");
});
