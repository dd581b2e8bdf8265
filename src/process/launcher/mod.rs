//! The launcher: a confined, single-threaded process that starts and watches programs for one worker.

mod invocation;
mod monitor;
mod scratch;

use std::fs::File;
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;
use std::{env, io};

pub use invocation::{Invocation, is_fixed_variable};

use super::channel::Channel;
use super::messages::{Order, Outcome, Report, Request, Setup};
use super::platform::Cell;
use monitor::Monitor;
use scratch::Scratch;

pub const ARGUMENT: &str = "__launcher";

/// Serves as a launcher, if this process was started as one.
pub fn serve_if_launcher() -> Option<ExitCode> {
    env::args_os().nth(1).filter(|argument| argument == ARGUMENT)?;
    let Ok(socket) = take_stdin() else { return Some(ExitCode::FAILURE) };
    let mut channel = Channel::new(socket.into());
    // Serving ends only in an error, and most often that is the worker hanging up.
    let Err(error) = serve(&mut channel);
    let _ = channel.send(&Report::Failed(error.to_string()));
    Some(ExitCode::SUCCESS)
}

/// Moves the worker's socket off descriptor 0, where programs would inherit it.
fn take_stdin() -> io::Result<OwnedFd> {
    super::platform::close_inherited_descriptors();
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(socket)
}

fn serve(channel: &mut Channel) -> io::Result<std::convert::Infallible> {
    let setup: Setup = channel.receive()?;
    let cell = Cell::enter(&setup)?;
    let scratch = Scratch::open(cell.scratch())?;
    let monitor = Monitor::new(&cell, &scratch)?;
    channel.send(&Report::Ready(cell.layers()))?;
    loop {
        // Any other order was meant for a program that has already ended.
        if let Order::Run(request) = channel.receive()? {
            run(&request, channel, &cell, &scratch, &monitor)?;
        }
    }
}

fn run(request: &Request, channel: &mut Channel, cell: &Cell, scratch: &Scratch, monitor: &Monitor) -> io::Result<()> {
    let pipes: [OwnedFd; 3] =
        channel.take_descriptors().try_into().map_err(|_| io::Error::other("too many files are open"))?;
    scratch.receive(&request.files, channel)?;
    let invocation = Invocation::new(request, cell);
    let mut child = cell.spawn(&invocation, &pipes);
    // A launcher that another worker is starting can briefly hold a newly written program open.
    for pause in [1, 10, 100, 1000] {
        if child.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy) {
            std::thread::sleep(std::time::Duration::from_millis(pause));
            child = cell.spawn(&invocation, &pipes);
        }
    }
    let [stdin, stdout, stderr] = pipes;
    drop((stdout, stderr));
    let (ending, usage) = monitor.follow(child?, request, request.may_watch.then_some(stdin), channel)?;

    let cleaning = !scratch.is_fresh();
    let files = if request.collect && cleaning { scratch.list(request.limits.scratch) } else { Vec::new() };
    channel.send(&Report::Done(Outcome { ending, usage, files: files.clone(), cleaning }))?;
    if cleaning {
        scratch.send(&files, channel)?;
        scratch.clean()?;
        channel.send(&Report::Ready(cell.layers()))?;
    }
    Ok(())
}
