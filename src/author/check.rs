//! Finds every fault in a problem folder, and changes nothing.

use super::generate::{self, Change, Stored};
use super::{inputs, mistakes};
use crate::error::{Error, Result};
use crate::judge::{Judge, Tools, Workshop};
use crate::model::{Fault, ProblemCheck};
use crate::problem::{Case, Problem};
use crate::process::{Program, Runner};

pub const REGENERATE: &str = "run `dauber generate`";

pub fn check(problem: &Problem, workshop: &Workshop, tick: &(dyn Fn() + Sync)) -> Result<ProblemCheck> {
    let mut check = ProblemCheck {
        problem: problem.name.clone(),
        cases: problem.cases.len(),
        notes: problem.notices.clone(),
        ..ProblemCheck::default()
    };
    check.faults.extend(faults_of_pairing(problem));
    check.faults.extend(inputs::faults(problem)?);
    if problem.reference.is_none() && !problem.cases.is_empty() {
        check.notes.push("There is no reference, so the answers were not verified.".into());
    }

    let judge = Judge::for_trials(problem, workshop)?;
    match Tools::build(&judge) {
        Ok(tools) => {
            for faults in
                workshop.map(&problem.cases, |runner, case| faults_of_running(&tools, runner, case).inspect(|_| tick()))
            {
                check.faults.extend(faults?);
            }
        }
        Err(error) => check.faults.push(broken_program(error)?),
    }

    if problem.mistakes.is_some() {
        match Judge::new(problem, workshop) {
            Ok(judge) if check.faults.is_empty() => mistakes::survey(&judge)?.report(problem, &mut check),
            _ => check.notes.push("The known mistakes will be tried once these faults are mended.".into()),
        }
    }
    check.faults.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(check)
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

fn faults_of_pairing(problem: &Problem) -> Vec<Fault> {
    let remedy = if problem.reference.is_some() {
        REGENERATE
    } else {
        "write it, or name a reference in problem.toml and run `dauber generate`"
    };
    let unanswered = problem.cases.iter().filter(|case| !case.has_answer);
    let missing = unanswered.map(|case| {
        Fault::new("missing_answer", &case.answer, format!("the answer to {} is missing", case.input.display()), remedy)
    });
    let orphaned = problem.orphans.iter().map(|file| {
        Fault::new(
            "orphaned_answer",
            file,
            "this file is orphaned: it has no input",
            "restore the input, or remove this file",
        )
    });
    let empty = problem.cases.is_empty().then(|| {
        Fault::new(
            "no_cases",
            &problem.folder,
            "this problem has no cases",
            "add NAME.in beside NAME.out, or remove the folder",
        )
    });
    missing.chain(orphaned).chain(empty).collect()
}

fn faults_of_running(tools: &Tools, runner: &mut Runner, case: &Case) -> Result<Vec<Fault>> {
    let Some(reference) = &tools.reference else {
        let verdict = tools.validate(runner, case, &case.read_input()?)?;
        return Ok(verdict.err().map(|reason| generate::invalid_input(case, &reason)).into_iter().collect());
    };
    let (input, solution) = match generate::solve(tools, runner, case)? {
        Ok(solved) => solved,
        Err(fault) => return Ok(vec![fault]),
    };
    // The sandbox fixes all of this, which would hide a reference that depends on it.
    let varied =
        Program { varied: true, environment: vec![("PYTHONHASHSEED".into(), "1".into())], ..reference.clone() };
    if tools.solve_with(runner, &varied, case, &input)?.as_ref() != Ok(&solution) {
        let remedy = "make it independent of time, chance, the order of sets and uninitialised memory";
        return Ok(vec![Fault::new(
            "unrepeatable_reference",
            &case.input,
            "the reference is not repeatable: two runs on this input differed",
            remedy,
        )]);
    }
    Ok(generate::changes(tools, case, &input, solution)?.iter().filter_map(staleness).collect())
}

fn staleness(change: &Change) -> Option<Fault> {
    if change.what != Stored::Answer {
        return Some(Fault::new("stale_stop_line", &change.file, "this stop line is missing or stale", REGENERATE));
    }
    let (old, new) = change.old.as_ref().zip(change.new.as_ref())?;
    let same_bytes = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let only_layout = crate::compare::tokens(old).eq(crate::compare::tokens(new));
    let how = if only_layout { "in whitespace or line ends " } else { "" };
    let fault = Fault::new(
        "stale_answer",
        &change.file,
        format!("this answer is stale: it differs {how}from what the reference prints"),
        format!("{REGENERATE}; with --dry-run it shows the difference"),
    );
    Some(fault.at_line(crate::code::line_at(old, same_bytes)))
}
