//! Memory bugs in C and C++, found by running other builds of the program. They never change a score.

use super::Outcome;
use super::sanitizer_report::{explain_sanitizer, explain_valgrind};
use crate::compile::{Build, Sources};
use crate::files::NamedFile;
use crate::judge::{Judge, Subject};
use crate::model::Verdict;
use crate::process::{Execution, Executor, Limits, Program};

/// How many crashing cases are rerun, smallest first, until one is explained.
const MOST_CRASHES: usize = 3;
/// How many cases the opt-in pass takes, spread over all sizes.
const MOST_CASES: usize = 100;
/// How many of an input's own bytes are tried as the junk in fresh memory.
const MOST_FILLINGS: usize = 8;
/// Instrumented builds run several times slower.
const SLOWDOWN: u32 = 5;

/// Runs before `main`, and fills the stack that `main` will get with the byte in DAUBER_FILL.
const FILLER: &str = r#"#include <stdlib.h>
__attribute__((constructor)) static void dauber_fill(void) {
    const char *setting = getenv("DAUBER_FILL");
    char byte = setting ? (char)atoi(setting) : 0;
    volatile char area[1 << 18];
    for (size_t at = 0; at < sizeof area; at++) area[at] = byte;
}
"#;

impl Judge<'_> {
    /// `outcomes` come smallest first.
    pub(super) fn memory_hints(
        &self,
        runner: &mut dyn Executor,
        sources: &Sources,
        outcomes: &[Outcome],
    ) -> Vec<String> {
        if !sources.language.is_c_or_cpp() || self.problem.interactor.is_some() {
            return Vec::new();
        }
        let has_crashed = |outcome: &&Outcome| {
            let result = outcome.result;
            result.verdict == Verdict::MemoryLimit
                || (result.verdict == Verdict::RuntimeError
                    && result.message.as_ref().is_some_and(|message| message.contains("(SIG")))
        };
        let crashes = outcomes.iter().filter(has_crashed).take(MOST_CRASHES);
        let ended: Vec<_> = outcomes
            .iter()
            .filter(|outcome| self.check_memory && outcome.result.verdict >= Verdict::WrongAnswer)
            .collect();
        let spread: Vec<_> = ended.iter().copied().step_by(ended.len().div_ceil(MOST_CASES).max(1)).collect();

        let suspects: Vec<_> = crashes.chain(spread.iter().copied()).collect();
        [self.sanitizer_hint(runner, sources, &suspects), self.uninitialised_hint(runner, sources, &spread)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn sanitizer_hint(&self, runner: &mut dyn Executor, sources: &Sources, suspects: &[&Outcome]) -> Option<String> {
        suspects.first()?;
        let flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"];
        let mut program = self.build_for_debugging(runner, sources.clone(), &flags)?;
        program.reads_proc = true;
        let options = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:print_legend=0:print_stacktrace=1";
        program.environment.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name.to_owned(), options.to_owned())));
        suspects.iter().find_map(|outcome| {
            let finding =
                explain_sanitizer(&self.rerun(runner, &program, outcome)?.stderr_text(), sources, outcome.is_hidden)?;
            Some(finding + &seen_on(outcome))
        })
    }

    /// Proves the dependence where it can, by changing only the junk that fresh memory starts with.
    /// Valgrind, where it is installed, adds the line, and sees junk that the filling cannot reach.
    fn uninitialised_hint(&self, runner: &mut dyn Executor, sources: &Sources, cases: &[&Outcome]) -> Option<String> {
        let (smallest, largest) = (cases.first()?, cases.last()?);
        let mut filled = sources.clone();
        filled
            .files
            .push(NamedFile { name: format!("dauber_fill.{}", sources.language.extensions[0]), bytes: FILLER.into() });
        let program = self.build_for_debugging(runner, filled, &[])?;
        let proof = cases.iter().find(|outcome| self.depends_on_filling(runner, &program, outcome).unwrap_or(false));

        let suspects = proof.map_or_else(|| vec![smallest, largest], |proof| vec![proof]);
        let place = self.under_valgrind(&program).and_then(|valgrind| {
            suspects
                .iter()
                .filter(|outcome| !outcome.is_hidden)
                .find_map(|outcome| explain_valgrind(&self.rerun(runner, &valgrind, outcome)?.stderr_text(), sources))
        });
        let remedy = "Give every variable and array a value before you read it, and check that no index goes past the part that you filled.";
        match (proof, place) {
            (Some(outcome), place) => Some(format!(
                "Your result depends on uninitialised memory{}: it changes with whatever junk is there. {remedy}{}",
                place.map(|place| format!(", read at {place}")).unwrap_or_default(),
                seen_on(outcome)
            )),
            (None, place) => Some(format!(
                "At {}, your program uses uninitialised memory, so its result may change from run to run. {remedy}",
                place?
            )),
        }
    }

    fn depends_on_filling(&self, runner: &mut dyn Executor, program: &Program, outcome: &Outcome) -> Option<bool> {
        let input = outcome.case.read_input().ok()?;
        // Junk does harm when it looks like data, so the input's own symbols come before its digits.
        let mut fillings: Vec<u8> = input
            .into_iter()
            .filter(u8::is_ascii_graphic)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect();
        fillings.sort_by_key(u8::is_ascii_digit);
        let mut output_with = |filling: u8| {
            // malloc fills with the complement of its setting.
            let settings = [("DAUBER_FILL", filling), ("MALLOC_PERTURB_", !filling)]
                .map(|(name, byte)| (name.to_owned(), byte.to_string()));
            self.rerun(runner, &Program { environment: settings.into(), ..program.clone() }, outcome)
                .map(|run| (run.ending, run.stdout))
        };
        let clean = output_with(0)?;
        let differing = [1, 0xFE]
            .into_iter()
            .chain(fillings.into_iter().take(MOST_FILLINGS))
            .find(|&filling| output_with(filling).is_some_and(|other| other != clean));
        // A program that varies by itself proves nothing.
        Some(differing.is_some() && output_with(0)? == clean)
    }

    fn under_valgrind(&self, program: &Program) -> Option<Program> {
        let mut valgrind = self.workshop.toolchains.find("valgrind").ok()?.program();
        valgrind.command.extend(["-q".into(), "--vgdb=no".into()].into_iter().chain(program.command.iter().cloned()));
        Some(Program { folder: program.folder.clone(), reads_proc: true, ..valgrind })
    }

    /// `None` when it cannot be built, as where the sanitizers' libraries are not installed.
    fn build_for_debugging(&self, runner: &mut dyn Executor, mut sources: Sources, flags: &[&str]) -> Option<Program> {
        sources.language.flags.extend(["-O0", "-gdwarf-4"].iter().chain(flags).map(|flag| flag.to_string()));
        sources.language.static_flags.clear();
        match self.prepare(runner, Subject::Sources(&sources)) {
            Ok(Build::Ready(program)) => Some(program),
            _ => None,
        }
    }

    fn rerun(&self, runner: &mut dyn Executor, program: &Program, outcome: &Outcome) -> Option<Execution> {
        let usual = self.problem.limits;
        let limits = usual.with_cpu(usual.cpu.max(Limits::default().cpu) * SLOWDOWN);
        // The stack stays at the limit, while the sanitizers get room for their own records.
        let program = Program { memory_allowance: 2 * usual.memory + Limits::default().memory, ..program.clone() };
        self.run_on(runner, &program, outcome.case, &outcome.case.read_input().ok()?, limits).ok()
    }
}

fn seen_on(outcome: &Outcome) -> String {
    format!(" (Seen on the case {}.)", outcome.case.name)
}
