//! `dauber total`

use std::path::PathBuf;

use serde_json::json;

use super::{Exit, Format, Options, output};
use crate::course::Semester;
use crate::error::{Error, Result};
use crate::model::FORMAT_VERSION;
use crate::report::gradebook::{self, summary_of_totals, total_rows};
use crate::text::safe_line;
use crate::{files, table};

/// Add up a semester: one row for each student, over several results folders
///
/// The weights come from [[category]] in course.toml. Without any, the total is the sum of the scores.
/// A student who lacks a score somewhere gets no total, because no score is not 0.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber total hw1-results hw2-results --out semester.csv
  dauber total results/* --out semester.xlsx

In course.toml:
  [[category]]
  name = \"homework\"
  assignments = [\"hw*\"]
  weight = 60
  drop_lowest = 1")]
pub struct Args {
    /// The results folder of each assignment
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The table to write: a .csv or an .xlsx file
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let out = &args.out;
    let write = match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => table::write_csv,
        Some("xlsx") => table::write_xlsx,
        _ => return Err(Error::invalid(out, "--out must end in .csv or .xlsx")),
    };
    let is_totals = |table: table::Table| table.column(&["maxtotal"]).is_some();
    if out.exists() && !table::Table::read(out, &[&["maxtotal"]]).is_ok_and(is_totals) {
        return Err(Error::invalid(
            out,
            "it is there already, and holds no totals; remove it, or give --out another name",
        ));
    }
    args.folders.iter().try_for_each(|folder| gradebook::refuse_to_overwrite(folder, [out.as_path()]))?;
    // `results/*` also names the table of an earlier run.
    let folders: Vec<_> = args.folders.iter().filter(|folder| *folder != out).cloned().collect();
    let semester = Semester::read(&folders)?;
    files::stream_atomically(out, |out| write(total_rows(&semester), out))?;
    semester.notices.iter().for_each(|notice| output::notice(notice));
    match options.format {
        Format::Text => {
            let written = safe_line(out.as_os_str().as_encoded_bytes());
            output::print(&format!("{}\nWritten to {written}\n", summary_of_totals(&semester, options.style())))?;
        }
        Format::Json => {
            let students = semester.students.iter().map(|student| {
                let scores = student.scores.iter().map(|(&index, score)| (semester.assignments[index].name.clone(), json!(score)));
                let scores: serde_json::Map<_, _> = scores.collect();
                json!({ "id": student.id, "name": student.name, "total": student.total, "scores": scores, "attention": student.attention })
            });
            let students: Vec<_> = students.collect();
            output::print_json(
                &json!({ "format_version": FORMAT_VERSION, "max_total": semester.max_total, "students": students }),
            )?;
        }
    }
    Ok(Exit::Passed)
}
