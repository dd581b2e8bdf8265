//! The parts of a result that the class report and a student's page share: its score, its findings and its points.

use askama::Template;
use askama::filters::HtmlSafe;

use super::escape;
use super::fragments::{Badge, EvidenceView};
use crate::messages::message;
use crate::model::{Comment, Points, SubmissionResult, Verdict};
use crate::report::group_label;

/// The score, and each fact and note that bears on it.
#[derive(Template)]
#[template(path = "score.html")]
pub struct ScoreView<'a> {
    pub submission: &'a SubmissionResult,
}

impl HtmlSafe for ScoreView<'_> {}

impl ScoreView<'_> {
    fn facts(&self) -> Vec<String> {
        let (submission, hand_in) = (self.submission, &self.submission.hand_in);
        let earned = submission.earned().filter(|&earned| Some(earned) != submission.score.or(submission.raw_score));
        let lateness = match submission.late_days {
            None => Some(message!("lateness-unknown")),
            Some(days) => (days > 0).then(|| message!("days-late", days = days)),
        };
        let facts = [
            earned.map(|earned| message!("cases-earned", raw = earned.value())),
            lateness,
            hand_in.submitted.as_ref().map(|time| message!("handed-in-at", time = time.replace('T', " "))),
            hand_in.due.as_ref().map(|time| message!("due-at", time = time)),
            submission.language.as_ref().map(|language| message!("written-in", language = language)),
            hand_in.upload.as_ref().map(|upload| message!("verbatim", text = format!("from {upload}"))),
        ];
        facts.into_iter().flatten().map(|fact| escape::line(fact.to_string())).collect()
    }
}

/// What was found in one program, apart from its cases.
#[derive(Template)]
#[template(path = "findings.html")]
pub struct FindingsView<'a> {
    pub program: &'a SubmissionResult,
    /// Sentences that the page gives elsewhere.
    pub already_said: &'a [String],
}

impl HtmlSafe for FindingsView<'_> {}

/// A row for each group, each problem and each manual item.
#[derive(Template)]
#[template(path = "points.html")]
pub struct PointsView<'a> {
    pub submission: &'a SubmissionResult,
}

impl HtmlSafe for PointsView<'_> {}

impl PointsView<'_> {
    pub fn is_empty(&self) -> bool {
        let submission = self.submission;
        submission.cases.is_empty()
            && submission.parts.is_empty()
            && submission.hand_in.manual.iter().all(|it| it.score.is_none())
    }

    fn cost_of_comments(&self) -> Option<Points> {
        Some(Comment::cost_of(&self.submission.hand_in.comments)).filter(|&cost| cost > Points::ZERO)
    }
}
