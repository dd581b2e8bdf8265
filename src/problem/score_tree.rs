//! A tree of groups, which turns the cases' results into a score.

use std::collections::BTreeMap;

use crate::model::Verdict;

#[derive(Clone, Debug, Default)]
pub struct ScoreGroup {
    /// The whole has the empty name.
    pub name: String,
    pub members: Vec<Member>,
    pub combine: Combine,
    pub verdict_rule: VerdictRule,
    pub accept_if_any_accepted: bool,
    /// Members after the first rejected one count for nothing.
    pub stop_at_rejection: bool,
    pub keeps_score_when_rejected: bool,
    /// It is judged, but its parent does not look at it.
    pub ignored: bool,
    /// Earlier groups that must be accepted for this one to score.
    pub requires: Vec<String>,
    /// What a case scores when the checker does not say.
    pub accept_score: f64,
    pub reject_score: f64,
    pub max_score: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Case(String),
    Group(ScoreGroup),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Combine {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The group's maximum if it is accepted.
    PassFail,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum VerdictRule {
    #[default]
    Worst,
    First,
    AlwaysAccept,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub verdict: Verdict,
    pub score: f64,
}

/// A case's verdict with its checker's score, or `None` for a case that is left out.
pub type CaseScore = Option<(Verdict, Option<f64>)>;

/// The mark of each group that was reached, by name. The whole is under the empty name.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, Score>);

impl Tally {
    pub fn verdict(&self) -> Verdict {
        self.0.get("").map_or(Verdict::Skipped, |mark| mark.verdict)
    }

    pub fn total(&self) -> f64 {
        self.score_of("")
    }

    pub fn score_of(&self, group: &str) -> f64 {
        self.0.get(group).map_or(0.0, |mark| mark.score)
    }
}

impl ScoreGroup {
    /// Asks only about the cases that can change the result, so `mark_of` may run them.
    pub fn tally(&self, mut mark_of: impl FnMut(&str) -> CaseScore) -> Tally {
        let mut tally = Tally::default();
        self.mark(&mut mark_of, &mut tally);
        tally
    }

    fn mark(&self, mark_of: &mut dyn FnMut(&str) -> CaseScore, tally: &mut Tally) -> Option<Score> {
        let mut unmet = self.requires.iter().filter_map(|name| tally.0.get(name)).map(|mark| mark.verdict);
        let mark = match unmet.find(|verdict| *verdict != Verdict::Accepted) {
            Some(verdict) => Score { verdict, score: 0.0 },
            None => self.sum_up(&self.marks_of_members(mark_of, tally))?,
        };
        tally.0.insert(self.name.clone(), mark);
        Some(mark)
    }

    fn marks_of_members(&self, mark_of: &mut dyn FnMut(&str) -> CaseScore, tally: &mut Tally) -> Vec<Score> {
        let mut marks = Vec::new();
        for member in &self.members {
            let mark = match member {
                Member::Group(group) => group.mark(mark_of, tally).filter(|_| !group.ignored),
                Member::Case(name) => mark_of(name).map(|(verdict, given)| match verdict {
                    Verdict::Accepted => Score { verdict, score: given.unwrap_or(self.accept_score) },
                    _ => Score { verdict, score: self.reject_score },
                }),
            };
            marks.extend(mark);
            if self.stop_at_rejection && mark.is_some_and(|mark| mark.verdict != Verdict::Accepted) {
                break;
            }
        }
        marks
    }

    fn sum_up(&self, marks: &[Score]) -> Option<Score> {
        let verdicts = || marks.iter().map(|mark| mark.verdict);
        let worst = verdicts().min()?;
        let verdict = match self.verdict_rule {
            _ if worst == Verdict::JudgeError => worst,
            _ if self.accept_if_any_accepted && verdicts().any(|verdict| verdict == Verdict::Accepted) => {
                Verdict::Accepted
            }
            VerdictRule::Worst => worst,
            VerdictRule::First => verdicts().find(|verdict| *verdict != Verdict::Accepted).unwrap_or(worst),
            VerdictRule::AlwaysAccept => Verdict::Accepted,
        };
        let keeps_score = self.keeps_score_when_rejected && self.combine != Combine::PassFail;
        let scores: Vec<f64> = marks.iter().map(|mark| mark.score).collect();
        Some(Score {
            verdict,
            score: if verdict == Verdict::Accepted || keeps_score { self.apply(&scores) } else { 0.0 },
        })
    }

    fn apply(&self, scores: &[f64]) -> f64 {
        let each = scores.iter().copied();
        match self.combine {
            Combine::Sum => each.sum(),
            Combine::Average => each.sum::<f64>() / scores.len().max(1) as f64,
            Combine::Min => each.reduce(f64::min).unwrap_or(0.0),
            Combine::Max => each.reduce(f64::max).unwrap_or(0.0),
            Combine::PassFail => self.max_score.unwrap_or(0.0),
        }
    }

    /// The most that its members can give it. With `open_ended`, a checker may give a case any score.
    pub fn reachable(&self, open_ended: bool) -> f64 {
        let best = |member: &Member| match member {
            Member::Case(_) => Some(if open_ended { f64::INFINITY } else { self.accept_score }),
            Member::Group(group) => (!group.ignored).then(|| group.best(open_ended)),
        };
        self.apply(&self.members.iter().filter_map(best).collect::<Vec<_>>())
    }

    pub fn best(&self, open_ended: bool) -> f64 {
        self.reachable(open_ended).min(self.max_score.unwrap_or(f64::INFINITY))
    }

    /// It and every group under it.
    pub fn groups(&self) -> Vec<&Self> {
        let inner = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.groups(),
            Member::Case(_) => Vec::new(),
        });
        [self].into_iter().chain(inner).collect()
    }

    /// Says which group scored more than it may, which is the problem's fault.
    pub fn breach(&self, tally: &Tally) -> Option<String> {
        self.groups().into_iter().filter(|group| !group.ignored).find_map(|group| {
            let score = tally.score_of(&group.name);
            let max = group.max_score.filter(|max| score > max + 1e-6)?;
            Some(format!(
                "{} scored {score}, but may score at most {max}",
                if group.name.is_empty() { "the whole" } else { &group.name }
            ))
        })
    }
}
