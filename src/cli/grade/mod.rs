//! `dauber grade`, and what it shares with `dauber merge` and `dauber regrade`.

mod command;
mod outputs;
mod remembered;

pub use command::{Args, Origin, run};
pub use outputs::Outputs;
pub use remembered::remembered;
