//! Each student's own due time and submission time, and the lateness that follows from them.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::adjustments::Change;
use super::assignment::Assignment;
use super::inputs::Inputs;
use super::late_policy::LatePolicy;
use super::lateness::{add_days, days_late, lateness};
use super::student::Student;
use super::submission_times::Times;
use crate::messages::message;
use crate::model::{Flag, FlagKind, Step, SubmissionResult};
use crate::submission::Modified;
use crate::table::{Attempt, Timing, most_common};

/// A time further than this from the due time was more likely misread than meant.
const PLAUSIBLE: SignedDuration = SignedDuration::from_hours(24 * 200);

/// The late policy, with its zone and due time worked out once.
pub struct Deadline {
    policy: LatePolicy,
    pub zone: TimeZone,
    is_zone_stated: bool,
    pub due: Option<Timestamp>,
    /// The course site that the times come from.
    site: String,
    /// The due time that the site shows for most students.
    usual_on_site: Option<Timestamp>,
    /// The site's due time for the class. Any other that it shows is an override.
    base_on_site: Option<Timestamp>,
    /// Whether a file's date may stand for an unknown time.
    trusts_file_dates: bool,
}

impl Deadline {
    pub fn new(assignment: &Assignment, inputs: &Inputs, times: Option<&Times>) -> Self {
        let late = &assignment.late;
        let timezone = inputs.timezone.clone().or(late.timezone.clone());
        let is_zone_stated = timezone.is_some();
        let timezone = timezone.or(inputs.earlier_zone.clone());
        let policy = LatePolicy { due: inputs.due.or(late.due), timezone, ..*late };
        let (zone, due) = (policy.zone(), policy.due_time());
        let timings = times.iter().flat_map(|times| &times.timings);
        let mut shown: Vec<_> = timings.map(|timing| timing.due.map(|due| due.latest(&zone))).collect();
        shown.sort();
        let usual_on_site = most_common(shown.iter().copied()).flatten();
        // An override for a group may cover most of the class.
        let ours = shown.iter().copied().find(|&time| is_same_minute(time, due) && time < usual_on_site);
        let site = times.and_then(|times| times.roster.lms).map(|lms| lms.facts().site.to_string()).unwrap_or_default();
        let base_on_site = ours.unwrap_or(usual_on_site);
        Self {
            policy,
            zone,
            is_zone_stated,
            due,
            site,
            usual_on_site,
            base_on_site,
            trusts_file_dates: inputs.times_from_files,
        }
    }

    /// What a teacher may have meant to set and did not, or set to no effect.
    pub fn notices(&self, inputs: &Inputs, times: Option<&Times>, students: &[Student]) -> Vec<String> {
        let site = &self.site;
        let mut notices = Vec::new();
        let mut notice = |applies: bool, words: String| notices.extend(applies.then_some(words));
        let has_own_times = students.iter().any(|student| student.time_of_attempt().is_some());
        let Some(due) = self.due else {
            let shows_lateness = times.is_some_and(|times| times.timings.iter().any(|timing| timing.shown_as_late));
            let mut changes = students.iter().flat_map(|student| &student.changes);
            let is_extended = changes.any(|(change, _)| change.is_about_time());
            let shown =
                self.usual_on_site.map(|time| format!(" {site} has {}.", self.spelled(time))).unwrap_or_default();
            let unset = "No due time is set, so nobody is late; give --due.";
            notice(shows_lateness, format!("{site} shows late work. {unset}{shown}"));
            notice(
                !shows_lateness && (inputs.times.is_some() || self.trusts_file_dates || has_own_times),
                format!("{unset}{shown}"),
            );
            notice(is_extended, "The times and extensions in the adjustments have no effect without --due.".into());
            let is_zone_unused = inputs.timezone.is_some() && times.is_none() && !self.trusts_file_dates;
            notice(is_zone_unused, "--timezone has no effect without a due time or submission times.".into());
            return notices;
        };
        let has_penalty = self.policy.percent_per_day.0 > 0.0 || self.policy.refused_from_day.is_some();
        let zone = self.zone.iana_name().unwrap_or("this machine's time zone");
        notice(!self.is_zone_stated, format!("Times were read in {zone}; give --timezone for another."));
        notice(!has_penalty, "The settings have no late policy, so days late cost nothing.".into());
        let lacks_times = times.is_none() && !self.trusts_file_dates && !has_own_times;
        notice(lacks_times, "A due time is set, but no submission times; give --times.".into());
        if let Some(usual) = self.usual_on_site {
            let (theirs, ours) = (self.spelled(usual), self.spelled(due));
            let words =
                format!("{site} has the due time {theirs} for most students, but the class's due time here is {ours}.");
            notice(theirs != ours, format!("{words} Check --due and --timezone."));
        }
        notices
    }

