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
}
