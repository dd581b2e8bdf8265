//! Compiles sources in the sandbox, and keeps the result in the cache.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Language, Sources, Toolchains, java, template};
use crate::cache::{Cache, Shelf};
use crate::digest::Digest;
use crate::error::{Error, FileContext, Result};
use crate::files::{self, NamedFile};
use crate::process::{Ending, Limits, MIB, Program, RunSpec, Runner};

/// In a build's folder, the compiler's words when it refused the program.
const REFUSAL: &str = "compile-error.txt";
const MOST_MESSAGE_LINES: usize = 60;
const MOST_MESSAGE_COLUMNS: usize = 400;
/// Code that mentions any of these is linked dynamically, because static C libraries handle them badly.
const NEEDS_DYNAMIC: [&str; 6] = ["thread", "async", "dlopen", "iconv", "locale", "getpw"];
const LINKER_SIGNS: [&str; 3] = ["ld returned", "linker", "linking with"];
/// A compiler that says one of these was let down by the machine, and not by the student.
const MACHINE_SIGNS: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "Resource temporarily unavailable", "Killed signal terminated"];

pub enum Build {
    Ready(Program),
    /// With the compiler's words.
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub cache: &'a Cache,
    pub toolchains: &'a Toolchains,
    /// A build made without the sandbox may have included an answer, so it is kept apart.
    pub confined: bool,
}

enum Compiled {
    Files(Vec<NamedFile>),
    Refused(String),
    /// It passed a limit, which is not worth remembering.
    Stopped(String),
}

