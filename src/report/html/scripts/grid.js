// The grid of students by cases. Only the rows in view exist.

import { address, amendAddress, byId, closest, hashWith, make } from "./page.js";
import { data, fullName, listNamed, rankOn, standing, verdictOn } from "./data.js";

/**
 * A column of the grid. `key` sorts by it, and null sorts last either way.
 * @typedef {import("./data.js").Student} Member
 * @typedef {object} Column
 * @property {string} title
 * @property {number} width
 * @property {string} style
 * @property {(student: Member) => string | number | null} key
 * @property {(student: Member) => string} text
 * @property {(student: Member) => import("./data.js").Verdict | undefined} [verdict]
 * @property {number} [caseIndex]
 */

const ROW_HEIGHT = 22;
const SPARE_ROWS = 3;
const HEADING = -1;

export const grid = /** @type {HTMLTableElement} */ (byId("grid"));
export const search = /** @type {HTMLInputElement} */ (byId("search"));
const scroller = byId("scroller");
const head = grid.createTHead();
const [above, below] = grid.tBodies[0].rows;

/** The students in the grid, in its order. @type {Member[]} */
export let rows = [];
/** @type {Column[]} */
let fields = [];
/** @type {Column[]} */
let columns = [];
/** @type {string[]} */
let searchable = [];
/** The part of the address that the rows were chosen by. */
let arrangedFor = "";
const cursor = { row: 0, column: 0 };
/** The rows that exist, which lie between two spacers that stand for the rest. */
let drawn = { from: 0, to: 0 };

// The columns

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;

/**
 * A column about the student, as wide as its longest text, within reason.
 * @param {string} title @param {string} style @param {Column["key"]} key @param {Column["text"]} text
 * @returns {Column}
 */
function field(title, style, key, text) {
  const widths = [...new Set(data.students.map(text)), `${title}___`].map((words) => ruler.measureText(words).width);
  return { title, width: Math.ceil(Math.min(Math.max(...widths), 170)) + 19, style: `field ${style}`, key, text };
}

/** @returns {Column[]} */
function studentColumns() {
  const { students, verdicts, parts } = data;
  const names = field("Name", "", (s) => s.name || null, (s) => s.name);
  const flags = field("Flag", "flag", (s) => (s.flagged ? 0 : 1), (s) => (s.flagged ? "⚑" : ""));
  const late = field("Late", "number", (s) => s.late, (s) => (s.late === null ? "?" : s.late ? `${s.late} d` : ""));
  const verdict = field("Verdict", "", (s) => s.verdict, (s) => verdicts[s.verdict].words);
  return [
    field("ID", "id", (s) => s.id, (s) => s.id),
    ...(students.some((student) => student.name) ? [names] : []),
    ...(students.some((student) => student.flagged) ? [flags] : []),
    field("Score", "number", (s) => s.score, (s) => `${s.score ?? (s.unmarked ? "not marked" : "not graded")}`),
    ...parts.map((name, part) => field(name, "number", (s) => s.parts[part], (s) => `${s.parts[part] ?? ""}`)),
    ...(students.some((student) => student.late !== 0) ? [late] : []),
    { ...verdict, verdict: (student) => verdicts[student.verdict] },
  ];
}

const startsGroup = (/** @type {number} */ index) => data.cases[index].group !== data.cases[index - 1]?.group;
const fold = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Sets the grid up for the class as it is now. */
export function loadGrid() {
  fields = studentColumns();
  const spareWidth = document.documentElement.clientWidth - 104 - fields.reduce((sum, { width }) => sum + width, 0);
  const ofCases = data.cases.map(({ name }, caseIndex) => ({
    title: name,
    width: Math.min(Math.max(Math.floor(spareWidth / data.cases.length), 11), 28),
    style: startsGroup(caseIndex) ? "mark first" : "mark",
    key: (/** @type {Member} */ student) => rankOn(student, caseIndex),
    text: (/** @type {Member} */ student) => verdictOn(student, caseIndex)?.mark ?? "",
    verdict: (/** @type {Member} */ student) => verdictOn(student, caseIndex),
    caseIndex,
  }));
  columns = [...fields, ...ofCases];
  searchable = data.students.map((student) => fold(`${fullName(student)}, ${data.verdicts[student.verdict].words}, ${student.words}`));
  arrangedFor = "";
  clearRows(0);
  drawHead();
}

