// The manual as pages of the site.

import { basename } from "node:path";

import { filesIn, read } from "./catalogue.js";
import { MANUAL, escape, renderer } from "./markdown.js";

const markdown = renderer({ manual: "" });

/**
 * @param {string} stylesheet Its path in the site.
 * @returns {[path: string, content: string][]}
 */
export function manualFiles(stylesheet) {
  const pages = MANUAL.map((name) => {
    const text = read(`docs/${name}.md`);
    return { name, text, title: escape(/^# (.*)/.exec(text)?.[1] ?? name) };
  });
  const links = pages.map(({ name, title }) => `<a href="${name}.html">${title}</a>`);
  const drawings = filesIn("docs", ".svg");
  /** @type {(path: string, content: string) => [string, string]} */
  const file = (path, content) => [`manual/${path}`, content];
  return [
    ...drawings.map((path) => file(basename(path), read(path))),
    ...pages.map(({ name, text, title }) => {
      const page = read("web/src/manual.html")
        .replace("{{title}}", () => title)
        .replace("{{stylesheet}}", `../${stylesheet}`)
        .replace("{{links}}", () => links.join("\n"))
        .replace("{{text}}", () => markdown.parse(text, { async: false }));
      return file(`${name}.html`, page);
    }),
  ];
}
