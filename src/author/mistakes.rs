//! Runs a problem's known wrong programs, to prove that the cases catch them and to record how they behave.

use std::path::Path;

use super::check::{REGENERATE, broken_program};
use super::generate::{Change, Stored};
use crate::compile::Sources;
use crate::error::{Error, Result};
use crate::judge::{Judge, KnownMistakes, mistakes};
use crate::model::{Fault, MistakeRun, ProblemCheck, SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::process::Executor;
use crate::{files, text};

/// On a wrong program's first line, in a comment, before its explanation.
const MARK: &str = "mistake:";

#[derive(Default)]
pub struct Survey {
    known: KnownMistakes,
    runs: Vec<MistakeRun>,
    pub faults: Vec<Fault>,
}

pub fn survey(judge: &Judge) -> Result<Survey> {
    let mut survey = Survey::default();
    let Some(folder) = &judge.problem.mistakes else { return Ok(survey) };
    let mut paths: Vec<_> = files::list(folder)?.iter().map(|name| folder.join(name)).collect();
    paths.retain(|path| judge.problem.languages.of_file(&path.to_string_lossy()).is_some());
    for (path, outcome) in paths.iter().zip(judge.workshop.map(&paths, |runner, path| run(judge, runner, path))) {
        let (explanation, result) = match outcome {
            Ok(ran) => ran,
            Err(error) => {
                survey.faults.push(broken_program(error)?);
                continue;
            }
        };
        if result.raw_score == Some(result.max_score) {
            let remedy = "add a case that it fails; `dauber stress` with --save can find one";
            survey.faults.push(Fault::new("mistake_passes", path, "this wrong program earns full marks", remedy));
        }
        survey.known.add(explanation, &judge.behaviours(&result.cases));
        let groups = result.groups.into_iter().filter(|group| group.counted).collect();
        survey.runs.push(MistakeRun { name: result.id, score: result.raw_score.unwrap_or_default(), groups });
    }
    Ok(survey)
}

fn run(judge: &Judge, runner: &mut dyn Executor, path: &Path) -> Result<(String, SubmissionResult)> {
    let source = text::decode(&files::read(path)?).text;
    let explanation = source
        .lines()
        .next()
        .and_then(|line| line.split_once(MARK))
        .map(|(_, words)| words.trim().trim_end_matches("*/").trim_end());
    let Some(explanation) = explanation.filter(|words| !words.is_empty()) else {
        return Err(Error::invalid(
            path,
            format!("its first line must be a comment that explains it: `{MARK} One sentence for the student.`"),
        ));
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let result = judge.grade(runner, &name, &Sources::load(path, &judge.problem.languages)?);
    let words = result.message.as_deref().unwrap_or_default();
    match result.verdict {
        Verdict::JudgeError => Err(Error::Machine(format!("cannot judge {}: {words}", path.display()))),
        Verdict::CompileError => Err(Error::invalid(path, format!("it does not compile:\n{words}"))),
        _ => Ok((explanation.to_owned(), result)),
    }
}

impl Survey {
    pub fn change(&self, problem: &Problem) -> Result<Option<Change>> {
        let wanted = (!self.known.mistakes.is_empty()).then(|| self.known.to_json().into_bytes());
        Change::between(mistakes::path(problem), Stored::Mistakes, wanted)
    }

    /// A record that merely lacks new cases still gives true hints, so that is only a note.
    pub fn report(self, problem: &Problem, check: &mut ProblemCheck) {
        let (stored, path) = (KnownMistakes::read(problem).unwrap_or_default(), mistakes::path(problem));
        if self.faults.is_empty() && !agree(&stored, &self.known) {
            check.faults.push(Fault::new(
                "stale_mistakes",
                path,
                "this record of the known mistakes is missing or stale",
                REGENERATE,
            ));
        } else if stored.cases != self.known.cases {
            check.notes.push(format!(
                "The cases have changed since {} was written; {REGENERATE} to sharpen the hints.",
                path.display()
            ));
        }
        check.faults.extend(self.faults);
        check.mistakes = self.runs;
    }
}

/// Whether two records say the same of the cases that both know.
fn agree(stored: &KnownMistakes, fresh: &KnownMistakes) -> bool {
    let shared =
        || fresh.cases.iter().filter(|(name, content)| stored.cases.get(*name) == Some(content)).map(|(name, _)| name);
    let mut pairs = stored.mistakes.iter().zip(&fresh.mistakes);
    stored.mistakes.len() == fresh.mistakes.len()
        && pairs.all(|(old, new)| {
            old.explanation == new.explanation
                && shared().all(|case| old.behaviour.get(case) == new.behaviour.get(case))
        })
}
