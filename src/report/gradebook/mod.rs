//! The gradebook, as the files that spreadsheets and learning platforms read.
