//! `dauber check`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, Format, Options, ci, output};
use crate::author::check::check;
use crate::author::mutants;
use crate::error::{Error, Result};
use crate::files;
use crate::load::unpack_if_archive;
use crate::model::{FORMAT_VERSION, Fault, ProblemCheck};
use crate::report::terminal;

/// Verify the cases folder, and change nothing in it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber check
  dauber check bingo --mutants
  dauber check bingo --junit check.xml")]
pub struct Args {
    /// Folders or names [default: every problem under the cases folder]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Also make small changes to the reference, and list those that no case catches
    #[arg(long)]
    mutants: bool,
    #[command(flatten)]
    ci: ci::Args,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let cache = options.cache()?;
    let unpack = |name: &PathBuf| Ok(unpack_if_archive(name, &options.cases, &cache)?.unwrap_or_else(|| name.clone()));
    let mut folders = options.problem_folders(&args.problems.iter().map(unpack).collect::<Result<Vec<_>>>()?)?;
    if folders.is_empty() {
        // Checked as a problem, an empty cases folder is reported as one with no cases.
        folders.push(options.cases.clone());
    }
    let problems = options.load_each(&folders, &cache);
    let machine =
        options.machine(cache, problems.iter().flat_map(|(_, it)| it).flat_map(|it| it.problem.secrets()).collect())?;

    let (mut exit, mut checks) = (Exit::Passed, Vec::new());
    for (folder, problem) in problems {
        let attempt = problem.and_then(|mut loaded| {
            let progress = output::stages(&loaded.problem.name);
            let mut checked = check(&mut loaded, &machine, &progress)?;
            if args.mutants {
                mutants::check(&loaded.problem, &machine, options.seed, &mut checked, &progress)?;
            }
            Ok(checked)
        });
        let checked = attempt.unwrap_or_else(|error| {
            output::error(&error);
            exit = Exit::Trouble;
            unchecked(&folder, error)
        });
        if !checked.faults.is_empty() {
            exit = exit.max(Exit::Failed);
        }
        if options.format == Format::Text {
            output::print(&terminal::check(&checked, &options.style()))?;
        }
        checks.push(checked);
    }
    if options.format == Format::Json {
        output::print_json(
            &json!({ "format_version": FORMAT_VERSION, "passed": exit == Exit::Passed, "problems": checks }),
        )?;
    }
    args.ci.report_check(&checks, options)?;
    Ok(exit)
}

/// One broken problem does not keep the others from being checked, and it still shows in every format.
fn unchecked(folder: &Path, error: Error) -> ProblemCheck {
    let remedy = "fix this first; nothing else in the problem was checked";
    let fault = match error {
        Error::Invalid { path, line, message } => Fault { line, ..Fault::new("broken_problem", path, message, remedy) },
        other => Fault::new("not_checked", folder, other.to_string(), remedy),
    };
    ProblemCheck { problem: files::name_of(folder), faults: vec![fault], ..ProblemCheck::default() }
}
