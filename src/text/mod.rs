//! Turning bytes into text, and text into something safe to show.

pub mod date;
mod decode;
mod display;
mod phrase;

pub use decode::{code_pages, decode, from_wide, narrowed};
pub use display::{characters, safe_line, safe_text, visible};
pub use phrase::{capitalised, count, line_at, nearest};
