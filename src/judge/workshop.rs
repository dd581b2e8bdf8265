//! What every command that runs programs needs: the sandbox, the compilers, the cache and the workers.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::cache::Cache;
use crate::compile::{Build, Builder, Sources, Toolchains, is_executable, program_from_command};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::process::{Executor, Guard, Program, Sandbox};

pub struct Workshop {
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub toolchains: Toolchains,
    pub jobs: usize,
}

impl Workshop {
    pub fn new(sandbox: Sandbox, cache: Cache, jobs: usize) -> Self {
        Self { sandbox, cache, toolchains: Toolchains::default(), jobs }
    }

    pub fn runner(&self) -> impl Executor + '_ {
        self.sandbox.executor()
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder { cache: &self.cache, toolchains: &self.toolchains, confined: self.sandbox.holds(Guard::Files) }
    }

    pub fn build(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<Build> {
        self.builder().build(runner, sources)
    }

    /// Builds one of a problem's own programs, for which a compile error is the problem's fault.
    pub fn build_tool(&self, runner: &mut dyn Executor, problem: &Problem, path: &Path) -> Result<Program> {
        if is_executable(path, &problem.languages) {
            return program_from_command(&[Path::new(".").join(path).into()], &self.toolchains, &problem.languages);
        }
        match self.build(runner, &problem.load_tool(path)?)? {
            Build::Ready(program) => Ok(program),
            Build::Failed(words) => Err(Error::invalid(path, format!("it does not compile:\n{words}"))),
        }
    }

    /// Does a job for each item on the workers. Items are started, and results returned, in order.
    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        job: impl Fn(&mut dyn Executor, &'a T) -> R + Sync,
    ) -> Vec<R> {
        self.map_from(&mut self.runner(), self.jobs, items, job)
    }

    /// As `map`, with this thread and its runner as the first of some number of workers.
    pub fn map_from<'a, T: Sync, R: Send>(
        &self,
        runner: &mut dyn Executor,
        workers: usize,
        items: &'a [T],
        job: impl Fn(&mut dyn Executor, &'a T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let work = |runner: &mut dyn Executor| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indexes.map_while(|index| Some((index, job(runner, items.get(index)?)))).collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            // A machine that gives fewer threads than were asked for only makes the work slower.
            let start = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut self.runner())).ok();
            let others: Vec<_> = (1..workers.min(items.len())).map_while(start).collect();
            let mut done = work(runner);
            for other in others {
                done.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            done
        });
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
