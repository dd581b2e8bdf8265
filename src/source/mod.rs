//! Syntax trees of source files, and what can be learned from them. Nothing else in dauber reads code.

mod constructs;
mod edit;
mod highlight;
mod leftovers;
mod lookalikes;
mod mutations;
mod outline;
mod syntax;
mod tree;
mod windows;

pub use constructs::{UNUSED_MAIN, definitions, find_construct, main_functions};
pub use edit::{Edit, apply};
pub use highlight::{Highlight, highlights};
pub use leftovers::leftovers;
pub use lookalikes::lookalikes;
pub use mutations::mutations;
pub use outline::{Import, Outline, is_test_name};
pub use syntax::Syntax;
pub use tree::{Node, Tree};
pub use windows::{HabitKind, WINDOWS_FUNCTIONS, is_windows_only, windows_habits};
