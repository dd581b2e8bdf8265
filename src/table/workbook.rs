//! Reads .xlsx and .ods files as the text that their cells show.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::row::{MAX_CELLS, MAX_MIB, Row};

/// A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
const EXACT_BELOW: f64 = 1e15;

pub struct Worksheet {
    pub name: String,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

/// The visible sheets that hold anything. The error is a message.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_ods = zip.index_for_name("content.xml").is_some();
    if !is_ods && zip.index_for_name("[Content_Types].xml").is_none() {
        return Err("this is an archive, not a table; give a .csv, .xlsx or .ods file".into());
    }
    check_unpacked_size(&mut zip)?;
    let mut sheets = if is_ods { read_ods(bytes, &mut zip) } else { read_xlsx(bytes) }?;
    sheets.retain(|sheet| !sheet.rows.is_empty());
    Ok(sheets)
}

fn damaged(error: impl ToString) -> String {
    format!("it cannot be read as a spreadsheet ({}); save it again as .xlsx, .ods or .csv", error.to_string())
}

fn too_large() -> String {
    format!("a table may have at most {MAX_CELLS} cells and {MAX_MIB} MiB; remove what is not needed")
}

/// The sizes that a zip states may be false.
fn check_unpacked_size(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), String> {
    let mut room = MAX_MIB << 20;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn visible_sheets<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    shown.map(|sheet| sheet.name.clone()).collect()
}

/// Gathers cells into rows. One shared text may stand in many cells, so the bytes are counted again.
#[derive(Default)]
struct Gatherer {
    rows: Vec<Row>,
    cells: usize,
    bytes: u64,
}

impl Gatherer {
    fn add(&mut self, row: usize, column: usize, text: String) -> Result<(), String> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|last| last.line != row + 1) {
            self.rows.push(Row { line: row + 1, cells: Vec::new() });
        }
        let cells = &mut self.rows.last_mut().expect("it was just added").cells;
        self.cells += (column + 1).saturating_sub(cells.len());
        self.bytes += text.len() as u64;
        if self.cells > MAX_CELLS || self.bytes > MAX_MIB << 20 {
            return Err(too_large());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.replace("\r\n", "\n");
        Ok(())
    }

    fn finish(&mut self, name: String) -> Worksheet {
        Worksheet { name, rows: std::mem::take(&mut self.rows) }
    }
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut gatherer) = (Vec::new(), Gatherer::default());
    for name in visible_sheets(&book) {
        let formulas = formulas_without_values(&mut book, &name)?;
        let mut reader = book.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(&cell.get_value().clone().into(), format.map_or("", |format| &format.format_code));
            let (row, column) = cell.get_position();
            gatherer.add(row as usize, column as usize, formulas.get(&(row, column)).cloned().unwrap_or(text))?;
        }
        sheets.push(gatherer.finish(name));
    }
    Ok(sheets)
}

/// A script that writes a formula does not work it out. Such a cell must not pass for an empty one.
fn formulas_without_values(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<HashMap<(u32, u32), String>, String> {
    let (mut reader, mut formulas) = (book.worksheet_cells_reader(sheet).map_err(damaged)?, HashMap::new());
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        if let Some(formula) = cell.formula.filter(|_| cell.value == DataRef::Empty) {
            formulas.insert(cell.pos, format!("={formula} (a formula with no saved result)"));
        }
    }
    Ok(formulas)
}

fn read_ods(bytes: &[u8], zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Worksheet>, String> {
    let mut content = String::new();
    zip.by_name("content.xml").map_err(damaged)?.read_to_string(&mut content).map_err(damaged)?;
    let percentages = scan_ods(&content)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut gatherer) = (Vec::new(), Gatherer::default());
    for name in visible_sheets(&book) {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let sheet = book.sheet_names().iter().position(|it| *it == name).map_or(0, |index| index + 1);
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, cell) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            let is_percentage = percentages.contains(&(sheet, row as u64, column as u64));
            gatherer.add(row, column, shown(cell, if is_percentage { "%" } else { "" }))?;
        }
        sheets.push(gatherer.finish(name));
    }
    Ok(sheets)
}

