//! What a class hands in: a problem, and the course's rules for it.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::late_policy::LatePolicy;
use crate::error::Result;
use crate::messages::{Message, message};
use crate::problem::{ManifestFile, Problem};
use crate::table::IdPattern;

pub struct Assignment<'a> {
    pub problem: &'a Problem,
    pub late: LatePolicy,
    /// The languages that the course allows. Empty allows all.
    pub languages: Vec<String>,
    id_pattern: Option<IdPattern>,
}

/// The course's part of problem.toml.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Rules {
    late: LatePolicy,
    submissions: SubmissionRules,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct SubmissionRules {
    id_pattern: Option<IdPattern>,
    languages: Vec<Spanned<String>>,
    /// The problem reads this one.
    #[serde(rename = "files")]
    _files: IgnoredAny,
}

impl<'a> Assignment<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self> {
        let file = ManifestFile::read(&problem.manifest_path)?;
        let Rules { late, submissions } = file.parse()?;
        let look_up = |name: &Spanned<String>| {
            problem.languages.named(name.get_ref()).map(|language| language.name.clone()).ok_or_else(|| {
                let known = problem.languages.names().collect::<Vec<_>>().join(", ");
                file.error_at(name.span(), format!("unknown language `{}`; name one of {known}", name.get_ref()))
            })
        };
        let mut languages: Vec<_> = submissions.languages.iter().map(look_up).collect::<Result<_>>()?;
        if let Some(imported) = problem.imported.as_ref().filter(|_| languages.is_empty()) {
            languages.clone_from(&imported.allowed_languages);
        }
        Ok(Self { problem, late, languages, id_pattern: submissions.id_pattern })
    }

    pub fn id_pattern(&self) -> Option<&IdPattern> {
        self.id_pattern.as_ref()
    }

    /// A sentence, when the course does not allow this language.
    pub fn objection_to(&self, language: &str) -> Option<Message> {
        (!self.languages.is_empty() && self.languages.iter().all(|allowed| allowed != language))
            .then(|| message!("language-not-allowed", language = language, allowed = self.languages.join(", ")))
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
