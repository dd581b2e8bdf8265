// Shows what the address names, and takes the keys that work anywhere.

import { address, all, amendAddress, byId, closest, toast } from "./page.js";
import { inTurn } from "./turns.js";
import { data, isServed, reloadClass } from "./data.js";
import { arrange, drawForPrint, drawRows, grid, loadGrid, moveCursor, rows, search } from "./grid.js";
import { current, leaveStudent, showStudent, studentKeys } from "./student.js";
import { showExample } from "./example.js";
import { loadStatus, markingKeys, redraw, saveMarks, status } from "./marking.js";

/** The server's state when the class was last loaded. @type {{version: number, runs: number} | undefined} */
let loaded;
let scrollOfClass = 0;
/** @type {string | undefined} */
let listInView;

/** While a student is open, marks alone do not reload the class, so that the list being walked stays as it is. */
async function catchUp() {
  await loadStatus();
  loaded ??= status;
  const hasOtherStudents = loaded?.runs !== status?.runs;
  if (!hasOtherStudents && (loaded?.version === status?.version || address().student)) return;
  const walked = address().student && address().list ? rows.map(({ key }) => key) : [];
  const anchorOfList = () => all("[data-list]").find((anchor) => anchor.dataset.list === address().list);
  const anchor = walked.length ? anchorOfList() : undefined;
  await reloadClass();
  loaded = status;
  if (anchor) {
    // A student whose flag was just settled stays in the list until the teacher leaves it.
    const kept = new Set([...walked, address().student]);
    anchor.dataset.students = data.students.flatMap(({ key }, index) => (kept.has(key) ? [index] : [])).join(" ");
    anchor.hidden = true;
    byId("overview").prepend(anchor);
    loaded = { version: -1, runs: status?.runs ?? 0 };
  }
  loadGrid();
}

/** @param {string} view */
function reveal(view) {
  if (!byId("class").hidden && view !== "class") scrollOfClass = scrollY;
  for (const id of ["class", "student", "example"]) byId(id).hidden = id !== view;
  document.body.dataset.view = view;
}

function showClass() {
  const [left, wasAway, { list }] = [current?.key, byId("class").hidden, address()];
  leaveStudent();
  reveal("class");
  drawRows();
  if (wasAway) scrollTo(0, scrollOfClass);
  if (list && list !== listInView) byId("students").scrollIntoView({ block: "nearest" });
  if (left) moveCursor(Math.max(0, rows.findIndex(({ key }) => key === left)), undefined, { mayScrollPage: false });
  if (wasAway || list !== listInView || document.activeElement === document.body) grid.focus({ preventScroll: true });
}

async function show() {
  if (isServed) await catchUp();
  arrange();
  const { student: key, example } = address();
  const student = data.students.find((it) => it.key === key);
  if (student) {
    reveal("student");
    await showStudent(student);
  } else if (example && (await showExample(example))) {
    leaveStudent();
    reveal("example");
  } else {
    if (key) toast(`This class has no student ${key}.`);
    if (key || example) amendAddress({ student: "", case: "", view: "", example: "" });
    showClass();
  }
  listInView = address().list;
}

/** @type {Record<string, () => unknown>} */
const pageKeys = {
  "?": () => /** @type {HTMLDialogElement} */ (byId("help")).showModal(),
  "/": () => search.focus(),
  Escape: () => address().example && history.back(),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented || closest(event, "dialog")) return;
  if (closest(event, "input, textarea, select")) {
    if (event.key === "Escape" && current) byId("code").focus();
    return;
  }
  const keys = { ...pageKeys, ...(isServed ? markingKeys : {}), ...(current ? studentKeys : {}) };
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) => {
  // A browser announces a new address only later, and by then the next key may have come.
  const hash = closest(event, "#student a[href^='#']")?.getAttribute("href");
  if (hash && !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    saveMarks();
    if (hash !== location.hash) history.pushState(null, "", hash);
    redraw();
  }
  if (closest(event, ".cancel")) /** @type {HTMLDialogElement} */ (closest(event, "dialog")).close();
  if (closest(event, "#show-keys")) pageKeys["?"]();
});
addEventListener("hashchange", (event) => {
  if (event.isTrusted) saveMarks();
  inTurn(show);
});
// Another tab, or an editor, may have changed the files meanwhile.
addEventListener("focus", () => isServed && inTurn(async () => {
  const version = status?.version;
  await loadStatus();
  if (status?.version !== version) await show();
}));
addEventListener("beforeprint", () => {
  drawForPrint();
  for (const details of all("#overview details")) details.setAttribute("open", "");
});

loadGrid();
inTurn(show);
