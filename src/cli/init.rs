//! `dauber init`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, Format, Options, output};
use crate::error::Result;
use crate::export::course::{self, ATTRIBUTES, Started, WORKFLOW};
use crate::model::FORMAT_VERSION;
use crate::text::safe_line;

/// Write an editable copy of the bundled problems, with a CI workflow
///
/// Nothing is overwritten: a problem or a file that is there already is kept as it is.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber init my-course
  cd my-course && dauber check")]
pub struct Args {
    /// The course's folder, which need not exist
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let started = course::start(&args.dir)?;
    match options.format {
        Format::Text => output::print(&describe(&started, &args.dir))?,
        Format::Json => output::print_json(
            &json!({ "format_version": FORMAT_VERSION, "written": started.written, "kept": started.kept }),
        )?,
    }
    Ok(Exit::Passed)
}

fn describe(started: &Started, course: &Path) -> String {
    let mut lines: Vec<_> = started.written.iter().map(|name| format!("wrote  {name}")).collect();
    lines.extend(started.kept.iter().map(|name| format!("kept   {name} (it was there already)")));
    lines.push(String::new());
    if started.kept.iter().any(|name| name == ATTRIBUTES) {
        lines.push(format!(
            "See that {ATTRIBUTES} has the line `cases/** -text`, or git may change the cases' line ends."
        ));
    }
    if started.written.iter().any(|name| name == WORKFLOW) {
        lines.push(
            "On GitHub, set the repository variable DAUBER_GIT_URL to the git URL that you install dauber from.".into(),
        );
    }
    let place = if course == Path::new(".") {
        String::new()
    } else {
        format!(", in {}", safe_line(&*course.to_string_lossy()))
    };
    lines.push(format!("Next{place}: `dauber check` verifies the cases, and `dauber new NAME` starts a problem.\n"));
    lines.join("\n")
}
