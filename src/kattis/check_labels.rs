//! Compares each of a package's submissions with its label.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::calibration::calibrate;
use super::labels::{LabelVerdict, Labelled, Promise};
use super::package::Package;
use super::submissions::{NotBuilt, Record, build, recorded};
use crate::compile::Executable;
use crate::error::Result;
use crate::judge::{Judge, Machine, Progress};
use crate::model::{CaseResult, Fault, LabelCheck, LabelStatus, Points, ProblemCheck, Verdict};
use crate::problem::Problem;
use crate::process::Executor;

/// The time limit is derived on the way, and stays in `problem`.
pub fn check_labels(
    problem: &mut Problem,
    package: &Package,
    machine: &Machine,
    check: &mut ProblemCheck,
    progress: Progress,
) -> Result<()> {
    let records = calibrate(problem, package, machine, progress)?;
    let tick = progress("submissions", package.labelled.len());
    let limit = problem.limits.cpu;
    // With the margin added, one run shows both that a submission is too slow and by how much.
    let roomy = Problem { limits: problem.limits.with_cpu(limit.mul_f64(package.timing.margin)), ..problem.clone() };
    let judge = Judge::new(&roomy, machine)?;
    let audits = machine.map(&package.labelled, |executor, labelled| {
        let executable = match build((&roomy, package), machine, executor, labelled).inspect(|_| tick())? {
            Ok(executable) => executable,
            Err(reason) => return Ok(Err(reason)),
        };
        let mut audit = Audit {
            package,
            labelled,
            limit,
            is_interactive: problem.interactor.is_some(),
            max_score: problem.scoring.as_ref().filter(|it| !it.is_open_ended).map(|it| Points::round(it.max_score)),
            record: records.get(&labelled.name).cloned().unwrap_or_default(),
        };
        audit.run(&judge, executor, &executable);
        Result::Ok(Ok(audit))
    });

    for (labelled, audit) in package.labelled.iter().zip(audits) {
        let mut row = LabelCheck::new(&labelled.name, LabelStatus::Agrees);
        match audit? {
            Ok(audit) => audit.report(&mut row, check),
            Err(NotBuilt::Broken(words)) => {
                (row.status, row.verdict) = (LabelStatus::Disagrees, Some(Verdict::CompileError));
                check.faults.push(mismatch(labelled, &format!("it does not compile:\n{words}")));
            }
            Err(NotBuilt::Skipped(reason)) => (row.status, row.reason) = (LabelStatus::Skipped, Some(reason)),
            Err(NotBuilt::Stray) => {
                check.notes.push(format!("submissions/{} is no program, so it was passed over.", labelled.name));
                continue;
            }
        }
        check.submissions.push(row);
    }
    if !check.submissions.iter().any(|row| row.name.starts_with("accepted/")) {
        let (message, remedy) = ("this package has no accepted submission", "add a right solution there");
        check.faults.push(Fault::new(
            "no_accepted_submission",
            problem.folder.join("submissions/accepted"),
            message,
            remedy,
        ));
    }
    Ok(())
}

fn mismatch(labelled: &Labelled, how: &str) -> Fault {
    let remedy = "correct the submission, its label or the cases; `dauber test` on it shows more";
    Fault::new("label_mismatch", &labelled.path, format!("this submission does not match its label: {how}"), remedy)
}

struct Audit<'a> {
    package: &'a Package,
    labelled: &'a Labelled,
    limit: Duration,
    is_interactive: bool,
    max_score: Option<Points>,
    /// Under the limit with its margin.
    record: Record,
}

