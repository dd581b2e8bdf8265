//! Runs a language's compiler in the sandbox, and tells a student's error from the machine's.

use std::time::Duration;

use super::{Language, Sources, Toolchains, linking, template};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::files::NamedFile;
use crate::process::{Ending, Executor, Limits, MIB, Resource, RunSpec};

const MOST_MESSAGE_LINES: usize = 60;
const MOST_MESSAGE_COLUMNS: usize = 400;
/// A compiler that says one of these was let down by the machine, and not by the student.
const MACHINE_SIGNS: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "Resource temporarily unavailable", "Killed signal terminated"];
/// Installing something could mend a refusal that says one of these.
const ABSENCE_SIGNS: [&str; 3] = ["No such file", "not found", "does not exist"];
/// What an older gcc adds to any message, about a flag that is there for newer ones.
const FLAG_REMARK: &str = "may have been intended to silence earlier diagnostics";
const STOPPED: &str = "Compiling hit a limit: the compiler";

/// The files in the folder afterwards, or the compiler's words.
type Compiled = Result<Vec<NamedFile>, String>;

pub fn hit_a_limit(words: &str) -> bool {
    words.starts_with(STOPPED)
}

/// Whether the same sources would be refused again on any day.
pub fn is_lasting(words: &str) -> bool {
    !hit_a_limit(words) && !linking::failed_to_link(words) && !ABSENCE_SIGNS.iter().any(|sign| words.contains(sign))
}

/// A refusal stands only once the compiler has been seen to accept the language's empty program.
pub fn compile(toolchains: &Toolchains, runner: &mut dyn Executor, sources: &Sources) -> Result<Compiled> {
    let compiled = compile_unchecked(toolchains, runner, sources)?;
    let language = &sources.language;
    let Some(sample) = sample(language).filter(|_| compiled.is_err()) else { return Ok(compiled) };
    let key = Digest::default().with_settings(language).finish();
    match toolchains.sample_refusal(key, || Ok(compile_unchecked(toolchains, runner, &sample)?.err()))? {
        None => Ok(compiled),
        Some(words) => Err(Error::Machine(format!(
            "even an empty program does not compile as {0}; check the compiler with `dauber doctor`, and any [languages.{0}] in problem.toml:\n{words}",
            language.name
        ))),
    }
}

pub fn sample(language: &Language) -> Option<Sources> {
    let main = format!("Main.{}", language.extensions.first()?.trim_start_matches('.'));
    let file = NamedFile { name: main.clone(), bytes: format!("{}\n", language.sample).into() };
    (!language.sample.is_empty()).then(|| Sources { language: language.clone(), files: vec![file], main })
}

fn compile_unchecked(toolchains: &Toolchains, runner: &mut dyn Executor, sources: &Sources) -> Result<Compiled> {
    if sources.language.compile.is_empty() {
        return Ok(Ok(sources.files.clone()));
    }
    if linking::may_be_static(sources) {
        match run(toolchains, runner, sources, &sources.language.static_flags)? {
            // There may be no static C library, or one of its names may clash with the student's.
            Err(words) if linking::failed_to_link(&words) => {}
            compiled => return Ok(compiled),
        }
    }
    run(toolchains, runner, sources, &[])
}

fn run(toolchains: &Toolchains, runner: &mut dyn Executor, sources: &Sources, extra: &[String]) -> Result<Compiled> {
    let mut compiler = toolchains.program(template::compile_command(sources, extra))?;
    let mut search_path = Vec::new();
    for name in sources.language.compile[..1].iter().chain(&sources.language.needs) {
        let tool = toolchains.find(name)?;
        compiler.readable.extend(tool.readable.iter().cloned());
        search_path.extend(tool.path.parent().map(|folder| folder.to_string_lossy().into_owned()));
    }
    // The system's folders come first, so that a wrapper script cannot call itself.
    compiler.environment.push(("PATH".into(), format!("/usr/bin:/bin:/usr/local/bin:{}", search_path.join(":"))));
    compiler.reads_proc = true;

    let time = Duration::from_secs(sources.language.compile_time_limit.max(1).into());
    let limits = Limits { cpu: time, wall: time, output: 8 * MIB, scratch: 256 * MIB, ..Limits::GENEROUS };
    let files: Vec<_> = sources.files.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())).collect();
    let spec = RunSpec { files: &files, collect: true, ..RunSpec::new(&compiler, limits) };
    let mut run = runner.run(&spec)?;
    // A compiler that worked hard may have been slowed by the others. One that only slept was not.
    if run.ending == Ending::Exceeded(Resource::Wall) && run.usage.cpu > time / 100 {
        run = runner.run(&RunSpec { alone: true, ..spec })?;
    }

    let words = shorten(&String::from_utf8_lossy(&[&run.stdout[..], &run.stderr].concat()));
    let is_quoted = |sign: &str| {
        sources.files.iter().any(|file| file.name.contains(sign) || String::from_utf8_lossy(&file.bytes).contains(sign))
    };
    match run.ending {
        Ending::Exited(0) => Ok(Ok(run.files)),
        Ending::Exited(_) if !MACHINE_SIGNS.iter().any(|sign| words.contains(sign) && !is_quoted(sign)) => {
            Ok(Err(words))
        }
        Ending::Exceeded(_) => Ok(Err(format!("{STOPPED} {}.\n{words}", run.ending.describe(&limits)))),
        _ => Err(Error::Machine(format!("the compiler {}", run.describe_failure(&limits)))),
    }
}

/// The first errors are the ones to read.
fn shorten(words: &str) -> String {
    let lines = words.trim_end().lines().filter(|line| !line.contains(FLAG_REMARK));
    let mut lines = lines.map(|line| line.chars().take(MOST_MESSAGE_COLUMNS).collect::<String>());
    let mut kept: Vec<String> = lines.by_ref().take(MOST_MESSAGE_LINES).collect();
    kept.extend(lines.next().map(|_| "(and more)".into()));
    kept.join("\n")
}