function drawHead() {
  const widths = make("colgroup", "");
  for (const { width } of columns) widths.appendChild(make("col", "")).style.width = `${width}px`;
  grid.querySelector("colgroup")?.remove();
  grid.prepend(widths);

  head.replaceChildren();
  const [groups, titles] = [head.insertRow(), head.insertRow()];
  groups.setAttribute("aria-hidden", "true");
  titles.setAttribute("aria-rowindex", "1");
  for (const { title, style, caseIndex } of columns) {
    if (caseIndex === undefined) {
      groups.append(make("th", `group ${style}`));
      titles.append(make("th", style, title));
      continue;
    }
    const { group } = data.cases[caseIndex];
    if (startsGroup(caseIndex)) {
      groups.appendChild(make("th", "group first", group)).title = `${group} ${standing(data.cases[caseIndex])}`.trim();
    } else {
      groups.cells[groups.cells.length - 1].colSpan += 1;
    }
    const short = title.startsWith(`${group}/`) ? title.slice(group.length + 1) : title;
    const heading = titles.appendChild(make("th", style, make("span", "", short)));
    heading.title = title;
    heading.setAttribute("aria-label", title);
  }
}

const headings = () => head.rows[1].cells;

// The rows

const collator = new Intl.Collator(undefined, { numeric: true });

/** In the address, `-` before a column's title reverses the order. */
function order() {
  const { sort = "" } = address();
  const column = Math.max(0, columns.findIndex(({ title }) => title === sort.replace(/^-/, "")));
  return { column, direction: sort.startsWith("-") ? -1 : 1 };
}

