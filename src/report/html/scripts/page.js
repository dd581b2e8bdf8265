// Small helpers, and the page's address. Students' text reaches the page only as text nodes, or inside details that
// were escaped when they were written.

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} selector @param {ParentNode} [within] */
export const one = (selector, within = document) => /** @type {HTMLElement | null} */ (within.querySelector(selector));

/** @param {Event} event @param {string} selector */
export function closest(event, selector) {
  return event.target instanceof Element ? /** @type {HTMLElement | null} */ (event.target.closest(selector)) : null;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} href @param {(string | Node)[]} children */
export function link(href, ...children) {
  const anchor = make("a", "", ...children);
  anchor.setAttribute("href", href);
  return anchor;
}

/**
 * What is in view. `list`, `q` and `sort` choose and order the students; `student`, with `case` or `view`, opens one;
 * `example` opens a mistake's example.
 * @typedef {"list" | "q" | "sort" | "student" | "case" | "view" | "example"} Key
 * @typedef {Partial<Record<Key, string>>} Address
 */

/** @returns {Address} */
export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The present address with some keys changed. An empty value removes its key. @param {Address} changes */
export function hashWith(changes) {
  const entries = Object.entries({ ...address(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(entries).toString().replaceAll("%2F", "/")}`;
}

export const hashOfClass = () => hashWith({ student: "", case: "", view: "", example: "" });

/** Changes the address without adding a step to the browser's history. @param {Address} changes */
export function amendAddress(changes) {
  history.replaceState(null, "", hashWith(changes));
}

/** Shows a message for a moment. A failure stays until the next message. @param {string} words */
export function toast(words, { isFailure = false, canUndo = false } = {}) {
  const box = byId("toast");
  const text = make("span", "", words);
  box.firstElementChild?.replaceWith(text);
  box.className = isFailure ? "failure" : "";
  box.hidden = false;
  byId("undo").hidden = !canUndo;
  if (!isFailure) setTimeout(() => (box.hidden ||= text.isConnected), 6000);
}
