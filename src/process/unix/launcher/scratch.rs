//! The one folder that a program can write in.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::process::execution::Uncollected;
use crate::process::unix::channel::Channel;
use crate::process::unix::protocol::FileHeader;

const MODE: u32 = 0o700;
/// Even an empty file costs the disk something.
const SMALLEST_ENTRY: u64 = 4096;

pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes it the working directory, which programs inherit.
    pub fn open(path: &Path) -> io::Result<Self> {
        fs::set_permissions(path, Permissions::from_mode(MODE))?;
        std::env::set_current_dir(path)?;
        Ok(Self(path.to_owned()))
    }

    pub fn is_fresh(&self) -> bool {
        let Ok(folder) = File::open(&self.0) else { return false };
        let same_mode = folder.metadata().is_ok_and(|folder| folder.mode() & 0o7777 == MODE);
        // Every folder lists `.` and `..`.
        same_mode && rustix::fs::Dir::new(folder).is_ok_and(|mut entries| entries.nth(2).is_none())
    }

    pub fn is_larger_than(&self, limit: u64) -> bool {
        let mut size = 0;
        WalkDir::new(&self.0).min_depth(1).into_iter().any(|entry| {
            // What cannot be listed cannot be measured, so it counts as too much.
            let is_hidden = entry.as_ref().is_err_and(|error| {
                error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
            });
            size +=
                entry.ok().and_then(|entry| entry.metadata().ok()).map_or(0, |entry| entry.len()).max(SMALLEST_ENTRY);
            is_hidden || size > limit.saturating_add(SMALLEST_ENTRY)
        })
    }

    pub fn receive(&self, files: &[FileHeader], channel: &mut Channel) -> io::Result<()> {
        for file in files {
            let path = self.0.join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
            if file.name.ends_with('/') {
                fs::create_dir_all(path)?;
            } else {
                channel.copy_to(&mut File::create(path)?, file.size)?;
            }
        }
        Ok(())
    }

    /// Everything but the folders that can be listed. A link is never followed.
    pub fn list(&self, mut room: u64) -> Vec<FileHeader> {
        let _ = fs::set_permissions(&self.0, Permissions::from_mode(MODE));
        let mut headers = Vec::new();
        let mut walk = WalkDir::new(&self.0).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let Some((file, entry)) = entry.ok().and_then(|entry| Some((entry.path().symlink_metadata().ok()?, entry)))
            else {
                continue;
            };
            // By the mode, and not by trying, so that root gives the grade that any user gives.
            let needed = if file.is_dir() { 0o500 } else { 0o400 };
            let obstacle = if !file.is_file() && !file.is_dir() {
                Some(Uncollected::NotAFile)
            } else if file.mode() & needed != needed {
                Some(Uncollected::Unreadable)
            } else {
                (file.is_file() && file.len() > room).then_some(Uncollected::TooLarge)
            };
            if file.is_dir() && obstacle.is_none() {
                continue;
            } else if file.is_dir() {
                walk.skip_current_dir();
            }
            let size = if obstacle.is_none() { file.len() } else { 0 };
            room -= size;
            headers.extend(entry.relative_path().to_str().map(|name| FileHeader {
                name: name.to_owned(),
                size,
                obstacle,
            }));
        }
        headers
    }

    pub fn send(&self, files: &[FileHeader], channel: &Channel) -> io::Result<()> {
        files.iter().filter(|file| file.obstacle.is_none()).try_for_each(|file| {
            io::copy(&mut File::open(self.0.join(&file.name))?.take(file.size), &mut channel.socket()).map(drop)
        })
    }

    pub fn clean(&self) -> io::Result<()> {
        empty(&self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = self.clean();
    }
}

/// Empties a folder, even one in which the program took its own permissions away.
fn empty(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(MODE))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            empty(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}
