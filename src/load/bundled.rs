//! The problems built into the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use crate::cache::{Cache, Section};
use crate::digest::Digest;
use crate::error::Result;
use crate::files;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static REFERENCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

pub fn bundled_names() -> Vec<&'static str> {
    CASES.dirs().filter_map(|folder| folder.path().to_str()).collect()
}

/// Every file, named as in a course: `cases/...` and `reference/...`.
pub fn bundled_files() -> Vec<(PathBuf, &'static [u8])> {
    let mut found = Vec::new();
    let mut folders = vec![("cases", &CASES), ("reference", &REFERENCE)];
    while let Some((top, folder)) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push((top, inner)),
                DirEntry::File(file) => found.push((Path::new(top).join(file.path()), file.contents())),
            }
        }
    }
    found
}

/// The folder of the cache that holds those files.
pub fn unpack(cache: &Cache) -> Result<PathBuf> {
    let bundle = bundled_files();
    let digest = bundle
        .iter()
        .fold(Digest::default(), |digest, (path, bytes)| digest.with(path.as_os_str().as_encoded_bytes()).with(bytes));
    let key = digest.finish();
    if let Some(folder) = cache.find(Section::Problems, &key) {
        return Ok(folder);
    }
    cache.store(Section::Problems, &key, |folder| {
        bundle.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    })
}
