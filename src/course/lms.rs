//! The names that Moodle and Canvas give to files in a download.

use std::sync::LazyLock;

use regex::Regex;

static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) (?:^|/) (?<owner> (?<name>[^/]*?) (?:_(?<number>[0-9]{1,18}))? )
        _assignsubmission_[a-z]+ (?:_?/|_|\b) (?<file>.*) $";
    Regex::new(pattern).expect("it is valid")
});

static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^ (?: (?<anonymous_late>LATE_)? (?<anonymous>anon_[A-Za-z0-9]+)
                             | (?<name>[^/\ A-Z]*?) (?<late>_LATE|_late)? _(?<user>[0-9]{1,18}) )
        _ (?: (?<file_id>[0-9]+) _ (?<file>[^/]+) | (?<typed>(?:text|link)\.html) ) $";
    Regex::new(pattern).expect("it is valid")
});

/// The number by which a course site knows a student. It is not their student ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Account {
    /// A participant of one assignment, or a team.
    Moodle(u64),
    Canvas(u64),
}

/// What a course site says of a file's owner.
#[derive(Clone, Debug)]
pub struct Owner {
    /// The name and the number, which together are unique.
    pub label: String,
    pub name: String,
    pub account: Option<Account>,
    pub marked_late: bool,
}

pub struct LmsName {
    pub owner: Owner,
    /// The name that the student gave.
    pub file: String,
    /// Canvas's number for the file.
    pub file_id: Option<String>,
}

pub fn moodle(path: &str) -> Option<LmsName> {
    let parts = MOODLE.captures(path)?;
    let account = parts.name("number").and_then(|number| number.as_str().parse().ok()).map(Account::Moodle);
    let owner = Owner { label: parts["owner"].into(), name: parts["name"].into(), account, marked_late: false };
    let file = if matches!(&parts["file"], "" | ".html") { "onlinetext.html" } else { &parts["file"] };
    Some(LmsName { owner, file: file.into(), file_id: None })
}

pub fn canvas(path: &str) -> Option<LmsName> {
    let parts = CANVAS.captures(path)?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    let name = part("name").or(part("anonymous"))?;
    let owner = Owner {
        label: part("user").map_or(name.into(), |user| format!("{name}_{user}")),
        name: name.into(),
        account: part("user").and_then(|user| user.parse().ok()).map(Account::Canvas),
        marked_late: part("late").or(part("anonymous_late")).is_some(),
    };
    Some(LmsName { owner, file: part("file").or(part("typed"))?.into(), file_id: part("file_id").map(Into::into) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(name: Option<LmsName>) -> String {
        name.map_or("none".into(), |LmsName { owner, file, .. }| {
            format!("{}|{:?}|{}|{file}", owner.name, owner.account, owner.marked_late)
        })
    }

    #[test]
    fn every_moodle_naming_is_read() {
        for (path, expected) in [
            ("Mei Lin_501_assignsubmission_file_/src/a_b.c", "Mei Lin|Some(Moodle(501))|false|src/a_b.c"),
            ("hw/Mei Lin_501_assignsubmission_file/a.c", "Mei Lin|Some(Moodle(501))|false|a.c"),
            ("Mei Lin_501_assignsubmission_file_1_a.c", "Mei Lin|Some(Moodle(501))|false|1_a.c"),
            (
                "Mei_Lin_501_assignsubmission_onlinetext/onlinetext.html",
                "Mei_Lin|Some(Moodle(501))|false|onlinetext.html",
            ),
            ("Default group_assignsubmission_file/a.c", "Default group|None|false|a.c"),
            ("mei/a.c", "none"),
        ] {
            assert_eq!(parts(moodle(path)), expected);
        }
    }

    #[test]
    fn every_canvas_naming_is_read() {
        for (path, expected) in [
            ("lin_mei_4021_880011_1_2_a.c", "lin_mei|Some(Canvas(4021))|false|1_2_a.c"),
            ("林小美_LATE_4021_880011_Main-1.java", "林小美|Some(Canvas(4021))|true|Main-1.java"),
            ("linmei_4021_text.html", "linmei|Some(Canvas(4021))|false|text.html"),
            ("LATE_anon_x9Tq2_880011_a.c", "anon_x9Tq2|None|true|a.c"),
            ("hw1_109062001.c", "none"),
        ] {
            assert_eq!(parts(canvas(path)), expected);
        }
    }
}
