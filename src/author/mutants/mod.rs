//! Tests the cases, by seeing whether they catch small changes to the reference.

mod exclusions;
mod lexer;
mod mutations;
