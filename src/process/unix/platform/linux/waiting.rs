//! Tells a program that waits for input from one that is starting, sleeping or working.
//!
//! It is waiting when one thread is blocked on the empty pipe, and no other could end the program unaided.

use std::fs::{self, File};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;

use libc::c_long;

use super::procfs::{self, Stat};

/// The most descriptors in one `poll` that are looked through.
const MOST_POLLED: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    /// Running, or asleep for a time that will pass.
    Busy,
    /// Blocked until another thread or process acts.
    Idle,
    Reading,
}

pub fn is_waiting_on(stdin: &OwnedFd) -> bool {
    let Ok(pipe) = rustix::fs::fstat(stdin) else { return false };
    // Threads are seen one at a time, and one may wake another in between. Two looks that agree rule that out.
    let look = || look(pipe.st_ino).filter(|_| rustix::io::ioctl_fionread(stdin) == Ok(0));
    rustix::io::ioctl_fionread(stdin) == Ok(0) && look().is_some_and(|first| look() == Some(first))
}

/// If the program is waiting, how long and how often each of its threads has run so far.
fn look(pipe: u64) -> Option<Vec<Option<String>>> {
    let (mut is_reading, mut progress) = (false, Vec::new());
    for process in procfs::descendants() {
        let process_name = Stat::of(&process.folder)?.name;
        for thread in &process.threads {
            let stat = Stat::of(thread)?;
            let activity = match stat.state() {
                "S" => Call::of(thread, pipe)?.activity(stat.name == process_name),
                "Z" => Activity::Idle,
                _ => Activity::Busy,
            };
            if activity == Activity::Busy {
                return None;
            }
            is_reading |= activity == Activity::Reading;
            progress.push(procfs::read(thread, "schedstat"));
        }
    }
    is_reading.then_some(progress)
}

/// The system call in which a thread is blocked.
struct Call<'a> {
    thread: &'a Path,
    /// The inode of the program's stdin.
    pipe: u64,
    number: c_long,
    arguments: [u64; 6],
}

impl<'a> Call<'a> {
    fn of(thread: &'a Path, pipe: u64) -> Option<Self> {
        let text = procfs::read(thread, "syscall")?;
        let mut words = text.split_whitespace();
        let number = words.next()?.parse().ok()?;
        let arguments: Vec<u64> =
            words.take(6).map_while(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok()).collect();
        Some(Self { thread, pipe, number, arguments: arguments.try_into().ok()? })
    }

    fn activity(&self, bears_process_name: bool) -> Activity {
        let [first, second, third, fourth, fifth, _] = self.arguments;
        let (is_timed, reads_stdin) = match self.number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => (false, self.is_stdin(first)),
            // A runtime gives its housekeeping threads names of their own, and their timers end nothing.
            libc::SYS_futex => (fourth != 0 && bears_process_name, false),
            libc::SYS_wait4 | libc::SYS_waitid | libc::SYS_rt_sigsuspend => (false, false),
            libc::SYS_ppoll => (third != 0, self.polls_stdin(first, second)),
            libc::SYS_pselect6 => (fifth != 0, self.selects_stdin(second)),
            libc::SYS_epoll_pwait => (fourth as i32 >= 0, self.epolls_stdin(first)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (third as i32 >= 0, self.polls_stdin(first, second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (fifth != 0, self.selects_stdin(second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (fourth as i32 >= 0, self.epolls_stdin(first)),
            _ => (true, false),
        };
        match (is_timed, reads_stdin) {
            (true, _) => Activity::Busy,
            (false, true) => Activity::Reading,
            (false, false) => Activity::Idle,
        }
    }

    fn is_stdin(&self, descriptor: u64) -> bool {
        fs::metadata(self.thread.join(format!("fd/{}", descriptor as i32))).is_ok_and(|file| file.ino() == self.pipe)
    }

    fn polls_stdin(&self, address: u64, count: u64) -> bool {
        let entries = self.memory(address, count.min(MOST_POLLED) as usize * size_of::<libc::pollfd>());
        let descriptors = entries.chunks(size_of::<libc::pollfd>()).filter_map(|entry| entry.first_chunk().copied());
        descriptors.map(i32::from_ne_bytes).any(|descriptor| self.is_stdin(descriptor as u64))
    }

    fn selects_stdin(&self, address: u64) -> bool {
        let set = self.memory(address, size_of::<u64>()).try_into().map_or(0, u64::from_ne_bytes);
        (0..64).any(|descriptor| set >> descriptor & 1 == 1 && self.is_stdin(descriptor))
    }

    fn epolls_stdin(&self, descriptor: u64) -> bool {
        let targets = procfs::read(self.thread, &format!("fdinfo/{}", descriptor as i32)).unwrap_or_default();
        targets.lines().any(|line| line.starts_with("tfd:") && line.contains(&format!(" ino:{:x} ", self.pipe)))
    }

    /// Empty when it cannot be read.
    fn memory(&self, address: u64, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        let read = File::open(self.thread.join("mem")).and_then(|memory| memory.read_exact_at(&mut bytes, address));
        read.map(|()| bytes).unwrap_or_default()
    }
}
