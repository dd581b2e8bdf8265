//! From source files or a command line to a program that is ready to run.

mod build;
mod command;
mod compiler;
mod java;
mod language;
mod linking;
mod sources;
mod template;
mod toolchain;

pub use build::{Build, Builder};
pub use command::{is_executable, program_from_command};
pub use compiler::hit_a_limit;
pub use language::{Language, LanguageRow, Languages};
pub use sources::{NotOneProgram, Sources};
pub use toolchain::Toolchains;
