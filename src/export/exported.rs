//! What went into an export.

pub struct Exported {
    pub cases: usize,
    /// For the teacher to read before handing it on.
    pub notes: Vec<String>,
}
