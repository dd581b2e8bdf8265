//! Draws a failed run: the input, and the expected output beside the actual one.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::Style;
use crate::compare::{Line, Policy, Row, excerpt_around, rows};
use crate::messages::{Message, message};
use crate::model::{Evidence, Excerpt, Leniency, Position};
use crate::text;

const INDENT: &str = "  ";
const GAP: usize = 3;
/// Below this width the two outputs are always interleaved.
const NARROW: usize = 60;
const WIDEST: usize = 160;

/// A line of a column: its text, which may hold colours, and the width that it takes on screen.
#[derive(Clone, Default)]
struct Cell {
    text: String,
    width: usize,
}

impl Cell {
    fn add(mut self, plain: &str, painted: String) -> Self {
        self.width += plain.width();
        self.text.push_str(&painted);
        self
    }

    fn plain(self, text: &str) -> Self {
        self.add(text, text.to_owned())
    }

    fn dim(self, text: &str, style: &Style) -> Self {
        self.add(text, style.dim(text))
    }

    fn heading(text: &str, style: &Style) -> Self {
        let text = text::safe_line(text);
        Self::default().add(&text, style.bold(&text))
    }
}

type Column = Vec<Cell>;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Expected,
    Actual,
}

/// How a stored answer differs from the one that would replace it.
pub fn change(old: &[u8], new: &[u8], style: &Style) -> String {
    let exact = Policy { leniency: Leniency::Exact, ..Policy::default() };
    let place = exact.compare(old, new).mismatch().map_or(Position { line: 1, column: 1 }, |mismatch| mismatch.actual);
    draw(&compared(
        [
            (&message!("verbatim", text = "old"), &excerpt_around(old, place)),
            (&message!("verbatim", text = "new"), &excerpt_around(new, place)),
        ],
        Leniency::Exact,
        style,
    ))
}

