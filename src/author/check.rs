//! Finds every fault in a problem folder, and changes nothing.

use super::generate::{self, Change, Stored, Work};
use super::{inputs, labels, mistakes, validators};
use crate::error::{Error, Result};
use crate::judge::{Judge, Tools, Trial, Workshop, calibrate};
use crate::model::{Fault, ProblemCheck, Verdict};
use crate::problem::{Case, Problem};
use crate::process::{Executor, Program};

pub const REGENERATE: &str = "run `dauber generate`";

/// Told how many steps a stage has, it returns what to call after each.
pub type Progress<'a> = &'a dyn Fn(&str, usize) -> Box<dyn Fn() + Sync>;

/// A package's time limit is derived on the way, and stays in `problem`.
pub fn check(problem: &mut Problem, workshop: &Workshop, progress: Progress) -> Result<ProblemCheck> {
    let mut check =
        ProblemCheck { problem: problem.name.clone(), cases: problem.cases.len(), ..ProblemCheck::default() };
    check.faults.extend(faults_of_pairing(problem));
    let mut can_judge = problem.cases.iter().all(|case| !case.lacks_answer()) && !problem.cases.is_empty();
    match &problem.package {
        None => check.faults.extend(inputs::faults(problem)?),
        Some(package) => check.notes.extend(package.notes.iter().cloned().chain(as_notes(inputs::faults(problem)?))),
    }
    if problem.reference.is_none() && problem.package.is_none() && !problem.cases.is_empty() {
        check.notes.push("There is no reference, so the answers were not verified.".into());
    }
    if let Err(error) = check_cases(problem, workshop, &mut check, progress) {
        check.faults.push(broken_program(error)?);
        can_judge = false;
    }

    if let Some(submissions) = problem.package.as_ref().map(|package| package.labelled.len()).filter(|_| can_judge) {
        let records = calibrate(problem, workshop, &*progress("timing", submissions))?;
        if let Some(package) = &problem.package {
            labels::check((problem, package), workshop, &records, &mut check, &*progress("submissions", submissions))?;
        }
    }
    if problem.mistakes.is_some() {
        match Judge::new(problem, workshop) {
            Ok(judge) if check.faults.is_empty() => mistakes::survey(&judge)?.report(problem, &mut check),
            _ => check.notes.push("The known mistakes will be tried once these faults are mended.".into()),
        }
    }
    check.notes.splice(0..0, problem.notices.clone());
    check.faults.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(check)
}

fn check_cases(problem: &Problem, workshop: &Workshop, check: &mut ProblemCheck, progress: Progress) -> Result<()> {
    let judge = Judge::for_trials(problem, workshop)?;
    let tools = Tools::build(&judge)?;
    check.notes.extend(tools.skipped_validators.iter().cloned());
    let tick = progress("cases", problem.cases.len());
    for faults in
        workshop.map(&problem.cases, |runner, case| faults_of_running(&tools, runner, case).inspect(|_| tick()))
    {
        check.faults.extend(faults?);
    }
    let tests = problem.package.as_ref().map_or(&[][..], |package| &package.validation_cases);
    for fault in workshop.map(tests, |runner, case| validators::fault(&tools, runner, case)) {
        check.faults.extend(fault?);
    }
    Ok(())
}

/// A package's input validators are the judges of its inputs, so an odd form is only pointed out, once for each kind.
fn as_notes(mut faults: Vec<Fault>) -> Vec<String> {
    faults.sort_by_key(|fault| fault.kind);
    let note = |alike: &[Fault]| {
        let others = if alike.len() > 1 { format!(" (and {} more)", alike.len() - 1) } else { String::new() };
        format!("{}{others}: {}.", alike[0].file.display(), alike[0].message)
    };
    faults.chunk_by(|a, b| a.kind == b.kind).map(note).collect()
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
    let unanswered = problem.cases.iter().filter(|case| case.lacks_answer() && !case.is_unmade());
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

fn faults_of_running(tools: &Tools, runner: &mut dyn Executor, case: &Case) -> Result<Vec<Fault>> {
    let work = match generate::work_out(tools, runner, case)? {
        Ok(work) => work,
        Err(fault) => return Ok(vec![fault]),
    };
    if let Some(reference) = &tools.reference
        && let Some(fault) = fault_of_reference(tools, runner, reference, case, &work)?
    {
        return Ok(vec![fault]);
    }
    let mut changes = work.changes(tools, case)?;
    if changes.first().is_some_and(|change| change.what == Stored::Input) {
        // The answer of an input that is to change says nothing.
        changes.truncate(1);
    }
    Ok(changes.iter().filter_map(staleness).collect())
}

fn fault_of_reference(
    tools: &Tools,
    runner: &mut dyn Executor,
    reference: &Program,
    case: &Case,
    work: &Work,
) -> Result<Option<Fault>> {
    let (judge, input) = (tools.judge, &work.input);
    let trial = |answer| Trial { case, input: input.clone(), answer, stop_line: None };
    let words = |messages: [Option<String>; 2]| {
        messages.into_iter().flatten().map(|message| format!("\n{message}")).collect::<String>()
    };
    let Some(solution) = &work.solution else {
        let result = judge.judge_trial(runner, reference, &trial(case.read_answer()?))?.result;
        let how = format!("gets {}{}", result.verdict, words([result.message, result.staff_message]));
        return Ok((result.verdict != Verdict::Accepted).then(|| generate::reference_failed(case, &how)));
    };
    let ruling = judge.judge_output(runner, &trial(solution.answer.clone()), &solution.answer)?;
    if ruling.verdict != Verdict::Accepted {
        let message = format!(
            "the checker gives the reference's own answer a {}{}",
            ruling.verdict,
            words([ruling.message, ruling.staff_message])
        );
        return Ok(Some(Fault::new("answer_rejected", &case.answer, message, "correct the checker, or the reference")));
    }
    // The sandbox fixes all of this, which would hide a reference that depends on it.
    let varied =
        Program { varied: true, environment: vec![("PYTHONHASHSEED".into(), "1".into())], ..reference.clone() };
    let is_repeatable = tools.solve_with(runner, &varied, case, input)?.as_ref() == Ok(solution);
    Ok((!is_repeatable).then(|| {
        Fault::new(
            "unrepeatable_reference",
            &case.input,
            "the reference is not repeatable: two runs on this input differed",
            "make it independent of time, chance, the order of sets and uninitialised memory",
        )
    }))
}

fn staleness(change: &Change) -> Option<Fault> {
    if change.what == Stored::Input {
        let (kind, message) = match change.old {
            None => ("missing_input", "this generated input is missing"),
            Some(_) => ("stale_input", "this input is stale: it is not what the generator prints for its `args`"),
        };
        return Some(Fault::new(kind, &change.file, message, REGENERATE));
    }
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
