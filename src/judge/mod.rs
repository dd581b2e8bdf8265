//! Judging a submission: running its cases, ruling on each, scoring, and saying why.

mod advice;
mod calibrate;
mod case;
mod convention;
mod labelled;
mod referee;
mod remember;
mod ruling;
mod score;
mod submission;
mod timeouts;
mod tools;
mod workshop;

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

pub use advice::mistakes::{self, KnownMistakes};
pub use calibrate::calibrate;
pub use case::Trial;
pub use labelled::{Readiness, Record};
pub use score::tally;
pub use submission::Subject;
pub use tools::{Solution, Tools};
pub use workshop::Workshop;

use crate::error::{Error, Result};
use crate::files::NamedFile;
use crate::model::{FORMAT_VERSION, Results, SubmissionResult};
use crate::problem::Problem;
use crate::process::Sandbox;
use crate::text;

pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub workshop: &'a Workshop,
    /// Also look for memory bugs in programs that do not crash.
    pub check_memory: bool,
    referees: referee::Referees,
    /// Files that every run finds in its working directory.
    included: Vec<NamedFile>,
    /// Programs that timed out on the wall clock even with the machine to themselves.
    sleepers: Mutex<HashSet<String>>,
    case_keys: OnceLock<Vec<Option<remember::CaseKey>>>,
    mistakes: OnceLock<KnownMistakes>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, workshop: &'a Workshop) -> Result<Self> {
        Self::refuse_unfit(problem)?;
        Self::for_trials(problem, workshop)
    }

    /// Refuses a problem that cannot give a true grade.
    pub fn refuse_unfit(problem: &Problem) -> Result<()> {
        if let Some(case) = problem.cases.iter().find(|case| case.is_unmade()) {
            return Err(Error::invalid(&case.input, "this input has not been made yet; run `dauber generate`"));
        }
        let unanswered: Vec<_> = problem.cases.iter().filter(|case| case.lacks_answer()).collect();
        if let Some(case) = unanswered.first() {
            let others =
                if unanswered.len() > 1 { format!(" (nor have {} more)", unanswered.len() - 1) } else { String::new() };
            let message =
                format!("this case has no answer{others}; add {}, or run `dauber generate`", case.answer.display());
            return Err(Error::invalid(&case.input, message));
        }
        if !problem.cases.iter().any(|case| problem.group_of(case).counted) {
            return Err(Error::invalid(
                &problem.folder,
                "this problem has no cases that count; a case is NAME.in beside NAME.out",
            ));
        }
        Ok(())
    }

    /// A judge for inputs and answers that are not stored, so that the problem may lack either.
    pub fn for_trials(problem: &'a Problem, workshop: &'a Workshop) -> Result<Self> {
        Ok(Self {
            problem,
            workshop,
            check_memory: false,
            referees: referee::Referees::build(problem, workshop)?,
            included: problem
                .package
                .as_ref()
                .map_or(Ok(Vec::new()), |package| package.included_data(&problem.languages))?,
            sleepers: Mutex::default(),
            case_keys: OnceLock::new(),
            mistakes: OnceLock::new(),
        })
    }

    pub fn results(&self, mut submissions: Vec<SubmissionResult>) -> Results {
        submissions.sort_by(|a, b| a.id.cmp(&b.id));
        Results {
            format_version: FORMAT_VERSION,
            problem: self.problem.name.clone(),
            title: self.problem.title.clone(),
            sandbox: self.workshop.sandbox.record(),
            notices: self.notices(),
            submissions,
        }
    }

    fn notices(&self) -> Vec<String> {
        let mut notices = self.problem.notices.clone();
        if let Some(orphan) = self.problem.orphans.first() {
            let files = text::count(self.problem.orphans.len(), "file");
            notices.push(format!(
                "Left out for want of an input: {files}, such as {}. `dauber check` lists them.",
                orphan.display()
            ));
        }
        let inherited = Sandbox::inherited_limits();
        notices.extend((!inherited.is_empty()).then(|| format!("On this machine, {inherited}.")));
        notices
    }
}
