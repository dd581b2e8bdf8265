//! The late policy.

use jiff::Timestamp;

use crate::model::{Points, SubmissionResult};
use crate::problem::LatePolicy;
use crate::text;

const DAY: i64 = 86_400;

/// Each 24 hours that has started since the grace period ended is a day. `due` is the last second on time.
pub fn days_late(policy: &LatePolicy, due: Timestamp, submitted: Timestamp) -> u32 {
    let seconds = submitted.as_second() - due.as_second() - 60 * i64::from(policy.grace_minutes);
    u32::try_from((seconds.max(0) + DAY - 1) / DAY).unwrap_or(u32::MAX)
}

/// Sets the days late and the score from the raw score, with a note when the work was late.
pub fn apply_lateness(policy: &LatePolicy, due: Timestamp, submitted: Timestamp, result: &mut SubmissionResult) {
    let days = days_late(policy, due, submitted);
    result.late_days = Some(days);
    result.score = result.raw_score;
    if days == 0 {
        return;
    }
    let refusal = policy.refused_from_day.filter(|first| days >= first.get());
    let percent = if refusal.is_some() { 100.0 } else { (policy.percent_per_day.0 * f64::from(days)).min(100.0) };
    result.score = result.raw_score.map(|raw| Points::round(raw.value() * (100.0 - percent) / 100.0));
    let late = format!("{} late", text::count(days as usize, "day"));
    result.hand_in.notes.push(match (refusal, result.raw_score.zip(result.score)) {
        (Some(first), _) => format!("{late}: work is not accepted from day {first}."),
        (None, Some((raw, score))) if percent > 0.0 => {
            format!("{late}: {}% off {raw} leaves {score}.", Points::round(percent))
        }
        _ => format!("{late}."),
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::Verdict;

    fn outcome(policy: &str, submitted: &str) -> (u32, String) {
        let policy: LatePolicy = toml::from_str(&format!("due = 2020-11-26T23:59:59+08:00\n{policy}")).unwrap();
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
            let keys = format!("percent_per_day={percent}\nrefused_from_day={refused_from}\ngrace_minutes={grace}");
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
