// The class report's grid and its panel of details. Students' text reaches the page only as text nodes,
// or inside details that were escaped when the report was written.

/**
 * The shapes that grid.rs writes. A verdict is its rank, from worst to best.
 * @typedef {{name: string, words: string, mark: string}} Verdict
 * @typedef {{name: string, group: string, hidden: boolean, counted: boolean, outcomes: number[]}} Case
 * @typedef {{id: string, name: string, score: number | null, late: number | null, verdict: number,
 *   cells: (number | null)[]}} Student
 */

/**
 * A column of the grid. `key` sorts by it, and null sorts last either way.
 * @typedef {object} Column
 * @property {string} title
 * @property {number} width
 * @property {string} style
 * @property {(student: Student) => string | number | null} key
 * @property {(student: Student) => string} text
 * @property {(student: Student) => Verdict | undefined} [verdict]
 * @property {number} [caseIndex]
 */

const ROW_HEIGHT = 22;
const SPARE_ROWS = 8;
const HEADING = -1;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const grid = /** @type {HTMLTableElement} */ (byId("grid"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
const scroller = byId("scroller");
const head = grid.createTHead();

/** @type {{verdicts: Record<number, Verdict>, cases: Case[], students: Student[]}} */
const { verdicts, cases, students } = JSON.parse(byId("data").textContent ?? "");

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {Verdict} verdict @param {string} words */
function badge(verdict, words) {
  const mark = make("i", "", verdict.mark);
  mark.ariaHidden = "true";
  return make("span", `verdict ${verdict.name}`, mark, words);
}

/** @param {Student} student @param {number} caseIndex */
function rankOn(student, caseIndex) {
  const outcome = student.cells[caseIndex] ?? null;
  return outcome === null ? null : cases[caseIndex].outcomes[outcome];
}

/** @param {Student} student @param {number} caseIndex @returns {Verdict | undefined} */
function verdictOn(student, caseIndex) {
  const rank = rankOn(student, caseIndex);
  return rank === null ? undefined : verdicts[rank];
}

const fullName = (/** @type {Student} */ student) => `${student.id} ${student.name}`.trim();
const standing = (/** @type {Case} */ { counted, hidden }) => (counted ? (hidden ? "hidden" : "") : "not counted");

// The columns

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `13px ${getComputedStyle(grid).fontFamily}`;

/**
 * A column about the student, as wide as its longest text, within reason.
 * @param {string} title @param {string} style @param {Column["key"]} key @param {Column["text"]} text
 * @returns {Column}
 */
function field(title, style, key, text) {
  const widths = [...new Set(students.map(text)), `${title}___`].map((words) => ruler.measureText(words).width);
  return { title, width: Math.ceil(Math.min(Math.max(...widths), 170)) + 19, style: `field ${style}`, key, text };
}

/** @returns {Column[]} */
function studentColumns() {
  const names = field("Name", "", (s) => s.name || null, (s) => s.name);
  const late = field("Late", "number", (s) => s.late, (s) => (s.late === null ? "?" : s.late ? `${s.late} d` : ""));
  const verdict = field("Verdict", "", (s) => s.verdict, (s) => verdicts[s.verdict].words);
  return [
    field("ID", "id", (s) => s.id, (s) => s.id),
    ...(students.some((student) => student.name) ? [names] : []),
    field("Score", "number", (s) => s.score, (s) => `${s.score ?? "not graded"}`),
    ...(students.some((student) => student.late !== 0) ? [late] : []),
    { ...verdict, verdict: (student) => verdicts[student.verdict] },
  ];
}

const fields = studentColumns();
const startsGroup = (/** @type {number} */ index) => cases[index].group !== cases[index - 1]?.group;
const spareWidth = scroller.clientWidth - 16 - fields.reduce((sum, { width }) => sum + width, 0);
/** @type {Column[]} */
const columns = [
  ...fields,
  ...cases.map(({ name }, caseIndex) => ({
    title: name,
    width: Math.min(Math.max(Math.floor(spareWidth / cases.length), 11), 28),
    style: startsGroup(caseIndex) ? "mark first" : "mark",
    key: (/** @type {Student} */ student) => rankOn(student, caseIndex),
    text: (/** @type {Student} */ student) => verdictOn(student, caseIndex)?.mark ?? "",
    verdict: (/** @type {Student} */ student) => verdictOn(student, caseIndex),
    caseIndex,
  })),
];

function drawHead() {
  const widths = make("colgroup", "");
  for (const { width } of columns) widths.appendChild(make("col", "")).style.width = `${width}px`;
  grid.prepend(widths);

  const [groups, titles] = [head.insertRow(), head.insertRow()];
  groups.ariaHidden = "true";
  titles.ariaRowIndex = "1";
  for (const { title, style, caseIndex } of columns) {
    if (caseIndex === undefined) {
      groups.append(make("th", `group ${style}`));
      titles.append(make("th", style, title));
      continue;
    }
    const { group } = cases[caseIndex];
    if (startsGroup(caseIndex)) {
      groups.appendChild(make("th", "group first", group)).title = `${group} ${standing(cases[caseIndex])}`.trim();
    } else {
      groups.cells[groups.cells.length - 1].colSpan += 1;
    }
    const short = title.startsWith(`${group}/`) ? title.slice(group.length + 1) : title;
    const heading = titles.appendChild(make("th", style, make("span", "", short)));
    heading.title = heading.ariaLabel = title;
  }
  return titles.cells;
}

const headings = drawHead();
const countRowsInView = () => Math.floor((parseFloat(getComputedStyle(scroller).maxHeight) - head.offsetHeight) / ROW_HEIGHT);
let rowsInView = countRowsInView();

// The rows

/** The students in the grid, in its order, as indexes into `students`. @type {number[]} */
let rows = [];
/** The students that a click on the overview chose. @type {Set<number> | null} */
let chosen = null;
let order = { column: 0, direction: 1 };
const cursor = { row: 0, column: 0 };
/** The rows that exist, which lie between two spacers that stand for the rest. */
let drawn = { from: 0, to: 0 };
const [above, below] = grid.tBodies[0].rows;

const collator = new Intl.Collator(undefined, { numeric: true });
const fold = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = students.map((student) => fold(`${fullName(student)} ${verdicts[student.verdict].words}`));

/** @param {number} a @param {number} b */
function compare(a, b) {
  const { key } = columns[order.column];
  const [left, right] = [key(students[a]), key(students[b])];
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  const isText = typeof left === "string" || typeof right === "string";
  return order.direction * (isText ? collator.compare(`${left}`, `${right}`) : left - right);
}

function arrange() {
  const words = fold(search.value).split(/\s+/);
  rows = [...students.keys()]
    .filter((index) => (chosen?.has(index) ?? true) && words.every((word) => searchable[index].includes(word)))
    .sort(compare);
  for (const heading of headings) heading.ariaSort = null;
  headings[order.column].ariaSort = order.direction > 0 ? "ascending" : "descending";
  grid.ariaRowCount = `${rows.length + 1}`;
  byId("shown").textContent = `${rows.length} of ${students.length}`;
  if (cursor.row !== HEADING) cursor.row = Math.min(0, rows.length - 1);
  clearRows(0);
  scroller.scrollTop = 0;
  drawRows();
}

/** @param {number} row */
function drawRow(row) {
  const student = students[rows[row]];
  const line = make("tr", "");
  line.ariaRowIndex = `${row + 2}`;
  for (const column of student.cells.length ? columns : fields) {
    const verdict = column.verdict?.(student);
    const cell = make(column === fields[0] ? "th" : "td", `${column.style} ${verdict?.name ?? ""}`, column.text(student));
    if (column.caseIndex !== undefined) cell.ariaLabel = verdict?.words ?? "not run";
    line.append(cell);
  }
  if (cases.length && !student.cells.length) {
    line.appendChild(make("td", "first empty", "nothing was run")).setAttribute("colspan", `${cases.length}`);
  }
  return line;
}

/** Draws the rows that have come into view, and drops those that have left it. */
function drawRows() {
  const top = Math.min(Math.floor(scroller.scrollTop / ROW_HEIGHT), rows.length);
  const bottom = Math.min(top + rowsInView + 2, rows.length);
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

/** @param {number} row */
function clearRows(row) {
  grid.tBodies[0].replaceChildren(above, below);
  drawn = { from: row, to: row };
}

/** @returns {HTMLElement | undefined} */
function cursorCell() {
  if (cursor.row === HEADING) return headings[cursor.column];
  if (cursor.row < drawn.from || cursor.row >= drawn.to) return undefined;
  const { cells } = grid.tBodies[0].rows[cursor.row - drawn.from + 1];
  return cells[Math.min(cursor.column, cells.length - 1)];
}

/** @param {number} row @param {number} column */
function moveCursor(row, column) {
  cursor.row = Math.max(HEADING, Math.min(row, rows.length - 1));
  cursor.column = Math.max(0, Math.min(column, columns.length - 1));
  if (cursor.row !== HEADING) {
    const lowest = (cursor.row + 1) * ROW_HEIGHT + head.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.max(lowest, Math.min(scroller.scrollTop, cursor.row * ROW_HEIGHT));
  }
  drawRows();
  scroller.style.scrollPaddingLeft = `${fields[0].width}px`;
  if (cursor.column === 0) scroller.scrollLeft = 0;
  cursorCell()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  describe(cursor);
}

/** Says in full what a cell of the grid is. @param {{row: number, column: number}} place */
function describe({ row, column }) {
  const { title, text, verdict } = columns[column];
  const student = students[rows[row]];
  byId("pointed").textContent = student
    ? `${fullName(student)} · ${title}: ${verdict?.(student)?.words ?? (text(student) || "none")}`
    : `Sort by ${title}`;
}

/** @param {Event} event */
function placeOf(event) {
  const cell = /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (event.target).closest("td, th"));
  const rowIndex = cell?.parentElement?.ariaRowIndex;
  return cell && rowIndex ? { row: Number(rowIndex) - 2, column: cell.cellIndex } : null;
}

function activate() {
  if (cursor.row === HEADING) {
    order = { column: cursor.column, direction: order.column === cursor.column ? -order.direction : 1 };
    arrange();
  } else {
    void open(rows[cursor.row], columns[cursor.column].caseIndex);
  }
}

/** @param {number[] | null} some @param {string} label */
function choose(some, label) {
  chosen = some && new Set(some);
  search.value = "";
  byId("filter").hidden = !some;
  byId("filter").textContent = label;
  arrange();
  grid.focus({ preventScroll: true });
  byId("students").scrollIntoView({ block: "nearest" });
}

// The panel

const blocks = document.querySelectorAll("script.block");
const blockSize = Number(byId("data").dataset.blockSize);

/** The details are every student's, and then every outcome's, case by case. @param {number} index */
async function inflate(index) {
  const bytes = Uint8Array.from(atob(blocks[Math.floor(index / blockSize)].textContent ?? ""), (c) => c.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  const holder = make("div", "");
  holder.innerHTML = text.split("\0")[index % blockSize];
  return holder;
}

/** @param {Student} student @param {number | undefined} caseIndex */
async function caseDetails(student, caseIndex) {
  const verdict = caseIndex === undefined ? undefined : verdictOn(student, caseIndex);
  if (caseIndex === undefined || !verdict) return [];
  const before = cases.slice(0, caseIndex).reduce((sum, { outcomes }) => sum + outcomes.length, students.length);
  const note = make("small", "", standing(cases[caseIndex]));
  const title = make("h2", "", badge(verdict, verdict.words), `${cases[caseIndex].name} `, note);
  return [title, await inflate(before + (student.cells[caseIndex] ?? 0)), make("hr", "")];
}

/** @param {number} index @param {number | undefined} current */
function failureLinks(index, current) {
  const link = (/** @type {number | undefined} */ caseIndex, /** @type {(string | Node)[]} */ ...label) => {
    const button = make("button", "", ...label);
    button.onclick = () => void open(index, caseIndex);
    if (caseIndex === current) button.ariaCurrent = "true";
    return button;
  };
  const failures = cases.flatMap(({ name }, caseIndex) => {
    const verdict = verdictOn(students[index], caseIndex);
    if (!verdict || verdict.name === "accepted") return [];
    const button = link(caseIndex, badge(verdict, ""), name);
    button.title = button.ariaLabel = `${name}: ${verdict.words}`;
    return [button];
  });
  return [link(undefined, "Summary"), ...failures];
}

/** @type {{index: number, caseIndex: number | undefined}} */
let opened = { index: 0, caseIndex: undefined };

/** @param {number} index @param {number | undefined} caseIndex */
async function open(index, caseIndex) {
  const request = (opened = { index, caseIndex });
  const [aboutCase, summary] = await Promise.all([caseDetails(students[index], caseIndex), inflate(index)]);
  if (opened !== request) return;
  const said = new Set(aboutCase.flatMap((part) => [...part.querySelectorAll(".hint")].map((hint) => hint.textContent)));
  for (const hint of summary.querySelectorAll(".hint")) if (said.has(hint.textContent)) hint.remove();

  const failures = byId("failures");
  const wasInList = failures.contains(document.activeElement);
  byId("who").textContent = fullName(students[index]);
  byId("details").replaceChildren(...aboutCase, summary);
  failures.replaceChildren(...failureLinks(index, aboutCase.length ? caseIndex : undefined));
  if (!panel.open) panel.showModal();
  byId("details").scrollTop = 0;
  const current = /** @type {HTMLElement} */ (failures.querySelector("[aria-current]") ?? failures.firstChild);
  current.scrollIntoView({ block: "nearest" });
  if (wasInList) current.focus();
}

/** Opens a neighbour in the grid's order, on the same case. @param {number} step */
function openNeighbour(step) {
  const row = rows.indexOf(opened.index) + step;
  if (row < 0 || row >= rows.length) return;
  moveCursor(row, cursor.column);
  void open(rows[row], opened.caseIndex);
}

// Events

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
    PageUp: [row - rowsInView, column],
    PageDown: [row + rowsInView, column],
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
addEventListener("resize", () => {
  rowsInView = countRowsInView();
  drawRows();
});
search.addEventListener("input", arrange);
search.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  grid.focus();
  moveCursor(0, cursor.column);
});
byId("filter").addEventListener("click", () => choose(null, ""));
byId("previous").addEventListener("click", () => openNeighbour(-1));
byId("next").addEventListener("click", () => openNeighbour(1));
byId("close").addEventListener("click", () => panel.close());
document.addEventListener("click", (event) => {
  if (event.target === panel) panel.close();
  const data = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
  if (data.students) choose(data.students.split(" ").map(Number), data.label ?? "");
  if (data.student) void open(Number(data.student), data.case ? Number(data.case) : undefined);
});
document.addEventListener("keydown", (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
  if (panel.open && event.key === "n") openNeighbour(1);
  else if (panel.open && event.key === "p") openNeighbour(-1);
  else if (!panel.open && event.key === "/") search.focus();
  else return;
  event.preventDefault();
});

arrange();
