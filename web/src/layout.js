// The tabs, the divider between the panes, the theme and the size of the text.

import { byId, onClick } from "./dom.js";
import { IS_EMBEDDED } from "./sharing.js";
import { readSetting, readText, writeSetting, writeText } from "./work/storage.js";

const root = document.documentElement;

/** @type {Record<string, number>} The editor's share of the width, in percent. */
const USUAL_SPLITS = { queries: 58, puzzle: 36, tutorial: 56, embedded: 48 };

const TEXT_SCALES = [0.85, 1, 1.15, 1.35, 1.6, 2];

/** It sends `change`. The tab for the program shows only where the window is narrow. */
export class Tabs extends EventTarget {
  current = "queries";
  #tabs = [...byId("tabs").querySelectorAll("button")];

  constructor() {
    super();
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.select(tab.value));
    }
    byId("tabs").addEventListener("keydown", ({ key }) => {
      const shown = this.#tabs.filter((tab) => tab.offsetParent);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) {
        const index = shown.findIndex((tab) => tab.value === this.current);
        const next = shown[(index + step + shown.length) % shown.length];
        this.select(next.value);
        next.focus();
      }
    });
    addEventListener("resize", () => this.select(this.current));
  }

  /** @param {string} wanted */
  select(wanted) {
    const isShown = this.#tabs.some((tab) => tab.value === wanted && tab.offsetParent);
    this.current = document.body.dataset.tab = isShown ? wanted : "queries";
    for (const tab of this.#tabs) {
      const isCurrent = tab.value === this.current;
      tab.ariaSelected = String(isCurrent);
      tab.tabIndex = isCurrent ? 0 : -1;
      if (tab.value !== "program") {
        byId(`${tab.value}-panel`).hidden = !isCurrent;
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Brings the editor into view, where a narrow window has hidden it. */
  showEditor() {
    if (!byId("editor-pane").offsetParent) {
      this.select("program");
    }
  }
}

/**
 * Each tab has its own place for the divider.
 * @param {Tabs} tabs
 */
export function setUpDivider(tabs) {
  const divider = byId("divider");
  const view = () => (IS_EMBEDDED ? "embedded" : tabs.current);
  const place = (/** @type {number} */ percent) => {
    const share = Math.round(Math.max(20, Math.min(percent, 80)));
    root.style.setProperty("--split", `${share}%`);
    divider.ariaValueNow = String(share);
    return share;
  };
  const move = (/** @type {number} */ percent) => writeSetting(`split ${view()}`, place(percent));
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) {
      move((100 * clientX) / innerWidth);
    }
  });
  divider.addEventListener("keydown", ({ key }) => {
    move(Number(divider.ariaValueNow) + ({ ArrowLeft: -5, ArrowRight: 5 }[key] ?? 0));
  });
  tabs.addEventListener("change", () => {
    place(readSetting(`split ${view()}`, USUAL_SPLITS[view()] ?? 50));
  });
}

/** The replay page reads the same setting for its theme. */
export function setUpAppearance() {
  root.dataset.theme = readText("theme") ?? "";
  onClick("theme", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || preferred) === "dark" ? "light" : "dark";
    writeText("theme", root.dataset.theme);
  });

  let scale = readSetting("text size", 1);
  const resize = (/** @type {number} */ step) => {
    const index = TEXT_SCALES.includes(scale) ? TEXT_SCALES.indexOf(scale) : 1;
    scale = TEXT_SCALES[index + step] ?? scale;
    root.style.setProperty("--text-scale", String(scale));
    writeSetting("text size", scale);
  };
  onClick("smaller", () => resize(-1));
  onClick("larger", () => resize(1));
  resize(0);
}
