//! Chooses how each case of one submission is run. A quick path can only pass a case, and never fail one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::compile::{Executable, Sources};
use crate::diagnose::judge_and_explain;
use crate::error::Result;
use crate::judge::{CaseRecord, Host, Judge, LoadedCase, Machine};
use crate::problem::Case;
use crate::process::Executor;

pub struct QuickPaths<'a> {
    judge: &'a Judge<'a>,
    machine: &'a Machine,
    executable: &'a Executable,
    host: Option<Host>,
    /// A large case that fails is run twice, so after one the rest are run only in the ordinary way.
    has_failed_large_case: AtomicBool,
}

impl<'a> QuickPaths<'a> {
    pub fn new((judge, machine): (&'a Judge, &'a Machine), executable: &'a Executable) -> Self {
        Self { judge, machine, executable, host: None, has_failed_large_case: AtomicBool::new(false) }
    }

    pub fn with_host(self, executor: &mut dyn Executor, sources: &Sources, cases_left: usize) -> Self {
        let problem = self.judge.problem;
        let is_wanted = Host::is_worth_starting(cases_left) && problem.interactor.is_none();
        let program = is_wanted.then(|| self.machine.builder().host_for(executor, sources, self.executable)).flatten();
        Self { host: program.map(|program| Host::new(program, problem.limits)), ..self }
    }

    pub fn judge(&self, executor: &mut dyn Executor, case: &Case) -> Result<CaseRecord> {
        let (judge, counts) = (self.judge, &self.machine.toolchains.counts);
        counts.cases.fetch_add(1, Relaxed);
        if !self.has_failed_large_case.load(Relaxed) && judge.can_stream(case) {
            if let Some(record) = judge.try_streaming(executor, self.executable, case) {
                counts.streamed_cases.fetch_add(1, Relaxed);
                return Ok(record);
            }
            self.has_failed_large_case.store(true, Relaxed);
        }
        let loaded = LoadedCase::load(case)?;
        let run = |executor: &mut dyn Executor| Ok(judge_and_explain(judge, executor, self.executable, &loaded)?.0);
        if let Some(record) = self.host.as_ref().and_then(|host| host.try_case(executor, case, run)) {
            counts.hosted_cases.fetch_add(1, Relaxed);
            return Ok(record);
        }
        run(executor).inspect(|record| self.host.iter().for_each(|host| host.observe(record)))
    }
}
