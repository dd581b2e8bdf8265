//! A worker's end of one launcher.

use std::env;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::fs::Mode;

use super::channel::Channel;
use super::protocol::{Completion, FileHeader, LAUNCHER_ARGUMENT, Layers, Order, Report, Request, Setup};
use super::{interrupt, platform};
use crate::error::{Error, Result};
use crate::files::NamedFile;
use crate::process::spec::RunSpec;

/// Names the launcher, for a binary that is started through a wrapper and cannot find itself.
const LAUNCHER_VARIABLE: &str = "DAUBER_LAUNCHER";

pub struct Link {
    pub channel: Channel,
    pub layers: Layers,
    process: Child,
    _registration: interrupt::Registration,
}

impl Link {
    pub fn start(setup: &Setup) -> Result<Self> {
        let attempt = || {
            let (ours, theirs) = UnixStream::pair()?;
            let binary = env::var_os(LAUNCHER_VARIABLE).map_or_else(platform::own_binary, |path| Ok(path.into()))?;
            let registration = interrupt::register(&ours)?;
            let process = Command::new(binary)
                .arg(LAUNCHER_ARGUMENT)
                .env_clear()
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                // Ctrl-C must not reach it before it has ended its program.
                .process_group(0)
                .spawn()?;
            let mut link =
                Self { channel: Channel::new(ours), layers: Layers::default(), process, _registration: registration };
            link.channel.send(setup)?;
            link.layers = link.await_ready()?;
            Ok(link)
        };
        attempt().map_err(|error| failure("set up the sandbox", &error))
    }

    pub fn await_ready(&mut self) -> io::Result<Layers> {
        match self.receive()? {
            Report::Ready(layers) => Ok(layers),
            other => Err(io::Error::other(format!("unexpected {other:?}"))),
        }
    }

    pub fn receive(&mut self) -> io::Result<Report> {
        match self.channel.receive() {
            Ok(Report::Failed(reason)) => Err(io::Error::other(reason)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(io::Error::other("its launcher was killed"))
            }
            other => other,
        }
    }

    pub fn pipe(&self) -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        if self.layers.other_user {
            // Programs open /dev/stdin, and that checks the pipe's owner.
            rustix::fs::fchmod(&reader, Mode::from_raw_mode(0o666))?;
        }
        Ok((reader, writer))
    }

    /// Starts a program on the given stdin, stdout and stderr.
    pub fn begin(&mut self, spec: &RunSpec, pipes: [BorrowedFd; 3], may_watch: bool) -> io::Result<()> {
        let request = Request {
            command: spec.program.command.clone(),
            args: spec.args.to_vec(),
            environment: spec.program.environment.clone(),
            limits: spec.limits,
            memory_allowance: spec.program.memory_allowance,
            varied: spec.program.varied,
            may_watch,
            files: spec
                .files
                .iter()
                .map(|(name, bytes)| FileHeader { name: (*name).to_owned(), size: bytes.len() as u64, obstacle: None })
                .collect(),
            collect: spec.collect,
        };
        self.channel.send_with(&Order::Run(request), &pipes)?;
        let sent = spec.files.iter().try_for_each(|(_, bytes)| self.channel.socket().write_all(bytes));
        // A launcher that hung up has said why.
        sent.map_err(|error| self.receive().err().unwrap_or(error))
    }

    /// Reads the files that follow a `Done`.
    pub fn receive_files(&mut self, completion: &Completion) -> io::Result<Vec<NamedFile>> {
        let receive_one = |header: &FileHeader| {
            let mut bytes = Vec::with_capacity(header.size as usize);
            self.channel.copy_to(&mut bytes, header.size)?;
            Ok(NamedFile { name: header.name.clone(), bytes })
        };
        completion.files.iter().filter(|header| header.obstacle.is_none()).map(receive_one).collect()
    }

    /// Tells the launcher to exit, without waiting for it.
    pub fn hang_up(&self) {
        let _ = self.channel.socket().shutdown(Shutdown::Both);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.process.wait();
    }
}

pub fn failure(action: &str, error: &io::Error) -> Error {
    interrupt::halt_if_interrupted();
    Error::Machine(format!("cannot {action}: {error}"))
}
