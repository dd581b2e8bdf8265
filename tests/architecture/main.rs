//! Checks on the shape of the source code. docs/architecture.md gives the reasons.

mod catalogue;
mod imports;
mod layers;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The text of each file under src with this extension, by its path from there.
fn sources(extension: &str) -> BTreeMap<String, String> {
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().flatten();
    let wanted = files.filter(|file| file.path().extension().is_some_and(|own| own == extension));
    let read = |file: walkdir::DirEntry| {
        (file.relative_path().to_str().unwrap().to_owned(), fs::read_to_string(file.path()).unwrap())
    };
    wanted.map(read).collect()
}
