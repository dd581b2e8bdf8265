//! A program that stays running in a launcher, and answers messages on its stdin and stdout.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags};

use super::channel::poll;
use super::link::Link;
use super::pool::{Pool, Purpose};
use super::protocol::{Order, Report};
use super::stdin::Feed;
use crate::process::spec::RunSpec;

const LENGTH_BYTES: usize = 4;
const READ_SIZE: usize = 64 << 10;

pub struct Resident {
    launcher: (Purpose, Link),
    program: (Vec<OsString>, Option<PathBuf>),
    stdin: Option<PipeWriter>,
    stdout: PipeReader,
}

impl Resident {
    pub fn start(mut launcher: (Purpose, Link), spec: &RunSpec) -> io::Result<Self> {
        let link = &mut launcher.1;
        let ((their_stdin, stdin), (stdout, their_stdout)) = (link.pipe()?, link.pipe()?);
        // A pipe, as in any other run. Nobody reads it, so a runtime that complains is ended or gets no further.
        let (_, their_stderr) = link.pipe()?;
        rustix::io::ioctl_fionbio(&stdin, true)?;
        link.begin(spec, [their_stdin.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()], false)?;
        let program = (spec.program.command.clone(), spec.program.folder.clone());
        Ok(Self { launcher, program, stdin: Some(stdin), stdout })
    }

    pub fn runs(&self, spec: &RunSpec) -> bool {
        self.program.0 == spec.program.command && self.program.1 == spec.program.folder
    }

    /// A reply may have at most `room` bytes.
    pub fn ask(&mut self, message: &[u8], room: u64, patience: Duration) -> io::Result<Vec<u8>> {
        let framed = [&(message.len() as u32).to_be_bytes(), message].concat();
        let (mut feed, mut reply) = (Feed { pipe: self.stdin.take(), unsent: &framed }, Vec::new());
        let deadline = Instant::now() + patience;
        loop {
            feed.write(true);
            let mut watched = vec![PollFd::new(&self.stdout, PollFlags::IN)];
            watched.extend(feed.waiting_pipe().map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
            poll(&mut watched, deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?)?;
            if watched[0].revents().is_empty() {
                continue;
            }
            reply.reserve(READ_SIZE);
            if rustix::io::read(&self.stdout, spare_capacity(&mut reply))? == 0 || reply.len() as u64 > room {
                return Err(io::ErrorKind::InvalidData.into());
            }
            if reply
                .split_first_chunk()
                .is_some_and(|(length, rest)| rest.len() == u32::from_be_bytes(*length) as usize)
            {
                self.stdin = feed.pipe;
                return Ok(reply.split_off(LENGTH_BYTES));
            }
        }
    }

    /// Kills all its processes. The launcher is then clean, and can serve another run.
    pub fn end(mut self, pool: &mut Pool) {
        let link = &mut self.launcher.1;
        if let Ok(Report::Done(completion)) = link.channel.send(&Order::Stop).and_then(|()| link.receive()) {
            pool.put_back(self.launcher, &completion);
        }
    }
}
