//! Writes a new problem.
