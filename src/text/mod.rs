//! Turning bytes into text, and text into something safe to show.

mod decode;
mod display;
mod phrase;

pub use decode::decode;
pub use display::{characters, safe_line, safe_text, visible};
pub use phrase::{count, nearest};
