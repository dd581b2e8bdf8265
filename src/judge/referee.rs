//! Checkers and interactors: the problem's own programs that decide a case.

use std::path::Path;

use super::convention::{self, ANSWER, FEEDBACK, INPUT, OUTPUT, Opinion, Score};
use super::ruling::Ruling;
use super::{Trial, Workshop};
use crate::digest::Digest;
use crate::error::Result;
use crate::files::{self, NamedFile};
use crate::model::Verdict;
use crate::problem::{CheckerScore, Convention, JudgeProgram, Problem};
use crate::process::{Execution, Executor, Limits, Program, RunSpec};

/// In a message, it comes before the words that a checker meant for the student.
pub const SAYS: &str = " says: ";

#[derive(Default)]
pub struct Referees {
    /// All must accept.
    pub checkers: Vec<Referee>,
    pub interactor: Option<Referee>,
    /// Changes with their programs and settings.
    pub key: String,
}

pub struct Referee {
    role: &'static str,
    settings: JudgeProgram,
    program: Program,
    limits: Limits,
}

/// What came of a dialogue, on the interactor's side.
pub struct Hearing {
    pub ruling: Ruling,
    /// It ended before it could know that the submission had.
    pub ended_first: bool,
    /// What a testlib interactor wrote for the checker.
    pub result_file: Vec<u8>,
}

impl Referees {
    pub fn build(problem: &Problem, workshop: &Workshop) -> Result<Self> {
        let mut key = Digest::default();
        let mut build = |role, settings: &JudgeProgram| -> Result<Referee> {
            let program = workshop.build_tool(&mut workshop.runner(), problem, &settings.program)?;
            let usual = problem.package.as_ref().map_or(JudgeProgram::LIMITS, |package| package.checker_limits);
            let limits = settings.time_limit.map_or(usual, |time| usual.with_cpu(time.0));
            // A build's folder is named after its contents.
            let contents = match program.folder.as_deref().and_then(Path::file_name) {
                Some(name) => name.as_encoded_bytes().to_vec(),
                None => files::read(&settings.program)?,
            };
            key = key.clone().with(contents).with_settings((role, settings.convention, settings.full_score, limits));
            Ok(Referee { role, settings: settings.clone(), program, limits })
        };
        let further = problem.package.iter().flat_map(|package| &package.further_checkers);
        let checkers = problem.checker.iter().chain(further).map(|checker| build("checker", checker));
        let checkers = checkers.collect::<Result<_>>()?;
        let interactor = problem.interactor.as_ref().map(|interactor| build("interactor", interactor)).transpose()?;
        Ok(Self { checkers, interactor, key: key.finish() })
    }

    /// The ruling of the first checker that does not accept, or else of the last. `None` without a checker.
    pub fn check(&self, runner: &mut dyn Executor, trial: &Trial, output: &[u8]) -> Result<Option<Ruling>> {
        let mut last: Option<Ruling> = None;
        for checker in &self.checkers {
            if last.as_ref().is_none_or(|ruling| ruling.verdict == Verdict::Accepted) {
                last = Some(checker.check(runner, trial, output)?);
            }
        }
        Ok(last)
    }
}

impl Referee {
    fn check(&self, runner: &mut dyn Executor, trial: &Trial, output: &[u8]) -> Result<Ruling> {
        let (args, answer) = (self.arguments(trial), trial.plain_answer());
        let (third, input) = match self.settings.convention {
            Convention::Kattis => ((FEEDBACK, &[][..]), output),
            Convention::Testlib => ((OUTPUT, output), &[][..]),
        };
        let files = [(INPUT, &trial.input[..]), (ANSWER, &answer), third];
        let spec = RunSpec { args: &args, input, files: &files, ..RunSpec::new(&self.program, self.limits) };
        let run = runner.run(&RunSpec { collect: true, ..spec })?;
        Ok(self.rule(trial, &run, &self.limits, &run.files))
    }

    pub fn converse(
        &self,
        runner: &mut dyn Executor,
        submission: &RunSpec,
        trial: &Trial,
    ) -> Result<(Execution, Hearing)> {
        let (args, answer) = (self.arguments(trial), trial.plain_answer());
        // It has to outlast a submission that keeps it waiting.
        let limits = Limits { wall: self.limits.wall + submission.limits.wall + submission.limits.cpu, ..self.limits };
        let files = [(INPUT, &trial.input[..]), (ANSWER, &answer), (FEEDBACK, &[])];
        let spec = RunSpec { args: &args, files: &files, ..RunSpec::new(&self.program, limits) };
        let is_rejection = |run: &Execution| {
            let ruling = self.rule(trial, run, &limits, &run.files);
            ruling.verdict != Verdict::Accepted && ruling.credit == 0.0
        };
        let dialogue = runner.converse(submission, &spec, &is_rejection)?;
        let files = dialogue.partner.files.clone();
        let hearing = Hearing {
            ruling: self.rule(trial, &dialogue.partner, &limits, &files),
            ended_first: dialogue.partner_ended_first,
            result_file: files.into_iter().find(|file| file.name == OUTPUT).map(|file| file.bytes).unwrap_or_default(),
        };
        Ok((dialogue.program, hearing))
    }

