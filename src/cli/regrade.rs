//! `dauber regrade`

use std::ffi::OsString;
use std::path::PathBuf;

use crate::course::{RESULTS, RunRecord, Zone};
use crate::error::{Error, Result};

/// Repeat the `grade` that wrote a results folder
///
/// It uses the same files and flags, also after the course folder has moved, and judges only what changed.
/// It says which case or rule moved each changed mark. The folder keeps a record of each run in runs/.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber regrade results
  dauber regrade results --rejudge")]
pub struct Args {
    /// The --out folder of the earlier run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Run everything again, and replace what the cache holds
    #[arg(long)]
    rejudge: bool,
    /// Exit with 1 when anything needs attention
    #[arg(long)]
    strict: bool,
}

/// The arguments that follow `dauber grade`, and the zone in which that run read its times.
pub fn earlier_command(args: &Args) -> Result<(Vec<OsString>, Option<Zone>)> {
    let folder = &args.folder;
    let record = RunRecord::latest(folder)?.filter(|record| !record.arguments.0.is_empty()).ok_or_else(|| {
        let message = match folder.join(RESULTS).exists() {
            true => "an earlier release wrote it, which kept no record of its command; run the same `dauber grade` once more",
            false => "it is not a folder of results; give the --out folder of `dauber grade`",
        };
        Error::invalid(folder, message)
    })?;
    let mut words = record.arguments.words(folder)?;
    words.push([OsString::from("--out"), folder.into()].join("=".as_ref()));
    let flags = [("--rejudge", args.rejudge), ("--strict", args.strict && record.arguments.get("--strict").is_none())];
    words.extend(flags.into_iter().filter(|(_, is_given)| *is_given).map(|(flag, _)| flag.into()));
    Ok((words, record.time_zone.and_then(|zone| zone.parse().ok())))
}
