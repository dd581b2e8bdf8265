//! Linux's special files.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

/// The devices that a program may read and write.
pub const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Still names this binary after an upgrade has replaced the file.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A file in memory that nobody can change. It is on no mount, so every layer lets a program open it as /dev/stdin.
pub fn memory_file(fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    // Linux 6.3 added the first flag, and can be set to insist on it.
    let create = |flags| memfd_create(c"input", flags);
    let mut file = File::from(create(flags | MemfdFlags::NOEXEC_SEAL).or_else(|_| create(flags))?);
    fill(&mut file)?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;
    // Older kernels refuse any shared mapping of a sealed file that is open for writing.
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}
