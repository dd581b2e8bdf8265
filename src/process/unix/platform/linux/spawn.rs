//! Starts a program without copying the launcher's memory, which is most of the cost of `fork`.

use std::cell::RefCell;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::os::fd::{AsRawFd, OwnedFd};
use std::{io, ptr};

use rustix::process::{Pid, Signal, WaitOptions, getpid, set_parent_process_death_signal, setpgid, setrlimit, waitpid};
use seccompiler::BpfProgram;

use super::seccomp::OWN_PID;
use crate::process::unix::invocation::Invocation;
use crate::process::unix::platform::common::restore_ignored_signals;

const STACK_BYTES: usize = 64 << 10;

pub struct Spawner {
    /// Landlock rules, for the program to take on.
    pub ruleset: Option<OwnedFd>,
    /// A seccomp filter for the program alone.
    pub filter: Option<BpfProgram>,
    /// The child's stack until its `exec`. Words of 16 bytes give it the alignment that it needs.
    stack: RefCell<Vec<u128>>,
}

/// Everything that the child needs, prepared beforehand.
struct Plan<'a> {
    invocation: &'a Invocation,
    pipes: &'a [OwnedFd; 3],
    ruleset: Option<&'a OwnedFd>,
    filter: Option<BpfProgram>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    failure: Option<io::Error>,
}

impl Spawner {
    pub fn new() -> Self {
        Self { ruleset: None, filter: None, stack: RefCell::new(vec![0; STACK_BYTES / size_of::<u128>()]) }
    }

    pub fn spawn(&self, invocation: &Invocation, pipes: &[OwnedFd; 3]) -> io::Result<Pid> {
        let c_string = |parts: &[&OsStr]| CString::new(parts.join(OsStr::new("=")).into_encoded_bytes());
        let arguments: Vec<CString> =
            invocation.command.iter().map(|word| c_string(&[word])).collect::<Result<_, _>>()?;
        let environment: Vec<CString> =
            invocation.environment.iter().map(|(name, value)| c_string(&[name, value])).collect::<Result<_, _>>()?;
        let pointers = |strings: &[CString]| strings.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
        let mut plan = Plan {
            invocation,
            pipes,
            ruleset: self.ruleset.as_ref(),
            filter: self.filter.clone(),
            arguments: pointers(&arguments),
            environment: pointers(&environment),
            failure: None,
        };

        let stack_top = self.stack.borrow_mut().as_mut_ptr_range().end;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the launcher's one thread is suspended until the child has called `exec` or exited,
        // so the child has the plan and its own stack to itself for that long.
        let child = unsafe { libc::clone(child_main, stack_top.cast(), flags, (&raw mut plan).cast()) };
        let child = Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error)?;
        match plan.failure {
            None => Ok(child),
            Some(error) => waitpid(Some(child), WaitOptions::empty()).map_err(io::Error::from).and(Err(error)),
        }
    }
}

extern "C" fn child_main(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed its plan, and is suspended.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    let Err(error) = become_program(plan);
    plan.failure = Some(error);
    127
}

fn become_program(plan: &mut Plan) -> io::Result<std::convert::Infallible> {
    setpgid(None, None)?;
    // For when the launcher is killed too, and there is no namespace to go down with it.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    let [stdin, stdout, stderr] = plan.pipes;
    rustix::stdio::dup2_stdin(stdin).and(rustix::stdio::dup2_stdout(stdout)).and(rustix::stdio::dup2_stderr(stderr))?;
    plan.invocation.limits.iter().try_for_each(|&(resource, limit)| setrlimit(resource, limit))?;
    // SAFETY: a plain system call. The crate's own call would close the descriptor, which is used again.
    let restrict = |rules: &OwnedFd| unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) };
    if plan.ruleset.is_some_and(|rules| restrict(rules) != 0) {
        return Err(io::Error::last_os_error());
    }
    if plan.invocation.varied {
        // SAFETY: a plain system call.
        unsafe { libc::personality(0) };
    }
    if let Some(filter) = &mut plan.filter {
        for instruction in filter.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
            instruction.k = getpid().as_raw_nonzero().get() as u32;
        }
        seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
    }
    // The child has its own table of signal handlers, so the launcher's stay as they are.
    restore_ignored_signals();
    // SAFETY: both lists end in a null pointer, and their strings live in the suspended `spawn`.
    unsafe { libc::execve(plan.arguments[0], plan.arguments.as_ptr(), plan.environment.as_ptr()) };
    Err(io::Error::last_os_error())
}
