// Work is done one piece at a time. What the teacher types meanwhile waits, so that it reaches the student whom they meant.

import { address, all, closest, toast } from "./page.js";

let queue = Promise.resolve();
let waiting = 0;
/** @type {KeyboardEvent[]} */
let typedAhead = [];
let pointerIsUp = Promise.resolve();

export const isBusy = () => waiting > 0;

/** Runs some work after all earlier work, and shows its failure. @param {() => Promise<unknown>} work */
export function inTurn(work) {
  document.body.setAttribute("aria-busy", `${++waiting > 0}`);
  queue = queue.then(work).then(() => {}, (error) => toast(`${error.message}${dropTypedAhead()}`, { isFailure: true }));
  void queue.then(() => {
    waiting -= 1;
    while (!isBusy() && typedAhead.length) replay(/** @type {KeyboardEvent} */ (typedAhead.shift()));
    document.body.setAttribute("aria-busy", `${isBusy()}`);
  });
}

/** A redraw between the press and the release would swallow the click. */
export const afterClick = () => pointerIsUp;

/** Returns a sentence that says what was dropped, if anything was. */
function dropTypedAhead() {
  const keys = typedAhead.map(({ key }) => (key.length === 1 ? key : ` ${key} `)).join("").trim();
  typedAhead = [];
  return keys && ` The keys that you pressed after that were not used: ${keys}`;
}

/** A browser does not act on a key that a script sends, so this does what it would have done. @param {KeyboardEvent} event */
function replay({ key, shiftKey }) {
  const field = document.activeElement ?? document.body;
  if (!field.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }))) return;
  if (key === "Escape") return field.closest("dialog")?.close();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  if (key === "Tab") {
    const fields = all("input:not([type=hidden]), textarea, select", field.form ?? document);
    fields[fields.indexOf(field) + (shiftKey ? -1 : 1)]?.focus();
  } else if (key === "Enter" && field instanceof HTMLInputElement) {
    field.form?.requestSubmit();
  } else {
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    if (key === "Backspace") field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
    else field.setRangeText(key === "Enter" ? "\n" : key, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

addEventListener("keydown", (event) => {
  const isTyping = event.key.length === 1 || ["Enter", "Tab", "Backspace", "Escape"].includes(event.key);
  const isPlain = isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing;
  if (!isBusy() || !isPlain || !address().student || closest(event, "#search")) return;
  event.preventDefault();
  event.stopPropagation();
  typedAhead.push(event);
}, true);
addEventListener("pointerdown", () => {
  if (typedAhead.length) toast(`You clicked while a change was being saved.${dropTypedAhead()}`, { isFailure: true });
  pointerIsUp = new Promise((resolve) => {
    // A menu that opens takes the release for itself.
    setTimeout(resolve, 1500);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(resolve), { once: true });
  });
}, true);
