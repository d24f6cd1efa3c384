// Drives the playground in Chromium, as a person would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { fragment, serve } from "./site.js";

export const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

after(async () => {
  await browser.close();
  site.close();
});

/** A new person's browser. The test fails if a page throws or reaches for another host. */
export async function newVisitor(test, options = {}) {
  const visitor = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  const complaints = [];
  visitor.setDefaultTimeout(60_000);
  visitor.on("weberror", (error) => complaints.push(error.error().stack));
  visitor.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/localhost:)/.test(request.url())) {
      complaints.push(request.url());
    }
  });
  test.after(async () => {
    await visitor.close();
    assert.deepEqual(complaints, []);
  });
  return visitor;
}

export async function openTab(visitor, address = site.url) {
  const tab = new Tab(await visitor.newPage());
  await tab.page.goto(address);
  await tab.page.waitForSelector("body.ready");
  return tab;
}

/** A first visit, by a link to these files if there are any. */
export async function visit(test, files, options) {
  return openTab(await newVisitor(test, options), site.url + (files ? fragment(files) : ""));
}

/** Replaces the text of an editor. */
export async function rewrite(editor, text) {
  await editor.press("Control+a");
  await (text ? editor.page().keyboard.insertText(text) : editor.press("Delete"));
}

export class Tab {
  constructor(page) {
    this.page = page;
    this.editor = page.locator("#editor .cm-content");
    this.prompt = page.locator("#prompt .cm-content");
    this.card = page.locator(".card:visible").last();
    this.notices = page.locator("#notices");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  /** Presses a button, and waits for any work that it starts. */
  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  async settle() {
    await this.page.waitForFunction(() => !document.querySelector(".busy:not([hidden])"));
  }

  async start(query) {
    await rewrite(this.prompt, query);
    await this.prompt.press("Enter");
  }

  /** Runs a query, and returns what it shows. */
  async ask(query) {
    await this.start(query);
    await this.settle();
    return this.results();
  }

  async results() {
    return (await this.card.locator(".results").first().innerText()).trim();
  }

  /** The rows of the card's table, without their numbers and buttons. */
  rows() {
    const texts = (rows) =>
      rows.map((row) => [...row.cells].slice(1, -1).map((it) => it.innerText));
    return this.card.locator(".answers tbody tr").evaluateAll(texts);
  }

  async type(text) {
    await this.editor.click();
    await this.editor.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  /** The whole text of the file in the editor, which draws only the part that is in view. */
  text() {
    return this.downloaded(() => this.page.click("#download-file"));
  }

  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFileSync(await download.path(), "utf8");
  }

  async choose(action, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    const listed = Object.entries(files);
    await chooser.setFiles(
      listed.map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })),
    );
  }

  async drop(selector, name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], name));
        return data;
      },
      [name, text],
    );
    await this.page.dispatchEvent(selector, "drop", { dataTransfer });
  }

  async openProgram(title) {
    await this.button("Programs").click();
    await this.page
      .locator("dialog li > button:first-child b")
      .getByText(title, { exact: true })
      .first()
      .click();
  }

  async selectTab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body.ready");
  }

  /** The file in the editor, and the line that its cursor is on. */
  async cursor() {
    const file = await this.page.locator("#file-tabs [aria-current]").innerText();
    const line = this.page.locator("#editor .cm-lineNumbers .cm-activeLineGutter");
    return `${file}:${await line.innerText()}`;
  }
}

/** A board as one line, with a dot for each cell that shows no value. */
export async function boardLine(scope) {
  const cells = scope.locator(".board [data-cell]");
  await cells.first().waitFor({ state: "attached" });
  const values = (all) => all.map((cell) => cell.querySelector(".value")?.textContent ?? ".");
  return (await cells.evaluateAll(values)).join("");
}

export const S1 =
  "173485692846291735925763184254179368391826547768354219417932856689517423532648971";

/** Whether all of an element can be seen in the pane that scrolls it. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const inner = element.getBoundingClientRect();
    const outer = element.closest(".scrolls, .cm-scroller").getBoundingClientRect();
    return inner.height > 0 && inner.top >= outer.top && inner.bottom <= outer.bottom;
  });
}
