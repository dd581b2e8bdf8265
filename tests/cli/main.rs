//! Tests that drive the real binary on real programs.
#![allow(dead_code)]

mod authoring;
mod cases;
mod class;
mod judging;
mod reports;
mod sandbox;
mod support;
mod why;
