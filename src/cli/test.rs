//! `dauber test`

use std::path::Path;

use globset::Glob;

use super::subject::{self, Loaded};
use super::{Exit, Format, Options, ci, output};
use crate::course::grade_intake;
use crate::error::{Error, Result};
use crate::judge::{Judge, Subject};
use crate::model::{SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::report::terminal;
use crate::text;

const COMMAND_FAILS: &str = "A command runs in an empty folder, and can read only the files and folders that its own \
    words name. If it needs others, give its folder as the submission.";

/// Judge one submission and show what went wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber test bingo hw.c
  dauber test bingo hw.c --case 'diagonals/*'
  dauber test cases/sum -- node sum.js")]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// Run only this case, this folder of cases, or the cases that fit a pattern; may be repeated
    #[arg(long = "case", short, value_name = "NAME")]
    filters: Vec<String>,
    /// For C and C++, also look for memory bugs that do not crash; it never changes a score
    #[arg(long)]
    check_memory: bool,
    #[command(flatten)]
    ci: ci::Args,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let (mut problem, workshop) = args.subject.open(options)?;
    // Before any filter, which must not hide a case that lacks its answer.
    Judge::refuse_unfit(&problem)?;
    keep_only(&mut problem, &args.filters)?;
    let mut judge = Judge::for_trials(&problem, &workshop)?;
    judge.check_memory = args.check_memory;

    let (id, bar) = (args.subject.id(), output::progress("Judging", problem.cases.len()));
    let test = |subject: Subject| judge.test(&id, subject, &|| bar.inc(1));
    let mut source = args.subject.path().to_owned();
    let result = match args.subject.load(&problem, &workshop)? {
        Loaded::Ready(program) => test(Subject::Ready(&program)),
        Loaded::Files(intake) => grade_intake(&id, *intake, &problem, |sources| {
            source.extend(source.is_dir().then_some(&sources.main));
            test(Subject::Sources(sources))
        }),
    };
    drop(bar);

    let results = judge.results(vec![result]);
    let result = &results.submissions[0];
    results.notices.iter().for_each(|notice| output::notice(notice));
    match options.format {
        Format::Json => output::print_json(&results)?,
        Format::Text if result.raw_score.is_none() && result.cases.is_empty() => {}
        Format::Text => {
            output::print(&(terminal::submission(result, &options.style()) + &rerun_line(result, args, options)))?
        }
    }
    if args.subject.is_command() && result.cases.iter().all(|case| case.verdict == Verdict::RuntimeError) {
        output::notice(COMMAND_FAILS);
    }
    args.ci.report_test(&results, Some(source.as_path()).filter(|source| source.is_file()), options)?;
    match (result.raw_score, result.verdict) {
        (None, _) => {
            let reason = result.message.clone().unwrap_or_default();
            Err(Error::invalid(args.subject.path(), format!("not graded: {reason}")))
        }
        (_, Verdict::Accepted) => Ok(Exit::Passed),
        _ => Ok(Exit::Failed),
    }
}

/// Drops the cases that no filter names. Each case keeps its worth, so the total shrinks.
fn keep_only(problem: &mut Problem, filters: &[String]) -> Result<()> {
    if filters.is_empty() {
        return Ok(());
    }
    let mut kept = vec![false; problem.cases.len()];
    for filter in filters {
        // The shell may have completed it to the path of one of the case's files.
        let by_file =
            problem.cases.iter().find(|case| [&case.input, &case.answer].iter().any(|file| file.ends_with(filter)));
        let name = by_file.map_or(filter.trim_end_matches('/'), |case| &case.name);
        let glob = Glob::new(name).ok().map(|glob| glob.compile_matcher());
        let is_exact = problem.cases.iter().any(|case| case.name == name);
        let fits = |case: &str| match is_exact {
            true => case == name,
            false => {
                Path::new(case).starts_with(name)
                    || Path::new(case).ends_with(name)
                    || glob.as_ref().is_some_and(|glob| glob.is_match(case))
            }
        };
        let names = || problem.cases.iter().map(|case| case.name.as_str());
        if !names().any(fits) {
            let nearest = text::nearest(name, names()).unwrap_or_default();
            return Err(Error::Usage(format!("no case fits `{filter}`; the nearest is `{nearest}`")));
        }
        kept.iter_mut().zip(names()).for_each(|(kept, case)| *kept |= fits(case));
    }

    let all = std::mem::take(&mut problem.cases);
    for (index, group) in problem.groups.iter_mut().enumerate() {
        let members = || all.iter().zip(&kept).filter(|(case, _)| case.group == index);
        group.points *= members().filter(|(_, kept)| **kept).count() as f64 / members().count().max(1) as f64;
    }
    let total = all.len();
    problem.cases = all.into_iter().zip(kept).filter_map(|(case, kept)| kept.then_some(case)).collect();
    if !problem.cases.iter().any(|case| problem.group_of(case).counted) {
        // Asked for by name, they get a verdict, though still no points.
        problem.groups.iter_mut().for_each(|group| group.counted = true);
    }
    problem.notices.push(format!("This is no grade: {} of the {total} cases were run.", problem.cases.len()));
    Ok(())
}

fn rerun_line(result: &SubmissionResult, args: &Args, options: &Options) -> String {
    let failures = result.failures_by_kind();
    let mut smallest =
        failures.iter().map(|kind| kind[0]).filter(|case| result.group_of(case).is_some_and(|group| group.counted));
    let line = |name: &str| {
        let joined = format!("--case={name}");
        let flags = if name.starts_with('-') { vec![joined.as_str()] } else { vec!["--case", name] };
        format!("Rerun one case: {}\n", args.subject.command_line("test", &flags, options))
    };
    smallest.next().filter(|_| result.cases.len() > 1).map(|case| line(&case.name)).unwrap_or_default()
}
