//! Runs each mutant on the cases, and searches for an input that exposes those that pass.

use std::time::Duration;

use super::mutant::Mutant;
use super::offer;
use crate::compile::{Executable, Sources};
use crate::diagnose::stress::{Budget, Search};
use crate::error::{Error, Result};
use crate::judge::{Judge, Machine, Progress};
use crate::model::{CaseResult, Fault, MutantReport, ProblemCheck, Verdict};
use crate::problem::{Case, Problem, ProblemProgram};
use crate::process::Executor;
use crate::source::Syntax;

/// For each survivor.
const BUDGET: Budget = Budget { inputs: 1000, time: Duration::from_secs(15) };
/// A mutant gets at least this many times the reference's time, so that none is caught by noise.
const TIME_SLACK: u32 = 5;

enum Fate {
    NotCompiled,
    Caught,
    Survived(Executable),
}

/// Adds to what a plain check found.
pub fn check(
    problem: &Problem,
    machine: &Machine,
    seed: u64,
    check: &mut ProblemCheck,
    progress: Progress,
) -> Result<()> {
    if !check.faults.is_empty() {
        check.notes.push("Mutants will be tried once these faults are fixed.".into());
        return Ok(());
    }
    if problem.suite.is_some() {
        check.notes.push("Mutants are tried only on ordinary cases, and not on unit tests.".into());
        if !problem.cases.iter().any(Case::is_run) {
            return Ok(());
        }
    }
    let remedy = "name a reference in C, C++, Java, Python or Rust in problem.toml, or leave out --mutants";
    let Some((program, sources)) = reference(problem)? else {
        check.faults.push(Fault::new(
            "cannot_mutate",
            &problem.manifest_path,
            "there is no reference whose source can be mutated",
            remedy,
        ));
        return Ok(());
    };
    let (sources, slowest) = match baseline(problem, machine, sources)? {
        Ok(baseline) => baseline,
        Err(how) => {
            check.faults.push(Fault::new(
                "cannot_mutate",
                &program.path,
                format!("even unchanged, {how}"),
                "correct the reference",
            ));
            return Ok(());
        }
    };
    let mut problem = Problem { reference: Some(program.clone()), ..problem.clone() };
    if slowest * TIME_SLACK > problem.limits.cpu {
        problem.limits = problem.limits.with_cpu(slowest * TIME_SLACK);
    }
    let judge = Judge::new(&problem, machine)?;

    let mutants = Mutant::all(&program.path, &sources, problem.build.provided_for(&sources.language));
    let tick = progress("mutants", mutants.len());
    let fates = machine.map(&mutants, |executor, mutant| {
        fate(&judge, machine, executor, &mutant.applied_to(&sources)).inspect(|_| tick())
    });
    drop(tick);
    let (mut report, mut survivors) = (MutantReport { total: mutants.len(), ..MutantReport::default() }, Vec::new());
    for (mutant, fate) in mutants.iter().zip(fates) {
        match fate? {
            Fate::NotCompiled => report.not_compiled += 1,
            Fate::Caught => report.caught += 1,
            Fate::Survived(program) => survivors.push((mutant, program)),
        }
    }

    let obstacle = problem.obstacle_to_search();
    let obstacle = obstacle.or(problem.generator.is_none().then_some("there is no generator"));
    if let Some(obstacle) = obstacle.filter(|_| !survivors.is_empty()) {
        check.notes.push(format!("No input was sought to expose the surviving mutants, since {obstacle}."));
    }
    let search = obstacle.is_none().then(|| Search::new(&judge, machine, seed)).transpose()?;
    let (mut executor, tick) = (machine.executor(), progress("survivors", survivors.len()));
    for (mutant, program) in survivors {
        let searched = search.as_ref().map(|search| search.find(&mut executor, &program, BUDGET, machine.jobs, &|| {}));
        let failure = searched.transpose()?.and_then(|searched| searched.failure);
        let survivor = mutant.as_survivor(failure.as_ref());
        check.faults.extend(failure.map(|failure| offer::fault(&problem, &survivor, &failure)));
        report.survivors.push(survivor);
        tick();
    }
    check.mutants = Some(report);
    Ok(())
}

/// The problem's reference or, where it names none, its first solution that can be mutated.
fn reference(problem: &Problem) -> Result<Option<(&ProblemProgram, Sources)>> {
    for program in problem.reference.iter().chain(problem.solutions.iter().filter(|_| problem.reference.is_none())) {
        match program.load(&problem.languages) {
            Ok(sources) if sources.language.syntax.is_some() => return Ok(Some((program, sources))),
            Ok(_) | Err(Error::Invalid { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// The sources as mutants are to be built, and their slowest case. The inner error says how they fail.
fn baseline(problem: &Problem, machine: &Machine, sources: Sources) -> Result<Result<(Sources, Duration), String>> {
    let mut executor = machine.executor();
    let mut time = |problem: &Problem, sources: &Sources| {
        let judge = Judge::new(problem, machine)?;
        let program = match machine.build_submission(&mut executor, problem, sources)? {
            Ok(program) => program,
            Err(words) => return Ok(Err(format!("it does not compile:\n{words}"))),
        };
        let outcome = run_cases(&judge, &mut executor, &program);
        Result::Ok(outcome.map_err(|result| format!("it gets {} on {}", result.verdict, result.name)))
    };
    if let Some(quick) = unoptimised(&sources)
        && let Ok(slowest) = time(problem, &quick)?
        && slowest * TIME_SLACK <= problem.limits.cpu
    {
        return Ok(Ok((quick, slowest)));
    }
    let roomy = Problem { limits: problem.limits.with_cpu(problem.limits.cpu * TIME_SLACK), ..problem.clone() };
    Ok(time(&roomy, &sources)?.map(|slowest| (sources, slowest)))
}

/// Rust spends most of a build optimising. Overflow still wraps, as it does in the usual build.
fn unoptimised(sources: &Sources) -> Option<Sources> {
    let mut quick = Some(sources.clone()).filter(|sources| sources.language.syntax == Some(Syntax::Rust))?;
    let compile = &mut quick.language.compile;
    *compile.iter_mut().find(|word| *word == "-O")? = "-Cdebug-assertions=off".into();
    Some(quick)
}

fn fate(judge: &Judge, machine: &Machine, executor: &mut dyn Executor, sources: &Sources) -> Result<Fate> {
    let Ok(program) = machine.build_submission(executor, judge.problem, sources)? else {
        return Ok(Fate::NotCompiled);
    };
    match run_cases(judge, executor, &program) {
        Ok(_) => Ok(Fate::Survived(program)),
        Err(result) if result.verdict == Verdict::JudgeError => {
            let words: Vec<_> = result.message.iter().chain(&result.staff_message).cloned().collect();
            Err(Error::Machine(format!("cannot judge a mutant on {}: {}", result.name, words.join(" "))))
        }
        Err(_) => Ok(Fate::Caught),
    }
}

/// The time of the slowest case, or the first failure.
fn run_cases(judge: &Judge, executor: &mut dyn Executor, program: &Executable) -> Result<Duration, Box<CaseResult>> {
    let problem = judge.problem;
    let mut slowest = 0;
    for case in problem.cases.iter().filter(|case| case.is_run() && problem.group_of(case).counted) {
        let result = judge.record(executor, program, case).into_result(&case.name, "");
        if result.verdict != Verdict::Accepted {
            return Err(Box::new(result));
        }
        slowest = slowest.max(result.cpu_ms);
    }
    Ok(Duration::from_millis(slowest))
}
