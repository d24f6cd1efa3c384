// Places in the source as links into the editor.

import { baseName, button, element } from "../dom.js";

/** @import { Place } from "../engine/types.js" */
/** @import { Context } from "./run.js" */

/** A line with a frame, columns, a rule or a row of cells is a picture, which must not wrap. */
const PICTURE = /[─-╿]|\S {2,}\S+ {2,}\S+ {2,}\S|^[-=+|*# ]+$|(\S ){12}/;

/**
 * @param {Context} context
 * @param {Place} place
 * @param {string} [text]
 */
export function placeLink(context, place, text = `${baseName(place.file)}:${place.line}`) {
  if (!context.workspace.find(place.file)) {
    return text;
  }
  return button(text, () => context.editor.reveal(place), { class: "link place" });
}

/**
 * Each `file:line` or `file:line:column` in a text. A user's file may be called anything.
 * @param {Context} context
 * @param {string} text
 */
export function placesIn({ workspace }, text) {
  const own = workspace.program.files.flatMap(({ name }) => [name, baseName(name)]);
  const names = own.map((name) => name.replace(/[^\p{L}\p{N}]/gu, asEscape));
  const file = `${names.join("|")}|[\\w/]{1,60}\\.pl`;
  const pattern = new RegExp(`(?<![\\w/])(?:gridlog:)?(${file}):(\\d+)(?::(\\d+))?`, "gu");
  return [...text.matchAll(pattern)].map((match) => ({
    file: match[1],
    line: Number(match[2]),
    column: Number(match[3] ?? 1),
    from: match.index,
    to: match.index + match[0].length,
  }));
}

/** @param {string} character */
function asEscape(character) {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/**
 * A text in pieces, of which the places are links.
 * @param {Context} context
 * @param {string} text
 */
export function withLinks(context, text) {
  const pieces = [];
  let done = 0;
  for (const place of placesIn(context, text)) {
    const link = placeLink(context, place, text.slice(place.from, place.to));
    pieces.push(text.slice(done, place.from), link);
    done = place.to;
  }
  return [...pieces, text.slice(done)];
}

/**
 * As `withLinks`, for lines that may wrap. The rest of a long one goes on under its text, past any
 * indent and any label such as `in the call`.
 * @param {Context} context
 * @param {string} text
 */
export function linkedLines(context, text) {
  return text.split(/(^.{30,})/m).flatMap((piece, at) => {
    const [lead] = /^ +(\S.{0,24}? {2,})?/.exec(piece) ?? [""];
    const style = `--hang: ${lead.length + 2}ch`;
    /** @type {(string | HTMLElement)[]} */
    const parts = withLinks(context, piece);
    const wraps = at % 2 === 1 && !PICTURE.test(piece);
    return wraps ? [element("span", { class: "long-line", style }, ...parts)] : parts;
  });
}
