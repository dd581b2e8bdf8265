//! `dauber review`: the class report on loopback, with the power to change the teacher's tables.

mod access;
mod folder;
mod routes;
mod server;

pub use folder::{Regrade, ReviewedFolder};
pub use server::Server;
