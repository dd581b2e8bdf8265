//! From the files that a student handed in to the sources of one program.
