//! `dauber cache`

use serde_json::json;

use super::{Exit, Format, Options, output};
use crate::cache::Cache;
use crate::error::Result;
use crate::model::FORMAT_VERSION;
use crate::process::MIB;
use crate::text::safe_line;

/// Show or clear the cache of builds and results
#[derive(clap::Args)]
#[command(
    after_help = "The cache is kept within DAUBER_CACHE_MIB (default 1024) by removing what was used least recently.

Examples:
  dauber cache
  dauber cache clear"
)]
pub struct Args {
    #[arg(value_enum, default_value_t)]
    action: Action,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Action {
    #[default]
    Show,
    Clear,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let cache = Cache::open()?;
    if args.action == Action::Clear {
        cache.clear()?;
    }
    let (folder, size, limit) = (cache.root().to_string_lossy(), cache.size(), Cache::limit()?);
    match options.format {
        Format::Json => output::print_json(
            &json!({ "format_version": FORMAT_VERSION, "folder": folder, "bytes": size, "limit_bytes": limit }),
        )?,
        Format::Text => output::print(&format!(
            "{}: {:.1} MiB of at most {}\n",
            safe_line(&*folder),
            size as f64 / MIB as f64,
            limit / MIB
        ))?,
    }
    Ok(Exit::Passed)
}
