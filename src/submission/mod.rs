//! From what a student handed in (a file, a folder or an archive) to the sources of one program.

mod includes;
mod intake;
mod kind;
mod names;
mod notebook;
mod project_files;
mod readings;
mod repeat_suffix;
mod taken;
mod transcode;
mod tree;
mod unpack;
mod unused_work;

pub use intake::Intake;
pub use kind::Kind;
pub use names::{file_name, safe_component, stem};
pub use readings::{FoundHabit, Reading, other_builds, other_runs, portable};
pub use transcode::to_utf8;
pub use tree::{Entry, Modified, Tree};
pub use unpack::Unpacked;
pub use unused_work::unused_work;
