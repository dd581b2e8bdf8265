//! What a class hands in: a problem, and the course's rules for it.

use crate::problem::{IdPattern, LatePolicy, Problem, SubmissionRules};

pub struct Assignment<'a> {
    pub problem: &'a Problem,
    pub late: LatePolicy,
    /// The pattern of a student ID, and the languages that the course allows.
    pub submissions: SubmissionRules,
}

impl<'a> Assignment<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        Self { problem, late: problem.late.clone(), submissions: problem.submissions.clone() }
    }

    pub fn id_pattern(&self) -> Option<&IdPattern> {
        self.submissions.id_pattern.as_ref()
    }

    /// Questions a rule that is allowed, but more likely a slip.
    pub fn notice(&self) -> Option<String> {
        let percent = self.late.percent_per_day.0;
        (percent > 0.0 && percent < 1.0).then(|| {
            let meant = (percent * 1e4).round() / 100.0;
            format!("`percent_per_day = {percent}` takes only {percent}% a day. For {meant}% a day, write {meant}.")
        })
    }
}