impl Audit<'_> {
    /// Runs only as many cases as it takes to settle the label.
    fn run(&mut self, judge: &Judge, executor: &mut dyn Executor, executable: &Executable) {
        let cases = &judge.problem.cases;
        if self.labelled.overall.is_some() || self.labelled.partial {
            let index_of: HashMap<_, _> =
                cases.iter().enumerate().map(|(index, case)| (case.name.as_str(), index)).collect();
            self.package.scores.tally(|name| {
                let result = recorded(judge, executor, executable, &mut self.record, *index_of.get(name)?);
                Some((result.verdict, result.checker_score))
            });
            if self.labelled.partial
                || [self.within_limit(), self.with_extra_time()].iter().any(|results| self.has_overall_verdict(results))
            {
                return;
            }
        }
        for (index, case) in cases.iter().enumerate() {
            if !self
                .labelled
                .permits(&case.name, recorded(judge, executor, executable, &mut self.record, index).verdict)
            {
                break;
            }
        }
    }

    fn with_extra_time(&self) -> Vec<CaseResult> {
        self.record.values().cloned().collect()
    }

    fn within_limit(&self) -> Vec<CaseResult> {
        // Once an interactor has rejected a submission, it does not matter how long that goes on.
        let stands =
            |verdict| verdict == Verdict::JudgeError || (self.is_interactive && verdict == Verdict::WrongAnswer);
        let is_late =
            |result: &CaseResult| !stands(result.verdict) && Duration::from_millis(result.cpu_ms) > self.limit;
        let timed = |mut result: CaseResult| {
            if is_late(&result) {
                Arc::make_mut(&mut result.outcome).verdict = Verdict::TimeLimit;
            }
            result
        };
        self.with_extra_time().into_iter().map(timed).collect()
    }

    fn has_overall_verdict(&self, results: &[CaseResult]) -> bool {
        self.labelled
            .overall
            .is_some_and(|wanted| LabelVerdict::of(self.package.tally(results).verdict()) == Some(wanted))
    }

    fn report(&self, row: &mut LabelCheck, check: &mut ProblemCheck) {
        let (results, name) = (self.within_limit(), &self.labelled.name);
        let tally = self.package.tally(&results);
        let first_failure = results.iter().find(|result| result.verdict != Verdict::Accepted);
        row.verdict = Some(first_failure.map_or(Verdict::Accepted, |result| result.verdict));
        row.case = first_failure.map(|result| result.name.clone());
        row.score = self.package.is_scoring.then(|| Points::round(tally.total()));
        row.cpu_ms = results.iter().map(|result| result.cpu_ms).max();

        let (seconds, margin) = (self.limit.as_secs_f64(), self.package.timing.margin);
        let narrow = format!(
            "it misses the time limit of {seconds} s, but not by the factor of {margin} that the package asks for"
        );
        let fault = match self.breach(&results) {
            Some(_) if !self.package.demands_margin && self.breach(&self.with_extra_time()).is_none() => {
                check
                    .notes
                    .push(format!("{name} matches its label only with more than the time limit of {seconds} s."));
                None
            }
            Some(how) => Some(mismatch(self.labelled, &how)),
            None if self.is_slow_by_the_margin() => None,
            None if self.package.demands_margin => Some(Fault::new(
                "time_margin",
                &self.labelled.path,
                narrow,
                "add a larger case, or change the limits in problem.yaml",
            )),
            None => {
                check.notes.push(format!("{name}: {narrow}."));
                None
            }
        };
        if let Some(fault) = fault {
            row.status = LabelStatus::Disagrees;
            check.faults.push(fault);
        }
    }

    fn is_slow_by_the_margin(&self) -> bool {
        let times_out = |promise: &Promise| {
            self.record.values().any(|result| promise.covers(&result.name) && result.verdict == Verdict::TimeLimit)
        };
        self.labelled.promises.iter().filter(|promise| promise.must_be_slow()).all(times_out)
    }

    /// How the results break the label, if they do.
    fn breach(&self, results: &[CaseResult]) -> Option<String> {
        let tally = self.package.tally(results);
        let overall_holds = self.has_overall_verdict(results);
        let is_forbidden = |result: &&CaseResult| {
            result.verdict == Verdict::JudgeError
                || !(overall_holds || self.labelled.permits(&result.name, result.verdict))
        };
        if let Some(result) = results.iter().find(is_forbidden) {
            let words = result.message.iter().chain(&result.staff_message).map(|message| format!("\n{message}"));
            return Some(format!("it gets {} on {}{}", result.verdict, result.name, words.collect::<String>()));
        }
        if let Some(breach) = self.package.scores.breach(&tally).filter(|_| self.package.is_scoring) {
            return Some(breach);
        }
        if self.labelled.partial {
            let score = Points::round(tally.total());
            return match tally.verdict() {
                Verdict::Accepted => {
                    self.max_score.filter(|most| score >= *most).map(|_| format!("it earns the full score, {score}"))
                }
                verdict => Some(format!("its verdict overall is {verdict}, so it scores nothing")),
            };
        }
        self.labelled.promises.iter().filter(|_| !overall_holds).find_map(|promise| self.unkept(promise, results))
    }

    fn unkept(&self, promise: &Promise, results: &[CaseResult]) -> Option<String> {
        let covered = || results.iter().filter(|result| promise.covers(&result.name));
        let scope = promise.scope.as_ref().map(|scope| format!(" of {}", scope.glob())).unwrap_or_default();
        if let Some(required) = &promise.required
            && !covered()
                .filter_map(|result| LabelVerdict::of(result.verdict))
                .any(|outcome| required.contains(&outcome))
        {
            let wanted: Vec<_> = required.iter().map(LabelVerdict::to_string).collect();
            return Some(format!("it gets {} on no case{scope}", wanted.join(" or ")));
        }
        if let Some(words) = &promise.message
            && !covered().filter_map(|result| result.staff_message.as_ref()).any(|message| message.contains(words))
        {
            return Some(format!("the validator says `{words}` on no case{scope}"));
        }
        let (low, high) = promise.score?;
        let tally = self.package.tally(results);
        let groups = self.package.scores.groups().into_iter().map(|group| group.name.as_str());
        let mut scored =
            groups.filter(|name| promise.scope.as_ref().map_or(name.is_empty(), |scope| scope.is_match(name)));
        let score = tally.score_of(scored.find(|name| !(low - 1e-6..=high + 1e-6).contains(&tally.score_of(name)))?);
        let wanted = if low == high { low.to_string() } else { format!("from {low} to {high}") };
        Some(format!("its score{scope} is {}, not {wanted}", Points::round(score)))
    }
}
