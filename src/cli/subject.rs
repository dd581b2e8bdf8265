//! The PROBLEM and SUBMISSION arguments that `test` and `stress` share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Options, Switch};
use crate::compile::{is_executable, program_from_command};
use crate::course::Assignment;
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::judge::Machine;
use crate::messages::listed;
use crate::problem::Problem;
use crate::process::Program;
use crate::submission::{self, Unpacked};

#[derive(clap::Args)]
#[group(id = "subject")]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The folder of a problem or an assignment, its name under the cases folder, or the name of a bundled one
    problem: PathBuf,
    /// An executable, a source file, a folder or a zip
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    submission: Option<PathBuf>,
    /// A command to run in place of a submission; files that it names are readable
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub enum Loaded {
    Files(Unpacked),
    Ready(Program),
}

impl Args {
    pub fn open(&self, options: &Options) -> Result<(Assignment, Machine)> {
        self.submission.iter().try_for_each(|submission| options.refuse_swapped(&self.problem, submission))?;
        options.open(&self.problem, &[])
    }

    pub fn load(&self, assignment: &Assignment, machine: &Machine) -> Result<Loaded> {
        let from_command = |words: &[OsString]| {
            let problem = only_problem(assignment, "a program that is already built")?;
            let mut program = program_from_command(words, &machine.toolchains, &problem.languages)?;
            program.readable.retain(|path| !is_answer(path, problem));
            Ok(Loaded::Ready(program))
        };
        let Some(path) = &self.submission else { return from_command(&self.command) };
        let file = path.metadata().while_trying("open", path)?;
        if !file.is_file() && !file.is_dir() {
            return Err(Error::invalid(path, "it is neither a file nor a folder"));
        }
        if is_executable(path, &assignment.languages) {
            return from_command(&[Path::new(".").join(path).into()]);
        }
        Unpacked::read(path, &assignment.languages).map(Loaded::Files)
    }

    pub fn is_command(&self) -> bool {
        self.submission.is_none()
    }

    /// The submission, or the command's first word.
    pub fn path(&self) -> &Path {
        self.submission.as_deref().unwrap_or_else(|| Path::new(&self.command[0]))
    }

    pub fn id(&self) -> String {
        let path = self.path();
        let name = files::name_of(&if path.file_name().is_some() {
            path.to_owned()
        } else {
            path.canonicalize().unwrap_or_default()
        });
        submission::stem(&name).to_owned()
    }

    /// A shell command that runs a dauber command on the same problem and submission.
    pub fn command_line(&self, name: &str, flags: &[&str], options: &Options) -> String {
        // A leading dash would be read as a flag.
        let operand = |path: &Path| {
            Path::new(if path.as_os_str().as_encoded_bytes().starts_with(b"-") { "." } else { "" })
                .join(path)
                .into_os_string()
        };
        let mut words: Vec<OsString> = vec!["dauber".into(), name.into(), operand(&self.problem)];
        words.extend(self.submission.as_deref().map(operand));
        words.extend(flags.iter().map(Into::into));
        if options.cases != Path::new("cases") {
            words.extend(["--cases".into(), operand(&options.cases)]);
        }
        if options.sandbox == Switch::Off {
            words.extend(["--sandbox".into(), "off".into()]);
        }
        if !self.command.is_empty() {
            words.extend(["--".into()].into_iter().chain(self.command.iter().cloned()));
        }
        words.iter().map(|word| quoted(word.as_encoded_bytes())).collect::<Vec<_>>().join(" ")
    }
}

/// For work that cannot be done on several problems at once.
pub fn only_problem<'a>(assignment: &'a Assignment, work: &str) -> Result<&'a Problem> {
    let folders: Vec<_> = assignment.problems().map(|problem| problem.folder.to_string_lossy()).collect();
    let refusal =
        || Error::Usage(format!("{work} needs one problem, not an assignment; name one of {}", listed(&folders)));
    assignment.problems().next().filter(|_| assignment.is_lone_problem).ok_or_else(refusal)
}

fn is_answer(path: &Path, problem: &Problem) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let mut namesakes = problem.cases.iter().filter(|case| case.expected.stdout.file_name() == real.file_name());
    namesakes.any(|case| case.expected.stdout.canonicalize().is_ok_and(|answer| answer == real))
}

/// A word for a shell. One that a terminal must not see raw is spelled in `$'\xNN'` form.
fn quoted(word: &[u8]) -> String {
    let text = crate::text::safe_line(word);
    match shlex::try_quote(&text) {
        Ok(quoted) if text.as_bytes() == word => quoted.into_owned(),
        _ => format!("$'{}'", word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>()),
    }
}
