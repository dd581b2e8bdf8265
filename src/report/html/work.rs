//! One student in the class report: the code, the findings, the flags, and in `review` the forms that change the mark.

use askama::Template;
use serde_json::json;

use super::code::{CodeFile, code_files};
use super::escape;
use super::fragments::Badge;
use super::marking::{Marking, advice_on, deduction_of, removal, removal_of_comment};
use super::summary::{FindingsView, PointsView, ScoreView};
use crate::course::{Decision, MarkChange, OwnTable, RunRecord};
use crate::files::NamedFile;
use crate::model::{Comment, Flag, FlagKind, Hold, PartResult, SubmissionResult, Verdict};
use crate::report::causes::Cause;
use crate::text::count;

#[derive(Template)]
#[template(path = "work.html")]
pub struct WorkView<'a> {
    pub submission: &'a SubmissionResult,
    pub code: &'a [NamedFile],
    /// Those that this student has.
    pub causes: Vec<&'a Cause>,
    pub history: &'a [RunRecord],
    pub marking: Option<&'a Marking<'a>>,
}

impl<'a> WorkView<'a> {
    fn can_edit(&self) -> bool {
        self.marking.is_some_and(|marking| marking.can_edit)
    }

    /// Marks are kept by ID, so they wait until the ID is sure.
    fn can_mark(&self) -> bool {
        self.can_edit() && !self.submission.hand_in.has_unsure_owner()
    }

    fn flags(&self) -> Vec<Flag> {
        self.submission.hand_in.reasons_for_attention()
    }

    /// The words on the button that accepts the flags, if accepting settles any.
    fn acceptance(&self) -> Option<String> {
        let (flags, raw_score) = (self.flags(), self.submission.raw_score?);
        flags.iter().any(|flag| flag.kind.hold() != Hold::UntilFixed).then(|| match self.submission.verdict {
            Verdict::Missing => "They handed in nothing".to_owned(),
            _ if flags.iter().all(|flag| flag.kind == FlagKind::Identity) => "Keep this ID".to_owned(),
            _ => {
                format!("Accept it as it is, with {}", count_points(self.submission.score.unwrap_or(raw_score).value()))
            }
        })
    }

    /// One form settles all the flags about the owner.
    fn is_last_about_owner(&self, flag: usize) -> bool {
        self.flags().iter().rposition(|flag| flag.kind.is_about_owner()) == Some(flag)
    }

    fn likely_owner(&self) -> String {
        self.flags()
            .into_iter()
            .filter(|it| it.kind.is_about_owner())
            .flat_map(|it| it.choices)
            .next()
            .unwrap_or_default()
    }

    /// Without the `~2` of a second upload.
    fn shared_id(&self) -> &str {
        self.submission.id.split('~').next().unwrap_or_default()
    }

    fn upload(&self) -> &str {
        self.submission.hand_in.upload.as_deref().unwrap_or_default()
    }

    fn files(&self) -> Vec<CodeFile<'a>> {
        code_files(self.submission, self.code)
    }

    fn first_failure(&self) -> String {
        let first =
            |(part, program): (_, &SubmissionResult)| Some(PartResult::full_name(part, &program.first_failure()?.name));
        self.submission.programs().find_map(first).unwrap_or_default()
    }

    fn shared_causes(&self, part: &Option<&PartResult>) -> Vec<&'a Cause> {
        let is_shared =
            |cause: &&Cause| cause.students.len() > 1 && cause.problem.as_ref() == part.map(|it| &it.problem);
        self.causes.iter().copied().filter(is_shared).collect()
    }

    fn bank(&self) -> &'a [(Comment, usize)] {
        self.marking.map_or(&[], |marking| marking.bank)
    }

    fn has(&self, comment: &Comment) -> bool {
        self.submission.hand_in.comments.iter().any(|own| own.says_the_same_as(comment))
    }

    fn decisions(&self) -> Vec<&'a Decision> {
        let all = self.marking.map_or(&[][..], |marking| marking.decisions);
        all.iter().filter(|decision| decision.is_about(self.submission)).collect()
    }

    fn removal_of(&self, decision: &Decision) -> String {
        removal(
            OwnTable::Adjustments,
            json!(decision.cells.iter().cloned().collect::<std::collections::BTreeMap<_, _>>()),
        )
    }

    /// Latest first.
    fn changes(&self) -> Vec<(&'a RunRecord, &'a MarkChange)> {
        let own = |run: &'a RunRecord| {
            let position = run.changes.binary_search_by(|change| change.id.cmp(&self.submission.id)).ok()?;
            Some((run, &run.changes[position]))
        };
        self.history.iter().rev().filter_map(own).collect()
    }
}

fn count_points(points: f64) -> String {
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}
