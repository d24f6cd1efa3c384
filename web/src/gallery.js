// The dialog that lists a person's own programs and the bundled ones.

import { SECTIONS } from "gridlog:catalogue";

import { askName, confirmLoss, showDialog } from "./dialogs.js";
import { baseName, button, element, fill, icon } from "./dom.js";
import { chooseFiles, download } from "./files.js";
import { PROGRAMS, bundledProgram } from "./work/bundled.js";
import { newId, sameFiles } from "./work/program.js";
import { savedPrograms } from "./work/workspace.js";

/** @import { Saved, Workspace } from "./work/workspace.js" */

const NEW_TITLE = "My program";
const NEW_TEXT = "% Write facts and rules here, and ask about them at the ?- prompt.\n\n";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Workspace} workspace
 * @param {() => void} onOpen Called once a program has been chosen.
 * @param {() => void} onCreate Called after that, if it is a new one.
 */
export function showGallery(workspace, onOpen, onCreate) {
  /** @param {() => unknown} open */
  const leave = (open) => {
    dialog.close();
    open();
    onOpen();
  };
  const create = () => {
    const files = [{ name: "program.pl", text: NEW_TEXT }];
    const unused = savedPrograms().find(
      ({ program }) => program?.title.startsWith(NEW_TITLE) && sameFiles(program.files, files),
    );
    leave(() => workspace.create(unused?.program ?? { id: newId(), title: freeTitle(), files }));
    onCreate();
  };
  const openFiles = () => {
    chooseFiles((files) => {
      const title = baseName(files[0].name).replace(/\.\w+$/, "");
      leave(() => workspace.create({ id: newId(), title, files }));
    });
  };
  const own = element("div");
  const drawOwn = () => {
    const choose = (/** @type {string} */ id) => leave(() => workspace.open(id));
    const rows = savedPrograms().map((saved) => savedRow(workspace, saved, choose, drawOwn));
    const top = own.querySelector("ul")?.scrollTop;
    fill(own, ...(rows.length > 0 ? [section("Your work", "saved", rows)] : []));
    own.querySelector("ul")?.scrollTo({ top });
  };
  drawOwn();
  const sections = SECTIONS.map((title) => {
    const offered = PROGRAMS.filter((program) => program.section === title);
    const tiles = offered.map(({ id, title, summary }) => {
      const label = [element("b", {}, title), element("span", {}, summary)];
      const attributes = { "aria-current": id === workspace.program.id && "true" };
      return element(
        "li",
        {},
        button(label, () => leave(() => workspace.open(id)), attributes),
      );
    });
    return section(title, "tiles", tiles);
  });
  const tools = [
    button([icon("plus"), "New program"], create, { class: "primary" }),
    button("Open files…", openFiles),
  ];
  const dialog = showDialog({ title: "Programs", size: "wide", tools }, own, ...sections);
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {HTMLElement[]} items
 */
function section(title, kind, items) {
  return element("section", {}, element("h3", {}, title), element("ul", { class: kind }, ...items));
}

/**
 * A program's files, or if it was never given a name, its first line other than a directive.
 * @param {{ title: string, files: { name: string, text: string }[] }} program
 */
function contents({ title, files }) {
  const line = /^(?!:-)\S.*/m.exec(files[0].text.replace(NEW_TEXT.trim(), ""));
  const names = files.map(({ name }) => baseName(name)).join(", ");
  return title.startsWith(NEW_TITLE) && line ? clip(line[0], 50) : names;
}

function freeTitle() {
  const taken = savedPrograms().map(({ program }) => program?.title);
  let number = 1;
  while (taken.includes(`${NEW_TITLE} ${number}`)) {
    number++;
  }
  return `${NEW_TITLE} ${number}`;
}

/**
 * @param {Workspace} workspace
 * @param {Saved} saved
 * @param {(id: string) => void} choose
 * @param {() => void} redraw
 */
function savedRow(workspace, { id, text, time, program, problem }, choose, redraw) {
  const title = program?.title ?? id;
  const isBundled = bundledProgram(id) !== undefined;
  const action = isBundled ? "Discard edits" : "Delete";
  const discard = () => {
    const question = { title: `${action}?`, text: `Your work on “${title}” will be lost.`, action };
    confirmLoss(question, () => {
      workspace.discard(id);
      redraw();
    });
  };
  const rename = () => {
    askName({ title: "Rename the program", value: title }, (name) => {
      workspace.setTitle(id, name);
      redraw();
    });
  };
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const command = (label, act) => {
    return button(label, act, { class: "quiet", "aria-label": `${label}: ${title}` });
  };
  const about = program ? `${contents(program)} · ${WHEN.format(time)}` : `It was ${problem}.`;
  const label = [element("b", {}, title), element("span", {}, about)];
  const attributes = { disabled: !program, "aria-current": id === workspace.program.id && "true" };
  return element(
    "li",
    {},
    button(label, () => choose(id), attributes),
    !program && command("Download", () => download("saved-program.json", text)),
    program && !isBundled && command("Rename", rename),
    command(action, discard),
  );
}
