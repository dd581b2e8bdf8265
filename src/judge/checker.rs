//! Checkers and interactors: the problem's own programs that decide a case.

use super::convention::{self, ANSWER, FEEDBACK, INPUT, OUTPUT, Opinion, Score};
use super::{Decision, LoadedCase, Machine};
use crate::compile::Executable;
use crate::digest::Digest;
use crate::error::Result;
use crate::files::NamedFile;
use crate::messages::message;
use crate::model::Verdict;
use crate::problem::{CheckerScore, Convention, JudgeProgram, Problem};
use crate::process::{Execution, Executor, Limits, RunSpec};

/// All must accept.
pub struct Checkers(pub Vec<Checker>);

/// A checker or an interactor, built.
pub struct Checker {
    role: &'static str,
    settings: JudgeProgram,
    executable: Executable,
    /// Changes with its program and its settings.
    pub key: String,
}

/// The interactor's side of a run.
pub struct Interaction {
    pub decision: Decision,
    /// It ended before it could know that the submission had.
    pub ended_first: bool,
    /// What a testlib interactor wrote for the checker.
    pub result_file: Vec<u8>,
}

impl Checkers {
    /// The decision of the first checker that does not accept, or else of the last. `None` without a checker.
    pub fn check(
        &self,
        executor: &mut dyn Executor,
        loaded: &LoadedCase,
        output: &[u8],
        submitted: &[NamedFile],
    ) -> Result<Option<Decision>> {
        let mut last: Option<Decision> = None;
        for checker in &self.0 {
            if last.as_ref().is_none_or(|decision| decision.verdict == Verdict::Accepted) {
                last = Some(checker.check(executor, loaded, output, submitted)?);
            }
        }
        Ok(last)
    }
}

impl Checker {
    pub fn build(role: &'static str, settings: &JudgeProgram, problem: &Problem, machine: &Machine) -> Result<Self> {
        let executable = machine.build_program(&mut machine.executor(), problem, &settings.program)?;
        let key = Digest::default().with(executable.key()?);
        let key = key.with_settings((role, settings.convention, settings.full_score, settings.limits)).finish();
        Ok(Self { role, settings: settings.clone(), executable, key })
    }

    fn check(
        &self,
        executor: &mut dyn Executor,
        loaded: &LoadedCase,
        output: &[u8],
        submitted: &[NamedFile],
    ) -> Result<Decision> {
        let (args, answer) = (self.arguments(loaded), loaded.plain_answer());
        let (third, input) = match self.settings.convention {
            Convention::Kattis => ((FEEDBACK, &[][..]), output),
            Convention::Testlib => ((OUTPUT, output), &[][..]),
        };
        let files = self.working_files([(INPUT, &loaded.input), (ANSWER, &answer), third], submitted);
        let spec = RunSpec {
            args: &args,
            input,
            files: &files,
            collect: true,
            ..RunSpec::new(&self.executable.program, self.settings.limits)
        };
        Ok(self.decide(loaded, &executor.run(&spec)?, &spec.limits))
    }

    pub fn interact(
        &self,
        executor: &mut dyn Executor,
        submission: &RunSpec,
        loaded: &LoadedCase,
        executable: &Executable,
    ) -> Result<(Execution, Interaction)> {
        let (args, answer, usual) = (self.arguments(loaded), loaded.plain_answer(), self.settings.limits);
        // It has to outlast a submission that keeps it waiting.
        let limits = Limits { wall: usual.wall + submission.limits.wall + submission.limits.cpu, ..usual };
        let files = self.working_files([(INPUT, &loaded.input), (ANSWER, &answer), (FEEDBACK, &[])], &executable.files);
        let spec = RunSpec { args: &args, files: &files, ..RunSpec::new(&self.executable.program, limits) };
        let is_rejection = |run: &Execution| self.decide(loaded, run, &limits).is_outright_rejection();
        let dialogue = executor.converse(submission, &spec, &is_rejection)?;
        let interaction = Interaction {
            decision: self.decide(loaded, &dialogue.partner, &limits),
            ended_first: dialogue.partner_ended_first,
            result_file: dialogue
                .partner
                .files
                .into_iter()
                .find(|it| it.name == OUTPUT)
                .map(|it| it.bytes)
                .unwrap_or_default(),
        };
        Ok((dialogue.program, interaction))
    }

    /// No submitted file may stand where the checker reads or writes, or it could set its own score.
    fn working_files<'f>(
        &'f self,
        ours: [(&'f str, &'f [u8]); 3],
        submitted: &'f [NamedFile],
    ) -> Vec<(&'f str, &'f [u8])> {
        let is_reserved = |file: &&NamedFile| {
            [INPUT, ANSWER, OUTPUT, FEEDBACK.trim_end_matches('/')]
                .contains(&file.name.split('/').next().unwrap_or_default())
        };
        let submitted = submitted.iter().filter(|file| self.settings.sees_submitted_files && !is_reserved(file));
        submitted.chain(&self.executable.files).map(NamedFile::borrowed).chain(ours).collect()
    }

    fn arguments(&self, loaded: &LoadedCase) -> Vec<String> {
        let own = loaded.case.expected.checker_args.for_program(&self.settings.program.path);
        convention::arguments(self.settings.convention)
            .map(String::from)
            .into_iter()
            .chain(own.iter().cloned())
            .collect()
    }

    fn decide(&self, loaded: &LoadedCase, run: &Execution, limits: &Limits) -> Decision {
        let codes = match self.settings.convention {
            Convention::Kattis => "42 accepts and 43 rejects",
            Convention::Testlib => "0 accepts and 1 rejects",
        };
        let opinion = convention::opinion(self.settings.convention, run).and_then(|opinion| {
            opinion.ok_or_else(|| format!("gave no verdict ({codes}): it {}", run.describe_failure(limits)))
        });
        opinion.and_then(|opinion| self.weigh(opinion, loaded.case.expected.checker_score)).unwrap_or_else(|fault| {
            let notes =
                ["judgeerror.txt", "judgemessage.txt"].iter().filter_map(|name| convention::feedback(&run.files, name));
            let notes: String = notes.filter(|note| !note.is_empty()).map(|note| format!("\n{note}")).collect();
            Decision {
                message: Some(message!("checker-failed", role = self.role)),
                // What it said may give the answer away.
                staff_message: Some(format!("{} {fault}{notes}", self.settings.program.path.display())),
                ..Decision::of(Verdict::JudgeError, 0.0)
            }
        })
    }

    /// `Err` says what the checker did wrong.
    fn weigh(&self, opinion: Opinion, meaning: CheckerScore) -> Result<Decision, String> {
        let (credit, checker_score) = if opinion.accepted { self.credit(opinion.score, meaning)? } else { (0.0, None) };
        let is_partial = self.settings.convention == Convention::Testlib && credit < 1.0;
        let verdict = if opinion.accepted && !is_partial { Verdict::Accepted } else { Verdict::WrongAnswer };
        let message = match opinion.for_student {
            // A testlib checker says "ok" on every case that passes.
            Some(_) if verdict == Verdict::Accepted && self.settings.convention == Convention::Testlib => None,
            Some(text) => Some(message!("checker-says", role = self.role, text = text)),
            None => (!opinion.accepted).then(|| message!("checker-rejected", role = self.role)),
        };
        Ok(Decision { message, staff_message: opinion.for_staff, checker_score, ..Decision::of(verdict, credit) })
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
                let full = self.settings.full_score.unwrap_or(usual_full);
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
