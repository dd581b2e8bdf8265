//! System calls that no exercise needs and that lead out of the sandbox.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp as Test, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// Stands for the program's own process id, which is filled in as it starts.
pub const OWN_PID: u32 = 0x7F1D_7F1D;
/// Calls above this number are newer than these lists, or belong to the x32 table, which would bypass them.
const NEWEST_KNOWN_CALL: u32 = 450;

/// Refused as if the kernel lacked them, so that libraries fall back on calls that can be inspected.
const ABSENT: &[c_long] =
    &[libc::SYS_clone3, libc::SYS_openat2, libc::SYS_io_uring_setup, libc::SYS_memfd_create, libc::SYS_memfd_secret];

#[rustfmt::skip]
const FORBIDDEN: &[c_long] = &[
    libc::SYS_socket,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd, libc::SYS_kcmp,
    // Ways around the view of the files.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_mount, libc::SYS_chroot, libc::SYS_open_by_handle_at,
    // Things that outlive a run, or hold memory outside it.
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv,
    libc::SYS_msgctl, libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_mq_open,
    libc::SYS_mq_unlink, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_setxattr,
    libc::SYS_lsetxattr, libc::SYS_fsetxattr,
    // Slowing itself or the launcher down, which would stretch the wall clock.
    libc::SYS_setpriority, libc::SYS_ioprio_set, libc::SYS_sched_setscheduler, libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
    // Wide doors into the kernel.
    libc::SYS_bpf, libc::SYS_perf_event_open, libc::SYS_userfaultfd, libc::SYS_syslog, libc::SYS_fanotify_init,
];

/// Changes to files, and looks at them, that Landlock does not cover.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat, libc::SYS_truncate,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, libc::SYS_inotify_add_watch,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// Calls to refuse. One with rules is refused when any rule matches, and one with none always.
#[derive(Default)]
struct Refusals(BTreeMap<c_long, Vec<SeccompRule>>);

impl Refusals {
    fn always(&mut self, calls: &[c_long]) -> &mut Self {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
        self
    }

    /// Each condition is an argument's index, a test and a value.
    fn when(&mut self, call: c_long, conditions: &[(u8, Test, u64)]) -> Result<&mut Self, BackendError> {
        let condition = |(index, test, value): &(u8, Test, u64)| {
            SeccompCondition::new(*index, SeccompCmpArgLen::Dword, test.clone(), *value)
        };
        self.0
            .entry(call)
            .or_default()
            .push(SeccompRule::new(conditions.iter().map(condition).collect::<Result<_, _>>()?)?);
        Ok(self)
    }

    fn compile(&mut self, errno: i32) -> Result<BpfProgram, BackendError> {
        let (rules, architecture) = (std::mem::take(&mut self.0), std::env::consts::ARCH.try_into()?);
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(errno as u32), architecture)?.try_into()
    }
}

/// Filters this process once, so that programs inherit the filter for nothing.
pub fn restrict_launcher() -> Result<(), seccompiler::Error> {
    let mut forbidden = Refusals::default();
    let new_user = libc::CLONE_NEWUSER as u64;
    forbidden.always(FORBIDDEN).when(libc::SYS_clone, &[(0, Test::MaskedEq(new_user), new_user)])?;
    forbidden.when(libc::SYS_prlimit64, &[(0, Test::Ne, 0)])?.when(libc::SYS_sched_setaffinity, &[(0, Test::Ne, 0)])?;
    // One end of a datagram pair can still be aimed at any local socket.
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        forbidden.when(libc::SYS_socketpair, &[(1, Test::MaskedEq(0xF), kind as u64)])?;
    }
    forbidden.when(libc::SYS_socketpair, &[(0, Test::Ne, libc::AF_UNIX as u64)])?;
    // Disk taken this way escapes the limit on file size.
    let mut unsupported = Refusals::default();
    unsupported.always(&[libc::SYS_fallocate]);

    let statement = |code: u32, skip_if_false, k| sock_filter { code: code as u16, jt: 0, jf: skip_if_false, k };
    let mut absent = vec![
        statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        statement(libc::BPF_JMP | libc::BPF_JGT | libc::BPF_K, 1, NEWEST_KNOWN_CALL),
        statement(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    absent.extend(Refusals::default().always(ABSENT).compile(libc::ENOSYS)?);
    [absent, forbidden.compile(libc::EPERM)?, unsupported.compile(libc::EOPNOTSUPP)?]
        .iter()
        .try_for_each(|filter| seccompiler::apply_filter(filter))
}

/// A further filter for each program, which stands in for read-only mounts and a process namespace.
pub fn without_namespaces(signals_are_scoped: bool) -> Result<BpfProgram, BackendError> {
    let mut refused = Refusals::default();
    refused.always(METADATA).always(OLD_METADATA);
    // Older Landlock lets a file that is opened for reading be truncated.
    let truncating_read =
        |index| [(index, Test::MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64), libc::O_TRUNC as u64)];
    refused.when(libc::SYS_openat, &truncating_read(2))?;
    #[cfg(target_arch = "x86_64")]
    refused.when(libc::SYS_open, &truncating_read(1))?;

    if !signals_are_scoped {
        // Without these the program stays in the group that it leads, and 0 can mean only that group.
        refused.always(&[libc::SYS_setpgid, libc::SYS_pidfd_send_signal]);
        for call in
            [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]
        {
            refused.when(call, &[(0, Test::Ne, OWN_PID.into()), (0, Test::Ne, 0)])?;
        }
        // A descriptor's owner is sent SIGIO.
        for (call, request) in [
            (libc::SYS_fcntl, libc::F_SETOWN as u64),
            (libc::SYS_fcntl, F_SETOWN_EX),
            (libc::SYS_ioctl, FIOSETOWN),
            (libc::SYS_ioctl, SIOCSPGRP),
        ] {
            refused.when(call, &[(1, Test::Eq, request)])?;
        }
    }
    refused.compile(libc::EPERM)
}
