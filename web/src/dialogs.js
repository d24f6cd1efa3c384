// Notices above the page, and dialogs in front of it.

import { button, byId, element, iconButton } from "./dom.js";

/** How long a notice stays if it is no problem and offers nothing, in milliseconds. */
const PASSING = 6000;

/**
 * Shows a notice in place of any other on the same topic.
 * @param {string} topic
 * @param {string} text
 * @param {{ isProblem?: boolean, actions?: Record<string, () => unknown> }} [options]
 */
export function notify(topic, text, { isProblem = false, actions = {} } = {}) {
  dismiss(topic);
  const choices = Object.entries(actions).map(([label, action]) =>
    button(label, () => {
      notice.remove();
      action();
    }),
  );
  /** @type {HTMLElement} */
  const notice = element(
    "div",
    { class: isProblem ? "notice problem" : "notice", role: "alert", "data-topic": topic },
    element("p", {}, text),
    ...choices,
    iconButton("close", "Dismiss", () => notice.remove()),
  );
  byId("notices").append(notice);
  if (!isProblem && choices.length === 0) {
    setTimeout(() => notice.remove(), PASSING);
  }
}

/** @param {string} topic */
export function dismiss(topic) {
  byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

/**
 * Shows a dialog, which leaves the page when it is closed.
 * @param {{ title: string, size?: "wide" | "full", tools?: HTMLElement[] }} options
 * @param {...import("./dom.js").Child} content
 */
export function showDialog({ title, size, tools = [] }, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-label": title, class: size ?? false, closedby: "any" },
    element("div", { class: "dialog-head" }, element("h2", {}, title), ...tools, close),
    element("div", { class: "dialog-body" }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks for a name, and calls `accept` once `objection` has nothing against it.
 * @param {{ title: string, value: string, objection?: (name: string) => string }} question
 * @param {(name: string) => unknown} accept
 */
export function askName({ title, value, objection }, accept) {
  const input = element("input", {
    value,
    required: true,
    maxlength: "100",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const form = element(
    "form",
    { class: "row" },
    element("label", { class: "field" }, "Name", input),
    element("button", { class: "primary" }, "OK"),
  );
  const dialog = showDialog({ title }, form);
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = input.value.trim();
    input.setCustomValidity(name ? (objection?.(name) ?? "") : "Type a name.");
    if (input.reportValidity()) {
      dialog.close();
      accept(name);
    }
  });
  input.select();
}

/**
 * Calls `proceed` only if the person agrees to something that cannot be undone.
 * @param {{ title: string, text: string, action: string }} question
 * @param {() => unknown} proceed
 */
export function confirmLoss({ title, text, action }, proceed) {
  const agree = () => {
    dialog.close();
    proceed();
  };
  const choices = element(
    "div",
    { class: "row end" },
    button("Cancel", () => dialog.close(), { autofocus: true }),
    button(action, agree, { class: "danger" }),
  );
  const dialog = showDialog({ title }, element("p", {}, text), choices);
}
