//! Work on the problems themselves.

pub mod mutants;
pub mod scaffold;
