//! JUnit XML, which most CI services display. It is valid against Jenkins' junit-10.xsd.

use super::plain_case;
use crate::model::{CaseResult, Fault, ProblemCheck, Results, SubmissionResult, Verdict};
use crate::text::{count, safe_line, safe_text};

/// A suite for each submission and problem, and a test for each case.
pub fn of_results(results: &Results) -> String {
    document(results.submissions.iter().flat_map(SubmissionResult::programs).map(|(part, submission)| {
        let problem = part.map_or(&results.problem, |part| &part.problem);
        let score = submission.score.map_or("not graded".to_owned(), |score| score.to_string());
        let properties = [("score", score), ("max_score", submission.max_score.to_string())]
            .map(|(name, value)| Element::new("property").with("name", name).with("value", value));
        let mut suite = Element::new("testsuite")
            .with("name", format!("{problem}: {}", submission.id))
            .containing([Element::new("properties").containing(properties)])
            .containing(submission.cases.iter().map(|case| case_test(problem, submission, case)));
        // Without this, a compile error would be a report with no failure in it.
        if submission.verdict != Verdict::Accepted && suite.count("failure") + suite.count("error") == 0 {
            let detail = submission.message.clone().unwrap_or_default();
            let status = failure(submission.verdict, &submission.verdict.to_string(), detail, submission);
            suite.children.push(test(&[problem], "build").containing([status]));
        }
        suite
    }))
}

fn case_test(problem: &str, submission: &SubmissionResult, case: &CaseResult) -> Element {
    let status = match case.verdict {
        Verdict::Accepted => None,
        Verdict::Skipped => Some(Element::new("skipped")),
        verdict if submission.group_of(case).is_some_and(|group| !group.counted) => {
            Some(Element::new("skipped").with("message", format!("{verdict}, but the case is not counted")))
        }
        verdict => {
            let message = case.message.as_ref().map_or(verdict.to_string(), |message| format!("{verdict}: {message}"));
            Some(failure(verdict, &message, plain_case(case), submission))
        }
    };
    let seconds = format!("{:.3}", case.cpu_ms as f64 / 1000.0);
    test(&[problem, &case.group], &case.name).with("time", seconds).containing(status)
}

/// A service shows one failure at a time, so each carries the hints.
fn failure(verdict: Verdict, message: &str, mut detail: String, submission: &SubmissionResult) -> Element {
    let tag = if verdict == Verdict::JudgeError { "error" } else { "failure" };
    detail.extend(submission.hints.iter().map(|hint| format!("\nHint: {hint}")));
    Element::with_text(tag, detail).with("message", message).with("type", verdict.name())
}

/// A suite for each problem, with a failed test for each fault, or one test that passed.
pub fn of_checks(checks: &[ProblemCheck]) -> String {
    document(checks.iter().map(|check| {
        // GitLab keeps only the first test of a name, so they are numbered.
        let failed = (1..).zip(&check.faults).map(|(number, fault)| fault_test(check, number, fault));
        let passed = check.faults.is_empty().then(|| {
            let summary = format!("{}, no faults\n{}", count(check.cases, "case"), check.notes.join("\n"));
            test(&[&check.problem], "check").containing([Element::with_text("system-out", summary)])
        });
        Element::new("testsuite").with("name", &check.problem).containing(failed.chain(passed))
    }))
}

fn fault_test(check: &ProblemCheck, number: usize, fault: &Fault) -> Element {
    let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = format!("{}{line}", fault.file.display());
    let status = Element::with_text("failure", format!("{place}: {}\n{}", fault.message, fault.remedy))
        .with("message", &fault.message)
        .with("type", fault.kind);
    test(&[&check.problem], &format!("{number}. {place}")).containing([status])
}

fn test(class: &[&str], name: &str) -> Element {
    // Jenkins splits a class name at its last dot.
    let class: Vec<_> = class.iter().filter(|part| !part.is_empty()).map(|part| part.replace('.', "_")).collect();
    Element::new("testcase").with("name", name).with("classname", class.join("."))
}

fn document(suites: impl Iterator<Item = Element>) -> String {
    const TOTALS: [(&str, &str); 3] = [("tests", "testcase"), ("failures", "failure"), ("errors", "error")];
    // The schema allows `skipped` on a suite, but not on the root.
    let suites = suites.map(|suite| suite.with_totals(&TOTALS).with_totals(&[("skipped", "skipped")]));
    let root = Element::new("testsuites").with("name", "dauber").containing(suites).with_totals(&TOTALS);
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    root.write(&mut xml, 0);
    xml
}

/// It holds text or children, never both. All of its strings are escaped when it is written.
struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    fn new(tag: &'static str) -> Self {
        Self::with_text(tag, String::new())
    }

    fn with_text(tag: &'static str, text: String) -> Self {
        Self { tag, attributes: Vec::new(), text, children: Vec::new() }
    }

    fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn containing(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Each total is an attribute's name, and the tag that it counts.
    fn with_totals(mut self, totals: &[(&'static str, &str)]) -> Self {
        for (name, tag) in totals {
            self.attributes.push((name, self.count(tag).to_string()));
        }
        self
    }

    fn count(&self, tag: &str) -> usize {
        self.children.iter().map(|child| usize::from(child.tag == tag) + child.count(tag)).sum()
    }

    /// `safe_line` and `safe_text` spell out every character that XML forbids.
    fn write(&self, xml: &mut String, depth: usize) {
        let (tag, indent) = (self.tag, "    ".repeat(depth));
        *xml += &format!("{indent}<{tag}");
        xml.extend(self.attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(&safe_line(value)))));
        if !self.children.is_empty() {
            *xml += ">\n";
            self.children.iter().for_each(|child| child.write(xml, depth + 1));
            *xml += &format!("{indent}</{tag}>\n");
        } else if self.text.is_empty() {
            *xml += "/>\n";
        } else {
            *xml += &format!(">{}</{tag}>\n", escape(&safe_text(&self.text)));
        }
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
