//! The example of each shape of problem, from examples/problems.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use crate::error::{Error, FileContext, Result};
use crate::files;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/problems");

pub fn shapes() -> impl Iterator<Item = &'static str> {
    EXAMPLES.dirs().filter_map(|folder| folder.path().to_str())
}

/// Writes the example into a folder that is new or empty, and returns the files.
pub fn write_shape(folder: &Path, shape: &str) -> Result<Vec<PathBuf>> {
    refuse_if_taken(folder)?;
    let (mut written, mut folders) = (Vec::new(), Vec::from_iter(EXAMPLES.get_dir(shape)));
    while let Some(inner) = folders.pop() {
        for entry in inner.entries() {
            match entry {
                DirEntry::Dir(deeper) => folders.push(deeper),
                DirEntry::File(file) => {
                    let path = folder.join(file.path().strip_prefix(shape).unwrap_or(file.path()));
                    files::write(&path, file.contents())?;
                    written.push(path);
                }
            }
        }
    }
    Ok(written)
}

pub(super) fn refuse_if_taken(folder: &Path) -> Result<()> {
    if folder.exists() && fs::read_dir(folder).while_trying("list", folder)?.next().is_some() {
        return Err(Error::invalid(folder, "it already exists, and is left as it is; choose another name"));
    }
    Ok(())
}
