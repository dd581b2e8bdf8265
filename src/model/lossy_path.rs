//! Writes a path into JSON, even one that is not UTF-8.

use std::path::Path;

use serde::Serializer;

pub fn lossy_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
