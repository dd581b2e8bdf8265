//! Memory bugs in C and C++, found by running other builds of the program. Only a `[[check]]` lets them change a score.

use std::collections::BTreeSet;

use super::context::{Context, JudgedCase};
use super::places::places;
use super::sanitizer_report::{explain_sanitizer, first_leak, first_uninitialised_use};
use crate::compile::{Executable, Sources};
use crate::files::NamedFile;
use crate::judge::LoadedCase;
use crate::messages::{Message, message};
use crate::model::{Diagnostic, Kind, Verdict};
use crate::process::{Execution, Executor, Limits, Program};

/// How many crashing cases are rerun, smallest first, until one is explained.
const MOST_CRASHES: usize = 3;
/// How many cases the opt-in pass takes, spread over all sizes.
const MOST_CASES: usize = 100;
/// How many cases a check tries with junk in fresh memory. Each costs about ten runs.
const MOST_FILLED_CASES: usize = 20;
/// How many of an input's own bytes are tried as the junk in fresh memory.
const MOST_FILLINGS: usize = 8;
/// Instrumented builds run several times slower.
const SLOWDOWN: u32 = 5;

pub fn findings(context: &Context, executor: &mut dyn Executor, check_memory: bool) -> Vec<Diagnostic> {
    if !context.sources.language.is_c_family() || context.judge.problem.interactor.is_some() {
        return Vec::new();
    }
    let has_crashed = |case: &&JudgedCase| {
        case.case.is_run()
            && (case.verdict() == Verdict::MemoryLimit
                || (case.verdict() == Verdict::RuntimeError && case.record.has_crashed))
    };
    let crashes = context.cases.iter().filter(has_crashed).take(MOST_CRASHES);
    let ended: Vec<_> = context
        .cases
        .iter()
        .filter(|case| check_memory && case.case.is_run() && case.verdict().ran_to_its_end())
        .collect();
    let spread: Vec<_> = ended.iter().copied().step_by(ended.len().div_ceil(MOST_CASES).max(1)).collect();
    let suspects: Vec<_> = crashes.chain(spread.iter().copied()).collect();
    [by_sanitizers(context, executor, &suspects), uninitialised(context, executor, &spread)]
        .into_iter()
        .flatten()
        .collect()
}

/// For a check: the first memory error or leak on any case, with its line. `None` if the sanitizers cannot be built.
pub fn first_fault(context: &Context, executor: &mut dyn Executor) -> Option<Option<Diagnostic>> {
    let mut sources = context.sources.clone();
    sources
        .files
        .push(NamedFile::new(format!("dauber_leaks.{}", sources.language.extensions[0]), include_str!("leaks.c")));
    let program = with_sanitizers(context, executor, sources, &["-Wl,--wrap=main"])?;
    let runs = context
        .cases
        .iter()
        .filter(|case| case.case.is_run() && !matches!(case.verdict(), Verdict::TimeLimit | Verdict::Skipped));
    let runs: Vec<_> = runs.collect();
    for case in runs.iter().step_by(runs.len().div_ceil(MOST_CASES).max(1)) {
        let run = rerun(context, executor, &program, case)?;
        let report = run.stderr_text();
        let error = explain_sanitizer(&report, context.sources, case.is_hidden)
            .map(|it| it.at(places(&report, context.sources).next()));
        // A program that gives up on bad input may leave its memory to the system.
        let ended_well = run.succeeded() || (case.verdict() == Verdict::Accepted && !case.case.expects_failure());
        let leak = || first_leak(&report, context.sources).filter(|_| ended_well);
        if let Some(fault) = error.or_else(leak) {
            return Some(Some(fault.for_example(seen_on(case))));
        }
    }
    let ended: Vec<_> = runs.into_iter().filter(|case| case.verdict().ran_to_its_end()).collect();
    let spread: Vec<_> = ended.iter().copied().step_by(ended.len().div_ceil(MOST_FILLED_CASES).max(1)).collect();
    Some(depends_on_junk(context, executor, &spread))
}

/// Only the proof counts, so that a grade does not depend on whether Valgrind is installed.
fn depends_on_junk(context: &Context, executor: &mut dyn Executor, cases: &[&JudgedCase]) -> Option<Diagnostic> {
    uninitialised(context, executor, cases).filter(|found| found.kind == Kind::UninitialisedResult)
}

fn with_sanitizers(context: &Context, executor: &mut dyn Executor, sources: Sources, more: &[&str]) -> Option<Program> {
    let flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"];
    let mut program = build_for_debugging(context, executor, sources, &[&flags, more].concat())?;
    program.reads_proc = true;
    let options =
        "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:print_legend=0:print_stacktrace=1";
    program.environment.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name.to_owned(), options.to_owned())));
    Some(program)
}

