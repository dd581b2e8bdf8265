//! A change to one of the teacher's tables, in terms of rows. Each yields the change that undoes it.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::entries::columns_of;
use super::manual_marks::column_of_item;
use super::own_tables::OwnTable;
use crate::error::{Error, Result};
use crate::files;
use crate::model::ManualMark;
use crate::table::headers::ID;
use crate::table::{self, Editor, Row, Table, defused, plain, student_id, undefused};

/// Cells by the names of their columns.
type Cells = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub table: OwnTable,
    changes: Vec<RowChange>,
}

/// Adds the row `after`, removes the row `before`, or turns one into the other.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RowChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Cells>,
    /// It applies to every row that fits, and not only to the first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    all: bool,
}

impl Edit {
    /// The table's new bytes, and the edit that undoes this one. It is refused if the table lacks a row that it expects,
    /// so that it never overwrites a change that its author has not seen.
    pub fn apply(&self, path: &Path, bytes: &[u8], items: &[ManualMark]) -> Result<(Vec<u8>, Self)> {
        let header = match self.table {
            OwnTable::Adjustments => "id,upload,decision,score,points,reason",
            OwnTable::Manual => "id",
            OwnTable::Comments => "id,file,line,comment,deduction",
        };
        let mut sheet =
            Sheet { editor: Editor::open(path, bytes, columns_of(self.table), header)?, table: self.table, items };
        let mut undo = Vec::new();
        for change in &self.changes {
            undo.extend(sheet.apply(change)?);
        }
        undo.reverse();
        Ok((sheet.editor.finish(), Self { table: self.table, changes: undo }))
    }
}

struct Sheet<'a> {
    editor: Editor,
    table: OwnTable,
    items: &'a [ManualMark],
}

impl Sheet<'_> {
    fn apply(&mut self, change: &RowChange) -> Result<Vec<RowChange>> {
        let fitting = |sheet: &Self, cells: &Cells| -> Vec<usize> {
            let rows =
                sheet.editor.rows().filter(|(_, row)| cells.iter().all(|(name, value)| sheet.holds(row, name, value)));
            rows.map(|(index, _)| index).take(if change.all { usize::MAX } else { 1 }).collect()
        };
        let Some(before) = &change.before else {
            // A comment that is given to a group may be one that some of them have.
            let is_new = |after: &&Cells| self.table != OwnTable::Comments || fitting(self, after).is_empty();
            let Some(after) = change.after.as_ref().filter(is_new) else { return Ok(Vec::new()) };
            let row = self.editor.add_row();
            self.set(row, after)?;
            return Ok(vec![RowChange { before: Some(after.clone()), ..RowChange::default() }]);
        };
        let mut rows = fitting(self, before);
        if rows.is_empty() {
            let who: Cells =
                before.iter().filter(|(name, _)| *name == "id").map(|(name, id)| (name.clone(), id.clone())).collect();
            let is_blank = !who.is_empty() && before.iter().all(|(name, value)| name == "id" || value.is_empty());
            if !is_blank || change.after.is_none() || !fitting(self, &who).is_empty() {
                let name = files::name_of(&self.editor.table.path);
                return Err(Error::Usage(format!(
                    "{name} was changed meanwhile, so this was not saved. Look at it as it is now, and try again."
                )));
            }
            rows.push(self.editor.add_row());
        }
        let mut undo = Vec::new();
        for row in rows {
            let old = self.cells_of(row);
            let Some(after) = &change.after else {
                self.editor.remove_row(row);
                undo.push(RowChange { after: Some(old), ..RowChange::default() });
                continue;
            };
            self.set(row, after)?;
            // With `all`, the row's other cells tell it from those that were not changed.
            let others = old
                .into_iter()
                .filter(|(name, _)| change.all && after.keys().all(|it| self.column(it) != self.column(name)));
            let now = after.clone().into_iter().chain(others).collect();
            undo.push(RowChange { before: Some(now), after: Some(before.clone()), all: false });
        }
        Ok(undo)
    }

    fn column(&self, name: &str) -> Option<usize> {
        let table = &self.editor.table;
        if let Some(item) = self.items.iter().find(|item| item.name == name && self.table == OwnTable::Manual) {
            return column_of_item(table, item);
        }
        let aliases =
            columns_of(self.table).iter().find(|headers| headers[0] == name || (name == "id" && **headers == ID));
        aliases.map_or_else(|| table.header.iter().position(|header| header == name), |headers| table.column(headers))
    }

    fn cells_of(&self, row: usize) -> Cells {
        cells_in(&self.editor.table, &self.editor.table.rows[row]).collect()
    }

    fn holds(&self, row: &Row, name: &str, value: &str) -> bool {
        let column = self.column(name);
        let cell = undefused(row.get(column));
        if column.is_some() && column == self.editor.table.column(ID) {
            return student_id::loose(&student_id::from_cell(&cell).unwrap_or_default()) == student_id::loose(value);
        }
        // Whatever spelling its reader takes for the same number, or for none.
        let number = |text: &str| match text {
            "" | "-" => Some(None),
            _ => table::number(text.split('/').next()?)
                .map(|it| Some((it * 100.0).round()).filter(|&it| it != 0.0 || name != "deduction")),
        };
        cell == value.trim() || (self.is_numeric(name) && number(&cell).is_some() && number(&cell) == number(value))
    }

    fn is_numeric(&self, name: &str) -> bool {
        ["score", "points", "days", "line", "deduction"].contains(&plain(name).as_str())
            || self.items.iter().any(|item| item.name == name)
    }

    fn set(&mut self, row: usize, cells: &Cells) -> Result<()> {
        for (name, value) in cells {
            let leaves_folder = !Path::new(value).components().all(|part| matches!(part, Component::Normal(_)));
            if plain(name) == "replacement" && leaves_folder {
                return Err(Error::Usage("Put the replacement in the results folder, and give its name there.".into()));
            }
            let column = match self.column(name) {
                None if value.is_empty() => continue,
                column => column.unwrap_or_else(|| self.editor.add_column(name)),
            };
            let text = match table::number(value) {
                // A spreadsheet that writes `;` would take 1.5 for a date.
                Some(_) if self.is_numeric(name) && self.editor.table.separator == Some(b';') => {
                    value.replace('.', ",")
                }
                Some(_) => value.clone(),
                None => defused(&value.replace('\r', "")),
            };
            self.editor.set(row, column, text);
        }
        Ok(())
    }
}

/// The cells that hold something, each with its header.
pub fn cells_in(table: &Table, row: &Row) -> impl Iterator<Item = (String, String)> {
    let cells =
        table.header.iter().enumerate().map(|(column, header)| (header.clone(), undefused(row.get(Some(column)))));
    cells.filter(|(_, cell)| !cell.is_empty())
}
