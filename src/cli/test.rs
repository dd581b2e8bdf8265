//! `dauber test`

use std::path::Path;

use globset::Glob;

use super::subject::{self, Loaded};
use super::{Exit, Format, Options, ci, output};
use crate::course::Assignment;
use crate::error::{Error, Result};
use crate::grading::{Grader, Settings};
use crate::judge::Judge;
use crate::messages::message;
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
    let (mut problem, machine) = args.subject.open(options)?;
    // Before any filter, which must not hide a case that lacks its answer.
    problem.refuse_if_unfit()?;
    keep_only(&mut problem, &args.filters)?;
    let (assignment, judge) = (Assignment::of(&problem)?, Judge::new(&problem, &machine)?);

    let (id, bar) = (args.subject.id(), output::progress("Judging", problem.cases.len()));
    let tick = || bar.inc(1);
    let settings = Settings { check_memory: args.check_memory, single: Some(&tick), ..Settings::default() };
    let (grader, mut executor) = (Grader::new(&judge, &machine, settings)?, machine.executor());
    let (mut result, main) = match args.subject.load(&problem, &machine)? {
        Loaded::Ready(program) => (grader.grade_program(&mut executor, &id, program)?, None),
        Loaded::Files(intake) => (grader.grade(&mut executor, &id, &intake)?, intake.main_file()),
    };
    let objection = result.language.as_ref().and_then(|language| assignment.objection_to(language));
    result.hand_in.attention.extend(objection.map(|objection| objection.to_string()));
    bar.finish_and_clear();

    let results = grader.results(vec![result]);
    let result = &results.submissions[0];
    let doubts = result.hand_in.attention.iter().filter(|doubt| result.message.as_ref() != Some(doubt));
    results.notices.iter().chain(doubts).for_each(|notice| output::notice(notice));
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
    let on_disk = |name: Option<&str>| match args.subject.path() {
        path if path.is_dir() => Some(path.join(name.or(main.as_deref())?)).filter(|file| file.is_file()),
        path => Some(path.to_owned()).filter(|file| file.is_file()),
    };
    args.ci.report_test(&results, &on_disk, options)?;
    match (result.raw_score, result.verdict) {
        (None, _) => Err(Error::invalid(args.subject.path(), format!("not graded: {}", result.cause_of_judge_error()))),
        (_, Verdict::Accepted) => Ok(Exit::Passed),
        _ => Ok(Exit::Failed),
    }
}

/// Drops the cases that no filter names.
fn keep_only(problem: &mut Problem, filters: &[String]) -> Result<()> {
    if filters.is_empty() {
        return Ok(());
    }
    let mut kept = vec![false; problem.cases.len()];
    for filter in filters {
        // The shell may have completed it to the path of one of the case's files.
        let by_file = problem
            .cases
            .iter()
            .find(|case| [&case.invocation.stdin, &case.expected.stdout].iter().any(|file| file.ends_with(filter)));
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

    problem.keep_cases(&kept);
    Ok(())
}

fn rerun_line(result: &SubmissionResult, args: &Args, options: &Options) -> String {
    let failures = result.failures_by_kind();
    let mut smallest =
        failures.iter().map(|kind| kind[0]).filter(|case| result.group_of(case).is_some_and(|group| group.counted));
    let line = |name: &str| {
        let joined = format!("--case={name}");
        let flags = if name.starts_with('-') { vec![joined.as_str()] } else { vec!["--case", name] };
        format!("{}\n", message!("rerun-one-case", command = args.subject.command_line("test", &flags, options)))
    };
    smallest.next().filter(|_| result.cases.len() > 1).map(|case| line(&case.name)).unwrap_or_default()
}
