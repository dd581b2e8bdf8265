//! Judges a program on one case.

use super::checker::{Checker, Checkers};
use super::other_outputs::with_other_outputs;
use super::provided::verify_provided;
use super::run::{CaseRunner, Run};
use super::{Decision, LoadedCase, Machine, verdict};
use crate::compile::Executable;
use crate::error::Result;
use crate::messages::{Argument, message};
use crate::model::Verdict;
use crate::problem::Problem;
use crate::process::{Ending, Execution, Executor};

pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub runner: CaseRunner<'a>,
    checkers: Checkers,
}

pub struct Judged<'a> {
    pub decision: Decision,
    pub execution: Execution,
    pub is_near_miss: bool,
    /// The case as it was judged, if that is not as it was loaded.
    pub converted: Option<LoadedCase<'a>>,
}

impl<'a> Judge<'a> {
    /// Builds the problem's checkers and its interactor, and makes sure that its provided files compile.
    pub fn new(problem: &'a Problem, machine: &Machine) -> Result<Self> {
        verify_provided(problem, machine)?;
        let checkers = problem.checkers.iter().map(|checker| Checker::build("checker", checker, problem, machine));
        let checkers = Checkers(checkers.collect::<Result<_>>()?);
        let interactor = problem.interactor.as_ref().map(|it| Checker::build("interactor", it, problem, machine));
        Ok(Self { problem, runner: CaseRunner::new(problem, interactor.transpose()?), checkers })
    }

    #[cfg(test)]
    pub fn by_comparison(problem: &'a Problem) -> Self {
        Self { problem, runner: CaseRunner::new(problem, None), checkers: Checkers(Vec::new()) }
    }

    /// Changes with the checkers and the interactor.
    pub fn key(&self) -> Vec<&str> {
        self.checkers.0.iter().chain(&self.runner.interactor).map(|checker| checker.key.as_str()).collect()
    }

    pub fn stop_event(&self) -> Argument {
        verdict::stop_event(self.problem)
    }

    /// A failure that this machine may have caused is an error, and never a verdict.
    pub fn judge<'c>(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase<'c>,
    ) -> Result<Judged<'c>> {
        let without_ignored = loaded.without_ignored();
        let loaded = without_ignored.as_ref().unwrap_or(loaded);
        let run = self.runner.run_timed(executor, executable, loaded)?;
        let mut best = self.decide(executor, executable, loaded, &run)?;
        let (mut best_case, mut rerun) = (None, None);
        if best.verdict.is_failure() && best.verdict != Verdict::TimeLimit && run.interaction.is_none() {
            for converted in loaded.in_utf8() {
                let again =
                    (converted.input != loaded.input).then(|| self.runner.run_timed(executor, executable, &converted));
                let again = again.transpose()?;
                let decision = self.decide(executor, executable, &converted, again.as_ref().unwrap_or(&run))?;
                // When nothing passes, the likeliest code page gives a diff that can be read.
                let is_as_good = best_case.is_none() && decision.credit == best.credit;
                if decision.verdict != Verdict::JudgeError && (is_as_good || decision.credit > best.credit) {
                    (best, best_case, rerun) = (decision, Some(converted), again);
                }
                if best.verdict == Verdict::Accepted {
                    break;
                }
            }
        }
        if best.verdict.is_failure() && best.comparison.is_some() && without_ignored.is_some() {
            best.add_sentence(message!("ignored-text-left-out"));
        }
        let Run { execution, is_near_miss, .. } = rerun.unwrap_or(run);
        match best.verdict.is_failure().then(|| executor.obstacle(&self.problem.limits, &execution)) {
            Some(Some(error)) => Err(error),
            _ => Ok(Judged { decision: best, execution, is_near_miss, converted: best_case.or(without_ignored) }),
        }
    }

    /// What an output alone would get.
    pub fn judge_output(&self, executor: &mut dyn Executor, loaded: &LoadedCase, output: &[u8]) -> Result<Decision> {
        let (without_ignored, mut output) = (loaded.without_ignored(), output.to_vec());
        loaded.case.expected.ignored.remove_from(&mut output);
        let (loaded, output) = (without_ignored.as_ref().unwrap_or(loaded), &output[..]);
        let by_checker = self.checkers.check(executor, loaded, output, &[])?;
        Ok(by_checker.unwrap_or_else(|| verdict::by_comparing(self.problem, loaded, output)))
    }

    fn decide(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase,
        run: &Run,
    ) -> Result<Decision> {
        let execution = &run.execution;
        let output_counts = execution.succeeded()
            || execution.waited_for_input
            || ((self.problem.forgive_exit_code || loaded.case.expects_failure())
                && matches!(execution.ending, Ending::Exited(_)));
        let mut check = |output: &[u8]| self.checkers.check(executor, loaded, output, &executable.files);
        let on_output = match &run.interaction {
            // A submission that is cut off by a rejection may well crash or hang, but the rejection came first.
            Some(it)
                if it.decision.verdict == Verdict::JudgeError
                    || (it.ended_first && it.decision.is_outright_rejection()) =>
            {
                return Ok(it.decision.clone());
            }
            Some(it) if it.decision.verdict == Verdict::Accepted && output_counts => {
                check(&it.result_file)?.unwrap_or_else(|| it.decision.clone())
            }
            Some(it) => it.decision.clone(),
            // What a failed program left half written could trip a checker, and would change nothing.
            None if !output_counts && !self.checkers.0.is_empty() => Decision::of(Verdict::WrongAnswer, 0.0),
            None => check(&execution.stdout)?
                .unwrap_or_else(|| verdict::by_comparing(self.problem, loaded, &execution.stdout)),
        };
        let on_output = if output_counts {
            with_other_outputs(self.problem, loaded.case, execution, on_output)?
        } else {
            on_output
        };
        Ok(verdict::with_ending(self.problem, loaded.case, &executable.program, execution, on_output))
    }
}
