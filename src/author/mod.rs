//! Work on the problems themselves.

mod answers;
mod change;
pub mod check;
pub mod checker_trial;
pub mod generate;
mod inputs;
mod mistakes;
pub mod mutants;
pub mod scaffold;
mod suite;

pub use change::{Change, Stored};