    /// The late penalty, if there is one. A time that is not known well enough is flagged instead.
    pub fn apply(&self, student: &Student, timings: &[&Timing], result: &mut SubmissionResult) -> Option<Step> {
        let timing = timings.first().copied().cloned().unwrap_or_default();
        let decided = student.change(|change| if let Change::Submitted(time) = change { Some(*time) } else { None });
        // The first and the last second at which the student may have handed in.
        let submitted = match decided.map(|(time, _)| time).or(timing.submitted).or(student.time_of_attempt()) {
            Some(time) if time.is_whole_day() => Some((time.earliest(&self.zone), time.latest(&self.zone))),
            Some(time) => Some((time.earliest(&self.zone), time.earliest(&self.zone))),
            None => self.newest_file(student).map(|time| (time, time)),
        };
        let hand_in = &mut result.hand_in;
        let due = self.due_for(student, timings, &mut hand_in.notes);
        hand_in.submitted = submitted.map(|(earliest, latest)| {
            let spelling = if earliest == latest { "%Y-%m-%dT%H:%M:%S%:z" } else { "%Y-%m-%d" };
            earliest.to_zoned_datetime(self.zone.clone()).strftime(spelling).to_string()
        });
        hand_in.due = due.map(|due| self.spelled(due));
        let site = &self.site;
        hand_in.raise_doubts(match &timing.attempt {
            Attempt::Submitted => None,
            Attempt::Draft => Some(format!("{site} holds this as a draft, which was never submitted.")),
            Attempt::Other(status) => {
                Some(format!("{site} gives the status `{status}`, so this may be a draft or a reopened attempt."))
            }
        });
        if let Some(owner) = student.owner().filter(|owner| owner.marked_late && submitted.zip(due).is_none()) {
            hand_in.raise_doubts([format!("{} marks this as late, but does not say by how much.", owner.site)]);
        }
        let due = due?;
        let days = |time| days_late(&self.policy, due, time);
        let may_be_reopened = matches!(timing.attempt, Attempt::Other(_)) && decided.is_none();
        let doubt = match submitted {
            None => "The submission time is unknown, so the late penalty is too.",
            Some((earliest, latest)) if days(earliest) != days(latest) => {
                "Only the day of submission is known, and the late penalty depends on the hour."
            }
            Some((time, _)) if may_be_reopened && days(time) > 0 => {
                "Its time is late, but may be the time of reopening. Give the real one under `submitted`."
            }
            Some((time, _)) => {
                if time.duration_since(due).abs() > PLAUSIBLE {
                    let time = hand_in.submitted.as_deref().unwrap_or_default();
                    let doubt = format!("The submission time, {time}, is months from the due time. Is it right?");
                    hand_in.raise_doubts([doubt]);
                }
                return lateness(&self.policy, due, time, result);
            }
        };
        result.late_days = None;
        result.hand_in.raise([Flag::new(FlagKind::Time, doubt)]);
        None
    }

    /// The zone as `--timezone` takes it.
    pub fn zone_name(&self) -> Option<String> {
        let offset = || self.zone.to_fixed_offset().ok().map(|offset| offset.to_string());
        self.zone.iana_name().map(str::to_owned).or_else(offset)
    }

    fn newest_file(&self, student: &Student) -> Option<Timestamp> {
        let entries = &student.upload.as_ref().filter(|_| self.trusts_file_dates)?.entries;
        let dates = entries.iter().filter_map(|entry| match entry.modified? {
            Modified::At(time) => Timestamp::try_from(time).ok(),
            Modified::Local(time) => self.zone.to_timestamp(time).ok(),
        });
        dates.max()
    }

    /// The student's own due time, or the latest of a team's. Each change leaves a note.
    fn due_for(&self, student: &Student, timings: &[&Timing], notes: &mut Vec<String>) -> Option<Timestamp> {
        let common = self.due?;
        let decided = student.change(|change| if let Change::Due(time) = change { Some(*time) } else { None });
        let mut due = timings.iter().map(|timing| self.due_on_site(timing, common)).max().unwrap_or(common);
        if let Some((time, reason)) = decided {
            due = time.latest(&self.zone);
            notes.push(message!("due-moved", time = self.spelled(due), reason = reason).to_string());
        } else if due != common {
            notes.push(message!("due-moved-on-site", time = self.spelled(due), site = &self.site).to_string());
        }
        for (change, reason) in &student.changes {
            if let Change::Days(days) = change {
                due = add_days(due, *days, &self.zone);
                notes.push(message!("due-moved", time = self.spelled(due), reason = reason).to_string());
            }
        }
        Some(due)
    }

    /// An override may be earlier than the class's due time, but only where we and the site agree on that time.
    fn due_on_site(&self, timing: &Timing, common: Timestamp) -> Timestamp {
        let overridden = timing.due.map(|time| time.latest(&self.zone)).filter(|&time| Some(time) != self.base_on_site);
        let own = timing.extension.map(|time| time.latest(&self.zone)).or(overridden);
        own.filter(|&time| time > common || is_same_minute(self.base_on_site, self.due)).unwrap_or(common)
    }

    fn spelled(&self, time: Timestamp) -> String {
        time.to_zoned_datetime(self.zone.clone()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

fn is_same_minute(one: Option<Timestamp>, other: Option<Timestamp>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one.as_second() / 60 == other.as_second() / 60)
}
