//! Runs a program on one case, and records the result.

use std::sync::{Arc, PoisonError};

use super::ruling::Ruling;
use super::{Judge, advice};
use crate::compare::{excerpt_around, excerpt_end, excerpt_start, split_lines};
use crate::error::Result;
use crate::model::{CaseResult, Evidence, Position, Verdict};
use crate::problem::Case;
use crate::process::{AfterInput, Ending, Execution, Limits, Program, Resource, RunSpec, Runner};

/// A case with its bytes in hand. They need not come from the case's files.
#[derive(Clone)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The last input line that a right program reads, when the input goes on past it.
    pub stop_line: Option<usize>,
}

impl<'a> Trial<'a> {
    pub fn load(case: &'a Case) -> Result<Self> {
        Ok(Self { case, input: case.read_input()?, answer: case.read_answer()?, stop_line: case.read_stop_line()? })
    }
}

pub struct Judged {
    pub result: CaseResult,
    pub execution: Execution,
}

impl Judge<'_> {
    /// Any failure of ours becomes a `judge_error`.
    pub fn judge_case(&self, runner: &mut Runner, program: &Program, case: &Case) -> CaseResult {
        let judged = Trial::load(case).and_then(|trial| self.judge_trial(runner, program, &trial));
        judged.map_or_else(
            |error| CaseResult { message: Some(error.to_string()), ..self.blank_result(case, Verdict::JudgeError) },
            |judged| judged.result,
        )
    }

    pub fn judge_trial(&self, runner: &mut Runner, program: &Program, trial: &Trial) -> Result<Judged> {
        let execution = self.execute(runner, program, trial.case, &trial.input)?;
        let ruling = self.rule(program, trial, &execution);
        let mut result = CaseResult {
            credit: ruling.credit,
            message: ruling.message.clone(),
            hints: advice::output::hints(trial, &execution, &ruling),
            cpu_ms: execution.usage.cpu.as_millis() as u64,
            memory_kib: execution.usage.memory >> 10,
            input_bytes: trial.input.len() as u64,
            ..self.blank_result(trial.case, ruling.verdict)
        };
        if ruling.verdict != Verdict::Accepted {
            result.hints.extend(self.early_stop_hint(runner, program, trial, &ruling)?);
            result.behaviour = advice::mistakes::behaviour(&trial.answer, &execution, &ruling);
            result.evidence = Some(Arc::new(evidence(trial, &execution, &ruling)));
        }
        Ok(Judged { result, execution })
    }

    pub(super) fn blank_result(&self, case: &Case, verdict: Verdict) -> CaseResult {
        CaseResult::new(&case.name, self.problem.groups.get(case.group).map_or("", |group| &group.name), verdict)
    }

    /// How a program is run on a case's input.
    pub fn run_spec<'s>(
        &'s self,
        program: &'s Program,
        case: &'s Case,
        input: &'s [u8],
        limits: Limits,
    ) -> RunSpec<'s> {
        let after_input =
            if case.held_open { AfterInput::HoldOpen { release: self.closing_input() } } else { AfterInput::Close };
        RunSpec { input, after_input, ..RunSpec::new(program, limits) }
    }

    pub fn closing_input(&self) -> &[u8] {
        self.problem.early_stop.as_ref().map_or(&[], |stop| stop.closing_input.as_bytes())
    }

    /// Runs a submission, and makes sure of a timeout on the wall clock before it stands.
    fn execute(&self, runner: &mut Runner, program: &Program, case: &Case, input: &[u8]) -> Result<Execution> {
        let spec = self.run_spec(program, case, input, self.problem.limits);
        let timed_out = |run: &Execution| run.ending == Ending::Exceeded(Resource::Wall) && !run.waited_for_input;
        let mut execution = runner.run(&spec)?;
        if !timed_out(&execution) {
            return Ok(execution);
        }
        // One confirmation is enough: a sleeper must not hold the whole class up on each of its cases.
        let name = format!("{:?}", (&program.folder, &program.command));
        let sleepers = || self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        if !sleepers().contains(&name) {
            execution = runner.alone(|runner| runner.run(&spec))?;
            if timed_out(&execution) {
                sleepers().insert(name);
            }
        }
        if timed_out(&execution) && case.held_open {
            // It may wait in a way that cannot be seen. If so, an input that ends lets it finish.
            let input = [input, self.closing_input()].concat();
            let released = runner.run(&RunSpec { input: &input, after_input: AfterInput::Close, ..spec })?;
            if !timed_out(&released) {
                return Ok(Execution { waited_for_input: true, ..released });
            }
        }
        Ok(execution)
    }

    /// A wrong answer comes from reading past the stop line if the input, ended there, gives a right one.
    fn early_stop_hint(
        &self,
        runner: &mut Runner,
        program: &Program,
        trial: &Trial,
        ruling: &Ruling,
    ) -> Result<Option<String>> {
        let (Some(line), Verdict::WrongAnswer) = (trial.stop_line, ruling.verdict) else {
            return Ok(None);
        };
        let input = split_lines(&trial.input).take(line).flatten().chain(self.closing_input()).copied().collect();
        let cut = Trial { input, answer: trial.answer.clone(), stop_line: None, ..*trial };
        let is_right = self.judge_trial(runner, program, &cut)?.result.verdict >= Verdict::PresentationError;
        Ok(is_right.then(|| advice::output::reads_on(&trial.case.name, self.stop_event(), line)))
    }

    pub(super) fn stop_event(&self) -> &str {
        self.problem.early_stop.as_ref().map_or("the answer was settled", |stop| &stop.event)
    }
}

fn evidence(trial: &Trial, execution: &Execution, ruling: &Ruling) -> Evidence {
    let start = Position { line: 1, column: 1 };
    let mismatch = ruling.comparison.and_then(|comparison| comparison.mismatch());
    let input = match trial.stop_line {
        Some(line) => excerpt_around(&trial.input, Position { line, ..start }),
        None => excerpt_start(&trial.input),
    };
    Evidence {
        input,
        expected: Some(excerpt_around(&trial.answer, mismatch.map_or(start, |mismatch| mismatch.expected))),
        actual: excerpt_around(&execution.stdout, mismatch.map_or(start, |mismatch| mismatch.actual)),
        stderr: (!execution.stderr.is_empty()).then(|| excerpt_end(&execution.stderr)),
        first_difference: mismatch.map(|mismatch| mismatch.actual),
        leniency: trial.case.policy.leniency,
        held_open: trial.case.held_open,
        stop_line: trial.stop_line,
    }
}
