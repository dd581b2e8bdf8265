//! What every command that runs programs needs: the sandbox, the compilers, the cache and the workers.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::cache::Cache;
use crate::compile::{
    Build, BuildPlan, Builder, CompileFailure, Executable, Sources, Toolchains, is_executable, program_from_command,
};
use crate::error::{Error, Result};
use crate::messages::message;
use crate::problem::{Problem, ProblemProgram};
use crate::process::{Executor, Guard, Sandbox};

/// With this set, a command ends by saying how much of its work took a quick path.
const COUNTS_VARIABLE: &str = "DAUBER_COUNTS";

/// Told how many steps a stage has, it returns what to call after each.
pub type Progress<'a> = &'a dyn Fn(&str, usize) -> Box<dyn Fn() + Sync>;

pub struct Machine {
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub toolchains: Toolchains,
    pub jobs: usize,
    /// Says something to the user at once, while the work goes on.
    pub tell: fn(&str),
}

impl Drop for Machine {
    fn drop(&mut self) {
        if std::env::var_os(COUNTS_VARIABLE).is_some() {
            (self.tell)(&self.toolchains.counts.to_string());
        }
    }
}

impl Machine {
    pub fn new(sandbox: Sandbox, cache: Cache, jobs: usize, tell: fn(&str)) -> Self {
        Self { sandbox, cache, toolchains: Toolchains::default(), jobs, tell }
    }

    pub fn executor(&self) -> impl Executor + '_ {
        self.sandbox.executor()
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder { cache: &self.cache, toolchains: &self.toolchains, confined: self.sandbox.holds(Guard::Files) }
    }

    /// Builds a submission by the problem's plan.
    pub fn build_submission(&self, executor: &mut dyn Executor, problem: &Problem, sources: &Sources) -> Result<Build> {
        self.build_by(executor, &problem.build, sources)
    }

    pub fn build_by(&self, executor: &mut dyn Executor, plan: &BuildPlan, sources: &Sources) -> Result<Build> {
        if let Some(reason) = plan.refusal(sources) {
            return Ok(Err(CompileFailure::because(reason)));
        }
        let mut built = self.builder().build(executor, &plan.complete(sources))?;
        if let (Err(failure), Some(secret)) = (&mut built, &plan.secret)
            && failure.output.contains(secret)
        {
            (failure.reason, failure.is_secret) = (Some(message!("hidden-tests-not-built")), true);
        }
        Ok(built)
    }

    /// The reference is built as a submission is, unless it is a whole program in another language.
    pub fn build_reference(
        &self,
        executor: &mut dyn Executor,
        problem: &Problem,
        program: &ProblemProgram,
    ) -> Result<Executable> {
        if problem.build.provided.is_empty() || is_executable(&program.path, &problem.languages) {
            return self.build_program(executor, problem, program);
        }
        let sources = program.load(&problem.languages)?;
        if problem.build.refusal(&sources).is_some() {
            return self.build_program(executor, problem, program);
        }
        self.build_submission(executor, problem, &sources)?.map_err(|failure| {
            Error::invalid(
                &program.path,
                format!("it does not compile with the problem's other files:\n{}", failure.output),
            )
        })
    }

    /// Builds one of a problem's own programs, for which a compile error is the problem's fault.
    pub fn build_program(
        &self,
        executor: &mut dyn Executor,
        problem: &Problem,
        program: &ProblemProgram,
    ) -> Result<Executable> {
        let (path, languages) = (&program.path, &problem.languages);
        if is_executable(path, languages) {
            return program_from_command(&[Path::new(".").join(path).into()], &self.toolchains, languages)
                .map(Into::into);
        }
        let built = self.builder().build(executor, &program.load(languages)?)?;
        built.map_err(|failure| Error::invalid(path, format!("it does not compile:\n{failure}")))
    }

    /// Does a job for each item on the workers. Items are started, and results returned, in order.
    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        job: impl Fn(&mut dyn Executor, &'a T) -> R + Sync,
    ) -> Vec<R> {
        self.map_from(&mut self.executor(), self.jobs, items, job)
    }

    /// As `map`, with this thread and its executor as the first of some number of workers.
    pub fn map_from<'a, T: Sync, R: Send>(
        &self,
        executor: &mut dyn Executor,
        workers: usize,
        items: &'a [T],
        job: impl Fn(&mut dyn Executor, &'a T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let work = |executor: &mut dyn Executor| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indexes.map_while(|index| Some((index, job(executor, items.get(index)?)))).collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            // A machine that gives fewer threads than were asked for only makes the work slower.
            let start = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut self.executor())).ok();
            let others: Vec<_> = (1..workers.min(items.len())).map_while(start).collect();
            let mut done = work(executor);
            for other in others {
                done.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            done
        });
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
