//! Tests that drive the real binary on real programs.

mod authoring;
mod cases;
mod class;
mod judging;
mod manual;
mod reports;
mod review;
mod sandbox;
mod shapes;
mod support;
mod why;
