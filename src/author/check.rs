//! Finds every fault in a problem folder, and changes nothing.

use super::answers::{Work, broken_program, reference_failed, work_out};
use super::change::{Change, REGENERATE, Stored};
use super::checker_trial::try_checker;
use super::suite::{faults_of_checks, list_tests};
use super::{inputs, mistakes};
use crate::compile::Executable;
use crate::error::Result;
use crate::judge::{CaseRecord, Judge, LoadedCase, Machine, Progress, Tools};
use crate::load::LoadedProblem;
use crate::model::{Fault, ProblemCheck, Verdict};
use crate::problem::{Case, Problem, note_of_unused_files, slips_in_case_files};
use crate::process::Executor;

/// Limits that are measured on the way stay in `loaded`.
pub fn check(loaded: &mut LoadedProblem, machine: &Machine, progress: Progress) -> Result<ProblemCheck> {
    let problem = &loaded.problem;
    let mut check =
        ProblemCheck { problem: problem.name.clone(), cases: problem.cases.len(), ..ProblemCheck::default() };
    check.faults.extend(faults_of_pairing(problem));
    check.notes.extend(loaded.notes().iter().cloned());
    match problem.imported {
        None => check.faults.extend(inputs::faults(problem)?),
        Some(_) => check.notes.extend(as_notes(inputs::faults(problem)?)),
    }
    check.notes.extend(slips_in_case_files(problem));
    check.notes.extend(note_of_unused_files(problem)?);
    if problem.reference.is_none() && problem.imported.is_none() && !problem.cases.is_empty() {
        check.notes.push("There is no reference, so the answers were not verified.".into());
    }
    match check_cases(loaded, machine, &mut check, progress) {
        Err(error) => check.faults.push(broken_program(error)?),
        Ok(()) if problem.cases.is_empty() || problem.cases.iter().any(Case::lacks_answer) => {}
        Ok(()) => loaded.check_submissions(machine, &mut check, progress)?,
    }

    let problem = &loaded.problem;
    if check.faults.is_empty() {
        check.faults.extend(faults_of_checks(problem, machine)?);
    }
    if problem.mistakes.is_some() && check.faults.is_empty() {
        mistakes::survey(problem, machine)?.report(problem, &mut check);
    } else if problem.mistakes.is_some() {
        check.notes.push("The known mistakes will be tried once these faults are fixed.".into());
    }
    check.notes.splice(0..0, problem.notices.clone());
    check.faults.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(check)
}

