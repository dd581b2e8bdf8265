//! Writes tables in which text stays text, as CSV or as .xlsx.

use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use unicode_width::UnicodeWidthStr;

use crate::model::Points;
use crate::text::safe_line;

const FORMULA_SIGNS: &str = "=+-@＝＋－＠";
/// The most characters that Excel allows in a cell.
const LONGEST_CELL: usize = 32_767;
const WIDEST_COLUMN: usize = 40;

pub enum Cell {
    Text(String),
    /// `None` is an empty cell.
    Number(Option<Points>),
}

impl Cell {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Text(safe_line(text.as_ref()))
    }
}

/// The first row is the header.
pub fn write_csv(rows: impl Iterator<Item = Vec<Cell>>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = writer(out)?;
    for row in rows {
        csv.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) => defused(text),
            Cell::Number(number) => number.map(|number| number.to_string()).unwrap_or_default(),
        }))?;
    }
    csv.flush()
}

/// Equal rows give equal bytes.
pub fn write_xlsx(rows: impl Iterator<Item = Vec<Cell>>, out: &mut dyn Write) -> io::Result<()> {
    let build = || -> Result<Vec<u8>, XlsxError> {
        let mut book = Workbook::new();
        book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
        // With the format `@`, a cell stays text even after someone has edited it.
        let text_format = Format::new().set_num_format("@");
        let (sheet, mut widths) = (book.add_worksheet(), Vec::new());
        sheet.set_row_format(0, &text_format.clone().set_bold())?.set_freeze_panes(1, 1)?;
        for (row, cells) in (0..).zip(rows) {
            widths.resize(widths.len().max(cells.len()), 0);
            for (column, cell) in (0..).zip(cells) {
                match cell {
                    Cell::Text(text) if !text.is_empty() => {
                        widths[column as usize] = widths[column as usize].max(text.width());
                        sheet.write_string(row, column, &text[..text.floor_char_boundary(LONGEST_CELL)])?;
                        if row > 0 {
                            sheet.set_cell_format(row, column, &text_format)?;
                        }
                    }
                    Cell::Number(Some(number)) => drop(sheet.write_number(row, column, number.value())?),
                    _ => {}
                }
            }
        }
        for (column, width) in (0..).zip(widths) {
            sheet.set_column_width(column, (width.min(WIDEST_COLUMN) + 2) as f64)?;
        }
        book.save_to_buffer()
    };
    out.write_all(&build().map_err(io::Error::other)?)
}

/// Excel reads a CSV as UTF-8 only when it starts with a byte order mark.
pub fn writer(out: &mut dyn Write) -> io::Result<csv::Writer<&mut dyn Write>> {
    out.write_all("\u{FEFF}".as_bytes())?;
    Ok(csv::Writer::from_writer(out))
}

/// Puts `'` before each sign that could start a formula.
pub fn defused(text: &str) -> String {
    replace_formula_signs(text, |sign| format!("'{sign}"))
}

/// The text that [`defused`] was given.
pub fn undefused(text: &str) -> String {
    let bare =
        FORMULA_SIGNS.chars().fold(text.to_owned(), |text, sign| text.replace(&format!("'{sign}"), &sign.to_string()));
    if defused(&bare) == text { bare } else { text.to_owned() }
}

/// A formula could start at the front, and after what another locale takes for a separator.
pub fn replace_formula_signs(text: &str, replace: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut could_start_cell = true;
    for c in text.chars() {
        if could_start_cell && FORMULA_SIGNS.contains(c) {
            safe.push_str(&replace(c));
        } else {
            safe.push(c);
        }
        let c = safe.chars().next_back().unwrap_or(c);
        could_start_cell =
            matches!(c, ';' | '\t' | '\r' | '\n') || (could_start_cell && (c.is_whitespace() || c == '"'));
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_formula_survives_and_other_text_is_untouched() {
        let cells = ["=1+1", " @x", "＝1", "a;\"=1", "\t-2", "Mei-Ling 林", "a=b"].map(defused);
        assert_eq!(cells, ["'=1+1", " '@x", "'＝1", "a;\"'=1", "\t'-2", "Mei-Ling 林", "a=b"]);
    }
}
