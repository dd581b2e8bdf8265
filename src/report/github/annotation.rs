//! Messages that GitHub shows on the file at fault.

use std::path::{Path, PathBuf};

use regex::Regex;

use super::defuse;
use crate::files;
use crate::model::{CaseResult, ProblemCheck, SubmissionResult, Verdict};
use crate::report::plain_case;
use crate::text::{count, safe_line, safe_text};

/// GitHub keeps this many errors of a step, and this many characters of each.
const MOST_ERRORS: usize = 10;
const MOST_CHARACTERS: usize = 4096;

pub struct Annotation {
    pub file: Option<PathBuf>,
    line: Option<usize>,
    title: String,
    message: String,
}

/// One for each kind of failure, on `source`. The first carries the hints.
pub fn annotate_submission(problem: &str, submission: &SubmissionResult, source: Option<&Path>) -> Vec<Annotation> {
    let annotation = |title, message| Annotation { file: source.map(Path::to_owned), line: None, title, message };
    let counts = |case: &&CaseResult| {
        case.verdict != Verdict::Skipped && submission.group_of(case).is_none_or(|group| group.counted)
    };
    let of_kind = |kind: Vec<&CaseResult>| {
        let failed: Vec<_> = kind.into_iter().filter(counts).collect();
        let first = failed.first()?;
        let title = format!("{problem}: {} on {}", first.verdict, count(failed.len(), "case"));
        Some(annotation(title, plain_case(first)))
    };
    let mut found: Vec<_> = submission.failures_by_kind().into_iter().filter_map(of_kind).collect();
    if found.is_empty() && submission.verdict != Verdict::Accepted {
        let message = submission.message.clone().unwrap_or_default();
        let line = source.and_then(|source| blamed_line(&message, &files::name_of(source)));
        found.push(Annotation { line, ..annotation(format!("{problem}: {}", submission.verdict), message) });
    }
    if let Some(first) = found.first_mut() {
        let hints: String = submission.hints.iter().map(|hint| format!("Hint: {hint}\n")).collect();
        first.message.insert_str(0, &hints);
    }
    found
}

/// The line of the file that a compiler's first error names, or else the first that it names at all.
fn blamed_line(message: &str, file_name: &str) -> Option<usize> {
    let place = Regex::new(&format!(r#"(?:^|[/ "]){}(?::|", line )(\d+)"#, regex::escape(file_name))).ok()?;
    let errors = message.lines().filter(|line| line.contains("error"));
    errors.chain(message.lines()).find_map(|line| place.captures(line)?[1].parse().ok())
}

pub fn annotate_checks(checks: &[ProblemCheck]) -> Vec<Annotation> {
    let faults = checks.iter().flat_map(|check| check.faults.iter().map(move |fault| (check, fault)));
    let mut found: Vec<_> = faults
        .map(|(check, fault)| Annotation {
            file: Some(fault.file.clone()),
            line: fault.line,
            title: format!("{}: {}", check.problem, fault.kind.replace('_', " ")),
            message: format!("{}\n{}", fault.message, fault.remedy),
        })
        .collect();
    if found.len() > MOST_ERRORS {
        let title = count(found.drain(MOST_ERRORS - 1..).len(), "more fault");
        found.push(Annotation { file: None, line: None, title, message: "The log lists them all.".into() });
    }
    found
}

/// The workflow commands, one a line.
pub fn commands(annotations: &[Annotation]) -> String {
    annotations.iter().map(Annotation::command).collect()
}

impl Annotation {
    fn command(&self) -> String {
        let property = |text: &[u8]| escape(&safe_line(text)).replace(':', "%3A").replace(',', "%2C");
        let file = self.file.as_ref().map(|file| format!("file={},", property(file.as_os_str().as_encoded_bytes())));
        let line = self.line.map(|line| format!("line={line},"));
        let place = file.unwrap_or_default() + &line.unwrap_or_default();
        let message: String = defuse(&safe_text(self.message.trim_end())).chars().take(MOST_CHARACTERS).collect();
        format!("::error {place}title={}::{}\n", property(self.title.as_bytes()), escape(&message))
    }
}

fn escape(text: &str) -> String {
    defuse(text).replace('%', "%25").replace('\n', "%0A")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_line_in_each_compiler_s_words() {
        let gcc = "a.c:2:1: warning: unused\nextra.c:9:1: error: no\n./a.c:7:3: error: expected ';'";
        assert_eq!(blamed_line(gcc, "a.c"), Some(7));
        assert_eq!(blamed_line("  File \"./a+b.py\", line 4\nSyntaxError", "a+b.py"), Some(4));
        assert_eq!(blamed_line("error[E0425]: no\n --> ./a.rs:12:5", "a.rs"), Some(12));
        assert_eq!(blamed_line("undefined reference to `main'", "a.c"), None);
    }
}
