//! From a judged program to the final mark: lateness, the teacher's changes, and what is left in doubt.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::adjustments::Change;
use super::late::{apply_lateness, days_late};
use super::student::Student;
use super::times::Timing;
use crate::compile::{Sources, hit_a_limit};
use crate::model::{Points, SubmissionResult, Verdict};
use crate::problem::{LatePolicy, Problem};
use crate::submission::{Intake, Modified, listed};

/// A time further than this from the due time was more likely misread than meant.
const PLAUSIBLE: SignedDuration = SignedDuration::from_hours(24 * 200);

/// Judges a hand-in. One with nothing to run is left without a score, for the teacher.
pub fn grade_intake(
    id: &str,
    intake: Intake,
    problem: &Problem,
    judge: impl FnOnce(&Sources) -> SubmissionResult,
) -> SubmissionResult {
    let mut result = match intake.sources {
        Ok(sources) => {
            let mut result = judge(&sources);
            result.hand_in.attention.extend(doubt_about_compiling(&sources, &result, problem));
            result.hand_in.attention.extend(problem.submissions.objection_to(&sources.language.name));
            result
        }
        Err(reason) => {
            let mut result = SubmissionResult::ungraded(id, Verdict::CompileError, problem.max_score());
            result.hand_in.attention.push(reason.clone());
            result.message = Some(reason);
            result
        }
    };
    result.hand_in.attention.extend(intake.doubts);
    result.hand_in.notes.extend(intake.notes);
    result
}

/// A compile error is a zero, so one that may not lie in the student's code gets a second look.
fn doubt_about_compiling(sources: &Sources, result: &SubmissionResult, problem: &Problem) -> Option<String> {
    let words = result.message.as_ref().filter(|_| result.verdict == Verdict::CompileError)?;
    let names: Vec<_> =
        sources.files.iter().map(|file| &file.name).filter(|name| problem.languages.of_file(name).is_some()).collect();
    if hit_a_limit(words) {
        words.lines().next().map(String::from)
    } else {
        (names.len() > 1 && !sources.language.runs_its_source())
            .then(|| format!("It does not compile, and one of its files may be a stray: {}.", listed(&names)))
    }
}

pub fn missing(id: &str, problem: &Problem) -> SubmissionResult {
    let result = SubmissionResult::ungraded(id, Verdict::Missing, problem.max_score());
    SubmissionResult { score: Some(Points::ZERO), raw_score: Some(Points::ZERO), ..result }
}

/// The late policy, with its zone and due time worked out once.
pub struct Deadline {
    pub policy: LatePolicy,
    pub zone: TimeZone,
    pub due: Option<Timestamp>,
    /// Whether a file's date may stand for an unknown time.
    pub trusts_file_dates: bool,
}

impl Deadline {
    /// What a teacher may have meant to set, and did not.
    pub fn notices(&self, has_times: bool) -> Vec<String> {
        let has_penalty = self.policy.percent_per_day.0 > 0.0 || self.policy.refused_from_day.is_some();
        let zone = self.zone.iana_name().unwrap_or("this machine's time zone");
        let notices = match self.due {
            None => {
                vec![(has_times || self.trusts_file_dates, "No due time is set, so nobody is late; give --due.".into())]
            }
            Some(_) => vec![
                (self.policy.timezone.is_none(), format!("Times were read in {zone}; give --timezone for another.")),
                (!has_penalty, "problem.toml has no late policy, so days late cost nothing.".into()),
                (
                    !has_times && !self.trusts_file_dates,
                    "A due time is set, but no submission times; give --times.".into(),
                ),
            ],
        };
        notices.into_iter().filter_map(|(applies, notice)| applies.then_some(notice)).collect()
    }

    /// The first and the last second at which the student may have handed in.
    fn submitted(&self, student: &Student, timing: Timing) -> Option<(Timestamp, Timestamp)> {
        let decided = student.change(|change| if let Change::Submitted(time) = change { Some(*time) } else { None });
        if let Some(time) = decided.map(|(time, _)| time).or(timing.submitted) {
            let earliest = time.earliest(&self.zone);
            return Some((earliest, if time.is_whole_day() { time.latest(&self.zone) } else { earliest }));
        }
        let entries = &student.upload.as_ref().filter(|_| self.trusts_file_dates)?.entries;
        let dates = entries.iter().filter_map(|entry| match entry.modified? {
            Modified::At(time) => Timestamp::try_from(time).ok(),
            Modified::Local(time) => self.zone.to_timestamp(time).ok(),
        });
        dates.max().map(|time| (time, time))
    }

