//! The launcher's main loop.

use std::convert::Infallible;
use std::fs::File;
use std::os::fd::{AsFd, OwnedFd};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::{env, io};

use super::monitor::Monitor;
use super::scratch::Scratch;
use crate::process::unix::channel::Channel;
use crate::process::unix::invocation::Invocation;
use crate::process::unix::platform::{Confinement, close_inherited_descriptors};
use crate::process::unix::protocol::{Completion, LAUNCHER_ARGUMENT, Order, Report, Request, Setup};

/// Serves as a launcher, if this process was started as one.
pub fn serve_if_launcher() -> Option<ExitCode> {
    env::args_os().nth(1).filter(|argument| argument == LAUNCHER_ARGUMENT)?;
    let Ok(socket) = take_stdin() else { return Some(ExitCode::FAILURE) };
    let mut channel = Channel::new(socket.into());
    let reason = reason_for_ending(|| serve(&mut channel));
    let _ = channel.send(&Report::Failed(reason));
    Some(ExitCode::SUCCESS)
}

/// Serving ends only in an error, most often the worker hanging up, or in a panic, which has no stderr to go to.
fn reason_for_ending(serve: impl FnOnce() -> io::Result<Infallible>) -> String {
    match panic::catch_unwind(AssertUnwindSafe(serve)) {
        Ok(Err(error)) => error.to_string(),
        Err(cause) => {
            let text = cause.downcast_ref::<String>().map(String::as_str).or_else(|| cause.downcast_ref().copied());
            format!("its launcher panicked, which is a bug in dauber: {}", text.unwrap_or("no message"))
        }
    }
}

/// Moves the worker's socket off descriptor 0, where programs would inherit it.
fn take_stdin() -> io::Result<OwnedFd> {
    close_inherited_descriptors();
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(socket)
}

fn serve(channel: &mut Channel) -> io::Result<Infallible> {
    let setup: Setup = channel.receive()?;
    let confinement = Confinement::enter(&setup)?;
    let scratch = Scratch::open(confinement.scratch())?;
    let monitor = Monitor::new(&confinement, &scratch)?;
    channel.send(&Report::Ready(confinement.layers()))?;
    loop {
        // Any other order was meant for a program that has already ended.
        if let Order::Run(request) = channel.receive()? {
            run(&request, channel, &confinement, &scratch, &monitor)?;
        }
    }
}

fn run(
    request: &Request,
    channel: &mut Channel,
    confinement: &Confinement,
    scratch: &Scratch,
    monitor: &Monitor,
) -> io::Result<()> {
    let pipes: [OwnedFd; 3] =
        channel.take_descriptors().try_into().map_err(|_| io::Error::other("too many files are open"))?;
    scratch.receive(&request.files, channel)?;
    let invocation =
        Invocation::new(request, confinement.program_folder(), confinement.scratch(), confinement.other_tasks());
    let mut child = confinement.spawn(&invocation, &pipes);
    // A launcher that another worker is starting can briefly hold a newly written program open.
    for pause in [1, 10, 100, 1000] {
        if child.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy) {
            std::thread::sleep(std::time::Duration::from_millis(pause));
            child = confinement.spawn(&invocation, &pipes);
        }
    }
    let [stdin, stdout, stderr] = pipes;
    drop((stdout, stderr));
    let (ending, usage, paused) = monitor.follow(child?, request, request.may_watch.then_some(stdin), channel)?;

    let cleaning = !scratch.is_fresh();
    let files = if request.collect && cleaning { scratch.list(request.limits.scratch) } else { Vec::new() };
    channel.send(&Report::Done(Completion { ending, usage, paused, files: files.clone(), cleaning }))?;
    if cleaning {
        scratch.send(&files, channel)?;
        scratch.clean()?;
        channel.send(&Report::Ready(confinement.layers()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported_with_its_message() {
        assert!(reason_for_ending(|| panic!("plain")).ends_with("dauber: plain"));
        assert!(reason_for_ending(|| panic!("number {}", std::hint::black_box(1))).ends_with("dauber: number 1"));
    }
}
