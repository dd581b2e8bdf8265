//! From source files or a command line to a program that is ready to run.

mod language;
mod sources;

pub use language::{Language, LanguageRow, Languages};
pub use sources::{NotOneProgram, Sources};
