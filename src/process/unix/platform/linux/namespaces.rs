//! A world of the program's own: its files, processes and network.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{FileType, Mode, OFlags, StatVfsMountFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, Pid, WaitOptions};
use rustix::thread::UnshareFlags;

use super::files::DEVICES;
use crate::process::unix::protocol::Setup;

pub const SCRATCH: &str = "/scratch";
pub const PROGRAM: &str = "/program";
/// The new root is built over this folder, which every system has and no view includes.
const NEW_ROOT: &str = "/dev";
const MOST_SCRATCH_FILES: u32 = 8192;

/// `/tmp` and `/dev/shm` are for `tmpfile` and semaphores, which ignore TMPDIR.
const LINKS: [(&str, &str); 6] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    ("/dev/shm", SCRATCH),
    ("/tmp", SCRATCH),
];

/// Returns in a child process, the first of the new namespaces. When it ends, the kernel kills the rest.
pub fn enter(setup: &Setup) -> io::Result<()> {
    let (user, group) = (process::geteuid(), process::getegid());
    let mut flags =
        UnshareFlags::NEWNS | UnshareFlags::NEWPID | UnshareFlags::NEWNET | UnshareFlags::NEWIPC | UnshareFlags::NEWUTS;
    // Root stays out of a user namespace, where it could not become another user.
    flags.set(UnshareFlags::NEWUSER, !user.is_root());
    // SAFETY: the launcher has one thread, and its descriptor table is not among the flags.
    unsafe { rustix::thread::unshare_unsafe(flags) }?;
    if !user.is_root() {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
        fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))?;
    }

    // SAFETY: the launcher has one thread, so the child may go on as any process does.
    let child = unsafe { libc::fork() };
    if child < 0 {
        return Err(io::Error::last_os_error());
    }
    if let Some(child) = Pid::from_raw(child) {
        let _ = process::waitpid(Some(child), WaitOptions::empty());
        std::process::exit(0);
    }
    process::setsid()?;
    rustix::system::sethostname(b"sandbox")?;
    build_root(setup)
}

/// From Linux 5.14, a user namespace has its own count of processes.
pub fn count_processes_apart() -> bool {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let version: Vec<u32> = release.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    !process::geteuid().is_root() && version >= vec![5, 14]
}

fn build_root(setup: &Setup) -> io::Result<()> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    // Opened first, since the new root is about to hide the devices.
    let in_place = setup
        .view
        .roots()
        .chain(DEVICES.map(Path::new).into_iter().filter(|device| device.exists()))
        .map(|path| (path, path));
    let open = |(source, place)| Ok((rustix::fs::open(source, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?, place));
    let sources = in_place.chain(setup.view.folder().map(|folder| (folder, Path::new(PROGRAM)))).map(open);
    let sources: Vec<(OwnedFd, &Path)> = sources.collect::<io::Result<_>>()?;

    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount("root", NEW_ROOT, "tmpfs", plain, c"mode=755")?;
    for (source, place) in &sources {
        bind_read_only(source, &prepare(place)?)?;
    }
    for (link, target) in setup.view.links().chain(LINKS.map(|(link, target)| (Path::new(link), Path::new(target)))) {
        let link = prepare(link)?;
        if link.symlink_metadata().is_err() {
            symlink(target, link)?;
        }
    }

    let (scratch, proc) = (prepare(Path::new(SCRATCH))?, prepare(Path::new("/proc"))?);
    fs::create_dir(&scratch).and_then(|()| fs::create_dir(&proc))?;
    let options = std::ffi::CString::new(format!("size={},nr_inodes={MOST_SCRATCH_FILES}", setup.scratch_size))?;
    mount::mount("scratch", &scratch, "tmpfs", plain, &*options)?;
    let proc_flags = plain | MountFlags::NOEXEC | MountFlags::RDONLY;
    mount::mount("proc", &proc, "proc", proc_flags, c"subset=pid")
        .or_else(|_| mount::mount("proc", &proc, "proc", proc_flags, None))?;

    process::chdir(NEW_ROOT)?;
    process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    Ok(mount::mount_remount("/", plain | MountFlags::BIND | MountFlags::RDONLY, "")?)
}

/// The place of a path in the new root, with the folders above it made.
fn prepare(place: &Path) -> io::Result<PathBuf> {
    let path = Path::new(NEW_ROOT).join(place.strip_prefix("/").unwrap_or(place));
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    Ok(path)
}

fn bind_read_only(source: &OwnedFd, place: &Path) -> io::Result<()> {
    if FileType::from_raw_mode(rustix::fs::fstat(source)?.st_mode).is_dir() {
        fs::create_dir_all(place)?;
    } else if !place.exists() {
        File::create(place)?;
    }
    mount::mount_bind_recursive(format!("/proc/self/fd/{}", source.as_raw_fd()), place)?;
    // In a user namespace, a remount must repeat the restrictions that the mount came with.
    let current = rustix::fs::fstatvfs(source)?.f_flag;
    let mut flags = MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID;
    flags.set(MountFlags::NODEV, current.contains(StatVfsMountFlags::NODEV));
    flags.set(MountFlags::NOEXEC, current.contains(StatVfsMountFlags::NOEXEC));
    Ok(mount::mount_remount(place, flags, "")?)
}
