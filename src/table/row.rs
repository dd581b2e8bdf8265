//! One row of a table, and the limits on all of them.

pub const MAX_MIB: u64 = 64;
/// Short rows are filled out to the header's width, so a small file can stand for a huge table.
pub const MAX_CELLS: usize = 10_000_000;

#[derive(Clone)]
pub struct Row {
    /// Its line in a CSV file, or its number in a spreadsheet.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Trimmed, and empty when the table lacks the column.
    pub fn get(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }
}
