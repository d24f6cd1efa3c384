// A program as the playground keeps it, links to it and bundles it.

/** @typedef {{ name: string, text: string }} SourceFile */

/**
 * @typedef {object} Program
 * @property {string} id
 * @property {string} title
 * @property {SourceFile[]} files The first is the main one.
 * @property {string} [query] What the prompt starts with.
 * @property {string} [origin] For a copy, the bundled program that it began as.
 */

/** The most bytes in a file that is opened, and in all that a link holds. */
export const LARGEST_TEXT = 2_000_000;

/**
 * @param {SourceFile[]} some
 * @param {SourceFile[]} others
 */
export function sameFiles(some, others) {
  return (
    some.length === others.length &&
    some.every(({ name, text }, at) => name === others[at].name && text === others[at].text)
  );
}

/**
 * The editor has only line feeds, and offsets must mean the same in it as in the file.
 * @param {string} text
 */
export function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * The program in data from a link or from storage, which may be anything.
 * @param {string} id
 * @param {any} data
 * @returns {Program}
 */
export function programFrom(id, { title, files, query, origin }) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isWhole =
    isText(title) &&
    [query, origin].every((value) => value === undefined || isText(value)) &&
    Array.isArray(files) &&
    files.length > 0 &&
    files.every((file) => isText(file?.name) && file.name !== "" && isText(file.text)) &&
    new Set(files.map((file) => file.name)).size === files.length;
  if (!isWhole) {
    throw new TypeError("not a program");
  }
  const plain = files.map(({ name, text }) => ({ name, text: withPlainLineEnds(text) }));
  return { id, title, files: plain, query, origin };
}

/**
 * The queries that a file suggests, each in a comment of the form `% ?- goal.`
 * @param {string} text
 */
export function suggestedQueries(text) {
  return [...text.matchAll(/^%[ \t]*\?- (.+\.)[ \t]*$/gm)].map((match) => match[1]);
}

export function newId() {
  return `own-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

/**
 * Other files are data, which programs can read.
 * @param {string} name
 */
export function isProlog(name) {
  return /\.(pl|plt|pro|prolog)$/i.test(name);
}
