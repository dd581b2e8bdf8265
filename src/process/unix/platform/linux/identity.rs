//! Keeps programs from running as root, which is exempt from the process limit and owns everything.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::{Gid, Pid, Uid, geteuid};
use rustix::thread::{self, CapabilitiesSecureBits as SecureBits, CapabilitySet, CapabilitySets};

use crate::process::unix::view::View;

/// Ids that belong to no one, as a first id and a count. The second range is for containers that map few.
const UNUSED_IDS: [(u32, u32); 2] = [(0x7000_0000, 1 << 22), (60_600, 4_800)];

/// Gives up root's powers, and returns whether this process also became another user.
///
/// Each launcher takes its own id, so that one program cannot use up another's processes. Toolchains
/// often lie under /root, so programs keep the right to pass file permissions where something else
/// limits the files they can reach, or where they could not start without it.
pub fn leave_root(launcher: Pid, scratch: &Path, view: &View, files_isolated: bool) -> io::Result<bool> {
    if !geteuid().is_root() {
        // A user may hand capabilities down too.
        let _ = thread::clear_ambient_capability_set();
        return Ok(false);
    }
    let needs_override =
        files_isolated || !view.roots().chain(view.folder()).chain(scratch.parent()).all(is_open_to_all);
    let held = thread::capabilities(None)?.permitted;
    let passed_on = if needs_override { held & CapabilitySet::DAC_OVERRIDE } else { CapabilitySet::empty() };

    let keeps_capabilities =
        thread::set_capabilities_secure_bits(SecureBits::NO_ROOT | SecureBits::NO_SETUID_FIXUP).is_ok();
    let ids = UNUSED_IDS.map(|(first, count)| first + launcher.as_raw_nonzero().get() as u32 % count);
    let may_switch = held.contains(CapabilitySet::SETUID | CapabilitySet::SETGID) && keeps_capabilities;
    let id = ids.into_iter().find(|&id| may_switch && std::os::unix::fs::chown(scratch, Some(id), Some(id)).is_ok());
    if let Some(id) = id {
        let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
        // A user namespace may forbid this, and its extra groups then open nothing that root's would.
        let _ = thread::set_thread_groups(&[]);
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
    }

    // The launcher keeps what it needs to set the next process id, and programs lose that when they start.
    let kept = passed_on | (held & CapabilitySet::CHECKPOINT_RESTORE);
    let kept = if keeps_capabilities { kept } else { passed_on };
    thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: passed_on })?;
    if !passed_on.is_empty() {
        thread::configure_capability_in_ambient_set(CapabilitySet::DAC_OVERRIDE, true)?;
    }
    Ok(id.is_some())
}

fn is_open_to_all(path: &Path) -> bool {
    let allows = |path: &Path, bits| path.metadata().is_ok_and(|file| file.mode() & bits == bits);
    allows(path, 0o004) && path.ancestors().skip(1).all(|folder| allows(folder, 0o001))
}
