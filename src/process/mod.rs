//! Running programs: confined, limited and measured.

mod spec;

pub use spec::{AfterInput, Dialogue, Ending, Execution, Limits, MIB, Program, Resource, RunSpec, Usage};
