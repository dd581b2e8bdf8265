//! Lateness, from submission_metadata.json. Its other fields, known or not, are passed over.

use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;

use crate::course::LatePolicy;
use crate::error::{Error, Result};
use crate::model::SubmissionResult;
use crate::{course, files, text};

#[derive(Deserialize)]
struct Metadata {
    /// The time of the upload, which a later rerun does not change.
    created_at: String,
    assignment: Option<Assignment>,
    users: Option<Vec<User>>,
}

#[derive(Deserialize)]
struct User {
    /// The dates as they apply to this student.
    assignment: Option<Assignment>,
}

#[derive(Deserialize)]
struct Assignment {
    due_date: Option<String>,
}

/// Does nothing, and reads nothing, for a problem in which lateness costs nothing.
pub fn apply_lateness(path: &Path, policy: &LatePolicy, submission: &mut SubmissionResult) -> Result<()> {
    if policy.percent_per_day.0 == 0.0 && policy.refused_from_day.is_none() {
        return Ok(());
    }
    let fault = |reason: String| Error::invalid(path, format!("it does not tell whether the work is late: {reason}"));
    let second = |time: &str| {
        let parsed = time.parse::<Timestamp>().map_err(|error| fault(format!("`{time}` is no time: {error}")))?;
        Ok(parsed.as_second())
    };
    let timestamp = |second| Timestamp::from_second(second).map_err(|error| fault(error.to_string()));
    let metadata: Metadata =
        serde_json::from_str(&text::decode(&files::read(path)?).text).map_err(|error| fault(error.to_string()))?;

    let common = metadata.assignment.and_then(|assignment| assignment.due_date);
    let users = metadata.users.into_iter().flatten();
    let mut dates: Vec<_> =
        users.filter_map(|user| user.assignment.and_then(|own| own.due_date).or(common.clone())).collect();
    if dates.is_empty() {
        dates.extend(common);
    }
    // A team has the latest of its members' due times.
    let due = match dates.iter().map(|date| second(date)).collect::<Result<Vec<_>>>()?.into_iter().max() {
        // As in problem.toml, a due time of 23:59 lasts to the end of that minute.
        Some(due) if due % 60 == 0 => Some(timestamp(due + 59)?),
        Some(due) => Some(timestamp(due)?),
        None => policy.due_time(),
    };
    if let Some(due) = due {
        course::apply_lateness(policy, due, timestamp(second(&metadata.created_at)?)?, submission);
    }
    Ok(())
}
