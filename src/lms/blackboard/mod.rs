//! Blackboard Learn, in the Original course view.

mod download;
mod site;

pub use site::Blackboard;
