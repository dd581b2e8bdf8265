//! `dauber merge`

use std::path::PathBuf;

use super::grade::{Outputs, Publication};
use super::{Exit, Options};
use crate::course::{self, Merged, OutFolder, SOURCES};
use crate::error::Result;
use crate::files;

/// Join the results of `grade --shard I/N` runs
///
/// Writes what a single run would have written. It needs only the shards' folders, and refuses a set
/// in which a shard is missing, repeated, unfinished, or was graded from other inputs.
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
    args.outputs.refuse_to_hold(args.shards.iter().map(PathBuf::as_path))?;
    let Merged { results, site_return, origins } = course::merge(&args.shards)?;
    let folder = OutFolder::claim(&args.outputs.out, &results.problem, None)?;
    for (id, shard) in &origins {
        let sources = shard.join(SOURCES).join(course::file_stem(id));
        folder.keep_sources(id, &if sources.is_dir() { files::load(&sources)? } else { Vec::new() })?;
    }
    Publication { folder, results, site_return, shard: None }.publish(&args.outputs, options)
}
