//! The flags that every command takes.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{env, thread};

use clap::{ColorChoice, ValueEnum};

use super::output;
use crate::cache::Cache;
use crate::error::{Error, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Options {
    /// The folder in which problems are found by name
    #[arg(long, global = true, value_name = "DIR", default_value = "cases")]
    pub cases: PathBuf,
    /// With json, stdout is one document and nothing else
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// How many programs to run at once [default: one for each processor]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Neither read nor write the cache
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// When to use colour; auto honours NO_COLOR and pipes
    #[arg(long, global = true, value_name = "WHEN", default_value_t)]
    color: ColorChoice,
    /// The seed of any random search
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Turn it off only for programs that you trust
    #[arg(long, global = true, value_enum, default_value_t)]
    pub sandbox: Switch,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Switch {
    #[default]
    On,
    Off,
}

impl Options {
    pub fn apply_color(&self) {
        let allowed = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        colored::control::set_override(match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => allowed && io::stdout().is_terminal(),
        });
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn cache(&self) -> Result<Cache> {
        if self.no_cache {
            return Cache::temporary();
        }
        match Cache::open() {
            Err(error @ (Error::File { .. } | Error::Machine(_))) => {
                output::notice(&format!("Going on without a cache: {error}."));
                Cache::temporary()
            }
            opened => opened,
        }
    }
}
