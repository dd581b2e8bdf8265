//! Messages that GitHub shows on the file at fault.

use std::path::PathBuf;

use super::defuse;
use crate::messages::message;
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

/// One for each kind of failure, on the main file. The first carries the hints, and stands on the line that they name.
pub fn annotate_submission(
    problem: &str,
    submission: &SubmissionResult,
    source: &dyn Fn(Option<&str>) -> Option<PathBuf>,
) -> Vec<Annotation> {
    let annotation = |title, message| Annotation { file: source(None), line: None, title, message };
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
        found.push(annotation(format!("{problem}: {}", submission.verdict), message));
    }
    if let Some(first) = found.first_mut() {
        let hints: String = submission.hints.iter().map(|hint| format!("{}: {hint}\n", message!("hint"))).collect();
        first.message.insert_str(0, &hints);
        let mut places = submission.diagnostics.iter().filter_map(|finding| finding.at.as_ref());
        if let Some((file, line)) = places.find_map(|at| Some((source(Some(&at.file))?, at.line))) {
            (first.file, first.line) = (Some(file), Some(line));
        }
    }
    found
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
