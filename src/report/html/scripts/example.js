// The example of a mistake, without anything that tells whose it is.

import { all, byId, hashOfClass, link, make, one } from "./page.js";
import { caseOf, data, listNamed, workOf } from "./data.js";

/** Returns false when there is no such mistake. @param {string} key */
export async function showExample(key) {
  const cause = listNamed(key);
  const student = cause && data.students[cause.example];
  if (!cause || !student) return false;
  const [work, diff] = await Promise.all([workOf(student), caseOf(student, cause.case)]);
  const isHidden = data.cases.some((it) => it.key === cause.case && it.hidden);

  let files = all(".file", work);
  const secrets = [student.id, student.name, ...student.name.split(/[\s,]+/), ...files.map((file) => file.dataset.file ?? "")];
  const ofProblem = files.filter((file) => file.dataset.file?.toLowerCase().includes(cause.problem?.toLowerCase() ?? ""));
  if (ofProblem.length) files = ofProblem;
  // Students sign their work in its comments.
  for (const element of all(".file > h3, .file .c, .file .comment, .file .hint", work)) element.remove();
  const findings = all(".findings", work).filter((section) => (section.dataset.problem ?? "") === cause.problem);
  const said = findings.flatMap((section) => all(".hint, .message", section));
  for (const hint of diff ? all(".callout, details", diff) : []) hint.remove();

  const view = make("div", "columns", make("div", "card", ...files), make("div", "card", ...said, ...(diff && !isHidden ? [diff] : [])));
  hide(view, secrets.filter((secret) => secret.length > 1));
  const count = `${cause.students.length} of ${data.students.length} students`;
  const caution = "Names, file names and comments are removed. Read the code once before you show it.";
  const heading = make("h1", "", cause.label.replaceAll("`", ""));
  byId("example").replaceChildren(link(hashOfClass(), "← Class"), heading, make("p", "quiet", `${count}. ${caution}`), view);
  one("#example a")?.focus();
  return true;
}

/** Replaces whole words, so that a student named Li does not cost the code its `list`. @param {Node} view @param {string[]} secrets */
function hide(view, secrets) {
  const escaped = secrets.sort((a, b) => b.length - a.length).map((secret) => secret.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const pattern = new RegExp(`(?<![A-Za-z0-9])(?:${escaped.join("|")})(?![A-Za-z0-9])`, "g");
  const texts = document.createTreeWalker(view, NodeFilter.SHOW_TEXT);
  while (escaped.length && texts.nextNode()) texts.currentNode.nodeValue = texts.currentNode.nodeValue?.replace(pattern, "…") ?? "";
}