pub fn evidence(evidence: &Evidence, style: &Style) -> String {
    let stop = evidence.stop_line.map(|line| (line, message!("stop-here")));
    let mut input = listing(&message!("input"), &evidence.input, stop, style);
    if evidence.held_open {
        input.push(Cell::default().dim(&message!("stays-open").to_string(), style));
    }
    let input = Vec::from_iter(evidence.shows_input().then_some(input));
    let outputs = match &evidence.expected {
        _ if !evidence.shows_stdout() => Vec::new(),
        Some(expected) => set_against(
            [(&evidence.leniency.heading(), expected), (&message!("actual"), &evidence.actual)],
            evidence.leniency,
            evidence.missing_line,
            style,
        ),
        None => vec![listing(&message!("actual"), &evidence.actual, None, style)],
    };
    let together = [input.clone(), outputs.clone()].concat();
    let mut blocks = Vec::from_iter(
        evidence
            .command
            .iter()
            .map(|command| format!("{INDENT}{} {}\n", message!("run-by-hand"), text::safe_line(command))),
    );
    blocks.extend(if fits(&together, style) { vec![draw(&together)] } else { vec![draw(&input), draw(&outputs)] });
    for other in &evidence.other_outputs {
        let [expected, actual] = other.headings();
        blocks.push(draw(&set_against(
            [(&expected, &other.expected), (&actual, &other.actual)],
            other.leniency,
            other.missing_line,
            style,
        )));
    }
    blocks.extend(evidence.stderr.iter().map(|stderr| draw(&[listing(&message!("stderr"), stderr, None, style)])));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// A pattern is not lined up with the output, since the two need not look alike.
fn set_against(
    sides: [(&Message, &Excerpt); 2],
    leniency: Leniency,
    missing_line: Option<usize>,
    style: &Style,
) -> Vec<Column> {
    if !leniency.is_pattern() {
        return compared(sides, leniency, style);
    }
    let mark = missing_line.map(|line| (line, message!("not-found-here")));
    let columns = vec![listing(sides[0].0, sides[0].1, mark, style), listing(sides[1].0, sides[1].1, None, style)];
    if fits(&columns, style) { columns } else { vec![columns.concat()] }
}

fn compared(
    [(left, expected), (right, actual)]: [(&Message, &Excerpt); 2],
    leniency: Leniency,
    style: &Style,
) -> Vec<Column> {
    if [expected, actual].into_iter().any(|excerpt| *excerpt == Excerpt::default()) {
        // Against nothing, marking every character would say no more.
        return vec![listing(left, expected, None, style), listing(right, actual, None, style)];
    }
    let rows = rows(expected, actual, leniency);
    let digits = digits(expected).max(digits(actual));
    let mut columns =
        vec![vec![Cell::heading(&left.to_string(), style)], vec![Cell::heading(&right.to_string(), style)]];
    for row in &rows {
        let sides = [(&row.expected, Side::Expected), (&row.actual, Side::Actual)];
        let drawn = sides
            .map(|(line, side)| line.as_ref().map_or_else(Vec::new, |line| draw_line(line, row, side, digits, style)));
        let height = drawn[0].len().max(drawn[1].len());
        for (column, mut cells) in columns.iter_mut().zip(drawn) {
            cells.resize(height, Cell::default());
            column.extend(cells);
        }
    }
    let shown = |pick: fn(&Row) -> &Option<Line>| rows.iter().filter_map(|row| pick(row).as_ref()).count();
    let left_out = [(expected, shown(|row| &row.expected)), (actual, shown(|row| &row.actual))]
        .map(|(excerpt, shown)| remainder(excerpt, shown, style));
    columns.iter_mut().zip(left_out.clone()).for_each(|(column, note)| column.extend(note));
    if style.width >= NARROW && fits(&columns, style) {
        return columns;
    }

    let mut unified = vec![Cell::heading(&format!("- {left}, + {right}"), style)];
    for row in &rows {
        let sides =
            [(&row.expected, Side::Expected), (&row.actual, Side::Actual)].into_iter().skip(usize::from(!row.differs));
        unified.extend(
            sides.flat_map(|(line, side)| line.iter().flat_map(move |line| draw_line(line, row, side, digits, style))),
        );
    }
    unified.extend(left_out.into_iter().zip(["- ", "+ "]).filter_map(|(note, sign)| {
        note.map(|note| Cell { text: format!("{sign}{}", note.text), width: note.width + 2 })
    }));
    vec![unified]
}

/// The line, and without colour a second one that points at what changed.
fn draw_line(line: &Line, row: &Row, side: Side, digits: usize, style: &Style) -> Vec<Cell> {
    let sign = if !row.differs {
        " "
    } else if side == Side::Expected {
        "-"
    } else {
        "+"
    };
    let colour = if side == Side::Expected { colored::Color::Green } else { colored::Color::Red };
    let mut cell = Cell::default()
        .add(sign, style.paint(sign, |sign| sign.color(colour)))
        .dim(&format!("{:>digits$}│", line.number), style);
    let mut pointers = " ".repeat(cell.width);
    for span in &line.spans {
        let painted = if span.changed {
            style.paint(&span.text, |text| text.color(colour).reversed())
        } else {
            span.text.clone()
        };
        cell = cell.add(&span.text, painted);
        pointers.push_str(&if span.changed { "^" } else { " " }.repeat(span.text.width()));
    }
    let needs_pointers = !style.colour && row.expected.is_some() && row.actual.is_some() && pointers.contains('^');
    [cell].into_iter().chain(needs_pointers.then(|| Cell::default().plain(pointers.trim_end()))).collect()
}

fn listing(title: &Message, excerpt: &Excerpt, marked: Option<(usize, Message)>, style: &Style) -> Column {
    let mut column = vec![Cell::heading(&title.to_string(), style)];
    let digits = digits(excerpt);
    for (number, line) in excerpt.lines() {
        let body = text::safe_line(line.strip_suffix(b"\n").unwrap_or(line));
        let cell = Cell::default().dim(&format!("{number:>digits$}│"), style).plain(&body);
        let mark = marked
            .as_ref()
            .filter(|(line, _)| *line == number)
            .map(|(_, words)| format!(" <- {words}"))
            .unwrap_or_default();
        column.push(if mark.is_empty() { cell } else { cell.add(&mark, style.paint(&mark, Colorize::yellow)) });
    }
    column.extend(remainder(excerpt, excerpt.lines().count(), style));
    column
}

/// Says what follows the lines that were shown, or that there were none.
fn remainder(excerpt: &Excerpt, shown: usize, style: &Style) -> Option<Cell> {
    let more = excerpt.lines().count() - shown + excerpt.lines_after;
    let note = match (more, shown + excerpt.lines_before) {
        (0, 0) => message!("nothing").to_string(),
        (0, _) => return None,
        _ => format!("({})", message!("more-lines", lines = more)),
    };
    Some(Cell::default().dim(&note, style))
}

fn digits(excerpt: &Excerpt) -> usize {
    (excerpt.lines_before + excerpt.lines().count()).to_string().len()
}

fn width(column: &Column) -> usize {
    column.iter().map(|cell| cell.width).max().unwrap_or(0)
}

fn fits(columns: &[Column], style: &Style) -> bool {
    INDENT.len() + columns.iter().map(|column| width(column) + GAP).sum::<usize>() <= style.width.min(WIDEST) + GAP
}

fn draw(columns: &[Column]) -> String {
    let widths: Vec<usize> = columns.iter().map(width).collect();
    let draw_row = |index: usize| {
        let mut line = INDENT.to_owned();
        for (column, width) in columns.iter().zip(&widths) {
            let cell = column.get(index).cloned().unwrap_or_default();
            line += &(cell.text + &" ".repeat(width + GAP - cell.width));
        }
        format!("{}\n", line.trim_end())
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(draw_row).collect()
}
