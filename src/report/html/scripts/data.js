// The class, and the details of its students: from this file, or from the server.

import { all, byId, make } from "./page.js";

/**
 * The shapes that grid.rs writes. A verdict is its rank, from worst to best. A `key` is exact, and a name is safe to show.
 * @typedef {{name: string, words: string, mark: string}} Verdict
 * @typedef {{key: string, name: string, group: string, hidden: boolean, counted: boolean, outcomes: number[]}} Case
 * @typedef {{key: string, id: string, name: string, score: number | null, late: number | null, verdict: number,
 *   flagged: boolean, unmarked: boolean, unowned: boolean, words: string, parts: (number | null)[], cells: (number | null)[]}} Student
 * @typedef {{verdicts: Record<number, Verdict>, parts: string[], inputs: string[], cases: Case[], students: Student[]}} Data
 */

export const isServed = "served" in document.body.dataset;

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

export const fullName = (/** @type {Student} */ student) => (student.name.includes(student.id) ? student.name : `${student.id} ${student.name}`.trim());
export const standing = (/** @type {Case} */ { counted, hidden }) => (counted ? (hidden ? "hidden" : "") : "not counted");

/** @param {Student} student @param {number} caseIndex */
export function rankOn(student, caseIndex) {
  const outcome = student.cells[caseIndex] ?? null;
  return outcome === null ? null : data.cases[caseIndex].outcomes[outcome];
}

/** @param {Student} student @param {number} caseIndex @returns {Verdict | undefined} */
export function verdictOn(student, caseIndex) {
  const rank = rankOn(student, caseIndex);
  return rank === null ? undefined : data.verdicts[rank];
}

/** @param {Verdict} verdict @param {string} words */
export function badge(verdict, words) {
  const mark = make("i", "", verdict.mark);
  mark.setAttribute("aria-hidden", "true");
  return make("span", `verdict ${verdict.name}`, mark, words);
}

/** A list of students that the overview defines. @param {string | undefined} key */
export function listNamed(key) {
  const about = all("[data-list]").find((anchor) => anchor.dataset.list === key)?.dataset;
  const students = (about?.students ?? "").split(" ").filter(Boolean).map(Number);
  return about && { label: about.label ?? "", students, example: Number(about.example), case: about.case, problem: about.problem };
}

/** Asks the server. A refusal is thrown, with its reason. @param {string} path @param {unknown} [body] */
export async function ask(path, body) {
  const options = body ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const response = await fetch(path, options).catch(() => {
    throw new Error("dauber review has stopped, so nothing can be saved. Start it again, and open its new address.");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** Replaces the overview and the class with what the server has now. */
export async function reloadClass() {
  const page = new DOMParser().parseFromString(await ask("."), "text/html");
  byId("overview").replaceChildren(...(page.getElementById("overview")?.childNodes ?? []));
  Object.assign(data, JSON.parse(page.getElementById("data")?.textContent ?? ""));
}

/** @param {string} kind @param {number} index */
async function inflate(kind, index) {
  const size = Number(byId("data").dataset.blockSize);
  const block = all(`script[data-kind="${kind}"]`)[Math.floor(index / size)];
  const bytes = Uint8Array.from(atob(block.textContent ?? ""), (c) => c.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return text.split("\0")[index % size];
}

/** @param {string} kind @param {number} index @param {Record<string, string>} query */
async function details(kind, index, query) {
  const holder = make("div", "");
  holder.innerHTML = await (isServed ? ask(`${kind}?${new URLSearchParams(query)}`) : inflate(kind, index));
  return holder;
}

export const workOf = (/** @type {Student} */ student) => details("student", data.students.indexOf(student), { id: student.key });
export const wholeInput = (/** @type {string} */ name) => details("input", data.inputs.indexOf(name), { case: name });

/** What a student did on a case, under a heading. @param {Student} student @param {string | undefined} name */
export async function caseOf(student, name) {
  const caseIndex = data.cases.findIndex(({ key }) => key === name);
  const verdict = verdictOn(student, caseIndex);
  if (!name || !verdict) return null;
  const before = data.cases.slice(0, caseIndex).reduce((sum, { outcomes }) => sum + outcomes.length, 0);
  const view = await details("case", before + (student.cells[caseIndex] ?? 0), { id: student.key, case: name });
  const about = data.cases[caseIndex];
  view.prepend(make("h3", "", badge(verdict, verdict.words), ` ${about.name} `, make("small", "", standing(about))));
  return view;
}
