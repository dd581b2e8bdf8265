//! The late policy. Every day is a calendar day in the course's zone, so it may have 23 or 25 hours.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::late_policy::LatePolicy;
use super::marking;
use crate::model::{Step, SubmissionResult};

const DAY: i64 = 86_400;

/// Moves the clock on the wall, so whole days end at the same time of day.
pub fn add_days(time: Timestamp, days: f64, zone: &TimeZone) -> Timestamp {
    let on_the_wall =
        zone.to_datetime(time).saturating_add(SignedDuration::from_secs((days * DAY as f64).round() as i64));
    if days == 0.0 { time } else { zone.to_timestamp(on_the_wall).unwrap_or(Timestamp::MAX) }
}

/// Each day that has started counts, and the grace period moves every boundary. `due` is the last second on time.
pub fn days_late(policy: &LatePolicy, due: Timestamp, submitted: Timestamp) -> u32 {
    let (zone, second) = (policy.zone(), submitted.as_second() - 60 * i64::from(policy.grace_minutes));
    let at_least = u32::try_from((second - due.as_second()) / DAY - 1).unwrap_or(0);
    (at_least..u32::MAX).find(|&days| second <= add_days(due, days.into(), &zone).as_second()).unwrap_or(u32::MAX)
}

/// Sets the days late, and returns the step that they add to the mark.
pub fn lateness(
    policy: &LatePolicy,
    due: Timestamp,
    submitted: Timestamp,
    result: &mut SubmissionResult,
) -> Option<Step> {
    let days = days_late(policy, due, submitted);
    result.late_days = Some(days);
    (days > 0).then(|| match policy.refused_from_day.map(u32::from) {
        Some(from_day) if days >= from_day => Step::Refused { days, from_day },
        _ => Step::Late { days, percent: (policy.percent_per_day.0 * f64::from(days)).min(100.0) },
    })
}

/// For a mark that nothing else changes.
pub fn apply_lateness(policy: &LatePolicy, due: Timestamp, submitted: Timestamp, result: &mut SubmissionResult) {
    let step = lateness(policy, due, submitted, result);
    marking::settle(result, step, &[]);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{Points, Verdict};

    fn outcome(policy: &str, submitted: &str) -> (u32, String) {
        let policy: LatePolicy =
            toml::from_str(&format!("due = 2020-11-26T23:59:59+08:00\ntimezone = 'Asia/Taipei'\n{policy}")).unwrap();
        let mut result = SubmissionResult::ungraded("1", Verdict::Accepted, Points::round(100.0));
        result.raw_score = Some(Points::round(87.25));
        apply_lateness(&policy, policy.due_time().unwrap(), format!("{submitted}+08:00").parse().unwrap(), &mut result);
        (result.late_days.unwrap(), result.score.unwrap().to_string())
    }

    #[test]
    fn each_started_day_counts() {
        for (submitted, days, score) in [
            ("2020-11-26T23:59:59.9", 0, "87.25"),
            ("2020-11-27T00:00:00", 1, "69.8"),
            ("2020-11-27T23:59:59", 1, "69.8"),
            ("2020-11-28T00:00:00", 2, "52.35"),
            ("2020-11-30T23:59:59", 4, "17.45"),
            ("2020-12-25T00:00:00", 29, "0"),
        ] {
            assert_eq!(outcome("percent_per_day = 20", submitted), (days, score.into()), "{submitted}");
        }
    }

    #[test]
    fn grace_moves_every_boundary_and_refusal_overrides_the_rate() {
        let policy = "percent_per_day = 10\nrefused_from_day = 2\ngrace_minutes = 15";
        assert_eq!(outcome(policy, "2020-11-27T00:14:59"), (0, "87.25".into()));
        assert_eq!(outcome(policy, "2020-11-28T00:14:59"), (1, "78.53".into()));
        assert_eq!(outcome(policy, "2020-11-28T00:15:00"), (2, "0".into()));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn lateness_counts_started_days_and_never_raises_a_score(
            (percent, refused_from, grace) in (0..=100, 1..9_u32, 0..3000_i64),
            (day, second) in (0..10_u32, prop_oneof![Just(1), Just(DAY), 1..=DAY]),
            (delay, hundredths) in (0..3 * DAY, 0..=10_000),
        ) {
            let keys = format!("timezone='UTC'\npercent_per_day={percent}\nrefused_from_day={refused_from}\ngrace_minutes={grace}");
            let policy: LatePolicy = toml::from_str(&keys).unwrap();
            let raw = Points::round(f64::from(hundredths) / 100.0);
            let due = Timestamp::from_second(1_606_406_399).unwrap();
            let outcome = |seconds: i64| {
                let mut result = SubmissionResult::ungraded("1", Verdict::Accepted, Points::round(100.0));
                result.raw_score = Some(raw);
                apply_lateness(&policy, due, Timestamp::from_second(due.as_second() + seconds).unwrap(), &mut result);
                (result.late_days.unwrap(), result.score.unwrap())
            };
            // That second of that day; day 0 ends with the grace period.
            let seconds = 60 * grace + (i64::from(day) - 1) * DAY + second;
            let (days, score) = outcome(seconds);
            prop_assert_eq!(days, day);
            prop_assert!((Points::ZERO..=raw).contains(&score));
            prop_assert!(day > 0 || score == raw);
            prop_assert!(day < refused_from || score == Points::ZERO);
            prop_assert!(outcome(seconds + delay).1 <= score);
        }
    }
}
