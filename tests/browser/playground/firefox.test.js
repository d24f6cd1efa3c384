// A smoke test in Firefox. Playwright needs a patched one, so Puppeteer drives the system's own.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { fragment, serve } from "./site.js";

test("Firefox solves, replays the search, opens a link and stops a loop", async (context) => {
  const site = await serve();
  const options = { browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 };
  const browser = await puppeteer.launch(options);
  context.after(async () => {
    await browser.close();
    site.close();
  });
  const page = await browser.newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1366, height: 768 });
  const press = async (label) =>
    (await page.waitForSelector(`button::-p-text(${label})`, { visible: true })).click();
  const boardStarts = (framed) =>
    page.waitForFunction(
      (framed) => {
        const root = framed ? document.querySelector("iframe")?.contentDocument : document;
        const values = [...(root?.querySelectorAll(".board .value") ?? [])];
        return (
          values.length === 81 &&
          values
            .map((it) => it.textContent)
            .join("")
            .startsWith("173485692")
        );
      },
      {},
      framed,
    );

  await page.goto(site.url);
  await page.waitForSelector(".token-head");
  await page.click("#run");
  await boardStarts(false);
  await press("Step through");
  await page.waitForFunction(() =>
    document.querySelector("iframe")?.contentDocument?.querySelector(".value"),
  );
  await page.evaluate(() =>
    document.querySelector("iframe").contentDocument.querySelector("#last").click(),
  );
  await boardStarts(true);

  await page.goto("about:blank");
  await page.goto(site.url + fragment({ "p.pl": "loop :- loop.\n" }, "loop."));
  await page.waitForSelector("body.ready");
  await page.click("#run");
  await page.waitForSelector(".busy ::-p-text(so far)");
  await page.click(".busy button");
  await page.waitForSelector(".status ::-p-text(Stopped)");
  assert.deepEqual(complaints, []);
});
