//! Linux: namespaces, Landlock, seccomp and another user, each used where the kernel allows it.

mod confinement;
mod files;
mod identity;
mod landlock;
mod namespaces;
mod procfs;
mod seccomp;
mod spawn;
mod waiting;

pub use confinement::Confinement;
pub use files::{memory_file, own_binary};
pub use procfs::{oom_kills, tasks_of_user, tasks_on_machine};
