//! Reads CSV files as spreadsheets save them.

use std::path::{Path, PathBuf};

use super::cell::plain;
use crate::error::{Error, Result};
use crate::submission::Kind;
use crate::{files, text};

const MAX_MIB: u64 = 64;
/// Short rows are filled out to the header's width, so a small file can stand for a huge table.
const MAX_CELLS: usize = 10_000_000;
const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];
/// How far down a header is looked for, below titles.
const HEADER_WITHIN: usize = 30;

/// The ways to write one column's header, best first, as [`plain`] leaves them.
pub type Headers = &'static [&'static str];

pub struct Table {
    pub path: PathBuf,
    /// Empty when the file has none.
    pub header: Vec<String>,
    /// Without empty rows and totals. Each has at least as many cells as the header.
    pub rows: Vec<Row>,
    /// For the teacher, when the encoding had to be guessed.
    pub notice: Option<String>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Trimmed, and empty when the table lacks the column.
    pub fn get(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }
}

impl Table {
    /// The header is the row near the top that names the most of these columns.
    pub fn read(path: &Path, columns: &[Headers]) -> Result<Self> {
        let decoded = read_text(path)?;
        let text = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
        let known = |row: &Row| {
            let names: Vec<_> = row.cells.iter().map(|cell| plain(cell)).collect();
            columns.iter().filter(|headers| names.iter().any(|name| headers.contains(&name.as_str()))).count()
        };
        let fit = |separator: u8| {
            let top = rows(&text, separator).take(HEADER_WITHIN).enumerate();
            let fits = top.map(|(index, row)| (known(&row), row.cells.len(), std::cmp::Reverse(index), separator));
            fits.max_by_key(|&(known, width, index, _)| (known, width, index))
        };
        let best = SEPARATORS.into_iter().filter_map(fit).max_by_key(|&(known, width, ..)| (known, width));
        let Some((known, _, std::cmp::Reverse(index), separator)) = best else {
            return Err(Error::invalid(path, "the file is empty; it needs a header row, then a row for each student"));
        };
        // A header in a language that we do not know stands above the first row that starts with an ID.
        let above_ids = || {
            let has_id = |row: Row| row.get(Some(0)).contains(|c: char| c.is_ascii_digit());
            rows(&text, separator).take(HEADER_WITHIN).position(has_id)?.checked_sub(1)
        };
        let index = if known > 0 { Some(index) } else { above_ids() };
        let mut rows = rows(&text, separator).skip(index.unwrap_or(0));
        let header = index.and_then(|_| rows.next()).map(|row| row.cells).unwrap_or_default();
        let notice = decoded.guessed.map(|encoding| format!("{} was read as {encoding}.", files::name_of(path)));
        let rows = rows.filter(|row| row.cells != header && !is_remark(row)).collect();
        let mut table = Self { path: path.to_owned(), header, rows, notice };
        table.check_shape(&text)?;
        let width = table.header.len();
        if width * table.rows.len() > MAX_CELLS {
            let size = format!("it has {width} columns and {} rows", table.rows.len());
            let limit = format!("a table may have at most {MAX_CELLS} cells");
            return Err(Error::invalid(path, format!("{size}, but {limit}; remove the columns that are not needed")));
        }
        table.rows.iter_mut().for_each(|row| row.cells.resize(row.cells.len().max(width), String::new()));
        Ok(table)
    }

    /// Both faults would move or swallow cells silently.
    fn check_shape(&self, text: &str) -> Result<()> {
        let spans_lines = |row: &&Row| row.cells.iter().any(|cell| cell.trim().contains('\n'));
        if let Some(row) = self.rows.iter().rfind(spans_lines).filter(|_| text.matches('"').count() % 2 == 1) {
            return Err(self.error(row, "a quote in this row is never closed; close it, or remove it"));
        }
        let overflows = |row: &&Row| row.cells.iter().skip(self.header.len()).any(|cell| !cell.trim().is_empty());
        match self.rows.iter().find(overflows).filter(|_| !self.header.is_empty()) {
            Some(row) => {
                Err(self
                    .error(row, "this row has more cells than the header; put quotes around a cell that holds a comma"))
            }
            None => Ok(()),
        }
    }

    pub fn column(&self, headers: Headers) -> Option<usize> {
        headers.iter().find_map(|name| self.header.iter().position(|cell| plain(cell) == *name))
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.get(Some(column)))
    }

    pub fn error(&self, row: &Row, message: impl Into<String>) -> Error {
        Error::invalid_line(&self.path, row.line, message)
    }

    pub fn lacks(&self, column: &str) -> Error {
        let found = if self.header.is_empty() {
            self.rows.first().map_or(&self.header, |row| &row.cells)
        } else {
            &self.header
        };
        let found = crate::messages::listed(found);
        Error::invalid(
            &self.path,
            format!("no column is headed `{column}`; add or rename one (the file starts with {found})"),
        )
    }

    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }
}

/// A row about the table, and not about a student.
fn is_remark(row: &Row) -> bool {
    let mut filled = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
    let first = filled.next().unwrap_or_default();
    matches!(plain(first).as_str(), "total" | "總計" | "合計")
        || (filled.next().is_none() && (first.starts_with("# ") || first.starts_with("```")))
}

fn read_text(path: &Path) -> Result<text::Decoded> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_MIB << 20) {
        return Err(Error::invalid(path, format!("a table may be at most {MAX_MIB} MiB; is this the right file?")));
    }
    let bytes = files::read(path)?;
    if Kind::by_content(&bytes).is_some() {
        return Err(Error::invalid(path, "this is not a CSV file; in the spreadsheet, choose Save As and then CSV"));
    }
    Ok(text::decode(&bytes))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, of any shape, cannot fail to parse.
    let records = reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()));
    records.map(|record| {
        // The reader's position is that of the empty lines before the row.
        let (line, byte) = record.position().map_or((0, 0), |start| (start.line() as usize, start.byte() as usize));
        let empty_lines = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        Row { line: line + empty_lines, cells: record.iter().map(str::to_owned).collect() }
    })
}
