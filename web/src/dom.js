// Helpers for building the page. Text only ever goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** The strokes of each icon, on a square of 24 units. */
const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M8 5v14l11-7z",
  reuse: "M4 20h4L19 9l-4-4L4 16zM13 7l4 4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
};

/**
 * An attribute that is false is left out, and so is a child that is.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) {
      made.setAttribute(name, value === true ? "" : value);
    }
  }
  return fill(made, ...children);
}

/**
 * Replaces the children of an element.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", () => action());
  return made;
}

/** @param {keyof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof ICONS} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return button(icon(name), action, { class: "quiet", "aria-label": label, title: label });
}

/** @param {string} id */
export function byId(id) {
  return elementAt(document, `#${id}`, HTMLElement);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * Hides an element, and hands the keyboard's focus to `heir` if it had that.
 * @param {HTMLElement} target
 * @param {boolean} isShown
 * @param {HTMLElement} heir
 */
export function setShown(target, isShown, heir) {
  if (!isShown && target.contains(document.activeElement)) {
    heir.focus({ preventScroll: true });
  }
  target.hidden = !isShown;
}

/**
 * Tells a screen reader what has happened.
 * @param {string} text
 */
export function announce(text) {
  byId("announcements").textContent = text;
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * One of the engine's phrases with a capital, unless it starts with a name such as r1c2 or is/2.
 * @param {string} phrase
 */
export function capitalised(phrase) {
  return phrase.replace(/^[a-z](?=[a-z'-]*([ ,:]|$))/, (initial) => initial.toUpperCase());
}

/**
 * A phrase in pieces, of which those that it has in backticks are set as code.
 * @param {string} phrase
 * @param {(text: string) => Child[]} [plain] Makes the pieces of the rest.
 * @returns {Child[]}
 */
export function withCode(phrase, plain = (text) => [text]) {
  const pieces = phrase.split(/`([^`\n]+)`/);
  return pieces.flatMap((it, at) =>
    at % 2 ? [element("code", { class: "quoted" }, it)] : plain(it),
  );
}

/** @param {string} phrase */
export function sentence(phrase) {
  return capitalised(phrase).replace(/\.?$/, ".");
}
