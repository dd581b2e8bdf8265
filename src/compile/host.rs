//! Hosts: programs of ours that run one submission on many cases, so that its runtime starts only once.

use std::ffi::OsString;

use super::{Builder, Executable, Languages, Sources};
use crate::files::NamedFile;
use crate::process::{Executor, Program};
use crate::source::Syntax;

const FOR_PYTHON: &str = include_str!("hosts/host.py");
const FOR_JAVA: [(&str, &str); 4] = [
    ("Host.java", include_str!("hosts/Host.java")),
    ("Run.java", include_str!("hosts/Run.java")),
    ("Program.java", include_str!("hosts/Program.java")),
    ("ClassFile.java", include_str!("hosts/ClassFile.java")),
];
const JAVA_CLASS: &str = "dauber.Host";

impl Builder<'_> {
    /// `None` where there is no host for the language as the problem sets it up. A host may still decline the program.
    pub fn host_for(&self, executor: &mut dyn Executor, sources: &Sources, built: &Executable) -> Option<Program> {
        let (language, mut host) = (&sources.language, built.program.clone());
        if !language.allows_quick_paths || sources.runs_among_its_files {
            return None;
        }
        match language.syntax? {
            Syntax::Python if language.flags.is_empty() => {
                let script = host.command.pop()?;
                host.command.extend(["-c".into(), FOR_PYTHON.into(), script]);
            }
            Syntax::Java => {
                let folder = self.toolchains.java_host.get_or_init(|| {
                    let files = FOR_JAVA.map(|(name, text)| NamedFile::new(name, text));
                    let sources = Sources::new(Languages::default().named("java")?, files.into(), FOR_JAVA[0].0);
                    self.build(executor, &sources).ok()?.ok()?.program.folder
                });
                let (folder, class) = (folder.clone()?, host.command.pop()?);
                // The host takes the program's place on the class path.
                *host.command.last_mut()? = folder.clone().into();
                host.command.extend([JAVA_CLASS, "{dir}"].map(OsString::from).into_iter().chain([class]));
                host.readable.push(folder);
            }
            _ => return None,
        }
        Some(host)
    }
}
