//! `dauber grade`

use super::{Exit, Options};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &Options) -> Result<Exit> {
    Err(Error::Usage("this command is not built yet".into()))
}
