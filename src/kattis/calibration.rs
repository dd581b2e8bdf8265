//! Works out what a package leaves to its own submissions: the time limit, and the highest score where it sets none.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::labels::{Labelled, Promise};
use super::package::Package;
use super::programs::Reader;
use super::submissions::{Record, build, recorded};
use crate::error::Result;
use crate::judge::{CacheKeys, Judge, Machine, Progress};
use crate::model::{Points, Verdict};
use crate::problem::Problem;
use crate::process::{Executor, Limits};

/// Remembered in the cache, so that a regrade has the limit that the first grade had.
#[derive(Default, Serialize, Deserialize)]
struct Measurement {
    /// Milliseconds on its slowest case, and the submission's name.
    slowest: Option<(u64, String)>,
    /// The best submission's total, and its score in each group.
    best: Option<(f64, Vec<f64>)>,
}

/// Returns the results of whatever had to be run, by submission.
pub fn calibrate(
    problem: &mut Problem,
    package: &Package,
    machine: &Machine,
    progress: Progress,
) -> Result<BTreeMap<String, Record>> {
    let mut records = BTreeMap::new();
    if !package.derives_time_limit && problem.scoring.as_ref().is_none_or(|scoring| !scoring.is_open_ended) {
        return Ok(records);
    }
    let limits =
        if package.derives_time_limit { problem.limits.with_cpu(Limits::GENEROUS.cpu) } else { problem.limits };
    let roomy = Problem { limits, ..problem.clone() };
    let judge = Judge::new(&roomy, machine)?;
    let timed: Vec<_> =
        package.labelled.iter().filter(|labelled| labelled.promises.iter().any(Promise::must_be_fast)).collect();

    let key = key(&judge, machine, package, &timed)?;
    let measurement = match machine.cache.get(&key) {
        Some(remembered) => remembered,
        None => {
            let steps = timed.iter().map(|labelled| timed_cases(&roomy, labelled).count()).sum();
            let tick = progress("finding the time limit", steps);
            let runs = machine.map(&timed, |executor, it| run((&judge, machine), executor, package, it, &tick));
            for (labelled, record) in timed.iter().zip(runs) {
                records.insert(labelled.name.clone(), record?);
            }
            let measurement = measure(&roomy, package, &timed, &records);
            if records.values().flat_map(Record::values).all(|result| result.verdict != Verdict::JudgeError) {
                machine.cache.put(&key, &measurement);
            }
            measurement
        }
    };
    apply(measurement, problem, package);
    Ok(records)
}

fn key(judge: &Judge, machine: &Machine, package: &Package, timed: &[&Labelled]) -> Result<String> {
    let (keys, mut executor) = (CacheKeys::new(judge, machine), machine.executor());
    let reader = Reader { constants: &package.constants, languages: &judge.problem.languages };
    let mut digest = keys.rules().with("calibration").with(keys.all_cases()).with_settings(&package.scores);
    for labelled in timed {
        // One that has no compiler adds nothing, until it gets one.
        let build = reader.submission(labelled)?.ok().and_then(|sources| keys.build(&mut executor, &sources).ok());
        let covered: Vec<_> = judge.problem.cases.iter().map(|case| must_be_fast(labelled, &case.name)).collect();
        digest = digest.with_settings((&labelled.name, build, covered));
    }
    Ok(digest.finish())
}

fn must_be_fast(labelled: &Labelled, case: &str) -> bool {
    labelled.promises.iter().any(|promise| promise.must_be_fast() && promise.covers(case))
}

fn timed_cases<'a>(problem: &'a Problem, labelled: &'a Labelled) -> impl Iterator<Item = usize> + 'a {
    (0..problem.cases.len()).filter(|&index| must_be_fast(labelled, &problem.cases[index].name))
}

/// Stops at the first case that breaks the label.
fn run(
    (judge, machine): (&Judge, &Machine),
    executor: &mut dyn Executor,
    package: &Package,
    labelled: &Labelled,
    tick: &dyn Fn(),
) -> Result<Record> {
    let mut record = Record::new();
    let mut executable = build((judge.problem, package), machine, executor, labelled)?.ok();
    for index in timed_cases(judge.problem, labelled) {
        let verdict = executable.as_ref().map(|it| recorded(judge, executor, it, &mut record, index).verdict);
        executable.take_if(|_| verdict.is_some_and(|it| !labelled.permits(&judge.problem.cases[index].name, it)));
        tick();
    }
    Ok(record)
}

fn measure(
    problem: &Problem,
    package: &Package,
    timed: &[&Labelled],
    records: &BTreeMap<String, Record>,
) -> Measurement {
    let mut measurement = Measurement::default();
    for labelled in timed {
        let results: Vec<_> = records[&labelled.name].values().cloned().collect();
        // One that breaks its label says nothing about how long a right one takes.
        if !results.iter().all(|result| labelled.permits(&result.name, result.verdict)) {
            continue;
        }
        let slowest = results.iter().map(|result| (result.cpu_ms, labelled.name.clone())).max();
        measurement.slowest = measurement.slowest.max(slowest);
        let is_right =
            results.iter().filter(|result| result.verdict == Verdict::Accepted).count() == problem.cases.len();
        let tally = package.tally(&results);
        if is_right && measurement.best.as_ref().is_none_or(|(best, _)| tally.total() > *best) {
            measurement.best =
                Some((tally.total(), problem.groups.iter().map(|group| tally.score_of(&group.name)).collect()));
        }
    }
    measurement
}

fn apply(measurement: Measurement, problem: &mut Problem, package: &Package) {
    const PIN: &str = "Put `time_limit` in a problem.toml beside problem.yaml to fix it for every machine.";
    if package.derives_time_limit {
        let reason = match measurement.slowest {
            Some((milliseconds, name)) => {
                let slowest = Duration::from_millis(milliseconds);
                let timed = problem.limits.with_cpu(package.timing.limit_for(slowest));
                problem.limits = Limits { wall: package.wall_limit.unwrap_or(timed.wall), ..timed };
                format!("{name} takes {} s, times {}, rounded up", slowest.as_secs_f64(), package.timing.multiplier)
            }
            None => "the default, since no accepted submission runs and passes here".into(),
        };
        problem.notices.push(format!("The time limit is {} s: {reason}. {PIN}", problem.limits.cpu.as_secs_f64()));
    }
    if let Some(scoring) = problem.scoring.as_mut().filter(|scoring| scoring.is_open_ended) {
        let mut source = "what the cases are worth by default";
        if let Some((total, by_group)) = measurement.best {
            (scoring.max_score, source) = (total, "the score of its best submission");
            problem
                .groups
                .iter_mut()
                .zip(by_group)
                .filter(|(group, _)| group.counted)
                .for_each(|(group, score)| group.points = score);
        }
        let most = Points::round(scoring.max_score);
        problem.notices.push(format!(
            "The package sets no highest score, so scores are out of {most}, {source}, and may pass it."
        ));
    }
}
