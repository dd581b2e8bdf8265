//! testdata.yaml, test_group.yaml and a case's own .yaml, as they are written.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::constants::Constants;
use super::yaml::{self, Words};
use crate::error::{Error, Result};
use crate::problem::score_tree::{Combine, ScoreGroup, VerdictRule};

const NAMES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Drafts mix the keys of both versions, so one type holds them all.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    pub args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<Words>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Words>,
    pub full_feedback: Option<bool>,
    pub hint: Option<String>,

    on_reject: Option<OnReject>,
    grading: Option<String>,
    grader_flags: Option<Words>,
    accept_score: Option<Score>,
    reject_score: Option<Score>,
    range: Option<Words>,

    max_score: Option<String>,
    score_aggregation: Option<Aggregation>,
    require_pass: Option<Words>,

    static_validation_score: Option<IgnoredAny>,
    #[serde(rename = "static_validator_args")]
    _static_validator_args: IgnoredAny,
    #[serde(rename = "description")]
    _description: IgnoredAny,
    #[serde(rename = "input_visualizer_args")]
    _input_visualizer_args: IgnoredAny,
    #[serde(rename = "output_visualizer_args")]
    _output_visualizer_args: IgnoredAny,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

/// Read from text, because packages quote their numbers as often as not.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Score(f64);

impl TryFrom<String> for Score {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let score = text.parse::<f64>().ok().filter(|score| score.abs() <= 1e12);
        score.map(Self).ok_or_else(|| format!("expected a score, found `{text}`"))
    }
}

/// The group file of a folder, if it has one.
pub fn find(folder: &Path) -> Result<Option<PathBuf>> {
    let mut present = NAMES.iter().map(|name| folder.join(name)).filter(|path| path.is_file());
    match (present.next(), present.next()) {
        (Some(first), Some(_)) => Err(Error::invalid(first, "testdata.yaml lies beside it; keep one of the two")),
        (first, _) => Ok(first),
    }
}

pub fn is_group_file(name: &str) -> bool {
    NAMES.contains(&name)
}

impl Settings {
    pub fn read(path: &Path, constants: &Constants) -> Result<Self> {
        let settings: Self = yaml::read(path, constants)?;
        let unsupported = match settings.grading.as_deref() {
            _ if settings.static_validation_score.is_some() => "static validators are".to_owned(),
            None | Some("default") => return Ok(settings),
            Some(grading) => format!("custom graders (`grading: {grading}`) are"),
        };
        Err(Error::invalid(path, format!("{unsupported} not supported, so dauber cannot judge this package")))
    }

    /// Takes from the folder above each key that is not set here, but for those that are never inherited.
    pub fn under(mut self, parent: &Self) -> Self {
        macro_rules! inherit {
            ($($key:ident),*) => { $(self.$key = self.$key.or_else(|| parent.$key.clone());)* };
        }
        inherit!(args, input_validator_args, output_validator_args, full_feedback);
        inherit!(on_reject, grader_flags, accept_score, reject_score, range);
        self
    }

    pub fn has_legacy_scoring(&self) -> bool {
        let scores = self.accept_score.or(self.reject_score).is_some();
        scores || self.on_reject.is_some() || self.grader_flags.is_some() || self.range.is_some()
    }

    pub fn has_modern_scoring(&self) -> bool {
        self.max_score.is_some() || self.score_aggregation.is_some() || self.require_pass.is_some()
    }

    pub fn ignores_sample(&self) -> bool {
        self.grader_flags.as_ref().is_some_and(|flags| flags.has("ignore_sample"))
    }

    /// A group under the default grader of legacy packages, with no members yet.
    pub fn legacy_group(&self) -> Result<ScoreGroup, String> {
        let range: Option<Vec<_>> =
            self.range.as_ref().map(|range| range.list.iter().map(|end| end.parse::<f64>()).collect());
        let mut group = ScoreGroup {
            stop_at_rejection: self.on_reject != Some(OnReject::Continue),
            accept_score: self.accept_score.map_or(1.0, |score| score.0),
            reject_score: self.reject_score.map_or(0.0, |score| score.0),
            max_score: match range.as_deref() {
                None => None,
                Some(&[Ok(low), Ok(high)]) if low <= high => Some(high).filter(|high| high.is_finite()),
                Some(_) => return Err("`range` must be two numbers, the lower first, such as `0 100`".into()),
            },
            ..ScoreGroup::default()
        };
        for flag in self.grader_flags.iter().flat_map(|flags| &flags.list) {
            match flag.as_str() {
                "sum" => group.combine = Combine::Sum,
                "avg" => group.combine = Combine::Average,
                "min" => group.combine = Combine::Min,
                "max" => group.combine = Combine::Max,
                "worst_error" | "no_errors" => group.verdict_rule = VerdictRule::Worst,
                "first_error" => group.verdict_rule = VerdictRule::First,
                "always_accept" => group.verdict_rule = VerdictRule::AlwaysAccept,
                "accept_if_any_accepted" => group.accept_if_any_accepted = true,
                "ignore_sample" => {}
                _ => return Err(format!("the default grader has no flag `{flag}`; correct it or remove it")),
            }
        }
        Ok(group)
    }

    /// `secret`, or a group in it, under the rules of 2025-09, with no members yet.
    pub fn modern_group(&self, is_secret: bool) -> Result<ScoreGroup, String> {
        let max_score = match self.max_score.as_deref() {
            None => is_secret.then_some(100.0),
            Some("unbounded") => None,
            Some(number) => Some(
                Score::try_from(number.to_owned())
                    .ok()
                    .filter(|score| score.0 >= 0.0)
                    .ok_or(format!("`max_score` must be `unbounded` or a number from 0 up, not `{number}`"))?
                    .0,
            ),
        };
        let combine = match self.score_aggregation {
            Some(Aggregation::Sum) => Combine::Sum,
            Some(Aggregation::Min) => Combine::Min,
            None if is_secret => Combine::Sum,
            None | Some(Aggregation::PassFail) => Combine::PassFail,
        };
        if combine == Combine::PassFail && max_score.is_none() {
            return Err("a pass-fail group needs a `max_score`; give it one".into());
        }
        let requires = self.require_pass.clone().unwrap_or_default().list;
        Ok(ScoreGroup { combine, max_score, requires, keeps_score_when_rejected: true, ..ScoreGroup::default() })
    }
}
