//! Works out what a case's files should hold. `generate` then writes that, and `check` reports it.

use std::path::PathBuf;

use super::change::{Change, Stored};
use crate::error::{Error, Result};
use crate::files;
use crate::judge::{Solution, Tools};
use crate::model::{Fault, Leniency};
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
    let solution = match solved {
        Ok(solution) => solution,
        Err(how) => return Ok(Err(reference_failed(case, &how))),
    };
    let streams = [
        (
            "stdout",
            (case.expected.has_stdout && case.is_loose()).then(|| case.read_answer()).transpose()?,
            Some(&solution.answer),
        ),
        ("stderr", case.read_stderr()?, solution.stderr.as_ref()),
    ];
    for (stream, stated, printed) in streams.into_iter().filter(|_| case.expected.policy.leniency.is_pattern()) {
        let (Some(mut stated), Some(mut printed)) = (stated, printed.cloned()) else { continue };
        [&mut stated, &mut printed].into_iter().for_each(|text| case.expected.ignored.remove_from(text));
        if let Some(at) = case.expected.policy.compare(&stated, &printed).mismatch() {
            return Ok(Err(reference_failed(
                case,
                &format!("prints nothing on {stream} that fits line {} of the answer", at.expected.line),
            )));
        }
    }
    Ok(Ok(Work { input, solution: Some(solution) }))
}

pub fn reference_failed(case: &Case, how: &str) -> Fault {
    let message = format!("on this input the reference {how}");
    Fault::new("reference_failed", case.path(), message, "correct the reference, or the input")
}

impl Work {
    pub fn changes(self, tools: &Tools, case: &Case) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        if case.made_by.is_some() {
            changes.extend(Change::between(case.invocation.stdin.clone(), Stored::Input, Some(self.input.clone()))?);
        }
        if let Some(solution) = self.solution {
            let stop_line = tools.stop_line(&self.input, &solution).map(|line| format!("{line}\n").into_bytes());
            let (problem, expected) = (tools.judge.problem, &case.expected);
            if expected.has_stdout || expected.needs_stdout {
                changes.extend(change_of_text(case, expected.stdout.clone(), Stored::Answer, solution.answer)?);
            }
            if let Some(stderr) = solution.stderr {
                changes.extend(change_of_text(case, problem.companion_of(case, "err"), Stored::Stderr, stderr)?);
            }
            if solution.exit_code != expected.exit_code.unwrap_or(0) {
                let code = format!("{}\n", solution.exit_code).into_bytes();
                changes.extend(Change::between(problem.companion_of(case, "exit"), Stored::ExitCode, Some(code))?);
            }
            for file in solution.files {
                let path = problem.companion_of(case, "expected").join(file.name);
                changes.extend(Change::between(path, Stored::File, Some(file.bytes))?);
            }
            changes.extend(Change::between(case.stop_path(), Stored::StopLine, stop_line)?);
        }
        Ok(changes)
    }
}

/// An answer that was written by hand for loose matching stays, as long as the reference fits it.
fn change_of_text(case: &Case, path: PathBuf, what: Stored, mut printed: Vec<u8>) -> Result<Option<Change>> {
    let (policy, ignored) = (case.expected.policy, &case.expected.ignored);
    if let Some(mut stated) = files::read_if_present(&path)?.filter(|_| case.is_loose()) {
        let mut printed = printed.clone();
        [&mut stated, &mut printed].into_iter().for_each(|text| ignored.remove_from(text));
        if policy.leniency.is_pattern() || policy.compare(&stated, &printed).mismatch().is_none() {
            return Ok(None);
        }
    }
    if policy.leniency.is_pattern() {
        ignored.remove_from(&mut printed);
    }
    if policy.leniency == Leniency::Regex {
        printed = regex::escape(&String::from_utf8_lossy(&printed)).into_bytes();
    }
    Change::between(path, what, Some(printed))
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
