//! From source files or a command line to a program that is ready to run.

mod build;
mod command;
mod java;
mod language;
mod sources;
mod template;
mod toolchain;

pub use build::{Build, Builder};
pub use command::{is_executable, program_from_command};
pub use language::{Language, LanguageRow, Languages};
pub use sources::{NotOneProgram, Sources};
pub use toolchain::Toolchains;
