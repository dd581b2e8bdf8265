//! From what a student handed in (a file, a folder or an archive) to the sources of one program.

mod gather;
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

pub use gather::code_in;
pub use intake::Intake;
pub use kind::{Kind, built_name};
pub use names::{extension, file_name, safe_component, stem};
pub use readings::{FoundHabit, Reading, other_builds, other_runs, portable};
pub use repeat_suffix::without_repeat_suffix;
pub use transcode::to_utf8;
pub use tree::{Entry, Modified, Tree};
pub use unpack::Unpacked;
pub use unused_work::unused_work;
