//! The one seam between operating systems.
//!
//! Each side provides a `Cell`: the place, inside a launcher, where programs are started, measured and ended.
//! `--cfg dauber_portable` picks the portable side on Linux too, so that it can be tested there.

#[cfg(all(target_os = "linux", not(dauber_portable)))]
mod linux;
#[cfg(not(all(target_os = "linux", not(dauber_portable))))]
mod portable;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io, mem};

#[cfg(all(target_os = "linux", not(dauber_portable)))]
pub use linux::{Cell, own_binary};
#[cfg(not(all(target_os = "linux", not(dauber_portable))))]
pub use portable::{Cell, own_binary};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use tempfile::TempDir;

use super::Usage;
use super::messages::Setup;

const OPEN_FILES: u64 = 4096;

/// A program's live processes, taken together.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Processes and threads.
    pub tasks: u64,
    /// The longest that any thread has waited for a free processor.
    pub delay: Duration,
}

pub enum Reaped {
    One(Pid, ExitStatus, Usage),
    NoneEnded,
    NoneLeft,
}

/// Collects one ended child, without waiting.
pub fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are to locals that outlive the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    if pid < 0 {
        return Reaped::NoneLeft;
    }
    let Some(pid) = Pid::from_raw(pid) else { return Reaped::NoneEnded };
    let duration =
        |time: libc::timeval| Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64);
    let memory = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    Reaped::One(
        pid,
        ExitStatus::from_raw(status),
        Usage { cpu: duration(usage.ru_utime) + duration(usage.ru_stime), memory },
    )
}

/// Closes whatever the grader's own parent left open, which would be a way out of any sandbox.
pub fn close_inherited_descriptors() {
    let entries = fs::read_dir("/proc/self/fd").or_else(|_| fs::read_dir("/dev/fd")).into_iter().flatten().flatten();
    let descriptors: Vec<i32> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: this runs before the launcher opens anything, so no value owns these.
        unsafe { libc::close(descriptor) };
    }
}

/// Makes the allocator hand blocks of a MiB or more straight back to the system.
/// Left alone, glibc's keeps a second one of each size for every thread.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a parameter, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Resets what programs would inherit from however the grader was started.
fn start_afresh() -> io::Result<()> {
    // SAFETY: the launcher has one thread and no handlers yet, and the set is initialised before use.
    unsafe {
        let mut none = mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    // A core limit of 1, unlike 0, also keeps a crash from being piped to a crash reporter.
    for (resource, wanted) in [(Resource::Core, 1), (Resource::Nofile, OPEN_FILES)] {
        let limit = Some(getrlimit(resource).maximum.map_or(wanted, |ours| ours.min(wanted)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

fn temporary_scratch(setup: &Setup) -> io::Result<TempDir> {
    TempDir::with_prefix_in("dauber-scratch-", &setup.temp_folder)
}