fn by_sanitizers(context: &Context, executor: &mut dyn Executor, suspects: &[&JudgedCase]) -> Option<Diagnostic> {
    suspects.first()?;
    let program = with_sanitizers(context, executor, context.sources.clone(), &[])?;
    suspects.iter().find_map(|case| {
        let run = rerun(context, executor, &program, case)?;
        Some(explain_sanitizer(&run.stderr_text(), context.sources, case.is_hidden)?.for_example(seen_on(case)))
    })
}

/// Proves the dependence where it can, by changing only the junk that fresh memory starts with.
/// Valgrind, where it is installed, adds the line, and sees junk that the filling cannot reach.
fn uninitialised(context: &Context, executor: &mut dyn Executor, cases: &[&JudgedCase]) -> Option<Diagnostic> {
    let (smallest, largest) = (cases.first()?, cases.last()?);
    let mut filled = context.sources.clone();
    filled
        .files
        .push(NamedFile::new(format!("dauber_fill.{}", filled.language.extensions[0]), include_str!("filler.c")));
    // Lazy binding would save the processor's registers on the stack, over the filling.
    let program = build_for_debugging(context, executor, filled, &["-Wl,--wrap=main,-z,now", "-fno-stack-protector"])?;
    let proof = cases.iter().find(|case| depends_on_filling(context, executor, &program, case).unwrap_or(false));

    let suspects = proof.map_or_else(|| vec![smallest, largest], |proof| vec![proof]);
    let at = under_valgrind(context, &program).and_then(|valgrind| {
        let mut visible = suspects.iter().filter(|case| !case.is_hidden);
        visible.find_map(|case| {
            first_uninitialised_use(&rerun(context, executor, &valgrind, case)?.stderr_text(), context.sources)
        })
    });
    match proof {
        Some(case) => {
            let is_located = if at.is_some() { "yes" } else { "no" };
            Some(
                Diagnostic::new(Kind::UninitialisedResult)
                    .with("located", is_located)
                    .at(at)
                    .for_example(seen_on(case)),
            )
        }
        None => Some(Diagnostic::new(Kind::UninitialisedRead).at(Some(at?))),
    }
}

fn depends_on_filling(
    context: &Context,
    executor: &mut dyn Executor,
    program: &Program,
    case: &JudgedCase,
) -> Option<bool> {
    let symbols: BTreeSet<u8> = case.case.read_input().ok()?.into_iter().filter(u8::is_ascii_graphic).collect();
    // Try the input's non-digit characters first: they expose uninitialised reads most often.
    let mut fillings = Vec::from_iter(symbols);
    fillings.sort_by_key(u8::is_ascii_digit);
    let mut output_with = |filling: u8| {
        // malloc fills with the complement of its setting.
        let settings = [("DAUBER_FILL", filling), ("MALLOC_PERTURB_", !filling)]
            .map(|(name, byte)| (name.to_owned(), byte.to_string()));
        rerun(context, executor, &Program { environment: settings.into(), ..program.clone() }, case)
            .map(|run| (run.ending, run.stdout))
    };
    let clean = output_with(0)?;
    let mut fillings = [1, 0xFE].into_iter().chain(fillings.into_iter().take(MOST_FILLINGS));
    let differs = fillings.any(|filling| output_with(filling).is_some_and(|other| other != clean));
    // A program that varies by itself proves nothing.
    Some(differs && output_with(0)? == clean)
}

fn under_valgrind(context: &Context, program: &Program) -> Option<Program> {
    let mut valgrind = context.machine.toolchains.find("valgrind").ok()?.program();
    valgrind.command.extend(["-q".into(), "--vgdb=no".into()].into_iter().chain(program.command.iter().cloned()));
    Some(Program { folder: program.folder.clone(), reads_proc: true, ..valgrind })
}

/// `None` when it cannot be built, as where the sanitizers' libraries are not installed.
fn build_for_debugging(
    context: &Context,
    executor: &mut dyn Executor,
    mut sources: Sources,
    flags: &[&str],
) -> Option<Program> {
    sources.language = sources.language.with_flags(&[&["-O0", "-gdwarf-4"], flags].concat());
    Some(context.machine.builder().build(executor, &sources).ok()?.ok()?.program)
}

fn rerun(context: &Context, executor: &mut dyn Executor, program: &Program, case: &JudgedCase) -> Option<Execution> {
    let usual = context.judge.problem.limits;
    let limits = usual.with_cpu(usual.cpu.max(Limits::default().cpu) * SLOWDOWN);
    // The stack stays at the limit, while the sanitizers get room for their own records.
    let program = Program { memory_allowance: 2 * usual.memory + Limits::default().memory, ..program.clone() };
    let executable = Executable { program, ..context.executable.clone() };
    context.judge.runner.run(executor, &executable, &LoadedCase::load(case.case).ok()?, limits).ok()
}

fn seen_on(case: &JudgedCase) -> Message {
    message!("seen-on-case", case = &case.case.name)
}
