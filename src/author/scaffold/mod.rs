//! Small working problems to start from.

mod full;
mod shapes;

pub use full::{languages, write};
pub use shapes::{shapes, write_shape};
