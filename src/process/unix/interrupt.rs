//! On Ctrl-C, waits until every program is gone before the grader dies.
//!
//! Launchers end their programs anyway when the grader vanishes. This only closes the moment between.

use std::collections::BTreeMap;
use std::net::Shutdown;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use rustix::process::{WaitOptions, wait};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// Once interrupted, this is never unlocked, which halts any worker that comes near it.
static SOCKETS: Mutex<BTreeMap<RawFd, UnixStream>> = Mutex::new(BTreeMap::new());

fn sockets() -> MutexGuard<'static, BTreeMap<RawFd, UnixStream>> {
    SOCKETS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Registration(RawFd);

pub fn register(socket: &UnixStream) -> io::Result<Registration> {
    let copy = socket.try_clone()?;
    let key = copy.as_raw_fd();
    sockets().insert(key, copy);
    Ok(Registration(key))
}

impl Drop for Registration {
    fn drop(&mut self) {
        sockets().remove(&self.0);
    }
}

/// Keeps a run that the interruption broke from being reported as a result.
pub fn halt_if_interrupted() {
    drop(sockets());
}

/// `farewell` runs once every program is gone.
pub fn clean_up_on_interrupt(farewell: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let sockets = sockets();
        for socket in sockets.values() {
            let _ = socket.shutdown(Shutdown::Both);
        }
        while wait(WaitOptions::empty()).is_ok() {}
        farewell();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    })?;
    Ok(())
}

/// For a command that runs no programs. `finish` runs on Ctrl-C, or when the terminal is closed, and must end the process.
pub fn on_termination(finish: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    thread::Builder::new().spawn(move || signals.forever().next().map(|_| finish())).map(drop)
}