    /// The student's own due time. Each extension leaves a note.
    fn due_for(&self, student: &Student, timing: Timing, notes: &mut Vec<String>) -> Option<Timestamp> {
        let mut due = self.due?;
        let mut move_to = |time: Timestamp, reason: &str| {
            notes.push(format!(
                "Due at {}: {reason}",
                time.to_zoned_datetime(self.zone.clone()).strftime("%Y-%m-%d %H:%M")
            ));
            time
        };
        match student.change(|change| if let Change::Due(time) = change { Some(time.latest(&self.zone)) } else { None })
        {
            Some((time, reason)) => due = move_to(time, reason),
            None => {
                let in_moodle = timing.due.map(|time| time.latest(&self.zone)).filter(|&time| time > due);
                due = in_moodle.map_or(due, |time| move_to(time, "granted in Moodle."));
            }
        }
        for (change, reason) in &student.changes {
            if let Change::Days(days) = change {
                due = move_to(due.checked_add(SignedDuration::from_secs_f64(days * 86_400.0)).unwrap_or(due), reason);
            }
        }
        Some(due)
    }

    /// Returns why there can be no final score, when the time is not known well enough.
    fn apply(&self, student: &Student, timing: Timing, result: &mut SubmissionResult) -> Option<String> {
        let submitted = self.submitted(student, timing);
        let due = self.due_for(student, timing, &mut result.hand_in.notes);
        let hand_in = &mut result.hand_in;
        hand_in.submitted = submitted.map(|(earliest, latest)| {
            let spelling = if earliest == latest { "%Y-%m-%dT%H:%M:%S%:z" } else { "%Y-%m-%d" };
            earliest.to_zoned_datetime(self.zone.clone()).strftime(spelling).to_string()
        });
        if timing.is_draft {
            hand_in.attention.push("Moodle holds this as a draft, which was never submitted.".into());
        }
        if submitted.zip(due).is_none() && student.owner().is_some_and(|owner| owner.marked_late) {
            hand_in.attention.push("Canvas marks this as late, but does not say by how much.".into());
        }
        let due = due?;
        let Some((earliest, latest)) = submitted else {
            result.late_days = None;
            return Some("The submission time is unknown, so the late penalty is too.".into());
        };
        if days_late(&self.policy, due, earliest) != days_late(&self.policy, due, latest) {
            result.late_days = None;
            return Some("Only the day of submission is known, and the late penalty depends on the hour.".into());
        }
        if earliest.duration_since(due).abs() > PLAUSIBLE {
            let time = hand_in.submitted.as_deref().unwrap_or_default();
            hand_in.attention.push(format!("The submission time, {time}, is months from the due time. Is it right?"));
        }
        apply_lateness(&self.policy, due, earliest, result);
        None
    }
}

/// Fills in all that the course knows, and settles the final score or leaves it empty.
pub fn settle(student: &Student, timing: Timing, deadline: &Deadline, result: &mut SubmissionResult) {
    result.hand_in.name.clone_from(&student.name);
    result.hand_in.upload = student.upload.as_ref().map(|upload| upload.label.clone());
    result.hand_in.notes.splice(..0, student.notes.iter().cloned());
    result.hand_in.attention.splice(..0, student.flags.iter().cloned());
    let unknown_time = if result.verdict == Verdict::Missing { None } else { deadline.apply(student, timing, result) };
    let is_accepted = student.changes.iter().any(|(change, _)| matches!(change, Change::Accept));
    if is_accepted && result.raw_score.is_some() {
        result.hand_in.attention.clear();
    } else if is_accepted && result.had_nothing_to_run() {
        result
            .hand_in
            .attention
            .push("There is no score to accept; give a `replacement`, a `main` or a `score`.".into());
    }
    let trouble = (result.verdict == Verdict::JudgeError).then(|| {
        let words = result.message.iter().chain(
            result.cases.iter().filter(|case| case.verdict == Verdict::JudgeError).flat_map(|case| &case.message),
        );
        format!(
            "It could not be judged: {}",
            words.flat_map(|words| words.lines()).next().unwrap_or("see report.html.")
        )
    });
    let is_lost = result.verdict == Verdict::Missing && timing.submitted.is_some() && !is_accepted;
    let lost = is_lost.then(|| "A submission time is recorded, but the download holds nothing of theirs.".to_owned());
    result.hand_in.disputed = student.clash.is_some();
    for obstacle in [student.clash.clone(), unknown_time, lost, trouble].into_iter().flatten() {
        result.score = None;
        result.hand_in.attention.push(obstacle);
    }
    if let Some((score, reason)) =
        student.change(|change| if let Change::Score(score) = change { Some(*score) } else { None })
    {
        (result.score, result.hand_in.disputed) = (Some(score), false);
        result.hand_in.attention.clear();
        result.hand_in.notes.push(format!("The score was set to {score}: {reason}"));
    }
    for (change, reason) in &student.changes {
        if let Change::Replacement(_) = change {
            result.hand_in.notes.push(format!("Graded from files that the teacher supplied: {reason}"));
        }
        if let Change::Points(points) = change {
            result.score = result.score.map(|score| Points::round((score.value() + points.value()).max(0.0)));
            result
                .hand_in
                .notes
                .push(format!("{}{points} points: {reason}", if *points < Points::ZERO { "" } else { "+" }));
        }
    }
}
