// Making a link to a program, and following one.

import { notify, showDialog } from "./dialogs.js";
import { button, element, fill } from "./dom.js";
import { bundledProgram } from "./work/bundled.js";
import { LinkError, fromFragment, toFragment } from "./work/link.js";
import { isAllSaved } from "./work/storage.js";

/** @import { Workspace } from "./work/workspace.js" */

/** In the compact mode, the page shows one program inside another page. */
export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** Mail and chat programs often cut a link that has more characters than this. */
const LONG_LINK = 8000;

/**
 * @param {Workspace} workspace
 * @param {string} query
 */
export async function addresses({ program, ownFiles }, query) {
  const fragment = await toFragment({ title: program.title, files: ownFiles, query });
  const page = location.href.replace(/[?#].*/s, "");
  return { link: `${page}#${fragment}`, embedded: `${page}?embed#${fragment}` };
}

/**
 * @param {Workspace} workspace
 * @param {string} query
 */
export async function showShareDialog(workspace, query) {
  try {
    const { link, embedded } = await addresses(workspace, query);
    const look = { height: "480", style: "width: 100%; border: 0; outline: 1px solid #8886" };
    const frame = element("iframe", { src: embedded, title: workspace.program.title, ...look });
    const warning = `The link has ${formatCount(link.length, "character")}, so mail may cut it.`;
    showDialog(
      { title: "Share" },
      element(
        "p",
        {},
        "The link itself holds your files and your query, as they are now. Nothing is uploaded, " +
          "and nothing runs when it is opened.",
      ),
      copyable("Link", link),
      link.length > LONG_LINK && element("p", { class: "note" }, warning),
      copyable("HTML for a course page", frame.outerHTML),
    );
  } catch (error) {
    complain(error);
  }
}

/**
 * @param {string} label
 * @param {string} value
 */
function copyable(label, value) {
  const input = element("input", { value, readonly: true });
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      fill(copier, "Copied");
    } catch {
      fill(copier, "Press Ctrl-C");
    }
  };
  const copier = button("Copy", copy, { "aria-live": "polite" });
  return element(
    "div",
    { class: "row" },
    element("label", { class: "field" }, label, input),
    copier,
  );
}

/**
 * Opens the program that the address names or holds. False if that has opened nothing.
 * @param {Workspace} workspace
 */
export async function followLink(workspace) {
  const fragment = location.hash.slice(1);
  try {
    if (fragment.startsWith("open=")) {
      openBundled(workspace, new URLSearchParams(fragment).get("open") ?? "");
    } else if (IS_EMBEDDED) {
      const program = await fromFragment(fragment);
      const id = `embedded-${program.id}`;
      workspace.open(id, { ...program, id });
    } else {
      workspace.create(await fromFragment(fragment));
      notify("link", "This program came in a link. It is now under Programs, beside your own.");
    }
  } catch (error) {
    complain(error);
    return false;
  }
  if (!IS_EMBEDDED && isAllSaved()) {
    forgetLink();
  }
  return true;
}

/** A reload should then show the reader's edits, and not the link again. */
export function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {Workspace} workspace
 * @param {string} id
 */
function openBundled(workspace, id) {
  if (!bundledProgram(id)) {
    throw new LinkError(
      `This link names the program ${clip(id, 80)}, which is not in the gallery.`,
    );
  }
  workspace.open(id);
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof LinkError)) {
    throw error;
  }
  notify("link", error.message, { isProblem: true });
}