fn check_cases(loaded: &LoadedProblem, machine: &Machine, check: &mut ProblemCheck, progress: Progress) -> Result<()> {
    let problem = &loaded.problem;
    let judge = Judge::new(problem, machine)?;
    let tools = Tools::build(&judge, machine)?;
    check.notes.extend(tools.skipped_validators.iter().cloned());
    match list_tests(problem, machine)? {
        Ok(change) => check.faults.extend(change.as_ref().and_then(staleness)),
        Err(fault) => check.faults.push(fault),
    }
    let runs: Vec<_> = problem.cases.iter().filter(|case| case.is_run()).collect();
    let tick = progress("cases", runs.len());
    for faults in machine.map(&runs, |executor, case| faults_of_running(&tools, executor, case).inspect(|_| tick())) {
        check.faults.extend(faults?);
    }
    match try_checker(&judge, machine)? {
        // With a reference, the checker's failure is a fault of each case already.
        Some(doubt) if doubt.fails_to_run && problem.reference.is_none() => {
            let path = &problem.checkers[0].program.path;
            check.faults.push(Fault::new("broken_program", path, doubt.sentence, "correct the checker"));
        }
        doubt => check.notes.extend(doubt.map(|doubt| doubt.sentence)),
    }
    check.faults.extend(loaded.check_validators(&tools, machine)?);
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

fn faults_of_pairing(problem: &Problem) -> Vec<Fault> {
    let remedy = if problem.reference.is_some() {
        REGENERATE
    } else {
        "write it, or name a reference in problem.toml and run `dauber generate`"
    };
    let unanswered = problem.cases.iter().filter(|case| case.lacks_answer() && !case.is_unmade());
    let missing = unanswered.map(|case| {
        Fault::new(
            "missing_answer",
            &case.expected.stdout,
            format!("the answer to {} is missing", case.path().display()),
            remedy,
        )
    });
    let orphaned = problem.orphans.iter().map(|file| {
        Fault::new(
            "orphaned_answer",
            file,
            "this file is orphaned: it has no input",
            "restore the input, or remove this file",
        )
    });
    let empty = (problem.cases.is_empty() && problem.suite.is_none()).then(|| {
        Fault::new(
            "no_cases",
            &problem.folder,
            "this problem has no cases",
            "add NAME.in beside NAME.out, or remove the folder",
        )
    });
    let oversized = problem.oversized_answer().map(|(case, size)| {
        let message = format!("this answer has {size} bytes, which is more than a program may print");
        Fault::new("answer_too_large", &case.expected.stdout, message, "raise `output_limit` in problem.toml")
    });
    let impossible = problem
        .impossible_expectation()
        .map(|(path, reason)| Fault::new("impossible_answer", path, reason, "correct this file"));
    let unlisted = problem.suite.as_ref().filter(|suite| problem.reference.is_none() && suite.unlisted().is_some());
    let unlisted = unlisted
        .map(|suite| Fault::new("stale_tests", &suite.list_path, "this list of tests is missing or stale", remedy));
    missing.chain(orphaned).chain(empty).chain(oversized).chain(impossible).chain(unlisted).collect()
}

fn faults_of_running(tools: &Tools, executor: &mut dyn Executor, case: &Case) -> Result<Vec<Fault>> {
    let work = match work_out(tools, executor, case)? {
        Ok(work) => work,
        Err(fault) => return Ok(vec![fault]),
    };
    if let Some(reference) = &tools.reference
        && let Some(fault) = fault_of_reference(tools, executor, reference, case, &work)?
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
    executor: &mut dyn Executor,
    reference: &Executable,
    case: &Case,
    work: &Work,
) -> Result<Option<Fault>> {
    let (judge, input) = (tools.judge, &work.input);
    let loaded = |answer| LoadedCase { case, input: input.clone(), answer, stop_line: None };
    let Some(solution) = &work.solution else {
        let record = CaseRecord::of_judged(&judge.judge(executor, reference, &loaded(case.read_answer()?))?);
        let how = format!("gets {}{}", record.verdict, record.details());
        return Ok((record.verdict != Verdict::Accepted).then(|| reference_failed(case, &how)));
    };
    let decision = judge.judge_output(executor, &loaded(solution.answer.clone()), &solution.answer)?;
    if decision.verdict != Verdict::Accepted && !judge.problem.checkers.is_empty() {
        let record = CaseRecord::of_decision(decision);
        let message = format!("the checker gives the reference's own answer a {}{}", record.verdict, record.details());
        return Ok(Some(Fault::new(
            "answer_rejected",
            &case.expected.stdout,
            message,
            "correct the checker, or the reference",
        )));
    }
    // The sandbox fixes all of this, which would hide a reference that depends on it.
    let mut varied = reference.clone();
    (varied.program.varied, varied.program.environment) = (true, vec![("PYTHONHASHSEED".into(), "1".into())]);
    let is_repeatable = tools.solve_with(executor, &varied, case, input)?.as_ref() == Ok(solution);
    Ok((!is_repeatable).then(|| {
        Fault::new(
            "unrepeatable_reference",
            case.path(),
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
    let stale =
        |kind, what| Some(Fault::new(kind, &change.file, format!("this {what} is missing or stale"), REGENERATE));
    match change.what {
        Stored::StopLine => return stale("stale_stop_line", "stop line"),
        Stored::Tests => return stale("stale_tests", "list of tests"),
        Stored::Stderr | Stored::ExitCode | Stored::File => return stale("stale_answer", "expectation"),
        Stored::Input | Stored::Answer | Stored::Mistakes => {}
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
    Some(fault.at_line(crate::text::line_at(old, same_bytes)))
}
