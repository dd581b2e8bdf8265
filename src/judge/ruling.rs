//! From how a run ended and what it printed to a verdict.

use super::{Judge, Trial};
use crate::compare::Comparison;
use crate::model::Verdict;
use crate::process::{Ending, Execution, Program, Resource};

pub struct Ruling {
    pub verdict: Verdict,
    pub credit: f64,
    pub message: Option<String>,
    /// How the output stands against the answer, whatever the verdict. `None` when a checker decides.
    pub comparison: Option<Comparison>,
}

impl Ruling {
    pub fn output_is_right(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.mismatch().is_none())
    }
}

impl Judge<'_> {
    pub(super) fn rule(&self, program: &Program, trial: &Trial, execution: &Execution) -> Ruling {
        let comparison = trial.case.policy.compare(&trial.answer, &execution.stdout);
        let on_output = self.rule_on_output(trial, comparison);
        match self.rule_on_ending(program, execution, on_output.verdict) {
            Some((verdict, message)) => Ruling { verdict, credit: 0.0, message: Some(message), ..on_output },
            None => on_output,
        }
    }

    fn rule_on_output(&self, trial: &Trial, comparison: Comparison) -> Ruling {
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
        Ruling { verdict, credit, message, comparison: Some(comparison) }
    }

    /// The verdict that the ending forces, if any. `on_output` is what the output alone would get.
    fn rule_on_ending(
        &self,
        program: &Program,
        execution: &Execution,
        on_output: Verdict,
    ) -> Option<(Verdict, String)> {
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
            Ending::Exited(_) | Ending::Signalled(_) if on_output != Verdict::Accepted && was_refused_memory() => {
                Ending::Exceeded(Resource::Memory)
            }
            Ending::Exited(_) if self.problem.forgive_exit_code && on_output >= Verdict::PresentationError => {
                return None;
            }
            ending => ending,
        };
        let verdict = match ending {
            Ending::Exceeded(Resource::Cpu | Resource::Wall) => Verdict::TimeLimit,
            Ending::Exceeded(Resource::Memory) => Verdict::MemoryLimit,
            Ending::Exceeded(Resource::Output | Resource::Scratch) => Verdict::OutputLimit,
            Ending::Exceeded(Resource::Processes) | Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
        };
        let opening = if on_output == Verdict::Accepted && !execution.stdout.is_empty() {
            "The output was right, but the program"
        } else {
            "The program"
        };
        Some((verdict, format!("{opening} {}.", ending.describe(limits))))
    }
}
