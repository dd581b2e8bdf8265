//! A program's stdin: a file, or a pipe that stays open.

use std::fs::{File, Permissions};
use std::io::{self, PipeWriter, Write};
use std::os::unix::fs::PermissionsExt;

use super::platform;
use crate::process::spec::RunSpec;

/// A read-only regular file with no name, which a program can measure, seek in and map.
pub fn input_file(spec: &RunSpec) -> io::Result<File> {
    let fill = |file: &mut File| match spec.large {
        Some(large) => io::copy(&mut File::open(large.input)?, file).map(drop),
        None => file.write_all(spec.input),
    };
    platform::memory_file(fill).or_else(|_| temporary_file(fill)).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            io::Error::other("its input is larger than ulimit -f allows; start dauber from a shell without that limit")
        }
        _ => error,
    })
}

fn temporary_file(fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<File> {
    let mut file = tempfile::NamedTempFile::with_prefix("dauber-input-")?;
    fill(file.as_file_mut())?;
    let reader = File::open(file.path())?;
    file.close()?;
    // Another user may open it again as /dev/stdin. It has no other name by now.
    reader.set_permissions(Permissions::from_mode(0o444))?;
    Ok(reader)
}

/// Writes to a pipe as fast as the program reads.
#[derive(Default)]
pub struct Feed<'a> {
    pub pipe: Option<PipeWriter>,
    pub unsent: &'a [u8],
}

impl Feed<'_> {
    pub fn waiting_pipe(&self) -> Option<&PipeWriter> {
        self.pipe.as_ref().filter(|_| !self.unsent.is_empty())
    }

    pub fn write(&mut self, keep_open: bool) {
        match self.waiting_pipe().map(|mut pipe| pipe.write(self.unsent)) {
            Some(Ok(written)) => self.unsent = &self.unsent[written..],
            Some(Err(error)) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            // A program need not read all of its input.
            Some(Err(_)) | None => self.unsent = &[],
        }
        if self.unsent.is_empty() && !keep_open {
            self.pipe = None;
        }
    }
}
