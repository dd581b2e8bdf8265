//! Works out what a package leaves to its own submissions: the time limit, and the highest score where it sets none.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::labelled::{Readiness, Record};
use super::{Judge, Workshop, score};
use crate::digest::Digest;
use crate::error::Result;
use crate::model::{Points, Verdict};
use crate::problem::Problem;
use crate::problem::kattis::{Labelled, Outcome, Package, Promise};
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
    workshop: &Workshop,
    tick: &(dyn Fn() + Sync),
) -> Result<BTreeMap<String, Record>> {
    let Some(package) = problem.package.as_ref().filter(|package| package.needs_calibration()) else {
        return Ok(BTreeMap::new());
    };
    let limits =
        if package.derives_time_limit { problem.limits.with_cpu(Limits::GENEROUS.cpu) } else { problem.limits };
    let roomy = Problem { limits, ..problem.clone() };
    let judge = Judge::new(&roomy, workshop)?;
    let timed: Vec<_> =
        package.labelled.iter().filter(|labelled| labelled.promises.iter().any(Promise::must_be_fast)).collect();

    let key = key(&judge, package, &timed)?;
    let mut records = BTreeMap::new();
    let measurement = match workshop.cache.recall(&key) {
        Some(remembered) => remembered,
        None => {
            let runs =
                workshop.map(&timed, |runner, labelled| run(&judge, runner, package, labelled).inspect(|_| tick()));
            for (labelled, record) in timed.iter().zip(runs) {
                records.insert(labelled.name.clone(), record?);
            }
            let measurement = measure(&roomy, package, &timed, &records);
            if records.values().flat_map(Record::values).all(|result| result.verdict != Verdict::JudgeError) {
                workshop.cache.remember(&key, &measurement);
            }
            measurement
        }
    };
    apply(measurement, problem);
    Ok(records)
}

fn key(judge: &Judge, package: &Package, timed: &[&Labelled]) -> Result<String> {
    let cases = judge.case_keys().iter().flatten().fold(Digest::default(), |digest, key| digest.with(&key.result));
    let mut digest = cases
        .with("calibration")
        .with(judge.judging_programs_key())
        .with_settings((judge.problem.limits, &package.scores));
    let mut runner = judge.workshop.runner();
    for labelled in timed {
        let loaded = package.load_program(
            &labelled.path,
            labelled.language.as_deref(),
            labelled.entrypoint.as_deref(),
            &judge.problem.languages,
        )?;
        // One that has no compiler adds nothing, until it gets one.
        let build = loaded.ok().and_then(|sources| judge.build_key(&mut runner, &sources).ok());
        let covered: Vec<_> = judge.problem.cases.iter().map(|case| must_be_fast(labelled, &case.name)).collect();
        digest = digest.with_settings((&labelled.name, build, covered));
    }
    Ok(digest.finish())
}

fn must_be_fast(labelled: &Labelled, case: &str) -> bool {
    labelled.promises.iter().any(|promise| promise.must_be_fast() && promise.covers(case))
}

/// Stops at the first case that breaks the label.
fn run(judge: &Judge, runner: &mut dyn Executor, package: &Package, labelled: &Labelled) -> Result<Record> {
    let mut record = Record::new();
    if let Readiness::Ready(program) = judge.prepare_labelled(runner, package, labelled)? {
        for (index, case) in
            judge.problem.cases.iter().enumerate().filter(|(_, case)| must_be_fast(labelled, &case.name))
        {
            if !labelled.permits(&case.name, judge.recorded(runner, &program, &mut record, index).verdict) {
                break;
            }
        }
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
        let is_right = results.iter().filter(|result| Outcome::of(result.verdict) == Some(Outcome::AC)).count()
            == problem.cases.len();
        let tally = score::tally(package, &results);
        if is_right && measurement.best.as_ref().is_none_or(|(best, _)| tally.total() > *best) {
            measurement.best =
                Some((tally.total(), problem.groups.iter().map(|group| tally.score_of(&group.name)).collect()));
        }
    }
    measurement
}

fn apply(measurement: Measurement, problem: &mut Problem) {
    const PIN: &str = "Put `time_limit` in a problem.toml beside problem.yaml to fix it for every machine.";
    let Some(package) = &mut problem.package else { return };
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
    if package.unbounded {
        let mut source = "what the cases are worth by default";
        if let Some((total, by_group)) = measurement.best {
            (package.max_score, source) = (Some(total), "the score of its best submission");
            problem
                .groups
                .iter_mut()
                .zip(by_group)
                .filter(|(group, _)| group.counted)
                .for_each(|(group, score)| group.points = score);
        }
        let most = Points::round(package.max_score.unwrap_or_default());
        problem.notices.push(format!(
            "The package sets no highest score, so scores are out of {most}, {source}, and may pass it."
        ));
    }
}
