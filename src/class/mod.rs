//! A class: who handed in what, and when.
