//! Tests that drive the real binary on real programs.
#![allow(dead_code)]

mod authoring;
mod class;
mod reports;
mod support;
