//! Whether the disk that holds the scratch folders is full.

use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::StatVfs;

use crate::error::Error;

/// A compiler makes several temporary files.
const FEWEST_INODES: u64 = 64;

pub fn temp_folder() -> PathBuf {
    std::path::absolute(std::env::temp_dir()).unwrap_or_else(|_| "/tmp".into())
}

/// An error if the folder cannot take this many more bytes, or a few more files.
pub fn lack_of_room(folder: &Path, needed: u64) -> Option<Error> {
    let lack = what_is_lacking(&rustix::fs::statvfs(folder).ok()?, needed)?;
    let source =
        io::Error::new(io::ErrorKind::StorageFull, format!("{lack}; make room, or set TMPDIR to another folder"));
    Some(Error::File { action: "write in", path: folder.to_owned(), source })
}

fn what_is_lacking(disk: &StatVfs, needed: u64) -> Option<String> {
    let free = disk.f_bavail.saturating_mul(disk.f_frsize);
    // A file system with no fixed size, or no fixed number of inodes, reports a total of 0.
    if disk.f_blocks > 0 && free < needed {
        return Some(format!("it has {} KiB free, and a program may need {} KiB", free >> 10, needed >> 10));
    }
    (disk.f_files > 0 && disk.f_favail < FEWEST_INODES).then(|| "it has too few free inodes".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_is_full_without_bytes_or_inodes() {
        let is_full = |blocks, inodes| {
            let mut disk = rustix::fs::statvfs("/").unwrap();
            ((disk.f_bavail, disk.f_blocks), (disk.f_favail, disk.f_files), disk.f_frsize) = (blocks, inodes, 1024);
            what_is_lacking(&disk, 100 << 10).is_some()
        };
        assert!(is_full((99, 500), (500, 500)) && is_full((100, 500), (0, 500)));
        assert!(!is_full((100, 500), (500, 500)) && !is_full((0, 0), (0, 0)));
    }

    #[test]
    fn the_error_has_a_kind_that_callers_can_match() {
        let error = lack_of_room(Path::new(env!("CARGO_MANIFEST_DIR")), u64::MAX);
        assert!(matches!(error, Some(Error::File { source, .. }) if source.kind() == io::ErrorKind::StorageFull));
    }
}
