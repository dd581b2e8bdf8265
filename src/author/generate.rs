//! Works out what each stored answer should be. `generate` then writes it, and `check` reports it.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;

use super::mistakes;
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::judge::{Judge, Solution, Tools, Workshop};
use crate::model::Fault;
use crate::problem::{Case, Problem};
use crate::process::Executor;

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
    Input,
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
    if tools.reference.is_none() && problem.interactor.is_none() {
        return Err(Error::invalid(
            problem.manifest_path(),
            "this needs a reference; name one with `reference = \"FILE\"`",
        ));
    }
    let update = |runner: &mut dyn Executor, case: &Case| {
        let outcome = work_out(&tools, runner, case)?;
        tick();
        match outcome {
            Ok(work) => apply(work.changes(&tools, case)?, dry_run).map(Ok),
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

/// A case as the problem's programs make it.
pub struct Work {
    /// Validated, and fresh from the generator if the case is a generated one.
    pub input: Vec<u8>,
    /// `None` in an interactive problem, or with no reference.
    pub solution: Option<Solution>,
}

pub fn work_out(tools: &Tools, runner: &mut dyn Executor, case: &Case) -> Result<Result<Work, Fault>> {
    let input = match &case.made_by {
        None => case.read_input()?,
        Some(args) => match tools.generate(runner, args)? {
            Ok(input) => input,
            Err(how) => {
                let message = format!("given `{}`, the generator {how}", args.join(" "));
                return Ok(Err(Fault::new(
                    "generator_failed",
                    &case.input,
                    message,
                    "correct the generator, or its `args`",
                )));
            }
        },
    };
    if let Err(reason) = tools.validate(runner, case, &input)? {
        let source = if case.made_by.is_some() { "the input that the generator prints" } else { "this input" };
        let message = format!("{source} is invalid: {reason}");
        return Ok(Err(Fault::new("invalid_input", &case.input, message, "correct the input, or the validator")));
    }
    if tools.judge.problem.interactor.is_some() || tools.reference.is_none() {
        return Ok(Ok(Work { input, solution: None }));
    }
    let solved = tools.solve(runner, case, &input)?;
    Ok(solved.map(|solution| Work { input, solution: Some(solution) }).map_err(|how| reference_failed(case, &how)))
}

pub fn reference_failed(case: &Case, how: &str) -> Fault {
    let message = format!("on this input the reference {how}");
    Fault::new("reference_failed", &case.input, message, "correct the reference, or the input")
}

impl Work {
    pub fn changes(self, tools: &Tools, case: &Case) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        if case.made_by.is_some() {
            changes.extend(Change::between(case.input.clone(), Stored::Input, Some(self.input.clone()))?);
        }
        if let Some(solution) = self.solution {
            let stop_line = tools.stop_line(&self.input, &solution).map(|line| format!("{line}\n").into_bytes());
            changes.extend(Change::between(case.answer.clone(), Stored::Answer, Some(solution.answer))?);
            changes.extend(Change::between(case.stop_path(), Stored::StopLine, stop_line)?);
        }
        Ok(changes)
    }
}
