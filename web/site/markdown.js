// The manual's Markdown as HTML.

import { Marked } from "marked";

/** The pages of `docs/` that the site carries, for those who have no copy of the project. */
export const MANUAL = [
  "playground",
  "language",
  "constraints",
  "debugging",
  "diagnosis",
  "trees",
  "watching",
  "rules",
  "variants",
  "techniques",
  "formats",
];

/** @param {string} text */
export function escape(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Links to what the site lacks become plain text, and only drawings are kept of the pictures.
 * @param {{ manual: string, linkAttributes?: string }} options `manual` is the path to its pages.
 */
export function renderer({ manual, linkAttributes = "" }) {
  return new Marked({
    renderer: {
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const [, page, anchor = ""] = /^(?:([\w-]+)\.md)?(#.*)?$/.exec(href) ?? [];
        const own = MANUAL.includes(page) ? `${manual}${page}.html${anchor}` : !page && anchor;
        const target = href.startsWith("https:") ? href : own;
        return target ? `<a href="${escape(target)}"${linkAttributes}>${text}</a>` : text;
      },
      image({ href, text }) {
        return href.endsWith(".svg") ? `<img src="${manual}${href}" alt="${escape(text)}">` : "";
      },
      heading({ depth, tokens, text }) {
        const id = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      code({ text, lang = "" }) {
        const kind = lang.startsWith("prolog") ? "prolog" : "plain";
        return `<pre class="${kind}" tabindex="0">${escape(text)}</pre>`;
      },
    },
  });
}
