//! Canvas.

mod gradebook;
mod names;
mod site;

pub use site::Canvas;
