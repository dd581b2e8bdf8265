//! The layout of an assignment's copy: a folder for each problem, under an assignment.toml of its own.

use std::path::Path;

use toml::{Table, Value};

use super::copy::ProblemCopy;
use crate::course::{Assignment, Part};
use crate::error::Result;
use crate::files;
use crate::model::Points;
use crate::problem::{ASSIGNMENT, ManifestFile};

pub fn start_copy<'a>(
    assignment: &Assignment,
    part: &'a Part,
    top: &Path,
    is_for_students: bool,
) -> Result<ProblemCopy<'a>> {
    if assignment.is_lone_problem {
        return ProblemCopy::start(&part.problem, top, is_for_students);
    }
    let mut copy = ProblemCopy::start(&part.problem, &top.join(&part.problem.name), is_for_students)?;
    copy.leave_out_late_rule();
    Ok(copy)
}

/// `parts` has each part that was copied, and what its copy is worth. Their settings already hold all that they inherit.
pub fn write_settings(assignment: &Assignment, parts: &[(&Part, Points)], top: &Path) -> Result<()> {
    let Some(original) = assignment.parts[0].problem.inherited.last().filter(|_| !assignment.is_lone_problem) else {
        return Ok(());
    };
    let row = |(part, points): &(&Part, Points)| {
        let mut row = Table::from_iter([
            ("path".into(), part.problem.name.clone().into()),
            ("points".into(), points.value().into()),
        ]);
        row.extend((!part.wanted.is_implied).then(|| ("files".into(), part.wanted.names().into())));
        Value::Table(row)
    };
    let mut settings: Table = ManifestFile::read(original)?.parse()?;
    settings.retain(|key, _| key == "manual");
    settings
        .extend((!assignment.written_late.is_empty()).then(|| ("late".into(), assignment.written_late.clone().into())));
    settings.insert("title".into(), assignment.title.clone().into());
    settings.insert("problem".into(), Value::Array(parts.iter().map(row).collect()));
    files::write(&top.join(ASSIGNMENT), settings.to_string().as_bytes())
}
