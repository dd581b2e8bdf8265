//! The dates in a table.

use super::cell::unwrapped;
use super::reader::Table;
use super::row::Row;
use crate::error::Result;
use crate::text::date::{self, BadDate, Order, Written};

/// Reads the dates of one table, in the order of day and month that the teacher gave or the table shows.
pub struct Dates<'a> {
    table: &'a Table,
    order: Option<Order>,
}

impl<'a> Dates<'a> {
    pub fn new<'c>(table: &'a Table, order: Option<Order>, cells: impl Iterator<Item = &'c str>) -> Self {
        Self { table, order: order.or_else(|| date::order_shown(cells.map(unwrapped))) }
    }

    pub fn read(&self, row: &Row, cell: &str) -> Result<Option<Written>> {
        let cell = unwrapped(cell);
        if matches!(cell.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a" | "na" | "#n/a" | "null" | "none") {
            return Ok(None);
        }
        Written::parse(cell, self.order).map(Some).map_err(|error| match error {
            BadDate::Ambiguous(_) => self.table.error(row, format!("{error}, or give --date-order")),
            BadDate::Unreadable(_) => self.table.error(row, error.to_string()),
        })
    }
}
