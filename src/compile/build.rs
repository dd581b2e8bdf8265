//! From sources to a program, by way of the cache.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::toolchain::is_tool;
use super::{Language, Sources, Toolchains, compiler, java, template};
use crate::cache::{Cache, Shelf};
use crate::digest::Digest;
use crate::error::{FileContext, Result};
use crate::files::{self, NamedFile};
use crate::process::{Executor, MIB, Program};

/// In a build's folder, the compiler's words when it refused the program.
const REFUSAL: &str = "compile-error.txt";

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

impl Builder<'_> {
    /// Builds the language's empty program, if it has one.
    pub fn build_sample(&self, runner: &mut dyn Executor, language: &Language) -> Result<Option<Program>> {
        Ok(match compiler::sample(language).map(|sample| self.build(runner, &sample)).transpose()? {
            Some(Build::Ready(program)) => Some(program),
            _ => None,
        })
    }

    /// Changes with anything that could change the program: its files, its language's row, or a tool's version.
    pub fn key(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<String> {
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

    pub fn build(&self, runner: &mut dyn Executor, sources: &Sources) -> Result<Build> {
        let mut sources = sources.clone();
        let runs_a_class = sources.language.run.iter().any(|word| word == java::CLASS);
        if runs_a_class {
            java::name_files_by_class(&mut sources);
        }
        let key = self.key(runner, &sources)?;
        let folder = match self.cache.find(Shelf::Builds, &key) {
            Some(folder) => folder,
            None => match compiler::compile(self.toolchains, runner, &sources)? {
                Ok(built) => self.store(&key, &built)?,
                Err(words) if compiler::is_lasting(&words) => {
                    self.store(&key, &[NamedFile { name: REFUSAL.into(), bytes: words.into() }])?
                }
                Err(words) => return Ok(Build::Failed(words)),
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
            ..self.toolchains.program(command)?
        }))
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
