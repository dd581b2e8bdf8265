//! From how a run ended and what it printed to a verdict.

use super::case::Run;
use super::referee::Hearing;
use super::{Judge, Trial};
use crate::compare::Comparison;
use crate::error::Result;
use crate::model::Verdict;
use crate::process::{Ending, Execution, Executor, Program, Resource};

#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    pub credit: f64,
    pub message: Option<String>,
    pub staff_message: Option<String>,
    pub checker_score: Option<f64>,
    /// How the output stands against the answer, whatever the verdict. `None` when a checker decides.
    pub comparison: Option<Comparison>,
}

impl Ruling {
    pub fn of(verdict: Verdict, credit: f64) -> Self {
        Self { verdict, credit, message: None, staff_message: None, checker_score: None, comparison: None }
    }

    pub fn output_is_right(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.mismatch().is_none())
    }
}

impl Judge<'_> {
    pub(super) fn rule(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        trial: &Trial,
        run: &Run,
    ) -> Result<Ruling> {
        let execution = &run.execution;
        let may_stand = execution.succeeded()
            || execution.waited_for_input
            || (self.problem.forgive_exit_code && matches!(execution.ending, Ending::Exited(_)));
        let on_output = match &run.hearing {
            // A submission that is cut off by a rejection may well crash or hang, but the rejection came first.
            Some(Hearing { ruling, ended_first, .. })
                if ruling.verdict == Verdict::JudgeError
                    || (*ended_first && ruling.verdict != Verdict::Accepted && ruling.credit == 0.0) =>
            {
                return Ok(ruling.clone());
            }
            Some(hearing) if hearing.ruling.verdict == Verdict::Accepted && may_stand => {
                self.referees.check(runner, trial, &hearing.result_file)?.unwrap_or_else(|| hearing.ruling.clone())
            }
            Some(hearing) => hearing.ruling.clone(),
            // What a failed program left half written could trip a checker, and would change nothing.
            None if !may_stand && !self.referees.checkers.is_empty() => Ruling::of(Verdict::WrongAnswer, 0.0),
            None => self.judge_output(runner, trial, &execution.stdout)?,
        };
        Ok(match self.rule_on_ending(program, execution, &on_output) {
            Some((verdict, message)) if on_output.verdict != Verdict::JudgeError => {
                Ruling { verdict, credit: 0.0, message: Some(message), checker_score: None, ..on_output }
            }
            _ => on_output,
        })
    }

    /// What an output alone would get.
    pub fn judge_output(&self, runner: &mut dyn Executor, trial: &Trial, output: &[u8]) -> Result<Ruling> {
        let by_checker = self.referees.check(runner, trial, output)?;
        Ok(by_checker
            .unwrap_or_else(|| self.rule_on_comparison(trial, trial.case.policy.compare(&trial.answer, output))))
    }

    fn rule_on_comparison(&self, trial: &Trial, comparison: Comparison) -> Ruling {
        let (verdict, credit, what) = match comparison {
            Comparison::Equal | Comparison::Forgiven(_) => (Verdict::Accepted, 1.0, ""),
            Comparison::Whitespace(_) => {
                (Verdict::PresentationError, self.problem.presentation_credit, "Only whitespace differs, first")
            }
            Comparison::Different(_) => (Verdict::WrongAnswer, 0.0, "The output first differs"),
        };
        let stop = trial.stop_line.filter(|_| verdict == Verdict::WrongAnswer);
        let stop = stop
            .map(|line| format!(" A right program stops at line {line} of the input, where {}.", self.stop_event()));
        let message = comparison.mismatch().map(|at| {
            format!("{what} at line {}, column {}.{}", at.actual.line, at.actual.column, stop.unwrap_or_default())
        });
        Ruling { message, comparison: Some(comparison), ..Ruling::of(verdict, credit) }
    }

    /// The verdict that the ending forces, if any. `on_output` is what the output alone would get.
    fn rule_on_ending(
        &self,
        program: &Program,
        execution: &Execution,
        on_output: &Ruling,
    ) -> Option<(Verdict, String)> {
        let (earns_something, on_output) = (on_output.credit > 0.0, on_output.verdict);
        let limits = &self.problem.limits;
        if execution.waited_for_input {
            let afterwards = match (execution.ending, on_output) {
                (_, Verdict::Accepted) => "Had it stopped there, its output would have been right.".into(),
                (_, Verdict::PresentationError) => {
                    "Had it stopped there, its output would have been right but for whitespace.".into()
                }
                (Ending::Exited(_), _) => "Even once the input had ended, its output was wrong.".into(),
                (ending, _) => format!("Once the input had ended, it {}.", ending.describe(limits)),
            };
            return Some((
                Verdict::DidNotStop,
                format!("The program was still waiting for input after {}. {afterwards}", self.stop_event()),
            ));
        }
        let was_refused_memory = || program.out_of_memory.iter().any(|words| execution.stderr_text().contains(words));
        let ending = match execution.ending {
            Ending::Exited(0) => return None,
            Ending::Exited(_) | Ending::Crashed(_) if on_output != Verdict::Accepted && was_refused_memory() => {
                Ending::Exceeded(Resource::Memory)
            }
            Ending::Exited(_)
                if self.problem.forgive_exit_code && (earns_something || on_output >= Verdict::PresentationError) =>
            {
                return None;
            }
            ending => ending,
        };
        let verdict = match ending {
            Ending::Exceeded(Resource::Cpu | Resource::Wall) => Verdict::TimeLimit,
            Ending::Exceeded(Resource::Memory) => Verdict::MemoryLimit,
            Ending::Exceeded(Resource::Output | Resource::Scratch) => Verdict::OutputLimit,
            Ending::Exceeded(Resource::Processes) | Ending::Exited(_) | Ending::Crashed(_) => Verdict::RuntimeError,
        };
        let opening = if on_output == Verdict::Accepted && !execution.stdout.is_empty() {
            "The output was right, but the program"
        } else {
            "The program"
        };
        Some((verdict, format!("{opening} {}.", ending.describe(limits))))
    }
}
