// Share links. The fragment is `v1.` and then the program as JSON, gzipped, in URL-safe Base64.

import { LARGEST_TEXT, programFrom } from "./program.js";

/** @import { Program } from "./program.js" */

const VERSION = 1;

/** A link that cannot be made or opened, with a message for the person who tried. */
export class LinkError extends Error {}

/** @param {Omit<Program, "id">} program */
export async function toFragment({ title, files, query }) {
  const json = new Blob([JSON.stringify({ title, files, query })]);
  if (json.size > LARGEST_TEXT) {
    throw new LinkError(`A link can hold ${LARGEST_TEXT / 1e6} MB. Download the files instead.`);
  }
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * The same link always gives a program of the same id.
 * @param {string} fragment
 * @returns {Promise<Program>}
 */
export async function fromFragment(fragment) {
  const [, version, data] = /^v(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError(
      "This link was made by a newer playground. Reload the page while online, and try again.",
    );
  }
  try {
    const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    // A gzip stream ends with the checksum and the length of its content.
    const checksum = new DataView(bytes.buffer).getBigUint64(bytes.length - 8).toString(36);
    return programFrom(`link-${checksum}`, JSON.parse(await unpack(bytes)));
  } catch (error) {
    const damage =
      "This link is damaged, so nothing was opened. It may have been cut short on its way to " +
      "you: ask for it again, and copy all of it.";
    throw error instanceof LinkError ? error : new LinkError(damage);
  }
}

/**
 * A short link can unpack to gigabytes, so its size is checked on the way.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_TEXT) {
      await reader.cancel();
      throw new LinkError(`This link holds more than ${LARGEST_TEXT / 1e6} MB, which is too much.`);
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
