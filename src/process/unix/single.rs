//! The worker's side of one run: it supplies the input and reads the output.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::event::PollFlags;

use super::capture::{Capture, drain, execution, pump};
use super::link::Link;
use super::pause::{HEARTBEAT, Stopwatch};
use super::protocol::{Completion, Order, Report};
use super::stdin::{Feed, input_file};
use crate::process::execution::Execution;
use crate::process::spec::{AfterInput, RunSpec};

/// Most programs end within this, with output that fits the pipe, so the worker need wake only once.
const QUIET_START: Duration = Duration::from_millis(4);

pub fn run(link: &mut Link, spec: &RunSpec) -> io::Result<(Execution, Completion)> {
    let ((stdout, their_stdout), (stderr, their_stderr)) = (link.pipe()?, link.pipe()?);
    let (mut stdout, mut stderr) =
        (Capture::stdout(stdout, spec.limits.output).spilling(spec)?, Capture::stderr(stderr));
    let (their_stdin, mut feed, mut release): (OwnedFd, _, _) = match spec.after_input {
        AfterInput::Close => (input_file(spec)?.into(), Feed::default(), None),
        AfterInput::HoldOpen { release } => {
            let (reader, writer) = link.pipe()?;
            rustix::io::ioctl_fionbio(&writer, true)?;
            (reader.into(), Feed { pipe: Some(writer), unsent: spec.input }, Some(release))
        }
    };
    feed.write(true);
    let mut stopwatch = Stopwatch::start();
    link.begin(spec, [their_stdin.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()], release.is_some())?;
    drop((their_stdin, their_stdout, their_stderr));

    let (mut watching, mut stopping, mut quiet) = (false, false, feed.unsent.is_empty());
    let mut completion = loop {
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
                pump(&mut [], others, QUIET_START)?
            } else {
                pump(&mut [&mut stdout, &mut stderr], others, HEARTBEAT)?
            };
            quiet = false;
            stopwatch.tick();
            if has_room {
                feed.write(release.is_some());
            }
            if !has_report {
                continue;
            }
        }
        if let Report::Done(completion) = link.receive()? {
            break completion;
        }
        feed.unsent = release.take().unwrap_or_default();
        feed.write(false);
    };
    completion.paused = completion.paused.max(stopwatch.paused);
    drain(&mut [&mut stdout, &mut stderr])?;
    stdout.unspill()?;
    let (waited_for_input, files) = (watching && release.is_none(), link.receive_files(&completion)?);
    Ok((Execution { waited_for_input, files, ..execution(&completion, stdout, stderr) }, completion))
}
