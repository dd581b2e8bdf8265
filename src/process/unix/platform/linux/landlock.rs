//! Landlock: a list of what a program may open, which needs no privileges and no namespaces.

use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};

use super::files::DEVICES;
use crate::process::unix::view::View;

/// The newest version that this was tried with. An older kernel enforces the part that it knows.
const VERSION: ABI = ABI::V6;

/// The rules for each program to take on as it starts, or `None` where the kernel has no Landlock.
pub fn ruleset(view: &View, program_folder: &Path, scratch: &Path, has_own_proc: bool) -> Option<OwnedFd> {
    // The machine's own /proc shows the command lines of the user's other processes.
    let proc = (has_own_proc || view.reads_proc).then_some(Path::new("/proc"));
    let readable = view.roots().chain([program_folder]).chain(proc);
    let build = || -> Result<_, RulesetError> {
        Ruleset::default()
            .handle_access(AccessFs::from_all(VERSION))?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules([scratch], AccessFs::from_all(VERSION)))
    };
    build().ok()?.into()
}

/// Whether this kernel's Landlock keeps signals inside the sandbox.
pub fn scopes_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}