    fn arguments(&self, trial: &Trial) -> Vec<String> {
        let own = trial.case.checker_args.for_program(&self.settings.program);
        convention::arguments(self.settings.convention)
            .map(String::from)
            .into_iter()
            .chain(own.iter().cloned())
            .collect()
    }

    fn rule(&self, trial: &Trial, run: &Execution, limits: &Limits, files: &[NamedFile]) -> Ruling {
        let codes = match self.settings.convention {
            Convention::Kattis => "42 accepts and 43 rejects",
            Convention::Testlib => "0 accepts and 1 rejects",
        };
        let opinion = convention::opinion(self.settings.convention, run, files).and_then(|opinion| {
            opinion.ok_or_else(|| format!("gave no verdict ({codes}): it {}", run.describe_failure(limits)))
        });
        opinion.and_then(|opinion| self.weigh(opinion, trial.case.checker_score)).unwrap_or_else(|fault| {
            let notes =
                ["judgeerror.txt", "judgemessage.txt"].iter().filter_map(|name| convention::feedback(files, name));
            let notes: String = notes.filter(|note| !note.is_empty()).map(|note| format!("\n{note}")).collect();
            Ruling {
                message: Some(format!("The problem's {} failed, which is no fault of the submission.", self.role)),
                // What it said may give the answer away.
                staff_message: Some(format!("{} {fault}{notes}", self.settings.program.display())),
                ..Ruling::of(Verdict::JudgeError, 0.0)
            }
        })
    }

    /// The error follows "it".
    fn weigh(&self, opinion: Opinion, meaning: CheckerScore) -> Result<Ruling, String> {
        let (credit, checker_score) = if opinion.accepted { self.credit(opinion.score, meaning)? } else { (0.0, None) };
        let is_partial = self.settings.convention == Convention::Testlib && credit < 1.0;
        let verdict = if opinion.accepted && !is_partial { Verdict::Accepted } else { Verdict::WrongAnswer };
        let message = match opinion.for_student {
            // A testlib checker says "ok" on every case that passes.
            Some(_) if verdict == Verdict::Accepted && self.settings.convention == Convention::Testlib => None,
            Some(words) => Some(format!("The {}{SAYS}{words}", self.role)),
            None => (!opinion.accepted).then(|| format!("The {} rejected the output.", self.role)),
        };
        Ok(Ruling { message, staff_message: opinion.for_staff, checker_score, ..Ruling::of(verdict, credit) })
    }

    /// The share of the case that is earned, and the score on a package's own scale.
    fn credit(&self, score: Option<Score>, meaning: CheckerScore) -> Result<(f64, Option<f64>), String> {
        let share = |given: f64, full: f64| match (0.0..=full + 1e-9).contains(&given) {
            true if full > 0.0 => Ok((given / full).min(1.0)),
            true => Ok(1.0),
            false => Err(format!("gave the score {given}, which is not from 0 to {full}")),
        };
        match (meaning, score) {
            (CheckerScore::Open { required: true }, None) => Err("accepted the output, but wrote no score.txt".into()),
            (CheckerScore::Ignored, _) | (_, None) => Ok((1.0, None)),
            (CheckerScore::Forbidden, _) => Err("gave a score to a case that can only pass or fail".into()),
            (CheckerScore::Share, Some(Score::Multiplier(factor))) => Ok((share(factor, 1.0)?, None)),
            (CheckerScore::Share, Some(Score::Points { given, usual_full })) => {
                let full = self.settings.full_score.map_or(usual_full, |full| full.0);
                Ok((
                    share(given, full).map_err(|fault| fault + "; `full_score` in problem.toml sets that bound")?,
                    None,
                ))
            }
            (CheckerScore::UpTo(most), Some(Score::Multiplier(factor))) => {
                Ok((share(factor, 1.0)?, Some(factor * most)))
            }
            (CheckerScore::UpTo(most), Some(Score::Points { given, .. })) => Ok((share(given, most)?, Some(given))),
            (CheckerScore::Open { .. }, Some(Score::Points { given, .. })) => Ok((1.0, Some(given))),
            (CheckerScore::Open { .. }, _) => Err("wrote score_multiplier.txt for a case with no highest score".into()),
        }
    }
}
