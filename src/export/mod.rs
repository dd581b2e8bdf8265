//! Bundles for other places: Gradescope, and a student's own machine.
