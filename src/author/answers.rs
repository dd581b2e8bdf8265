//! Works out what a case's files should hold. `generate` then writes that, and `check` reports it.

use super::change::{Change, Stored};
use crate::error::{Error, Result};
use crate::judge::{Solution, Tools};
use crate::model::Fault;
use crate::problem::Case;
use crate::process::Executor;

/// A case as the problem's programs make it.
pub struct Work {
    /// Validated, and fresh from the generator if the case is a generated one.
    pub input: Vec<u8>,
    /// `None` in an interactive problem, or with no reference.
    pub solution: Option<Solution>,
}

pub fn work_out(tools: &Tools, executor: &mut dyn Executor, case: &Case) -> Result<Result<Work, Fault>> {
    let input = match &case.made_by {
        None => case.read_input()?,
        Some(args) => match tools.generate(executor, args)? {
            Ok(input) => input,
            Err(how) => {
                let message = format!("given `{}`, the generator {how}", args.join(" "));
                return Ok(Err(Fault::new(
                    "generator_failed",
                    &case.invocation.stdin,
                    message,
                    "correct the generator, or its `args`",
                )));
            }
        },
    };
    if let Err(reason) = tools.validate(executor, case, &input)? {
        let source = if case.made_by.is_some() { "the input that the generator prints" } else { "this input" };
        let message = format!("{source} is invalid: {reason}");
        return Ok(Err(Fault::new(
            "invalid_input",
            &case.invocation.stdin,
            message,
            "correct the input, or the validator",
        )));
    }
    if tools.judge.problem.interactor.is_some() || tools.reference.is_none() {
        return Ok(Ok(Work { input, solution: None }));
    }
    let solved = tools.solve(executor, case, &input)?;
    Ok(solved.map(|solution| Work { input, solution: Some(solution) }).map_err(|how| reference_failed(case, &how)))
}

pub fn reference_failed(case: &Case, how: &str) -> Fault {
    let message = format!("on this input the reference {how}");
    Fault::new("reference_failed", &case.invocation.stdin, message, "correct the reference, or the input")
}

impl Work {
    pub fn changes(self, tools: &Tools, case: &Case) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        if case.made_by.is_some() {
            changes.extend(Change::between(case.invocation.stdin.clone(), Stored::Input, Some(self.input.clone()))?);
        }
        if let Some(solution) = self.solution {
            let stop_line = tools.stop_line(&self.input, &solution).map(|line| format!("{line}\n").into_bytes());
            changes.extend(Change::between(case.expected.stdout.clone(), Stored::Answer, Some(solution.answer))?);
            changes.extend(Change::between(case.stop_path(), Stored::StopLine, stop_line)?);
        }
        Ok(changes)
    }
}

/// A program that is absent or does not compile is a fault of the problem. Any other error stays one.
pub fn broken_program(error: Error) -> Result<Fault> {
    let remedy = "correct the program, or its path in problem.toml";
    match error {
        Error::Invalid { path, message, .. } => Ok(Fault::new("broken_program", path, message, remedy)),
        Error::File { action: "read", path, source } => {
            Ok(Fault::new("broken_program", path, format!("it cannot be read: {source}"), remedy))
        }
        other => Err(other),
    }
}
