//! D2L Brightspace: its download, named `NUMBER-NUMBER - NAME - TIME`, and its export of grades.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::Regex;

use super::interface::{Facts, Lms, OutputFile};
use super::sheet::{FilledRow, Sheet, SheetChoice};
use super::upload::{Attempt, Listed, Owner, Owners, Site, UploadName};
use crate::error::Result;
use crate::table::{self, Headers, IdPattern, People, Person, PersonColumns, Table};
use crate::text::date::Written;

const IDS: [Headers; 2] = [&["orgdefinedid"], &["username"]];
const LINE_END: Headers = &["endoflineindicator"];
const GRADE_SUFFIX: &str = " points grade";

/// An attempt is a folder, or else the start of each file's name. The time has no colon.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^ (?<key>[0-9]{1,18}-[0-9]{1,18}) \s-\s (?<name>[^/]+?) \s?-\s
        (?<stamp> (?<day>(?:[^/-]|-[^\s/])*?[0-9]{4}[^/]*?) \s (?<hour>[0-9]{1,2}) [_h.:]? (?<minute>[0-9]{2})
            (?<half>\s?[AaPp]\.?\s?[Mm]\.?)? )
        (?: / | \s-\s ) (?<file>.+) $";
    Regex::new(pattern).expect("it is valid")
});

pub struct Brightspace;

impl Lms for Brightspace {
    fn facts(&self) -> &'static Facts {
        &Facts {
            site: Site::Brightspace,
            headers: &[LINE_END],
            numbers_each_assignment: false,
            lists_assignments: true,
            // An item allows it only when "Can Exceed" is ticked, which the export does not show.
            takes_extra_credit: false,
            is_known_second_hand: true,
            sheet: OutputFile { name: "brightspace-grades.csv", purpose: "for Import under Grades in Brightspace" },
            feedback_zip: None,
            upload_advice: Some(
                "This format has not been tried on a real Brightspace. Check a few grades after the import.",
            ),
        }
    }

    fn read_name(&self, path: &str) -> Option<UploadName> {
        let parts = NAME.captures(path)?;
        let half = parts.name("half").map_or(String::new(), |half| half.as_str().replace(char::is_whitespace, ""));
        let time = Written::parse(&format!("{} {}:{} {half}", &parts["day"], &parts["hour"], &parts["minute"]), None);
        let owner = Owner {
            site: Site::Brightspace,
            label: format!("{} - {}", &parts["key"], &parts["name"]),
            name: parts["name"].into(),
            attempt: Some(Attempt { stamp: parts["stamp"].into(), time: time.ok() }),
            ..Owner::default()
        };
        Some(UploadName { owner, file: parts["file"].into() })
    }

    fn read_download(&self, paths: &[&str], _: &dyn Fn(usize) -> Option<String>) -> Vec<Listed> {
        let other = |path: &str| if path == "index.html" { Listed::Index } else { Listed::Foreign };
        paths.iter().map(|path| self.read_name(path).map_or_else(|| other(path), Listed::Work)).collect()
    }

    fn read_people(&self, table: &Table, pattern: Option<&IdPattern>) -> Result<Option<Vec<Person>>> {
        let ids: Vec<_> = IDS.iter().filter_map(|headers| table.column(headers)).collect();
        if ids.is_empty() || table.column(LINE_END).is_none() {
            return Ok(None);
        }
        let columns = PersonColumns { ids, ..PersonColumns::by_header(table) };
        (0..table.rows.len()).map(|row| columns.person(table, row, pattern)).collect::<Result<_>>().map(Some)
    }

    /// The number in the download is in no export, so only the name can join them. Its parts come in either order.
    fn owners(&self, people: &People, owner: &Owner) -> Owners {
        let words: Vec<_> = owner.name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let turned = |start: usize| people.position_of_name(&[&words[start..], &words[..start]].concat().concat());
        (0..words.len()).find_map(turned).map_or(Owners::Unknown, Owners::Person)
    }

    fn sheet(&self, people: &People, choice: &SheetChoice) -> Result<Sheet> {
        let column = choice.column(&people.table, Site::Brightspace, |header| {
            Some(header[..header.to_ascii_lowercase().find(GRADE_SUFFIX)?].trim())
        })?;
        let header = people.table.header[column].to_ascii_lowercase();
        let details = header.split_once("maxpoints:").map_or("", |(_, rest)| rest);
        let maximum = details.split([' ', '>']).next().unwrap_or_default();
        Ok(Sheet {
            maximum: table::number(maximum).filter(|&maximum| maximum > 0.0),
            decimal_comma: maximum.contains(','),
            ..Sheet::new(Site::Brightspace, people, column, None)?
        })
    }

    fn write_sheet(&self, sheet: &Sheet, rows: &[FilledRow], out: &mut dyn Write) -> io::Result<()> {
        let is_kept = |_, header: &str| IDS.iter().chain([&LINE_END]).any(|headers| headers.contains(&header));
        sheet.write_columns(is_kept, rows, table::writer(out)?)
    }
}
