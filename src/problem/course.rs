//! The course's rules in problem.toml, which only `grade` carries out.

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SubmissionRules {
    /// Finds the student's ID in a file name.
    pub id_pattern: Option<String>,
    /// The languages that the course allows. Empty allows all.
    pub languages: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LatePolicy {
    pub due: Option<String>,
    pub timezone: Option<String>,
    pub percent_per_day: f64,
    pub refused_from_day: Option<u32>,
    pub grace_minutes: u32,
}
