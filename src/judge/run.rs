//! Runs a program on a case, and makes sure of a timeout before it stands.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::LoadedCase;
use super::checker::{Checker, Interaction};
use crate::compile::Executable;
use crate::error::Result;
use crate::files::NamedFile;
use crate::problem::Problem;
use crate::process::{AfterInput, Ending, Execution, Executor, LargeStreams, Limits, Resource, RunSpec};

/// A program may run on for this multiple of its CPU time, which shows whether it only just missed the limit.
const GRACE: f64 = 1.3;

/// Enough to show where an endless output leaves the answer.
const FLOOD_PAST_ANSWER: usize = 256 << 10;

pub struct Run {
    pub execution: Execution,
    /// In an interactive problem.
    pub interaction: Option<Interaction>,
    /// It passed the CPU limit, but ended by itself soon after.
    pub is_near_miss: bool,
}

pub struct CaseRunner<'a> {
    problem: &'a Problem,
    pub(super) interactor: Option<Checker>,
    /// Programs that had to be stopped even with the machine to themselves.
    known_slow: Mutex<HashSet<String>>,
}

impl<'a> CaseRunner<'a> {
    pub(super) fn new(problem: &'a Problem, interactor: Option<Checker>) -> Self {
        Self { problem, interactor, known_slow: Mutex::default() }
    }

    pub fn closing_input(&self) -> &[u8] {
        self.problem.early_stop.as_ref().map_or(&[], |stop| stop.closing_input.as_bytes())
    }

    /// Runs a program as a submission is run, with the case's files and against any interactor, and decides nothing.
    pub fn run(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase,
        limits: Limits,
    ) -> Result<Execution> {
        let spec = RunSpec { collect: true, ..self.spec(executable, loaded, limits) };
        Ok(self.run_with(executor, executable, loaded, spec)?.execution)
    }

    fn spec<'s>(&'s self, executable: &'s Executable, loaded: &'s LoadedCase, limits: Limits) -> RunSpec<'s> {
        let invocation = &loaded.case.invocation;
        let after_input = if invocation.held_open {
            AfterInput::HoldOpen { release: self.closing_input() }
        } else {
            AfterInput::Close
        };
        RunSpec {
            input: &loaded.input,
            after_input,
            args: &invocation.args,
            collect: loaded.case.expected.files.is_some(),
            kept_of_flood: loaded.answer.len() + FLOOD_PAST_ANSWER,
            ..RunSpec::new(&executable.program, limits)
        }
    }

    fn run_with(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase,
        spec: RunSpec,
    ) -> Result<Run> {
        let of_case = loaded.case.read_files()?;
        let data = self.problem.build.data(&self.problem.languages);
        // Of two files with one name, the later stays.
        let files: Vec<_> = data.chain(&executable.files).chain(&of_case).map(NamedFile::borrowed).collect();
        let spec = RunSpec { files: &files, ..spec };
        let Some(interactor) = &self.interactor else {
            return Ok(Run { execution: executor.run(&spec)?, interaction: None, is_near_miss: false });
        };
        let (execution, interaction) =
            interactor.interact(executor, &RunSpec { input: &[], ..spec }, loaded, executable)?;
        Ok(Run { execution, interaction: Some(interaction), is_near_miss: false })
    }

    /// Runs a submission once, with an input and an output that stay in files. The loaded case is empty.
    pub(super) fn run_large(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase,
        streams: LargeStreams,
    ) -> Result<Execution> {
        let spec = RunSpec { large: Some(streams), ..self.spec(executable, loaded, self.problem.limits) };
        Ok(self.run_with(executor, executable, loaded, spec)?.execution)
    }

    /// Runs a submission under the problem's limits. Its stdout comes back without what the problem ignores.
    pub(super) fn run_timed(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        loaded: &LoadedCase,
    ) -> Result<Run> {
        let mut run = self.run_until_sure(executor, executable, loaded)?;
        loaded.case.expected.ignored.remove_from(&mut run.execution.stdout);
        Ok(run)
    }

    fn run_until_sure(&self, executor: &mut dyn Executor, executable: &Executable, loaded: &LoadedCase) -> Result<Run> {
        let limit = self.problem.limits.cpu;
        let spec = self.spec(executable, loaded, Limits { cpu: limit.mul_f64(GRACE), ..self.problem.limits });
        let was_stopped = |run: &Run| matches!(run.execution.ending, Ending::Exceeded(Resource::Cpu | Resource::Wall));
        let is_late =
            |run: &Run| !run.execution.waited_for_input && (was_stopped(run) || run.execution.usage.cpu > limit);
        let mut run = self.run_with(executor, executable, loaded, spec)?;
        if !is_late(&run) {
            return Ok(run);
        }

        // Other programs slow this one down. But an endless one must not hold up the class on each of its cases.
        let name = format!("{:?}", (&executable.program.folder, &executable.program.command));
        let known_slow = || self.known_slow.lock().unwrap_or_else(PoisonError::into_inner);
        if !was_stopped(&run) || !known_slow().contains(&name) {
            run = self.run_with(executor, executable, loaded, RunSpec { alone: true, ..spec })?;
            if is_late(&run) && was_stopped(&run) {
                known_slow().insert(name);
            }
        }
        if is_late(&run) && run.execution.usage.cpu > limit {
            run.is_near_miss = run.execution.succeeded();
            run.execution.ending = Ending::Exceeded(Resource::Cpu);
        }
        if is_late(&run) && run.execution.ending == Ending::Exceeded(Resource::Wall) && loaded.case.invocation.held_open
        {
            // It may wait in a way that cannot be seen. If so, an input that ends lets it finish.
            let input = [&loaded.input, self.closing_input()].concat();
            let closed = RunSpec { input: &input, after_input: AfterInput::Close, ..spec };
            let mut released = self.run_with(executor, executable, loaded, closed)?;
            if released.execution.ending != Ending::Exceeded(Resource::Wall) {
                released.execution.waited_for_input = true;
                return Ok(released);
            }
        }
        Ok(run)
    }
}
