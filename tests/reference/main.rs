//! The programs under `reference/`, tested against naive models that share no code with them.

mod bingo;
mod minesweeper;
mod support;
