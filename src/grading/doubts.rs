//! What the teacher should know of a score that may not be the one that the work deserves.

use std::collections::BTreeSet;

use super::attempt::{Attempt, Attempts};
use crate::compile::Sources;
use crate::error::Result;
use crate::messages::listed;
use crate::model::{Flag, FlagKind, Kind, Points, SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::process::Executor;
use crate::submission::{Reading, unused_work};

pub struct Doubts<'a> {
    pub sources: &'a Sources,
    /// Libraries that this machine lacks.
    pub missing: &'a [String],
    pub unprovided: Vec<String>,
}

impl Doubts<'_> {
    pub fn about(
        self,
        result: &SubmissionResult,
        attempts: &Attempts,
        executor: &mut dyn Executor,
    ) -> Result<Vec<String>> {
        let has = |kind| result.diagnostics.iter().any(|finding| finding.kind == kind);
        let has_points = result.raw_score > Some(Points::ZERO);
        let mut doubts = Vec::new();
        if !self.missing.is_empty() {
            let names = listed(self.missing);
            doubts.push(format!(
                "It needs {names}, which this machine lacks. Install that and grade again, or accept the score."
            ));
        }
        if let Some(names) = Some(unused_work(self.sources)).filter(|names| has_points && !names.is_empty()) {
            doubts.push(format!(
                "The graded program does not use {}, which may be the work that was meant.",
                listed(&names)
            ));
        }
        if !self.unprovided.is_empty() {
            let names = listed(&self.unprovided);
            doubts.push(format!(
                "It needs {names} from the problem's folder. List that, and any driver, in `provided` in problem.toml."
            ));
        }
        if has(Kind::NewerVersion) {
            doubts.push(format!("It is written for a newer {} than this machine has.", self.sources.language.name));
        }
        if has(Kind::SeveralScanners) || has(Kind::NoConsole) {
            doubts.push("It reads its input in a way that works only at a keyboard.".into());
        }
        if has(Kind::NoOutput) && has_points && never_prints(result, attempts) {
            doubts.push("It prints nothing at all, and earns its points on cases whose answer is empty.".into());
        }
        if has(Kind::MissingReturn) {
            let mut sources = self.sources.clone();
            sources.language.add_flags(["-O0"]);
            let points = attempts.attempt(executor, Reading { sources, notes: Vec::new() })?.points;
            doubts.extend(points.filter(|_| points > result.raw_score).map(|points| {
                format!(
                    "A function lacks its `return`. Built without optimisation, as in an IDE, it would earn {points}."
                )
            }));
        }
        Ok(doubts)
    }
}

/// Files that a failing program asks for, and that lie in the problem's folder without being provided.
pub fn unprovided_files(problem: &Problem, sources: &Sources, result: &SubmissionResult) -> Vec<String> {
    if !matches!(result.verdict, Verdict::CompileError | Verdict::RuntimeError) {
        return Vec::new();
    }
    let imports = sources.code().flat_map(|file| sources.language.outline(&file.bytes).imports);
    let names = imports
        .map(|import| if sources.language.runs_its_source() { format!("{}.py", import.name) } else { import.name });
    let is_left_behind = |name: &String| {
        let path = problem.folder.join(name);
        !name.contains(['/', '\\'])
            && sources.file(name).is_none()
            && path.is_file()
            && !problem.authoring_paths().any(|it| *it == path)
    };
    names.filter(is_left_behind).collect::<BTreeSet<_>>().into_iter().collect()
}

fn never_prints(result: &SubmissionResult, attempts: &Attempts) -> bool {
    attempts.judge.problem.cases.iter().zip(&result.cases).filter(|(case, _)| case.is_run()).all(|(case, judged)| {
        match judged.verdict {
            Verdict::Accepted => {
                case.companions.is_empty() && case.read_answer().is_ok_and(|answer| answer.trim_ascii().is_empty())
            }
            _ => judged.evidence.as_ref().is_some_and(|evidence| evidence.actual.text.is_empty()),
        }
    })
}

/// "`a.c` would earn 80".
pub fn earning(attempt: &Attempt) -> Option<String> {
    let sources = &attempt.reading.sources;
    Some(format!("`{}` would earn {}", sources.class.as_ref().unwrap_or(&sources.main), attempt.points?))
}

/// For another program in the same hand-in, which does better than the graded one.
pub fn flag_of_rival(graded: &Attempt, rival: &Attempt) -> Option<Flag> {
    let (ours, other) = (earning(graded)?, earning(rival)?);
    let message = format!("There are several programs: {ours}, and {other}. Name the one to grade as `main`.");
    Some(Flag::new(FlagKind::WhichProgram, message).offering([rival.reading.sources.main.clone()]))
}
