//! The step summary, in Markdown.

use crate::model::{ProblemCheck, SubmissionResult};
use crate::report::terminal::{self, Style};
use crate::text::{count, safe_line};

/// GitHub refuses a summary of more than 1 MiB, and one step may run dauber several times.
const MOST_BYTES: usize = 128 * 1024;

pub fn summarise_submission(title: &str, submission: &SubmissionResult) -> String {
    let score = submission.score.map_or("not graded".into(), |score| format!("{score} / {}", submission.max_score));
    let heading = format!("### {}: {}, {score}\n\n", inline(title), submission.verdict);
    heading + &fenced(&terminal::submission(submission, &Style::PLAIN))
}

pub fn summarise_checks(checks: &[ProblemCheck]) -> String {
    let mut lines = vec!["### dauber check\n\n| Problem | Cases | Result |\n|---|--:|---|".to_owned()];
    lines.extend(checks.iter().map(|check| {
        let result = match check.faults.len() {
            0 => "passed".to_owned(),
            faults => format!("**{}**", count(faults, "fault")),
        };
        format!("| {} | {} | {result} |", inline(&check.problem), check.cases)
    }));
    let mut faults = checks.iter().flat_map(|check| &check.faults).peekable();
    if faults.peek().is_some() {
        lines.push("\n| File | Fault | What to do |\n|---|---|---|".to_owned());
    }
    lines.extend(faults.map(|fault| {
        let line = fault.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let file = inline(&fault.file.to_string_lossy());
        format!("| {file}{line} | {} | {} |", inline(&fault.message), inline(&fault.remedy))
    }));
    shortened(&lines.join("\n")) + "\n\n"
}

/// Text in which nothing is markup.
fn inline(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|&~#!@$".contains(c) { format!("\\{c}") } else { c.to_string() };
    let lines = text.lines().map(|line| safe_line(line).chars().map(escape).collect::<String>());
    lines.collect::<Vec<_>>().join("<br>")
}

/// A code block that nothing in the text can close.
fn fenced(text: &str) -> String {
    let text = shortened(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n\n", text.trim_end())
}

fn shortened(text: &str) -> String {
    if text.len() <= MOST_BYTES {
        return text.to_owned();
    }
    let kept = &text[..text.floor_char_boundary(MOST_BYTES)];
    format!("{}\n\nThe rest is in the log.", kept.rsplit_once('\n').map_or(kept, |(lines, _)| lines))
}
