//! Telling the student why: hints, known mistakes, memory bugs and `stress`.

mod hints;
mod memory;
mod mistakes;
mod stress;
