//! A program's stdin, written as fast as it is read.

use std::io::{self, PipeWriter, Write};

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
