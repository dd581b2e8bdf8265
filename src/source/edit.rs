//! Changes to a source file.

use std::ops::Range;

/// Replaces a range of bytes. Edits that keep their line breaks leave every line with its number.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn new(range: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { range, replacement: replacement.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// Of two edits that overlap, the one that starts first is made.
pub fn apply<'a>(source: &[u8], edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut edited, mut copied) = (Vec::with_capacity(source.len()), 0);
    for edit in edits {
        if edit.range.start >= copied {
            edited.extend(&source[copied..edit.range.start]);
            edited.extend(edit.replacement.as_bytes());
            copied = edit.range.end;
        }
    }
    edited.extend(&source[copied..]);
    edited
}
