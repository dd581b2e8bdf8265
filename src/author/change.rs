//! A stored file that has to change.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;

use crate::error::{FileContext, Result};
use crate::files;

pub const REGENERATE: &str = "run `dauber generate`";

/// A file that is not what the problem's programs say it should be.
pub struct Change {
    pub file: PathBuf,
    pub what: Stored,
    /// `None` where there is no file, or is to be none.
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Input,
    Answer,
    Stderr,
    ExitCode,
    File,
    StopLine,
    Tests,
    Mistakes,
}

impl Change {
    pub fn between(file: PathBuf, what: Stored, new: Option<Vec<u8>>) -> Result<Option<Self>> {
        let old = files::read_if_present(&file)?;
        Ok((old != new).then_some(Self { file, what, old, new }))
    }

    pub(super) fn apply(&self) -> Result<()> {
        match &self.new {
            Some(bytes) => {
                files::write_atomically(&self.file.canonicalize().unwrap_or_else(|_| self.file.clone()), bytes)
            }
            None => fs::remove_file(&self.file).while_trying("remove", &self.file),
        }
    }
}
