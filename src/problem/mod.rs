//! A problem: its cases, groups, limits and programs.

mod archive;
mod bundled;
mod case;
mod course;
mod discover;
mod folder;
mod groups;
pub mod kattis;
mod layout;
mod locate;
mod manifest;
mod settings_text;
mod tool;
mod values;

use std::path::{Path, PathBuf};

pub use bundled::{bundled_files, bundled_names};
pub use case::{Case, CheckerScore, Group};
pub use course::{Due, IdPattern, LatePolicy, SubmissionRules, Zone};
pub use locate::{every_problem, locate, locate_or_bundled, names_a_problem, unpack_if_archive};
pub use manifest::{Convention, EarlyStop, JudgeProgram, MANIFEST, StressSettings};

use crate::compare::Policy;
use crate::compile::Languages;
use crate::error::{FileContext, Result};
use crate::files;
use crate::model::Points;
use crate::process::Limits;

/// Paths are usable as they are, from the current directory.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub folder: PathBuf,
    /// In the order of their groups, then by name.
    pub cases: Vec<Case>,
    pub groups: Vec<Group>,
    /// Answers and stop lines that have no input.
    pub orphans: Vec<PathBuf>,
    /// Odd things about the problem that a teacher should hear once.
    pub notices: Vec<String>,

    pub limits: Limits,
    /// Each case starts with a copy.
    pub policy: Policy,
    /// The share of a case's points that a presentation error earns.
    pub presentation_credit: f64,
    pub forgive_exit_code: bool,
    pub skip_after_timeouts: Option<usize>,
    pub early_stop: Option<EarlyStop>,
    pub languages: Languages,

    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// A folder of wrong programs.
    pub mistakes: Option<PathBuf>,
    pub checker: Option<JudgeProgram>,
    pub interactor: Option<JudgeProgram>,
    pub stress: StressSettings,

    pub submissions: SubmissionRules,
    pub late: LatePolicy,
    /// What only a Kattis package has.
    pub package: Option<kattis::Package>,
}

impl Problem {
    /// Loads a problem folder. It may lack cases or answers: `check` reports that, and judging refuses it.
    pub fn load(folder: &Path) -> Result<Self> {
        folder::load(folder)
    }

    fn empty(folder: &Path) -> Result<Self> {
        let name = files::name_of(&folder.canonicalize().while_trying("open", folder)?);
        Ok(Self { title: name.clone(), name, folder: folder.to_owned(), ..Self::default() })
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    pub fn max_score(&self) -> Points {
        let by_package = self.scoring_package().and_then(|package| package.max_score);
        Points::round(by_package.unwrap_or_else(|| self.groups.iter().map(|group| group.points).sum()))
    }

    /// The package, if its rules give the score. They cannot when only some of the cases are run.
    pub fn scoring_package(&self) -> Option<&kattis::Package> {
        self.package.as_ref().filter(|package| package.max_score.is_some() && package.cases == self.cases.len())
    }

    pub fn group_of(&self, case: &Case) -> &Group {
        &self.groups[case.group]
    }

    /// Everything of the problem's that a submission must not read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let programs = [&self.reference, &self.validator, &self.generator, &self.mistakes];
        let judges = [&self.checker, &self.interactor].into_iter().flatten().map(|judge| &judge.program);
        programs.into_iter().flatten().chain(judges).chain([&self.folder]).cloned().collect()
    }
}
