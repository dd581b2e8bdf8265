//! Runs programs for one worker thread.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::RwLockReadGuard;
use std::time::Duration;

use rustix::event::PollFlags;
use rustix::fs::Mode;

use super::capture::{Capture, drain, pump};
use super::feed::Feed;
use super::link::{Link, failure};
use super::messages::{Order, Outcome, Report};
use super::{AfterInput, Dialogue, Ending, Execution, Resource, RunSpec, Sandbox, dialogue};
use crate::error::{Error, Result};
use crate::files::NamedFile;

/// Enough for a compiler, a submission, and a problem's generator, validator, reference and checker.
const MOST_LAUNCHERS: usize = 6;
/// Most programs end within this, with output that fits the pipe, so the worker need wake only once.
const QUIET_START: Duration = Duration::from_millis(4);

pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    /// The least recently used comes first.
    idle: Vec<(Purpose, Link)>,
    /// Told to exit, and not yet waited for: taking namespaces down is slow.
    leaving: Option<Link>,
    is_alone: bool,
}

/// What a launcher was set up for.
#[derive(PartialEq)]
struct Purpose {
    folder: Option<PathBuf>,
    readable: Vec<PathBuf>,
    reads_proc: bool,
    scratch: u64,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, idle: Vec::new(), leaving: None, is_alone: false }
    }

    /// Does some runs while no other worker runs anything.
    pub fn alone<T>(&mut self, runs: impl FnOnce(&mut Self) -> T) -> T {
        let _turn = self.sandbox.turns.write();
        self.is_alone = true;
        let result = runs(self);
        self.is_alone = false;
        result
    }

    fn await_turn(&self) -> Option<RwLockReadGuard<'a, ()>> {
        (!self.is_alone).then(|| self.sandbox.turns.read().ok()).flatten()
    }

    pub fn run(&mut self, spec: &RunSpec) -> Result<Execution> {
        self.run_once(spec, false).map(|(execution, _)| execution)
    }

    /// Also returns the files that are in the scratch folder afterwards.
    pub fn run_and_collect(&mut self, spec: &RunSpec) -> Result<(Execution, Vec<NamedFile>)> {
        self.run_once(spec, true)
    }

    /// Runs two programs that talk to each other. Returns the files in the partner's scratch folder too.
    pub fn converse(&mut self, program: &RunSpec, partner: &RunSpec) -> Result<(Dialogue, Vec<NamedFile>)> {
        let _turn = self.await_turn();
        let (mut first, mut second) = (self.take(program)?, self.take(partner)?);
        let talk = dialogue::hold(self, (&mut first.1, program), (&mut second.1, partner));
        let (dialogue, outcomes, files) = talk.map_err(|error| run_failure(program, &error))?;
        self.put_back(first, &outcomes[0]);
        self.put_back(second, &outcomes[1]);
        Ok((dialogue, files))
    }

    fn run_once(&mut self, spec: &RunSpec, collect: bool) -> Result<(Execution, Vec<NamedFile>)> {
        let _turn = self.await_turn();
        let mut launcher = self.take(spec)?;
        let link = &mut launcher.1;
        let attempt = self
            .feed_and_capture(link, spec, collect)
            .and_then(|(execution, outcome)| Ok((execution, link.receive_files(&outcome)?, outcome)));
        let (execution, files, outcome) = attempt.map_err(|error| run_failure(spec, &error))?;
        self.put_back(launcher, &outcome);
        Ok((execution, files))
    }

    fn feed_and_capture(&self, link: &mut Link, spec: &RunSpec, collect: bool) -> io::Result<(Execution, Outcome)> {
        let ((their_stdin, stdin), (stdout, their_stdout), (stderr, their_stderr)) =
            (self.pipe()?, self.pipe()?, self.pipe()?);
        let (mut stdout, mut stderr) = (Capture::stdout(stdout, spec.limits.output), Capture::stderr(stderr));
        let mut release = match spec.after_input {
            AfterInput::Close => None,
            AfterInput::HoldOpen { release } => Some(release),
        };
        rustix::io::ioctl_fionbio(&stdin, true)?;
        let mut feed = Feed { pipe: Some(stdin), unsent: spec.input };
        feed.write(release.is_some());
        link.begin(
            spec,
            [their_stdin.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()],
            release.is_some(),
            collect,
        )?;
        drop((their_stdin, their_stdout, their_stderr));

        let (mut watching, mut stopping, mut quiet) = (false, false, feed.unsent.is_empty());
        let outcome = loop {
            if release.is_some() && feed.unsent.is_empty() && !watching {
                watching = true;
                link.channel.send(&Order::Watch)?;
            }
            if stdout.overflowed() && !stopping {
                stopping = true;
                link.channel.send(&Order::Stop)?;
            }
            if !link.channel.has_unread() {
                let others = [
                    Some((&link.channel as &dyn AsFd, PollFlags::IN)),
                    feed.waiting_pipe().map(|pipe| (pipe as &dyn AsFd, PollFlags::OUT)),
                ];
                let (_, [has_report, has_room]) = if quiet {
                    pump(&mut [], others, Some(QUIET_START))?
                } else {
                    pump(&mut [&mut stdout, &mut stderr], others, None)?
                };
                quiet = false;
                if has_room {
                    feed.write(release.is_some());
                }
                if !has_report {
                    continue;
                }
            }
            if let Report::Done(outcome) = link.receive()? {
                break outcome;
            }
            feed.unsent = release.take().unwrap_or_default();
            feed.write(false);
        };
        drain(&mut [&mut stdout, &mut stderr])?;
        let waited_for_input = watching && release.is_none();
        Ok((Execution { waited_for_input, ..execution(&outcome, stdout, stderr) }, outcome))
    }

    pub(super) fn pipe(&self) -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        if self.sandbox.layers().other_user {
            // Programs open /dev/stdin, and that checks the pipe's owner.
            rustix::fs::fchmod(&reader, Mode::from_raw_mode(0o666))?;
        }
        Ok((reader, writer))
    }

    fn take(&mut self, spec: &RunSpec) -> Result<(Purpose, Link)> {
        let program = spec.program;
        let (folder, readable) = (program.folder.clone(), program.readable.clone());
        let purpose = Purpose { folder, readable, reads_proc: program.reads_proc, scratch: spec.limits.scratch };
        if let Some(index) = self.idle.iter().position(|(other, _)| *other == purpose) {
            return Ok(self.idle.remove(index));
        }
        let (link, layers) = Link::start(&self.sandbox.setup(program, spec.limits.scratch))?;
        if layers != self.sandbox.layers() {
            return Err(Error::Machine(
                "the kernel refused a part of the sandbox that it allowed a moment ago; run the command again".into(),
            ));
        }
        Ok((purpose, link))
    }

    fn put_back(&mut self, (purpose, mut link): (Purpose, Link), outcome: &Outcome) {
        // A launcher that cannot clean its scratch folder is replaced.
        if !outcome.cleaning || link.await_ready().is_ok() {
            self.idle.push((purpose, link));
        }
        if self.idle.len() > MOST_LAUNCHERS {
            let (_, oldest) = self.idle.remove(0);
            oldest.hang_up();
            self.leaving = Some(oldest);
        }
    }
}

/// Lets the launchers exit side by side, before each is waited for.
impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.idle.iter().for_each(|(_, link)| link.hang_up());
    }
}

pub(super) fn execution(outcome: &Outcome, stdout: Capture, stderr: Capture) -> Execution {
    Execution {
        ending: if stdout.overflowed() { Ending::Exceeded(Resource::Output) } else { outcome.ending },
        stdout: stdout.into_bytes(),
        stderr: stderr.into_bytes(),
        usage: outcome.usage,
        waited_for_input: false,
    }
}

fn run_failure(spec: &RunSpec, error: &io::Error) -> Error {
    let name = spec.program.command.first().map(|word| word.to_string_lossy()).unwrap_or_default();
    failure(&format!("run {}", name.trim_start_matches("{dir}/")), error)
}
