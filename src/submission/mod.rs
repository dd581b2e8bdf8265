//! From what a student handed in (a file, a folder or an archive) to the sources of one program.

mod intake;
mod kind;
mod names;
mod transcode;
mod tree;
mod unpack;

use std::path::Path;

pub use intake::{Intake, listed};
pub use kind::Kind;
pub use names::{file_name, safe_component, stem};
pub use tree::{Entry, Modified, Tree};
pub use unpack::Unpacked;

use crate::compile::Languages;
use crate::error::Result;

/// Reads one submission. The error is for a path that cannot be opened; a hand-in with nothing to run is an `Intake`.
pub fn read(path: &Path, languages: &Languages) -> Result<Intake> {
    Ok(unpack(path, languages)?.into_intake(languages, None))
}

pub fn unpack(path: &Path, languages: &Languages) -> Result<Unpacked> {
    let tree = if path.is_dir() { Tree::of_folder(path, &[], unpack::MAX_LISTED)? } else { Tree::of_file(path)? };
    Ok(Unpacked::gather(&tree, tree.entries(), languages))
}