impl Builder<'_> {
    pub fn build(&self, runner: &mut Runner, sources: &Sources) -> Result<Build> {
        let build = self.build_unchecked(runner, sources)?;
        if matches!(&build, Build::Failed(words) if !words.starts_with(STOPPED)) {
            self.build_sample(runner, &sources.language)?;
        }
        Ok(build)
    }

    /// Builds the language's empty program. Failing to is an error of ours, which no student should pay for.
    pub fn build_sample(&self, runner: &mut Runner, language: &Language) -> Result<Option<Program>> {
        if language.sample.is_empty() {
            return Ok(None);
        }
        let main = format!("Main.{}", language.extensions[0].trim_start_matches('.'));
        let file = NamedFile { name: main.clone(), bytes: format!("{}\n", language.sample).into() };
        match self.build_unchecked(runner, &Sources { language: language.clone(), files: vec![file], main })? {
            Build::Ready(program) => Ok(Some(program)),
            Build::Failed(words) => Err(Error::Machine(format!(
                "even an empty program does not compile as {0}; check the compiler with `dauber doctor`, and any [languages.{0}] in problem.toml:\n{words}",
                language.name
            ))),
        }
    }

    /// Changes with anything that could change the program: its files, its language's row, or a tool's version.
    pub fn key(&self, runner: &mut Runner, sources: &Sources) -> Result<String> {
        let language = &sources.language;
        let mut digest =
            Digest::default().with_settings((env!("CARGO_PKG_VERSION"), language, &sources.main, self.confined));
        let tools = language
            .compile
            .first()
            .into_iter()
            .chain(&language.needs)
            .chain(language.run.first().filter(|word| is_tool(word)));
        for tool in tools {
            digest = digest.with(self.toolchains.find(tool)?.identity(runner));
        }
        Ok(digest.with_files(&sources.files).finish())
    }

    fn build_unchecked(&self, runner: &mut Runner, sources: &Sources) -> Result<Build> {
        let mut sources = sources.clone();
        let runs_a_class = sources.language.run.iter().any(|word| word == java::CLASS);
        if runs_a_class {
            java::name_files_by_class(&mut sources);
        }
        let key = self.key(runner, &sources)?;
        let folder = match self.cache.find(Shelf::Builds, &key) {
            Some(folder) => folder,
            None => match self.compile(runner, &sources)? {
                Compiled::Files(built) => self.store(&key, &built)?,
                Compiled::Refused(words) => {
                    self.store(&key, &[NamedFile { name: REFUSAL.into(), bytes: words.into() }])?
                }
                Compiled::Stopped(reason) => return Ok(Build::Failed(reason)),
            },
        };
        if !folder.join(&sources.main).exists()
            && let Some(words) = files::read_if_present(&folder.join(REFUSAL))?
        {
            return Ok(Build::Failed(String::from_utf8_lossy(&words).into_owned()));
        }

        let mut command = template::run_command(&sources);
        if runs_a_class {
            let Some(class) = java::main_class(&files::load(&folder)?, &sources.main) else {
                return Ok(Build::Failed("No class has the method `public static void main(String[] args)`.".into()));
            };
            command.iter_mut().filter(|word| *word == java::CLASS).for_each(|word| word.clone_from(&class));
        }
        let language = sources.language;
        Ok(Build::Ready(Program {
            folder: Some(folder),
            out_of_memory: language.out_of_memory,
            memory_allowance: u64::from(language.memory_allowance) * MIB,
            ..self.program(command)?
        }))
    }

    fn compile(&self, runner: &mut Runner, sources: &Sources) -> Result<Compiled> {
        if sources.language.compile.is_empty() {
            return Ok(Compiled::Files(sources.files.clone()));
        }
        let mentions = |word: &str| sources.code().any(|file| String::from_utf8_lossy(&file.bytes).contains(word));
        let has_sanitizer = sources.language.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
        if !sources.language.static_flags.is_empty() && !has_sanitizer && !NEEDS_DYNAMIC.into_iter().any(mentions) {
            match self.run_compiler(runner, sources, &sources.language.static_flags)? {
                // There may be no static C library, or one of its names may clash with the student's.
                Compiled::Refused(words) if LINKER_SIGNS.iter().any(|sign| words.contains(sign)) => {}
                compiled => return Ok(compiled),
            }
        }
        self.run_compiler(runner, sources, &[])
    }

    fn run_compiler(&self, runner: &mut Runner, sources: &Sources, extra: &[String]) -> Result<Compiled> {
        let mut compiler = self.program(template::compile_command(sources, extra))?;
        let mut search_path = Vec::new();
        for name in sources.language.compile[..1].iter().chain(&sources.language.needs) {
            let tool = self.toolchains.find(name)?;
            compiler.readable.extend(tool.readable.iter().cloned());
            search_path.extend(tool.path.parent().map(|folder| folder.to_string_lossy().into_owned()));
        }
        // The system's folders come first, so that a wrapper script cannot call itself.
        compiler.environment.push(("PATH".into(), format!("/usr/bin:/bin:/usr/local/bin:{}", search_path.join(":"))));
        compiler.reads_proc = true;

        let time = Duration::from_secs(sources.language.compile_time_limit.max(1).into());
        let limits = Limits { cpu: time, wall: time, output: 8 * MIB, scratch: 256 * MIB, ..Limits::GENEROUS };
        let files: Vec<_> = sources.files.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())).collect();
        let (run, built) = runner.run_and_collect(&RunSpec { files: &files, ..RunSpec::new(&compiler, limits) })?;
        let words = shorten(&String::from_utf8_lossy(&[&run.stdout[..], &run.stderr].concat()));
        match run.ending {
            Ending::Exited(0) => Ok(Compiled::Files(built)),
            Ending::Exited(_) if !MACHINE_SIGNS.iter().any(|sign| words.contains(sign)) => Ok(Compiled::Refused(words)),
            Ending::Exceeded(_) => {
                Ok(Compiled::Stopped(format!("{STOPPED} {}.\n{words}", run.ending.describe(&limits))))
            }
            _ => Err(Error::Machine(format!("the compiler {}", run.describe_failure(&limits)))),
        }
    }

    fn program(&self, command: Vec<String>) -> Result<Program> {
        let mut program = Program::default();
        if let Some(tool) = command.first().filter(|word| is_tool(word)) {
            program = self.toolchains.find(tool)?.program();
        }
        let known = program.command.len();
        program.command.extend(command.into_iter().skip(known).map(Into::into));
        Ok(program)
    }

    fn store(&self, key: &str, built: &[NamedFile]) -> Result<PathBuf> {
        let open_up =
            |path: &Path| fs::set_permissions(path, Permissions::from_mode(0o755)).while_trying("write", path);
        self.cache.store(Shelf::Builds, key, |folder| {
            for file in built {
                let path = folder.join(&file.name);
                files::write(&path, &file.bytes)?;
                open_up(&path)?;
            }
            open_up(folder)
        })
    }
}

const STOPPED: &str = "Compiling hit a limit: the compiler";

/// Whether a command's first word is a tool to find, and not something that was built.
fn is_tool(word: &str) -> bool {
    !word.starts_with("{dir}")
}

/// The first errors are the ones to read.
fn shorten(words: &str) -> String {
    let mut lines = words.trim_end().lines().map(|line| line.chars().take(MOST_MESSAGE_COLUMNS).collect::<String>());
    let mut kept: Vec<String> = lines.by_ref().take(MOST_MESSAGE_LINES).collect();
    kept.extend(lines.next().map(|_| "(and more)".into()));
    kept.join("\n")
}
