// Puts the playground together, and brings back what this tab last showed.

import { byId, fill, onClick } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { FileBar } from "./editor/file_bar.js";
import { Runner } from "./engine/runner.js";
import { showGallery } from "./gallery.js";
import { Tabs, setUpAppearance, setUpDivider } from "./layout.js";
import { Tutorial } from "./lessons/tutorial.js";
import { PuzzlePanel } from "./puzzle/panel.js";
import { Console } from "./queries/console.js";
import { IS_EMBEDDED, addresses, followLink, forgetLink, showShareDialog } from "./sharing.js";
import { PROGRAMS } from "./work/bundled.js";
import { readSetting, warnIfBlocked, writeSetting } from "./work/storage.js";
import { Workspace } from "./work/workspace.js";

/** @typedef {{ id?: string, file?: string, query?: string, tab?: string, lesson?: number }} View */

document.body.classList.toggle("embedded", IS_EMBEDDED);
setUpAppearance();

const workspace = new Workspace();
const editor = new Editor(byId("editor"), workspace);
const runner = new Runner(() => workspace.ownFiles);
const context = { workspace, editor, runner };
const tabs = new Tabs();
const queries = new Console(context);
const tutorial = new Tutorial(context, offerQuery);
const puzzles = new PuzzlePanel(context, offerQuery);
new FileBar(workspace, editor);
setUpDivider(tabs);

tabs.addEventListener("change", () => tabs.current === "puzzle" && puzzles.prepare());
editor.addEventListener("reveal", () => tabs.showEditor());
workspace.addEventListener("change", () => {
  const { title } = workspace.program;
  document.title = `${title} · gridlog`;
  fill(byId("title"), title);
  byId("edited").hidden = !workspace.isEdited;
});
onClick("programs", () => showGallery(workspace, () => tabs.select("queries"), startWriting));
onClick("share", () => showShareDialog(workspace, queries.prompt.text));
onClick("expand", async () => window.open((await addresses(workspace, queries.prompt.text)).link));

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) {
    return;
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (tabs.current !== "tutorial" || !tutorial.checkOpenExercise()) {
      tabs.select("queries");
      queries.run();
    }
  } else if (event.key === "Escape") {
    const { job } = tabs.current === "puzzle" ? puzzles.runner : runner;
    if (job?.state === "working" || job?.state === "input") {
      job.stop();
    }
  }
});

// A file that misses the places that take one would otherwise replace the page.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer?.files.length && event.preventDefault());

function startWriting() {
  tabs.select("program");
  editor.reveal({ file: editor.active, line: Infinity });
}

/** @param {string} query */
function offerQuery(query) {
  tabs.select("queries");
  queries.offer(query);
}

/** Each tab comes back to its own view, and a new tab starts from the latest. */
function rememberView() {
  /** @type {View} */
  const view = {
    id: workspace.program.id,
    file: editor.active,
    query: queries.prompt.text,
    tab: tabs.current,
    lesson: tutorial.number,
  };
  writeSetting("view", view, "sessionStorage");
  writeSetting("view", view);
}

function restoreView() {
  /** @type {View} */
  const view = readSetting("view", readSetting("view", {}), "sessionStorage");
  if (view.id && workspace.open(view.id)) {
    editor.show(view.file ?? "");
    queries.prompt.text = String(view.query ?? "");
  } else {
    workspace.open(PROGRAMS[0].id);
  }
  tutorial.show(view.lesson ?? 0);
  tabs.select(view.tab ?? "queries");
}

/** Shows the lesson or the program that the address asks for. */
async function followAddress() {
  const lesson = /^#lesson=(\d+)$/.exec(location.hash)?.[1];
  if (lesson && !IS_EMBEDDED) {
    tutorial.enter(Number(lesson));
    tabs.select("tutorial");
    forgetLink();
  } else if (location.hash.length > 1 && (await followLink(workspace))) {
    tabs.select("queries");
  }
}

async function start() {
  if (IS_EMBEDDED) {
    workspace.open(PROGRAMS[0].id);
    tabs.select("queries");
  } else {
    warnIfBlocked();
    restoreView();
    workspace.addEventListener("change", rememberView);
    editor.addEventListener("show", rememberView);
    for (const part of [queries, tabs, tutorial]) {
      part.addEventListener("change", rememberView);
    }
  }
  addEventListener("hashchange", followAddress);
  await followAddress();
  document.body.classList.add("ready");
  // Without a service worker, as on a plain http host, the site works but only online.
  await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

start();
