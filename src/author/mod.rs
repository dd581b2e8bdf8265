//! Work on the problems themselves.

pub mod check;
pub mod generate;
mod inputs;
mod labels;
mod mistakes;
pub mod mutants;
pub mod scaffold;
mod validators;
