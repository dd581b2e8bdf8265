//! Any other Unix: limits and verdicts, with no isolation.
//!
//! Nothing here can look inside a running program. Memory is judged once it has ended, CPU time is
//! cut by the kernel's limit, and waiting on stdin shows only when the wall clock runs out.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process_group, setrlimit};
use tempfile::TempDir;

use super::common::{Sample, restore_ignored_signals, start_afresh, temporary_scratch};
use crate::process::unix::invocation::Invocation;
use crate::process::unix::protocol::{Layers, Setup};

pub fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn memory_file(_fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn oom_kills() -> u64 {
    0
}

pub fn tasks_on_machine() -> u64 {
    0
}

pub fn tasks_of_user() -> u64 {
    0
}

pub struct Confinement {
    scratch: TempDir,
    program_folder: PathBuf,
}

impl Confinement {
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        start_afresh()?;
        Ok(Self {
            scratch: temporary_scratch(setup)?,
            program_folder: setup.view.folder().map(Path::to_owned).unwrap_or_default(),
        })
    }

    pub fn layers(&self) -> Layers {
        Layers::default()
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn program_folder(&self) -> &Path {
        &self.program_folder
    }

    pub fn other_tasks(&self) -> Option<u64> {
        None
    }

    pub fn spawn(&self, invocation: &Invocation, [stdin, stdout, stderr]: &[OwnedFd; 3]) -> io::Result<Pid> {
        let mut command = Command::new(&invocation.command[0]);
        command
            .args(&invocation.command[1..])
            .env_clear()
            .envs(invocation.environment.iter().cloned())
            .process_group(0);
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let limits = invocation.limits.clone();
        // SAFETY: the launcher has one thread, and the closure makes only system calls.
        unsafe {
            command.pre_exec(move || {
                restore_ignored_signals();
                Ok(limits.iter().try_for_each(|&(resource, limit)| setrlimit(resource, limit))?)
            })
        };
        Ok(Pid::from_child(&command.spawn()?))
    }

    pub fn sample(&self, _child: Pid, _memory_limit: u64) -> Sample {
        Sample::default()
    }

    pub fn is_waiting_on(&self, _stdin: &OwnedFd) -> bool {
        false
    }

    pub fn kill_all(&self, child: Pid) {
        let _ = kill_process_group(child, Signal::KILL);
        let _ = rustix::process::kill_process(child, Signal::KILL);
    }
}
