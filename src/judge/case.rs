//! Runs a program on one case, and records the result.

use std::borrow::Cow;
use std::sync::{Arc, PoisonError};

use super::referee::Hearing;
use super::ruling::Ruling;
use super::{Judge, advice};
use crate::compare::{excerpt_around, excerpt_end, excerpt_start, split_lines, with_unix_line_ends};
use crate::error::Result;
use crate::model::{CaseResult, Evidence, Position, Verdict};
use crate::problem::{Case, EarlyStop};
use crate::process::{AfterInput, Ending, Execution, Executor, Limits, Program, Resource, RunSpec};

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

    /// The answer as a checker gets it: with LF, as the input is.
    pub(super) fn plain_answer(&self) -> Cow<'_, [u8]> {
        if self.case.is_byte_exact() { Cow::Borrowed(&self.answer) } else { with_unix_line_ends(&self.answer) }
    }
}

pub(super) struct Run {
    pub execution: Execution,
    /// In an interactive problem.
    pub hearing: Option<Hearing>,
}

pub struct Judged {
    pub result: CaseResult,
    pub execution: Execution,
}

impl Judge<'_> {
    /// Any failure of ours becomes a `judge_error`.
    pub fn judge_case(&self, runner: &mut dyn Executor, program: &Program, case: &Case) -> CaseResult {
        let judged = Trial::load(case).and_then(|trial| self.judge_trial(runner, program, &trial));
        judged.map_or_else(
            |error| CaseResult { message: Some(error.to_string()), ..self.blank_result(case, Verdict::JudgeError) },
            |judged| judged.result,
        )
    }

    pub fn judge_trial(&self, runner: &mut dyn Executor, program: &Program, trial: &Trial) -> Result<Judged> {
        let run = self.execute(runner, program, trial)?;
        let ruling = self.rule(runner, program, trial, &run)?;
        let (execution, is_interactive) = (run.execution, run.hearing.is_some());
        let mut result = CaseResult {
            credit: ruling.credit,
            checker_score: ruling.checker_score,
            message: ruling.message.clone(),
            staff_message: ruling.staff_message.clone(),
            hints: if is_interactive {
                interactive_hints(&execution, &ruling)
            } else {
                advice::output::hints(trial, &execution, &ruling)
            },
            cpu_ms: execution.usage.cpu.as_millis() as u64,
            memory_kib: execution.usage.memory >> 10,
            input_bytes: trial.input.len() as u64,
            ..self.blank_result(trial.case, ruling.verdict)
        };
        if ruling.verdict != Verdict::Accepted {
            result.hints.extend(self.early_stop_hint(runner, program, trial, &ruling)?);
            // What was said in a dialogue is not kept, so nothing would tell one mistake from another.
            result.behaviour =
                advice::mistakes::behaviour(&trial.answer, &execution, &ruling).filter(|_| !is_interactive);
            result.evidence = Some(Arc::new(evidence(trial, &execution, &ruling)));
        }
        Ok(Judged { result, execution })
    }

    pub(super) fn blank_result(&self, case: &Case, verdict: Verdict) -> CaseResult {
        CaseResult::new(&case.name, self.problem.groups.get(case.group).map_or("", |group| &group.name), verdict)
    }

    /// How a program is run on a case's input.
    fn run_spec<'s>(&'s self, program: &'s Program, case: &'s Case, input: &'s [u8], limits: Limits) -> RunSpec<'s> {
        let after_input =
            if case.held_open { AfterInput::HoldOpen { release: self.closing_input() } } else { AfterInput::Close };
        RunSpec { input, after_input, args: &case.args, ..RunSpec::new(program, limits) }
    }

    /// Runs a program as a submission is run, with the case's files and against any interactor, but rules on nothing.
    pub fn run_on(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        case: &Case,
        input: &[u8],
        limits: Limits,
    ) -> Result<Execution> {
        let answer = if self.referees.interactor.is_some() { case.read_answer()? } else { Vec::new() };
        let trial = Trial { case, input: input.to_vec(), answer, stop_line: None };
        Ok(self.run(runner, &self.run_spec(program, case, input, limits), &trial)?.execution)
    }

    fn run(&self, runner: &mut dyn Executor, spec: &RunSpec, trial: &Trial) -> Result<Run> {
        let own = trial.case.read_files()?;
        let files: Vec<_> =
            self.included.iter().chain(&own).map(|file| (file.name.as_str(), file.bytes.as_slice())).collect();
        let spec = RunSpec { files: &files, ..*spec };
        let Some(interactor) = &self.referees.interactor else {
            return Ok(Run { execution: runner.run(&spec)?, hearing: None });
        };
        let (execution, hearing) = interactor.converse(runner, &RunSpec { input: &[], ..spec }, trial)?;
        Ok(Run { execution, hearing: Some(hearing) })
    }

    pub fn closing_input(&self) -> &[u8] {
        self.problem.early_stop.as_ref().map_or(&[], |stop| stop.closing_input.as_bytes())
    }

    /// Runs a submission, and makes sure of a timeout on the wall clock before it stands.
    fn execute(&self, runner: &mut dyn Executor, program: &Program, trial: &Trial) -> Result<Run> {
        let spec = self.run_spec(program, trial.case, &trial.input, self.problem.limits);
        let timed_out =
            |run: &Run| run.execution.ending == Ending::Exceeded(Resource::Wall) && !run.execution.waited_for_input;
        let mut run = self.run(runner, &spec, trial)?;
        if !timed_out(&run) {
            return Ok(run);
        }
        // One confirmation is enough: a sleeper must not hold the whole class up on each of its cases.
        let name = format!("{:?}", (&program.folder, &program.command));
        let sleepers = || self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        if !sleepers().contains(&name) {
            run = self.run(runner, &RunSpec { alone: true, ..spec }, trial)?;
            if timed_out(&run) {
                sleepers().insert(name);
            }
        }
        if timed_out(&run) && trial.case.held_open {
            // It may wait in a way that cannot be seen. If so, an input that ends lets it finish.
            let input = [&trial.input, self.closing_input()].concat();
            let mut released =
                self.run(runner, &RunSpec { input: &input, after_input: AfterInput::Close, ..spec }, trial)?;
            if !timed_out(&released) {
                released.execution.waited_for_input = true;
                return Ok(released);
            }
        }
        Ok(run)
    }

    /// A wrong answer comes from reading past the stop line if the input, ended there, gives a right one.
    fn early_stop_hint(
        &self,
        runner: &mut dyn Executor,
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
        self.problem.early_stop.as_ref().map_or(EarlyStop::DEFAULT_EVENT, |stop| &stop.event)
    }
}

fn interactive_hints(execution: &Execution, ruling: &Ruling) -> Vec<String> {
    const FLUSH: &str = "Your program sat waiting. If it waits for a reply, flush your output after each line that you \
        print, and read each reply before you go on.";
    let waited = ruling.verdict == Verdict::TimeLimit && execution.ending == Ending::Exceeded(Resource::Wall);
    waited.then(|| FLUSH.to_owned()).into_iter().collect()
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
        expected: ruling
            .comparison
            .map(|_| excerpt_around(&trial.answer, mismatch.map_or(start, |mismatch| mismatch.expected))),
        actual: excerpt_around(&execution.stdout, mismatch.map_or(start, |mismatch| mismatch.actual)),
        stderr: (!execution.stderr.is_empty()).then(|| excerpt_end(&execution.stderr)),
        first_difference: mismatch.map(|mismatch| mismatch.actual),
        leniency: trial.case.policy.leniency,
        held_open: trial.case.held_open,
        stop_line: trial.stop_line,
    }
}
