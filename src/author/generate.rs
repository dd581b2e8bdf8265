//! Writes the answers, and whatever else the problem's programs make.

use super::answers::work_out;
use super::change::Change;
use super::mistakes;
use super::suite::list_tests;
use crate::error::{Error, Result};
use crate::judge::{Judge, Machine, Tools};
use crate::load::load;
use crate::model::Fault;
use crate::problem::{Case, Problem};
use crate::process::Executor;

#[derive(Default)]
pub struct Generated {
    pub cases: usize,
    pub changes: Vec<Change>,
    /// Each left its case as it was.
    pub faults: Vec<Fault>,
    pub notes: Vec<String>,
}

pub fn generate(problem: &Problem, machine: &Machine, dry_run: bool, tick: &(dyn Fn() + Sync)) -> Result<Generated> {
    let mut generated = Generated { cases: problem.cases.len(), ..Generated::default() };
    let judge = Judge::new(problem, machine)?;
    let tools = Tools::build(&judge, machine)?;
    if tools.reference.is_none() && problem.interactor.is_none() {
        return Err(Error::invalid(
            &problem.manifest_path,
            "this needs a reference; name one with `reference = \"FILE\"`",
        ));
    }
    match list_tests(problem, machine)? {
        Ok(change) => generated.changes.extend(apply(Vec::from_iter(change), dry_run)?),
        Err(fault) => generated.faults.push(fault),
    }
    if problem.suite.is_some() && !dry_run {
        generated.cases = load(&problem.folder, &problem.inherited)?.problem.cases.len();
    }
    let runs: Vec<_> = problem.cases.iter().filter(|case| case.is_run()).collect();
    let update = |executor: &mut dyn Executor, case: &Case| {
        let outcome = work_out(&tools, executor, case)?;
        tick();
        match outcome {
            Ok(work) => apply(work.changes(&tools, case)?, dry_run).map(Ok),
            Err(fault) => Ok(Err(fault)),
        }
    };
    for outcome in machine.map(&runs, |executor, case| update(executor, case)) {
        match outcome? {
            Ok(changes) => generated.changes.extend(changes),
            Err(fault) => generated.faults.push(fault),
        }
    }

    // The known mistakes are measured against the answers, so those must be in place first.
    let answers_are_sound = generated.faults.is_empty() && (!dry_run || generated.changes.is_empty());
    if problem.mistakes.is_some() && answers_are_sound && !problem.cases.is_empty() {
        let problem = load(&problem.folder, &problem.inherited)?.problem;
        let survey = mistakes::survey(&problem, machine)?;
        generated.changes.extend(apply(survey.change(&problem)?.into_iter().collect(), dry_run)?);
        generated
            .notes
            .extend(survey.faults.iter().map(|fault| format!("{}: {}", fault.file.display(), fault.message)));
    }
    Ok(generated)
}

/// Once a change is written, its bytes are dropped, so that memory does not grow with the answers.
fn apply(mut changes: Vec<Change>, dry_run: bool) -> Result<Vec<Change>> {
    for change in changes.iter_mut().filter(|_| !dry_run) {
        change.apply()?;
        [&mut change.old, &mut change.new].into_iter().flatten().for_each(|bytes| *bytes = Vec::new());
    }
    Ok(changes)
}
