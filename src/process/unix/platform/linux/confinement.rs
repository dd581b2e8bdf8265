//! Puts the layers together around a launcher.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::process::{DumpableBehavior, Pid, Signal, getpid, kill_process, kill_process_group};
use tempfile::TempDir;

use super::spawn::Spawner;
use super::{identity, landlock, namespaces, procfs, seccomp, waiting};
use crate::process::unix::invocation::Invocation;
use crate::process::unix::platform::common::{Sample, start_afresh, temporary_scratch};
use crate::process::unix::protocol::{Layers, Setup};

/// Room for the user's own new processes, where the kernel counts them along with the program's.
const SHARED_PROCESS_MARGIN: u64 = 1024;

pub struct Confinement {
    layers: Layers,
    scratch: PathBuf,
    program_folder: PathBuf,
    /// How many tasks that are not the program's count against its process limit.
    other_tasks: u64,
    /// Sets the next process id, in a namespace of our own.
    last_pid: Option<File>,
    spawner: Spawner,
    _temporary: Option<TempDir>,
}

impl Confinement {
    /// Confines this process. With namespaces, the call returns in a child, which is their first process.
    pub fn enter(setup: &Setup) -> io::Result<Self> {
        start_afresh()?;
        let mut layers =
            Layers { namespaces: setup.use_namespaces, fixed_addresses: fix_addresses(), ..Layers::default() };
        let outer_pid = getpid();
        let (mut temporary, mut last_pid) = (None, None);
        let (scratch, program_folder) = if layers.namespaces {
            last_pid = File::options().write(true).open("/proc/sys/kernel/ns_last_pid").ok();
            namespaces::enter(setup)?;
            (PathBuf::from(namespaces::SCRATCH), Path::new(namespaces::PROGRAM))
        } else {
            // Orphans then come to us, so none can slip away.
            rustix::process::set_child_subreaper(Some(outer_pid))?;
            let folder = temporary.insert(temporary_scratch(setup)?);
            (folder.path().to_owned(), setup.view.folder().unwrap_or(Path::new("")))
        };

        let mut spawner = Spawner::new();
        if setup.confine {
            rustix::thread::set_no_new_privs(true)?;
            let ruleset = landlock::ruleset(&setup.view, program_folder, &scratch, layers.namespaces);
            layers.landlock = ruleset.is_some();
            spawner.ruleset = ruleset;
            layers.other_user =
                identity::leave_root(outer_pid, &scratch, &setup.view, layers.namespaces || layers.landlock)?;
            rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
            layers.seccomp = seccomp::restrict_launcher().is_ok();
            if layers.seccomp && !layers.namespaces {
                spawner.filter =
                    Some(seccomp::without_namespaces(landlock::scopes_signals()).map_err(io::Error::other)?);
            }
        }
        if layers.namespaces {
            // Last, because a change of user clears it.
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        let counts_alone = layers.other_user || (layers.namespaces && namespaces::count_processes_apart());
        let other_tasks = if counts_alone { 2 } else { procfs::tasks_on_machine() + SHARED_PROCESS_MARGIN };
        Ok(Self {
            layers,
            scratch,
            program_folder: program_folder.to_owned(),
            other_tasks,
            last_pid,
            spawner,
            _temporary: temporary,
        })
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn program_folder(&self) -> &Path {
        &self.program_folder
    }

    pub fn other_tasks(&self) -> Option<u64> {
        Some(self.other_tasks)
    }

    pub fn spawn(&self, invocation: &Invocation, pipes: &[OwnedFd; 3]) -> io::Result<Pid> {
        if let Some(last_pid) = self.last_pid.as_ref().filter(|_| !invocation.varied) {
            // Every run is then process 2, for programs that seed themselves with their id.
            let _ = last_pid.write_at(b"1", 0);
        }
        self.spawner.spawn(invocation, pipes)
    }

    pub fn sample(&self, _child: Pid, memory_limit: u64) -> Sample {
        procfs::sample(memory_limit)
    }

    pub fn is_waiting_on(&self, stdin: &OwnedFd) -> bool {
        waiting::is_waiting_on(stdin)
    }

    /// Kills what can be reached now. The caller repeats this until no child is left.
    pub fn kill_all(&self, _child: Pid) {
        if self.layers.namespaces && getpid().is_init() {
            // SAFETY: a plain system call. From a namespace's first process, it reaches only that namespace.
            unsafe { libc::kill(-1, libc::SIGKILL) };
            return;
        }
        for child in procfs::own_children() {
            let _ = kill_process_group(child, Signal::KILL);
            let _ = kill_process(child, Signal::KILL);
        }
    }
}

/// Turns address randomisation off for every program that this process starts.
fn fix_addresses() -> bool {
    // SAFETY: a plain system call.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) != -1 }
}
