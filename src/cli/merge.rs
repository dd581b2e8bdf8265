//! `dauber merge`

use std::path::PathBuf;

use super::grade::Outputs;
use super::{Exit, Options};
use crate::course::{Merged, Previous, RESULTS, ResultsFolder};
use crate::error::Result;
use crate::report::gradebook::{self, Publication};

/// Join the results of `grade --shard I/N` runs
///
/// Writes what a single run would have written. It needs only the shards' folders, and refuses a set
/// in which a shard is missing, repeated, unfinished, or was graded from other inputs.
/// It applies `score`, `points` and `decision` = `accept` from adjustments.csv in --out,
/// and all of manual.csv and comments.csv.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parallel dauber grade bingo download.zip --shard {}/4 --out shard-{} ::: 1 2 3 4
  dauber merge shard-* --out results")]
pub struct Args {
    /// The folder of each shard
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let out = &args.outputs.out;
    gradebook::refuse_to_hold(out, args.shards.iter().map(PathBuf::as_path))?;
    let mut merged = Merged::read(&args.shards, out)?;
    merged.adjust(out)?;
    let folder = ResultsFolder::claim(out, &merged.results.problem, &merged.problem, None)?;
    merged.copy_sources(&folder)?;
    let Merged { results, site_return, mut record, .. } = merged;
    record.command = "merge".into();
    let previous = Previous::read(&folder.path.join(RESULTS));
    args.outputs.publish(Publication { folder, results, site_return, record, shard: None, previous }, options)
}
