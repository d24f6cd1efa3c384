// Files on their way into the page and out of it.

import { baseName, element } from "./dom.js";
import { notify } from "./dialogs.js";
import { analyst } from "./engine/client.js";
import { LARGEST_TEXT, withPlainLineEnds } from "./work/program.js";

/** @import { SourceFile } from "./work/program.js" */

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href: url, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Lets the person choose files.
 * @param {(files: SourceFile[]) => unknown} receive
 */
export function chooseFiles(receive, { multiple = true } = {}) {
  const input = element("input", { type: "file", multiple });
  input.addEventListener("change", () => deliver([...(input.files ?? [])], receive));
  input.click();
}

/**
 * Takes the files that are dropped on a part of the page.
 * @param {HTMLElement} area
 * @param {(files: SourceFile[]) => unknown} receive
 */
export function acceptDrops(area, receive) {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) {
      return;
    }
    event.preventDefault();
    area.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") {
      event.stopPropagation();
      deliver([...event.dataTransfer.files], receive);
    }
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    area.addEventListener(type, follow, { capture: true });
  }
}

/**
 * @param {File[]} files
 * @param {(files: SourceFile[]) => unknown} receive
 */
async function deliver(files, receive) {
  const [texts, refusals] = [/** @type {SourceFile[]} */ ([]), /** @type {string[]} */ ([])];
  for (const file of files) {
    try {
      texts.push({ name: file.name, text: await readText(file) });
    } catch (error) {
      refusals.push(`${file.name} was not opened: ${/** @type {Error} */ (error).message}.`);
    }
  }
  if (texts.length > 0) {
    receive(texts);
  }
  if (refusals.length > 0) {
    notify("opening", refusals.join(" "), { isProblem: true });
  }
}

/** @param {File} file */
async function readText(file) {
  if (file.size > LARGEST_TEXT) {
    throw new Error(`it is larger than ${LARGEST_TEXT / 1e6} MB`);
  }
  const text = await analyst.call("decode", new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) {
    throw new Error("it is not a text file");
  }
  return withPlainLineEnds(text);
}
