//! Tests the cases, by seeing whether they catch small changes to the reference.

mod check;
mod mutant;
mod offer;

pub use check::check;
