//! `dauber generate`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Exit, Format, Options, output};
use crate::author::generate::{Generated, generate};
use crate::author::{Change, Stored};
use crate::error::{Error, Result};
use crate::model::FORMAT_VERSION;
use crate::problem::Problem;
use crate::report::terminal::{self, Style};
use crate::text::{count, safe_line};

/// Write expected outputs from the reference
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber generate
  dauber generate bingo --dry-run")]
pub struct Args {
    /// Folders or names [default: every problem under the cases folder]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Show the differences, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let folders = options.problem_folders(&args.problems)?;
    if folders.is_empty() {
        return Err(Error::Usage(format!(
            "there is no problem under {}; start one with `dauber new NAME`",
            options.cases.display()
        )));
    }
    let cache = options.cache()?;
    let problems = options.load_each(&folders, &cache).into_iter();
    let problems: Vec<_> = problems.map(|(_, loaded)| loaded.map(|loaded| loaded.problem)).collect();
    let is_among_many = args.problems.is_empty() || problems.len() > args.problems.len();
    let machine = options.machine(cache, problems.iter().flatten().flat_map(Problem::secrets).collect())?;

    let (mut exit, mut documents) = (Exit::Passed, Vec::new());
    for problem in problems {
        let attempt = problem.and_then(|problem| {
            // Among many problems, one that is complete without a reference is no reason to fail.
            if problem.reference.is_none()
                && is_among_many
                && problem.suite.as_ref().is_none_or(|suite| suite.unlisted().is_none())
                && problem.cases.iter().all(|case| !case.lacks_answer() && case.made_by.is_none())
            {
                let notes = vec!["There is no reference, so the answers were left as they are.".into()];
                return Ok((Generated { cases: problem.cases.len(), notes, ..Generated::default() }, problem.name));
            }
            let bar = output::progress(&safe_line(&problem.name), problem.cases.len());
            Ok((generate(&problem, &machine, args.dry_run, &|| bar.inc(1))?, problem.name))
        });
        let Ok((generated, name)) = attempt.inspect_err(output::error) else {
            exit = Exit::Trouble;
            continue;
        };
        if !generated.faults.is_empty() {
            exit = Exit::Trouble;
        }
        match options.format {
            Format::Text => output::print(&as_text(&name, &generated, args.dry_run, &options.style()))?,
            Format::Json => documents.push(as_json(&name, &generated)),
        }
    }
    if options.format == Format::Json {
        output::print_json(
            &json!({ "format_version": FORMAT_VERSION, "dry_run": args.dry_run, "problems": documents }),
        )?;
    }
    Ok(exit)
}

fn action(change: &Change) -> &'static str {
    match (&change.old, &change.new) {
        (None, _) => "created",
        (_, None) => "removed",
        _ => "updated",
    }
}

fn as_text(name: &str, generated: &Generated, dry_run: bool, style: &Style) -> String {
    let tense = if dry_run { "would be " } else { "" };
    let changes = match generated.changes.len() {
        0 => "nothing to change".into(),
        changes => format!("{} {tense}changed", count(changes, "file")),
    };
    let faults = if generated.faults.is_empty() {
        String::new()
    } else {
        format!(", {} left as before", count(generated.faults.len(), "case"))
    };
    let mut report =
        format!("{}: {}, {changes}{faults}\n", style.bold(&safe_line(name)), count(generated.cases, "case"));
    for change in &generated.changes {
        report += &format!("  {tense}{} {}\n", action(change), safe_line(change.file.as_os_str().as_encoded_bytes()));
        if dry_run && change.what != Stored::Mistakes {
            report += &terminal::change(
                change.old.as_deref().unwrap_or_default(),
                change.new.as_deref().unwrap_or_default(),
                style,
            );
            report.push('\n');
        }
    }
    report.extend(generated.notes.iter().map(|note| style.paragraph("  note: ", note)));
    report + &terminal::faults(&generated.faults, style)
}

fn as_json(name: &str, generated: &Generated) -> Value {
    let change = |change: &Change| json!({ "file": change.file.to_string_lossy(), "what": change.what, "action": action(change) });
    let changes: Vec<_> = generated.changes.iter().map(change).collect();
    json!({ "problem": name, "cases": generated.cases, "changes": changes, "faults": generated.faults, "notes": generated.notes })
}
