//! `dauber doctor`

use super::{Exit, Options};
use crate::error::Result;

/// Show the toolchains that were found, and try each protection of the sandbox
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Options) -> Result<Exit> {
    Ok(Exit::Trouble)
}
