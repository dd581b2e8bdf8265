//! `dauber grade`

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::outputs::Outputs;
use crate::author::checker_trial::try_checker;
use crate::cli::options::Switch;
use crate::cli::{Exit, Options, output};
use crate::course::{
    Assignment, Class, Due, EvidencePool, Inputs, ProblemIdentity, ResultsFolder, Shard, ShardRecord, Zone,
    find_adjustments,
};
use crate::error::{Error, Result};
use crate::grading::{Grader, Settings};
use crate::judge::Judge;
use crate::process::Guard;
use crate::report::gradebook::{self, Publication};
use crate::text::date::Order;

const NO_ISOLATION: &str = "this machine cannot keep a student's program from the answers, the other submissions or \
    your files; `dauber doctor` says why. Inside a throwaway machine or container, you may give --sandbox off";

/// Grade a folder or zip of submissions
///
/// Writes a gradebook, a report and each student's feedback. Whatever cannot be graded without a guess is
/// listed under "needs attention". Run it again to resume or regrade: only what changed is judged again.
#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  dauber grade bingo download.zip --out results
  dauber grade bingo download.zip --out results --due \"2020-11-26 23:59\" --times worksheet.csv",
    after_long_help = include_str!("help.txt")
)]
pub struct Args {
    /// A problem's folder or name
    problem: PathBuf,
    /// A folder of files or of folders, or a zip from Moodle or Canvas
    class: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
    /// A CSV of the students, to find the absent and strangers
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The due time, such as "2020-11-26 23:59" [default: from problem.toml]
    #[arg(long, value_name = "TIME")]
    due: Option<Due>,
    /// The zone of times that state none, such as Asia/Taipei [default: from problem.toml]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    timezone: Option<Zone>,
    /// Submission times: a CSV with `id` and `submitted`, or a Moodle grading worksheet
    #[arg(long, value_name = "FILE")]
    times: Option<PathBuf>,
    /// Where a time is unknown, take the date of the student's newest file
    #[arg(long)]
    times_from_files: bool,
    /// How to read a date such as 01/12/2020 in a CSV
    #[arg(long, value_enum, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// A CSV of extensions, changed marks and decisions [default: adjustments.csv in --out]
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    /// A Moodle worksheet or Canvas gradebook to fill in [default: one given as --roster or --times]
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The Canvas assignment to fill in, by its title or number
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
    /// Also search for a small input on which each program fails; it never changes a score
    #[arg(long)]
    stress: bool,
    /// For C and C++, also look for memory bugs that do not crash; it never changes a score
    #[arg(long)]
    check_memory: bool,
    /// Run everything again, and replace what the cache holds
    #[arg(long)]
    rejudge: bool,
    /// Grade only part I of N, for `dauber merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrder {
    Dmy,
    Mdy,
}

impl Args {
    fn inputs(&self, notices: &mut Vec<String>) -> Inputs {
        Inputs {
            download: self.class.clone(),
            roster: self.roster.clone(),
            times: self.times.clone(),
            adjustments: find_adjustments(self.adjustments.as_deref(), &self.outputs.out, notices),
            gradebook: self.gradebook.clone(),
            assignment: self.assignment.clone(),
            due: self.due,
            timezone: self.timezone.clone(),
            date_order: self.date_order.map(|order| match order {
                DateOrder::Dmy => Order::DayFirst,
                DateOrder::Mdy => Order::MonthFirst,
            }),
            times_from_files: self.times_from_files,
        }
    }
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let mut notices = Vec::new();
    let (inputs, out) = (args.inputs(&mut notices), args.outputs.out.as_path());
    options.refuse_swapped(&args.problem, &args.class)?;
    gradebook::refuse_to_hold(out, [args.class.as_path()])?;
    let secrets: Vec<&Path> = inputs.tables().chain([&args.class, out]).collect();
    let mut cache = options.cache()?;
    if args.rejudge {
        cache.renew();
    }
    let (problem, machine) = options.open_with(cache, &args.problem, &secrets)?;
    if options.sandbox == Switch::On && !machine.sandbox.holds(Guard::Files) {
        return Err(Error::Machine(NO_ISOLATION.into()));
    }
    let assignment = Assignment::of(&problem)?;
    let class = Class::open(&assignment, &inputs, out)?;
    gradebook::refuse_to_overwrite(out, inputs.tables().chain(class.replacements()))?;
    problem.refuse_if_unfit()?;
    let judge = Judge::new(&problem, &machine)?;
    notices.extend(try_checker(&judge, &machine)?.map(|doubt| doubt.sentence));
    let stress_seed = args.stress.then_some(options.seed);
    let grader =
        Grader::new(&judge, &machine, Settings { check_memory: args.check_memory, stress_seed, single: None })?;
    let settings = [
        ("--check-memory", args.check_memory.to_string()),
        ("--stress and its --seed", if args.stress { options.seed.to_string() } else { String::new() }),
    ];
    if options.seed != 1 && !args.stress {
        notices.push("--seed has no effect without --stress.".into());
    }
    let identity = ProblemIdentity::of(&problem, out);
    let shard = args.shard.map(|shard| ShardRecord::new(shard, &class, &inputs, &identity, settings)).transpose()?;
    let folder = ResultsFolder::claim(out, &problem.name, &identity, args.shard.map(|shard| shard.index))?;

    let students = class.students.iter().enumerate();
    let students: Vec<_> =
        students.filter(|(position, _)| args.shard.is_none_or(|shard| shard.holds(*position))).collect();
    let (pool, progress) = (EvidencePool::default(), output::progress("Grading", students.len()));
    let graded = machine.map(&students, |executor, (_, student)| {
        let (mut result, sources) = class.grade(student, &grader, executor)?;
        pool.share(&mut result);
        progress.inc(1);
        folder.keep_sources(&student.id, &sources).map(|()| result)
    });
    drop((pool, progress));
    let stopped = |error: Error| match error.is_disk_full() {
        true => Error::Machine(format!("{error}; make room and grade again. No mark was changed")),
        false => error,
    };
    let mut results = grader.results(graded.into_iter().collect::<Result<_>>().map_err(stopped)?);
    results.notices.extend(notices.into_iter().chain(class.notices));
    args.outputs.publish(Publication { folder, results, site_return: class.site_return, shard }, options)
}
