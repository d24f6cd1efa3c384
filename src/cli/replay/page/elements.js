// Small helpers for building the page. Text only ever goes in as text, never as markup.

/* exported byId, html, svg, reveal, formatCount */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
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
 * Scrolls a panel so that `element` shows. Unlike scrollIntoView, it leaves the page where it is.
 * @param {Element} element
 * @param {{ sideways: boolean }} options
 */
function reveal(element, { sideways }) {
  const scroller = element.closest(".scroller");
  if (!scroller) {
    return;
  }
  const inner = element.getBoundingClientRect();
  const outer = scroller.getBoundingClientRect();
  const margin = inner.height;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (sideways && (inner.left < outer.left + margin || inner.right > outer.right - margin)) {
    scroller.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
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
