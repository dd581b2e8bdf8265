//! Which protections this machine gives, found once for each command.

use std::env;
use std::path::PathBuf;
use std::sync::RwLock;

use rustix::process::{Resource, getrlimit};

use super::link::Link;
use super::messages::{Layers, Setup};
use super::view::View;
use super::{MIB, Program};
use crate::error::Result;
use crate::model::SandboxRecord;

pub struct Sandbox {
    enabled: bool,
    layers: Layers,
    secrets: Vec<PathBuf>,
    system: View,
    /// Every run shares this, but for one that must have the machine to itself.
    pub(super) turns: RwLock<()>,
}

/// Something that the sandbox sets out to prevent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Files,
    Network,
    Signals,
    Addresses,
}

impl Guard {
    const ALL: [Self; 4] = [Self::Files, Self::Network, Self::Signals, Self::Addresses];

    /// What a program can do without it.
    fn exposure(self) -> &'static str {
        match self {
            Self::Files => "read and change your files, the answers among them",
            Self::Network => "use the network and your local sockets",
            Self::Signals => "signal or trace your other processes",
            Self::Addresses => "see different memory addresses on each run",
        }
    }
}

impl Sandbox {
    /// `secrets` stay unreadable even where they lie inside a folder that programs may read.
    pub fn new(enabled: bool, secrets: &[PathBuf]) -> Result<Self> {
        let secrets: Vec<_> =
            secrets.iter().filter_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok()).collect();
        let system = if enabled { View::of_system(&secrets) } else { View::default() };
        let mut sandbox = Self {
            enabled,
            layers: Layers { namespaces: enabled, ..Layers::default() },
            secrets,
            system,
            turns: RwLock::default(),
        };
        let probe = |sandbox: &Self| Link::start(&sandbox.setup(&Program::default(), MIB)).map(|(_, layers)| layers);
        sandbox.layers = probe(&sandbox).or_else(|_| {
            sandbox.layers.namespaces = false;
            probe(&sandbox)
        })?;
        Ok(sandbox)
    }

    pub fn holds(&self, guard: Guard) -> bool {
        let Layers { namespaces, landlock, seccomp, other_user, fixed_addresses } = self.layers;
        match guard {
            Guard::Files => namespaces || landlock,
            Guard::Network => namespaces || seccomp,
            Guard::Signals => namespaces || seccomp || other_user,
            Guard::Addresses => fixed_addresses,
        }
    }

    pub fn record(&self) -> SandboxRecord {
        let Layers { namespaces, landlock, seccomp, other_user, .. } = self.layers;
        let layers =
            [(namespaces, "namespaces"), (landlock, "landlock"), (seccomp, "seccomp"), (other_user, "other user")];
        let mut unprotected: Vec<_> =
            Guard::ALL.into_iter().filter(|&guard| !self.holds(guard)).map(Guard::exposure).collect();
        if landlock && !namespaces && !seccomp && !other_user {
            unprotected.push("change the permissions of your files");
        }
        SandboxRecord {
            enabled: self.enabled,
            layers: layers.into_iter().filter(|(used, _)| *used).map(|(_, name)| name.to_owned()).collect(),
            unprotected: unprotected.into_iter().map(String::from).collect(),
        }
    }

    /// The largest stack that a program can be given, when this process was started under a hard limit.
    pub fn stack_ceiling() -> Option<u64> {
        getrlimit(Resource::Stack).maximum
    }

    pub(super) fn layers(&self) -> Layers {
        self.layers
    }

    pub(super) fn setup(&self, program: &Program, scratch_size: u64) -> Setup {
        Setup {
            confine: self.enabled,
            use_namespaces: self.layers.namespaces,
            view: self.system.with(program, &self.secrets),
            scratch_size,
            temp_folder: std::path::absolute(env::temp_dir()).unwrap_or_else(|_| "/tmp".into()).into(),
        }
    }
}
