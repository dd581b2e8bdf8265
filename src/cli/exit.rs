//! The exit codes that scripts rely on.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    /// The submission failed, or a fault or a failing input was found.
    Failed = 1,
    /// The tool could not do its job.
    Trouble = 2,
}
