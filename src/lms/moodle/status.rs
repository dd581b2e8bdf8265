//! Reads times, extensions and drafts from a worksheet, in any language.

use super::columns::{Columns, holds_date};
use crate::error::Result;
use crate::table::{Attempt, Dates, Row, Table, Timing, most_common};
use crate::text::date::Order;

/// How each status starts, in lower case, in the languages that we know.
const SUBMITTED: [&str; 4] = ["submitted", "zur bewertung abgegeben", "已繳交", "已提交"];
const DRAFT: [&str; 7] = ["draft", "entwurf", "草稿", "brouillon", "borrador", "bozza", "rascunho"];
const REOPENED: [&str; 4] = ["reopened", "erneut geöffnet", "已經重新開啟", "重新"];

/// One for each row.
pub fn timings(table: &Table, columns: &Columns, order: Option<Order>) -> Result<Vec<Timing>> {
    let dates = Dates::new(table, order, table.rows.iter().map(|row| row.get(columns.submitted)));
    let is_one_of = |words: &[&str], state: &str| words.iter().any(|word| state.to_lowercase().starts_with(word));
    let with_time = table.rows.iter().filter(|row| holds_date(row.get(columns.submitted)));
    let states: Vec<&str> = with_time.filter_map(|row| parts(row, columns).next()).collect();
    // In an unknown language, most of those who have a time did submit.
    let unknown = states.iter().copied().filter(|state| !is_one_of(&DRAFT, state) && !is_one_of(&REOPENED, state));
    let usual = states.iter().copied().find(|state| is_one_of(&SUBMITTED, state)).or_else(|| most_common(unknown));

    let timing = |row: &Row| {
        let submitted = dates.read(row, row.get(columns.submitted))?;
        let attempt = match parts(row, columns).next().filter(|&state| Some(state) != usual) {
            Some(state) if is_one_of(&DRAFT, state) => Attempt::Draft,
            Some(state) if submitted.is_some() && !is_one_of(&SUBMITTED, state) => Attempt::Other(state.to_owned()),
            _ => Attempt::Submitted,
        };
        // Only an extension has a date. Any other part with a number says how late the work is.
        let (dated, others): (Vec<_>, Vec<_>) = parts(row, columns).partition(|part| holds_date(part));
        Ok(Timing {
            submitted,
            due: dates.read(row, row.get(columns.due))?,
            extension: dates.read(row, without_label(&dated.join(" ")))?,
            shown_as_late: submitted.is_some() && others.iter().any(|part| part.contains(|c: char| c.is_ascii_digit())),
            attempt,
        })
    };
    table.rows.iter().map(timing).collect()
}

fn parts<'a>(row: &'a Row, columns: &Columns) -> impl Iterator<Item = &'a str> + use<'a> {
    row.get(columns.status).split(" - ").map(|part| part.trim_matches([' ', '-'])).filter(|part| !part.is_empty())
}

/// The date in `Extension granted until: DATE`.
fn without_label(part: &str) -> &str {
    let words = part.find(|c: char| c.is_ascii_digit()).unwrap_or(part.len());
    &part[part[..words].split_once([':', '：']).map_or(words, |(_, rest)| words - rest.len())..]
}
