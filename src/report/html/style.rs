//! The style sheet that every page holds.

pub const STYLE: &str = include_str!("templates/page.css");
