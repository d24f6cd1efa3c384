// Small helpers for building the page. Text only ever goes in as text, never as markup.

/* exported elementAt, html, svg, markCurrent, formatCount, clip */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function elementAt(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} at ${selector}`);
  }
  return element;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Highlights an item of a list, and scrolls its panel to it. Unlike scrollIntoView, this leaves
 * the page where it is.
 * @param {Element} list
 * @param {Element | undefined} item
 */
function markCurrent(list, item) {
  list.querySelector(".current")?.classList.remove("current");
  const scroller = list.closest(".scroller");
  if (!item || !scroller) {
    return;
  }
  item.classList.add("current");
  const [inner, outer] = [item.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom - inner.height) {
    scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}

/**
 * A number with its noun, as in "1 step" or "1,200 steps".
 * @param {number} count
 * @param {string} noun
 */
function formatCount(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/**
 * @param {string} text
 * @param {number} length
 */
function clip(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
