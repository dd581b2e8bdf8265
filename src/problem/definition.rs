//! All that judging needs to know of a problem, whatever format it came in.

use std::path::{Path, PathBuf};

use super::score_tree::ScoreGroup;
use super::{Case, EarlyStop, Group, JudgeProgram, ProblemProgram, StressSettings, Validator, find_manifest};
use crate::compare::Policy;
use crate::compile::{BuildPlan, Languages};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::model::Points;
use crate::process::Limits;

/// Paths are usable as they are, from the current directory.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub folder: PathBuf,
    /// Its problem.toml, which need not exist.
    pub manifest_path: PathBuf,
    /// In the order of their groups, then by name.
    pub cases: Vec<Case>,
    pub groups: Vec<Group>,
    /// Rules that give the score, in place of the sum of the groups.
    pub scoring: Option<Scoring>,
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
    pub forgive_windows_habits: bool,
    pub skip_after_timeouts: Option<usize>,
    pub early_stop: Option<EarlyStop>,
    pub languages: Languages,
    pub build: BuildPlan,

    pub reference: Option<ProblemProgram>,
    /// Other programs that are known to be right.
    pub solutions: Vec<ProblemProgram>,
    /// All must accept an input.
    pub validators: Vec<Validator>,
    pub generator: Option<ProblemProgram>,
    /// A folder of wrong programs.
    pub mistakes: Option<PathBuf>,
    /// All must accept an output.
    pub checkers: Vec<JudgeProgram>,
    pub interactor: Option<JudgeProgram>,
    pub stress: StressSettings,

    pub imported: Option<Imported>,
}

#[derive(Clone, Debug)]
pub struct Scoring {
    pub tree: ScoreGroup,
    pub max_score: f64,
    /// No highest score is set, so `max_score` only stands in for one.
    pub is_open_ended: bool,
    /// Otherwise the whole is passed or failed.
    pub scores_each_group: bool,
}

/// What is left to know of a problem that was written in another system's format.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The file by which the format is recognised.
    pub marker: &'static str,
    /// The files and folders that a copy needs, besides its cases.
    pub support_files: Vec<PathBuf>,
    /// Empty allows all.
    pub allowed_languages: Vec<String>,
}

impl Problem {
    pub fn empty(folder: &Path) -> Result<Self> {
        let name = files::name_of(&folder.canonicalize().while_trying("open", folder)?);
        let manifest_path = find_manifest(folder);
        Ok(Self { title: name.clone(), name, folder: folder.to_owned(), manifest_path, ..Self::default() })
    }

    pub fn max_score(&self) -> Points {
        let by_groups = || self.groups.iter().map(|group| group.points).sum();
        Points::round(self.scoring.as_ref().map_or_else(by_groups, |scoring| scoring.max_score))
    }

    pub fn group_of(&self, case: &Case) -> &Group {
        &self.groups[case.group]
    }

    /// Whether students must not see this case's files, nor what a program did with them.
    pub fn is_hidden(&self, case: &Case) -> bool {
        self.group_of(case).hidden
    }

    pub fn judge_programs(&self) -> impl Iterator<Item = &JudgeProgram> {
        self.checkers.iter().chain(&self.interactor)
    }

    /// The programs that only the problem's author needs.
    pub fn authoring_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let validators = self.validators.iter().map(|validator| &validator.program);
        let programs = self.reference.iter().chain(&self.generator).chain(validators);
        programs.map(|program| &program.path).chain(&self.mistakes)
    }

    /// Everything of the problem's that a submission must not read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let judges = self.judge_programs().map(|judge| &judge.program.path);
        self.authoring_paths().chain(judges).chain([&self.folder]).cloned().collect()
    }

    /// The first case whose answer no program could print within the output limit, with the answer's size.
    pub fn oversized_answer(&self) -> Option<(&Case, u64)> {
        let compared = self.cases.iter().filter(|_| self.judge_programs().next().is_none());
        let mut sizes = compared.filter_map(|case| Some((case, case.expected.stdout.metadata().ok()?.len())));
        sizes.find(|(_, size)| *size > self.limits.output)
    }

    /// Refuses a problem that cannot give a true grade.
    pub fn refuse_if_unfit(&self) -> Result<()> {
        if let Some(case) = self.cases.iter().find(|case| case.is_unmade()) {
            return Err(Error::invalid(
                &case.invocation.stdin,
                "this input has not been made yet; run `dauber generate`",
            ));
        }
        let unanswered: Vec<_> = self.cases.iter().filter(|case| case.lacks_answer()).collect();
        if let Some(case) = unanswered.first() {
            let others =
                if unanswered.len() > 1 { format!(" (nor have {} more)", unanswered.len() - 1) } else { String::new() };
            let answer = case.expected.stdout.display();
            let message = format!("this case has no answer{others}; add {answer}, or run `dauber generate`");
            return Err(Error::invalid(&case.invocation.stdin, message));
        }
        if !self.cases.iter().any(|case| self.group_of(case).counted) {
            let message = "this problem has no cases that count; a case is NAME.in beside NAME.out";
            return Err(Error::invalid(
                &self.folder,
                [message.to_owned()].into_iter().chain(self.notices.clone()).collect::<Vec<_>>().join("\n"),
            ));
        }
        match self.oversized_answer() {
            Some((case, size)) => Err(Error::invalid(
                &case.expected.stdout,
                format!(
                    "this answer has {size} bytes, which is more than a program may print; raise `output_limit` in problem.toml"
                ),
            )),
            None => Ok(()),
        }
    }

    /// Keeps some of the cases. Each keeps its worth, so the total shrinks.
    pub fn keep_cases(&mut self, kept: &[bool]) {
        let all = std::mem::take(&mut self.cases);
        for (index, group) in self.groups.iter_mut().enumerate() {
            let members = || all.iter().zip(kept).filter(|(case, _)| case.group == index);
            group.points *= members().filter(|(_, kept)| **kept).count() as f64 / members().count().max(1) as f64;
        }
        let total = all.len();
        self.cases = all.into_iter().zip(kept).filter_map(|(case, kept)| kept.then_some(case)).collect();
        self.scoring.take_if(|_| self.cases.len() < total);
        if !self.cases.iter().any(|case| self.group_of(case).counted) {
            // They were asked for by name, so they get a verdict, though still no points.
            self.groups.iter_mut().for_each(|group| group.counted = true);
        }
        self.notices.push(format!("This is no grade: {} of the {total} cases were run.", self.cases.len()));
    }
}
