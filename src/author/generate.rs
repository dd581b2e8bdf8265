//! Works out what each stored answer should be. `generate` then writes it, and `check` reports it.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;

use super::mistakes;
use crate::error::{FileContext, Result};
use crate::files;
use crate::judge::{Judge, Solution, Tools, Workshop};
use crate::model::Fault;
use crate::problem::{Case, Problem};
use crate::process::Runner;

/// A file that is not what the problem's programs say it should be.
pub struct Change {
    pub file: PathBuf,
    pub what: Stored,
    /// `None` where there is no file, or is to be none.
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Answer,
    StopLine,
    Mistakes,
}

impl Change {
    pub fn between(file: PathBuf, what: Stored, new: Option<Vec<u8>>) -> Result<Option<Self>> {
        let old = files::read_if_present(&file)?;
        Ok((old != new).then_some(Self { file, what, old, new }))
    }

    fn apply(&self) -> Result<()> {
        match &self.new {
            Some(bytes) => {
                files::write_atomically(&self.file.canonicalize().unwrap_or_else(|_| self.file.clone()), bytes)
            }
            None => fs::remove_file(&self.file).while_trying("remove", &self.file),
        }
    }
}

#[derive(Default)]
pub struct Generated {
    pub cases: usize,
    pub changes: Vec<Change>,
    /// Each left its case as it was.
    pub faults: Vec<Fault>,
    pub notes: Vec<String>,
}

pub fn generate(problem: &Problem, workshop: &Workshop, dry_run: bool, tick: &(dyn Fn() + Sync)) -> Result<Generated> {
    let mut generated = Generated { cases: problem.cases.len(), ..Generated::default() };
    let judge = Judge::for_trials(problem, workshop)?;
    let tools = Tools::build(&judge)?;
    let update = |runner: &mut Runner, case: &Case| {
        let outcome = solve(&tools, runner, case)?.map(|(input, solution)| changes(&tools, case, &input, solution));
        tick();
        match outcome {
            Ok(changes) => changes.and_then(|changes| apply(changes, dry_run)).map(Ok),
            Err(fault) => Ok(Err(fault)),
        }
    };
    for outcome in workshop.map(&problem.cases, update) {
        match outcome? {
            Ok(changes) => generated.changes.extend(changes),
            Err(fault) => generated.faults.push(fault),
        }
    }

    // The known mistakes are measured against the answers, so those must be in place first.
    let answers_are_sound = generated.faults.is_empty() && (!dry_run || generated.changes.is_empty());
    if problem.mistakes.is_some() && answers_are_sound && !problem.cases.is_empty() {
        let problem = Problem::load(&problem.folder)?;
        let survey = mistakes::survey(&Judge::new(&problem, workshop)?)?;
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

pub fn invalid_input(case: &Case, reason: &str) -> Fault {
    Fault::new(
        "invalid_input",
        &case.input,
        format!("this input is invalid: {reason}"),
        "correct the input, or the validator",
    )
}

/// A case's input, once it has been validated, and the reference's solution.
pub fn solve(tools: &Tools, runner: &mut Runner, case: &Case) -> Result<Result<(Vec<u8>, Solution), Fault>> {
    let input = case.read_input()?;
    if let Err(reason) = tools.validate(runner, case, &input)? {
        return Ok(Err(invalid_input(case, &reason)));
    }
    let failed = |how| {
        Fault::new(
            "reference_failed",
            &case.input,
            format!("on this input the reference {how}"),
            "correct the reference, or the input",
        )
    };
    Ok(tools.solve(runner, case, &input)?.map(|solution| (input, solution)).map_err(failed))
}

pub fn changes(tools: &Tools, case: &Case, input: &[u8], solution: Solution) -> Result<Vec<Change>> {
    let stop_line = tools.stop_line(input, &solution).map(|line| format!("{line}\n").into_bytes());
    let answer = Change::between(case.answer.clone(), Stored::Answer, Some(solution.answer))?;
    Ok(answer.into_iter().chain(Change::between(case.stop_path(), Stored::StopLine, stop_line)?).collect())
}
