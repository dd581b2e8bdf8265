//! Deciding whether an output is right, and laying out how it differs.

mod diff;
mod excerpt;
mod lines;
mod patterns;
mod policy;
mod tokens;

pub use diff::{Line, Row, rows};
pub use excerpt::{excerpt_around, excerpt_end, excerpt_start};
pub use lines::{split_lines, with_unix_line_ends};
pub use patterns::{Ignored, whole_output_pattern};
pub use policy::{Comparison, Policy};
pub use tokens::{Tolerance, tokens};
