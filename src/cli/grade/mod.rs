//! `dauber grade`, and what it shares with `dauber merge`.

mod command;
mod outputs;

pub use command::{Args, run};
pub use outputs::Outputs;