/** Chooses and orders the rows as the address says. */
export function arrange() {
  const { list: listKey, q = "", sort } = address();
  if (arrangedFor === JSON.stringify([listKey, q, sort])) return;
  arrangedFor = JSON.stringify([listKey, q, sort]);
  const [list, words, { column, direction }] = [listNamed(listKey), fold(q).split(/\s+/), order()];
  const chosen = list && new Set(list.students);
  const { key } = columns[column];
  rows = data.students.filter((_, index) => (chosen?.has(index) ?? true) && words.every((word) => searchable[index].includes(word)));
  rows.sort((a, b) => {
    const [left, right] = [key(a), key(b)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    return direction * (typeof left === "string" || typeof right === "string" ? collator.compare(`${left}`, `${right}`) : left - right);
  });

  for (const heading of headings()) heading.removeAttribute("aria-sort");
  headings()[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  grid.setAttribute("aria-rowcount", `${rows.length + 1}`);
  if (search.value !== q) search.value = q;
  byId("shown").textContent = `${rows.length} of ${data.students.length}`;
  byId("filter").hidden = !list;
  byId("filter").textContent = list?.label ?? "";
  if (cursor.row !== HEADING) cursor.row = Math.min(0, rows.length - 1);
  cursor.column = Math.min(cursor.column, columns.length - 1);
  reuseRows();
  scroller.scrollTop = 0;
  drawRows();
}

/** @param {Member} student @param {Column[]} shown */
function rowOf(student, shown) {
  const cellOf = (/** @type {Column} */ column) => {
    const verdict = column.verdict?.(student);
    const cell = make(column === fields[0] ? "th" : "td", `${column.style} ${verdict?.name ?? ""}`, column.text(student));
    if (column.caseIndex !== undefined) cell.setAttribute("aria-label", verdict?.words ?? "not run");
    return cell;
  };
  return make("tr", student.flagged ? "flagged" : "", ...shown.map(cellOf));
}

/** @param {number} row */
function drawRow(row) {
  const student = rows[row];
  const line = rowOf(student, student.cells.length ? columns : fields);
  line.setAttribute("aria-rowindex", `${row + 2}`);
  if (data.cases.length && !student.cells.length) {
    line.appendChild(make("td", "first empty", "nothing was run")).setAttribute("colspan", `${data.cases.length}`);
  }
  return line;
}

const rowsInView = () => Math.ceil(Math.max(innerHeight - 130, 280) / ROW_HEIGHT);

/** Draws the rows that have come into view, and drops those that have left it. */
export function drawRows() {
  const top = Math.min(Math.floor(scroller.scrollTop / ROW_HEIGHT), rows.length);
  const bottom = Math.min(top + rowsInView(), rows.length);
  if (top < drawn.from || bottom > drawn.to) {
    const [from, to] = [Math.max(top - SPARE_ROWS, 0), Math.min(bottom + SPARE_ROWS, rows.length)];
    if (from >= drawn.to || to <= drawn.from) clearRows(from);
    for (; drawn.from < from; drawn.from++) above.nextElementSibling?.remove();
    for (; drawn.to > to; drawn.to--) below.previousElementSibling?.remove();
    while (drawn.from > from) above.after(drawRow(--drawn.from));
    while (drawn.to < to) below.before(drawRow(drawn.to++));
  }
  above.style.height = `${drawn.from * ROW_HEIGHT}px`;
  below.style.height = `${(rows.length - drawn.to) * ROW_HEIGHT}px`;

  // A screen reader follows the cursor only if its id changes.
  const id = `cursor-${cursor.row}-${cursor.column}`;
  grid.querySelector("[id]")?.removeAttribute("id");
  cursorCell()?.setAttribute("id", id);
  grid.setAttribute("aria-activedescendant", id);
}

/** Puts the first students into the rows that exist. Most cells stay as they are, and so need no new layout. */
function reuseRows() {
  const lines = [...grid.tBodies[0].rows].slice(1, -1);
  for (const line of lines.splice(rows.length)) line.remove();
  for (const [row, line] of lines.entries()) {
    const fresh = /** @type {HTMLTableRowElement} */ (drawRow(row));
    if (fresh.cells.length !== line.cells.length) {
      line.replaceWith(fresh);
      continue;
    }
    Object.assign(line, { className: fresh.className, ariaRowIndex: fresh.ariaRowIndex });
    for (const [column, cell] of [...fresh.cells].entries()) if (!cell.isEqualNode(line.cells[column])) line.cells[column].replaceWith(cell);
  }
  drawn = { from: 0, to: lines.length };
}

/** @param {number} row */
function clearRows(row) {
  grid.tBodies[0].replaceChildren(above, below);
  drawn = { from: row, to: row };
}

/** Paper gets every row, and no column for each case. */
export function drawForPrint() {
  const titles = make("thead", "", make("tr", "", ...fields.map(({ title, style }) => make("th", style, title))));
  const table = make("table", "", titles, make("tbody", "", ...rows.map((student) => rowOf(student, fields))));
  const statement = `This lists ${rows.length} of ${data.students.length} students. The result of each case is only on the screen.`;
  byId("printed").replaceChildren(make("p", "quiet", statement), table);
}

// The cursor

/** @returns {HTMLElement | undefined} */
function cursorCell() {
  if (cursor.row === HEADING) return headings()[cursor.column];
  if (cursor.row < drawn.from || cursor.row >= drawn.to) return undefined;
  const { cells } = grid.tBodies[0].rows[cursor.row - drawn.from + 1];
  return cells[Math.min(cursor.column, cells.length - 1)];
}

/** @param {number} row @param {number} [column] */
export function moveCursor(row, column = cursor.column, { mayScrollPage = true } = {}) {
  cursor.row = Math.max(HEADING, Math.min(row, rows.length - 1));
  cursor.column = Math.max(0, Math.min(column, columns.length - 1));
  drawRows();
  if (cursor.row !== HEADING) {
    const lowest = (cursor.row + 1) * ROW_HEIGHT + head.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.max(lowest, Math.min(scroller.scrollTop, cursor.row * ROW_HEIGHT));
  }
  drawRows();
  scroller.style.scrollPaddingLeft = `${fields[0].width}px`;
  if (cursor.column === 0) scroller.scrollLeft = 0;
  if (mayScrollPage) cursorCell()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  describe(cursor);
}

/** Says in full what a cell of the grid is. @param {{row: number, column: number}} place */
function describe({ row, column }) {
  const { title, text, verdict } = columns[column];
  const student = rows[row];
  byId("pointed").textContent = student
    ? `${fullName(student)} · ${title}: ${verdict?.(student)?.words ?? (text(student) || "none")}`
    : `Sort by ${title}`;
}

/** @param {Event} event */
function placeOf(event) {
  const cell = /** @type {HTMLTableCellElement | null} */ (closest(event, "td, th"));
  const rowIndex = cell?.parentElement?.getAttribute("aria-rowindex");
  return cell && rowIndex ? { row: Number(rowIndex) - 2, column: cell.cellIndex } : null;
}

function activate() {
  const { title, caseIndex } = columns[cursor.column];
  if (cursor.row === HEADING) {
    const { column, direction } = order();
    amendAddress({ sort: column === cursor.column && direction > 0 ? `-${title}` : title });
    arrange();
  } else {
    location.hash = hashWith({ student: rows[cursor.row].key, case: caseIndex === undefined ? "" : data.cases[caseIndex].key });
  }
}

grid.addEventListener("click", (event) => {
  const place = placeOf(event);
  if (!place) return;
  moveCursor(place.row, place.column);
  activate();
});
grid.addEventListener("mouseover", (event) => describe(placeOf(event) ?? cursor));
grid.addEventListener("keydown", (event) => {
  const { row, column } = cursor;
  /** @type {Record<string, [number, number] | undefined>} */
  const moves = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - rowsInView() + SPARE_ROWS, column],
    PageDown: [row + rowsInView() - SPARE_ROWS, column],
    Home: [event.ctrlKey ? HEADING : row, 0],
    End: [event.ctrlKey ? rows.length : row, columns.length],
  };
  const move = moves[event.key];
  if (event.altKey || event.metaKey) return;
  if (move) moveCursor(...move);
  else if (event.key === "Enter" || event.key === " ") activate();
  else return;
  event.preventDefault();
});
scroller.addEventListener("scroll", drawRows);
addEventListener("resize", drawRows);
search.addEventListener("input", () => {
  amendAddress({ q: search.value });
  arrange();
});
search.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  grid.focus();
  moveCursor(0);
});
byId("filter").addEventListener("click", () => byId("filter").setAttribute("href", hashWith({ list: "" })));