/// An .ods file can repeat one cell a billion times in a few bytes, and its reader makes every copy.
/// That reader also drops the percent signs, so this returns the sheet, row and column of each percentage.
fn scan_ods(content: &str) -> Result<HashSet<(usize, u64, u64)>, String> {
    let (mut percentages, mut sheet, mut is_percentage) = (HashSet::new(), 0, false);
    let repeats = |tag: &BytesStart, name: &str| {
        let value = tag.try_get_attribute(name).ok().flatten();
        value.and_then(|it| it.value.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let mut reader = quick_xml::Reader::from_str(content);
    let (mut rows, mut row_repeats, mut columns, mut copies) = (0, 1, 0, 0_u64);
    let (mut width, mut height, mut earlier_sheets, mut bytes) = (0_u64, 0, 0_u64, 0_u64);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(percentages),
            Event::Text(text) => bytes = bytes.saturating_add(copies.saturating_mul(text.len() as u64)),
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => {
                    (earlier_sheets, rows, width, height) = (earlier_sheets + width * height, 0, 0, 0);
                    sheet += 1;
                }
                "table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_repeats, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    let across = repeats(&tag, "table:number-columns-repeated");
                    (columns, copies) = (columns + across, across * row_repeats);
                    let kind = tag.try_get_attribute("office:value-type").ok().flatten();
                    is_percentage = kind.is_some_and(|kind| kind.value == "percentage");
                    if tag.contains("value") || tag.contains("formula") {
                        (width, height) = (width.max(columns), rows);
                        // Every cell has some markup, which is not part of its value.
                        bytes = bytes.saturating_add(copies.saturating_mul(tag.len().saturating_sub(200) as u64));
                    }
                }
                "s" => bytes = bytes.saturating_add(copies.saturating_mul(repeats(&tag, "text:c"))),
                _ => {}
            },
            _ => {}
        }
        if width.saturating_mul(height).saturating_add(earlier_sheets) > MAX_CELLS as u64 || bytes > MAX_MIB << 20 {
            return Err(too_large());
        }
        if std::mem::take(&mut is_percentage) && copies > 0 {
            let across = columns - copies / row_repeats..columns;
            percentages
                .extend((rows - row_repeats..rows).flat_map(|row| across.clone().map(move |it| (sheet, row, it))));
        }
    }
}

/// `format` is the cell's number format, where it is known.
fn shown(cell: &Data, format: &str) -> String {
    match cell {
        Data::Int(number) => shown_number(*number as f64, format),
        Data::Float(number) => shown_number(*number, format),
        Data::DateTime(time) => shown_time(time, format),
        Data::DateTimeIso(text) => without_zero_seconds(&text.replace('T', " ")),
        // As in PT23H59M00S, which is how a time of day is stored.
        Data::DurationIso(text) => without_zero_seconds(&text.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], "")),
        other => other.to_string(),
    }
}

fn shown_number(number: f64, format: &str) -> String {
    // Rounding takes off the noise that a formula leaves in the last digits.
    let rounded = |number: f64| format!("{number:.14e}").parse::<f64>().unwrap_or(number);
    if number.abs() >= EXACT_BELOW {
        format!("{number:E}").replace('E', "E+")
    } else if format.ends_with('%') {
        format!("{}%", rounded(number * 100.0))
    } else if !format.is_empty() && format.bytes().all(|byte| byte == b'0') {
        format!("{:0width$}", rounded(number), width = format.len())
    } else {
        rounded(number).to_string()
    }
}

/// Midnight is a bare date, unless the format shows the hour.
fn shown_time(time: &ExcelDateTime, format: &str) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let (date, clock) = (format!("{year}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
    if time.as_f64() < 1.0 {
        without_zero_seconds(&clock)
    } else if time.as_f64().fract() == 0.0 && !format.contains(':') {
        date
    } else {
        without_zero_seconds(&format!("{date} {clock}"))
    }
}

/// A due time of 23:59 lasts the whole minute, and a spreadsheet stores it as 23:59:00.
fn without_zero_seconds(time: &str) -> String {
    time.strip_suffix(":00").filter(|rest| rest.contains(':')).unwrap_or(time).to_owned()
}
