// The lessons, built from the tutorial and its exercises.
//
// Each numbered part is a lesson, whose program is every `file=` block so far. The block after
// `<!-- terminal -->` is left out, and `<!-- playground: TEXT -->` adds a paragraph.

import { filesIn, offer, read } from "./catalogue.js";
import { escape, renderer } from "./markdown.js";

/** @import { Lesson, Offered } from "gridlog:catalogue" */
/** @import { Token, Tokens } from "marked" */

const markdown = renderer({ manual: "manual/", linkAttributes: ' target="_blank"' });

export function tutorial() {
  const tokens = forPlayground(markdown.lexer(read("docs/tutorial.md")));
  const starts = tokens.flatMap((token, index) => (isPartHeading(token) ? [index] : []));
  const opening = tokens.slice(
    1,
    tokens.findIndex((token) => token.type === "table"),
  );

  /** @type {Map<string, string>} */
  const files = new Map();
  /** @type {Offered[]} */
  const programs = [];
  /** @type {Lesson[]} */
  const lessons = starts.map((start, index) => {
    const number = index + 1;
    const title = /** @type {Tokens.Heading} */ (tokens[start]).text.replace(/^\d+\. /, "");
    const body = tokens.slice(start + 1, starts[index + 1]);
    const [earlier = ""] = files.values();
    body.forEach((token) => addToFile(files, token));
    const isLonger = earlier !== "" && !new Set(files.values()).has(earlier);
    const firstLine = isLonger ? earlier.split("\n").length + 1 : 1;
    const program = {
      id: `lesson-${number}`,
      title: `Lesson ${number}: ${title}`,
      files: [...files].map(([name, text]) => ({ name, text })),
    };
    const path = filesIn("exercises", ".pl").find((it) => it.startsWith(`exercises/${number}_`));
    programs.push(program, ...(path ? [exercise(path, number)] : []));
    return {
      number,
      title,
      program: program.id,
      firstLine,
      exercise: path,
      html: body.map(html).join(""),
    };
  });
  return { introduction: markdown.parser(opening), lessons, programs };
}

/**
 * The page has a button for the command with which its opening comment ends.
 * @param {string} path
 * @param {number} number
 * @returns {Offered}
 */
function exercise(path, number) {
  const { files, ...rest } = offer(path);
  const text = files[0].text.replace(/^%\n% +gridlog test .*\n(?!%)/m, "");
  return { ...rest, title: `Exercise ${number}`, files: [{ ...files[0], text }] };
}

/** @param {Token[]} tokens */
function forPlayground(tokens) {
  const blocks = tokens.filter((token) => token.type !== "space");
  return blocks.flatMap((token, index) => {
    if (token.type === "html") {
      return markdown.lexer(/<!-- playground: (.*?) -->/s.exec(token.raw)?.[1] ?? "");
    }
    return blocks[index - 1]?.raw.trimEnd().endsWith("<!-- terminal -->") ? [] : [token];
  });
}

/** @param {Token} token */
function isPartHeading(token) {
  return token.type === "heading" && token.depth === 2 && /^\d+\. /.test(token.text);
}

/**
 * @param {Map<string, string>} files
 * @param {Token} token
 */
function addToFile(files, token) {
  const name = token.type === "code" && /file=(\S+)/.exec(token.lang ?? "")?.[1];
  if (name) {
    files.set(name, `${files.has(name) ? `${files.get(name)}\n` : ""}${token.text}\n`);
  }
}

/** @param {Token} token */
function html(token) {
  if (token.type === "code" && (token.lang === "console" || token.text.startsWith("?- "))) {
    return token.text
      .split(/^(?=\?- |\$ )/m)
      .map(exchange)
      .join("");
  }
  const plain = markdown.parser([token.type === "heading" ? { ...token, depth: 3 } : token]);
  return token.raw.startsWith("**Exercise ") ? `<div class="exercise">${plain}</div>` : plain;
}

/**
 * A query, with what the terminal shows for it. What only loads the program is left out.
 * @param {string} text
 */
function exchange(text) {
  const [line, ...rest] = text.trimEnd().split("\n");
  if (/^(\?- make\.|\$ gridlog \S+\.pl)$/.test(line)) {
    return "";
  }
  const shown = rest.filter((it) => !it.startsWith("% Type ")).join("\n");
  const expected = shown && `<pre class="expected" tabindex="0">${escape(shown)}</pre>`;
  return `<div class="example" data-query="${escape(line.slice(3))}">${expected}</div>`;
}
