// How soon Stop takes effect in Chromium, and how long the page is ever held up meanwhile.
// `node stopping.js`, after `web/run --build`. CHROMIUM names the browser.

import { chromium } from "playwright-core";

import { fragment, serve } from "../../tests/browser/playground/site.js";

const PROGRAM = ":- use_module(library(clpfd)).\nready.\n";
const QUERIES = {
  "a loop": "repeat, fail",
  "a flood of output": "repeat, writeln(flood), fail",
  labelling: "length(_L, 30), _L ins 1..29, all_different(_L), label(_L)",
  "a builtin that cannot pause": "repeat, X is 7 ** (10 ** 7), _ is X * X, fail",
};

/** Runs in the page. The engine is free once a worker has answered the stop, or has been ended. */
async function measure() {
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  let [longest, last] = [0, performance.now()];
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
  document.querySelector("#run").click();
  await pause(3000);

  const freed = new Promise((resolve) => {
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
      resolve(terminate.call(this));
    };
    Worker.prototype.postMessage = function (message) {
      // The last slice answers first.
      let replies = 0;
      this.addEventListener("message", () => ++replies === 2 && resolve());
      postMessage.call(this, message);
    };
  });
  const start = performance.now();
  document.querySelector(".busy button").click();
  await new Promise(requestAnimationFrame);
  const shown = performance.now() - start;
  await freed;
  return [shown, performance.now() - start, longest];
}

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
console.log("| Stop | shown | engine stopped | longest hold-up |\n|---|---:|---:|---:|");
for (const [name, query] of Object.entries(QUERIES)) {
  const page = await browser.newPage();
  await page.goto(site.url + fragment({ "p.pl": PROGRAM }, query));
  await page.waitForSelector(".token-head");
  const times = await page.evaluate(measure);
  console.log(`| ${name} | ${times.map((time) => `${time.toFixed(0)} ms`).join(" | ")} |`);
  await page.close();
}
await browser.close();
site.close();
