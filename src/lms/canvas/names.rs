//! The names that Canvas gives to the files in a download, and the people behind them.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::lms::upload::{Owner, Owners, Site, UploadName};
use crate::table::IdPattern;
use crate::table::{People, plain, student_id};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^ (?: (?<anonymous_late>LATE_)? (?<anonymous>anon_[A-Za-z0-9]+)
                             | (?<name>[^/\ A-Z]*?) (?<late>_LATE|_late)? _(?<user>[0-9]{1,18}) )
        _ (?: (?<file_id>[0-9]+) _ (?<file>[^/]+) | (?<typed>(?:text|link)\.html) ) $";
    Regex::new(pattern).expect("it is valid")
});

pub fn read(path: &str) -> Option<UploadName> {
    let parts = NAME.captures(path)?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    let name = part("name").or(part("anonymous"))?;
    let owner = Owner {
        site: Site::Canvas,
        label: part("user").map_or(name.into(), |user| format!("{name}_{user}")),
        name: name.into(),
        number: part("user").and_then(|user| user.parse().ok()),
        marked_late: part("late").or(part("anonymous_late")).is_some(),
        ..Owner::default()
    };
    Some(UploadName { owner, file: part("file").or(part("typed"))?.into() })
}

/// A course's own naming, such as `hw_1_109062001_lin.c` or `lin_109062001_1_bingo.c`, has Canvas's shape too.
pub fn is_download(paths: &[&str], pattern: Option<&IdPattern>) -> bool {
    let names: Vec<_> = paths.iter().filter_map(|path| read(path)).collect();
    let file_ids = paths.iter().filter_map(|path| Some(NAME.captures(path)?.name("file_id")?.as_str()));
    let short_ids: Vec<_> = file_ids.filter(|id| id.len() < 3).collect();
    let repeats_file_id = short_ids.iter().collect::<HashSet<_>>().len() < short_ids.len();
    let is_one_owner = names.iter().all(|name| name.owner.label == names[0].owner.label);
    let has_several_students = || names.len() > 1 && student_id::in_names(pattern, paths.iter().copied()).len() > 1;
    2 * names.len() >= paths.len() && !repeats_file_id && !(is_one_owner && has_several_students())
}

/// A group's upload has the group's name and one member's number.
pub fn owners(people: &People, owner: &Owner) -> Owners {
    let Some(index) = owner.number.and_then(|number| people.with_number(number)) else { return Owners::Unknown };
    let (in_download, name) = (plain(&owner.name), people.all[index].name.as_deref().unwrap_or_default());
    let holds_every_part = name.split([' ', ',']).all(|part| in_download.contains(&plain(part)));
    // Older versions of Canvas keep only the ASCII letters of a name.
    let in_ascii = plain(name).replace(|c: char| !c.is_ascii(), "");
    if holds_every_part || in_ascii == in_download || plain(name).starts_with(&in_download) {
        Owners::Person(index)
    } else {
        Owners::GroupMember(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_naming_is_read() {
        for (path, expected) in [
            ("lin_mei_4021_880011_1_2_a.c", "lin_mei|Some(4021)|false|1_2_a.c"),
            ("林小美_LATE_4021_880011_Main-1.java", "林小美|Some(4021)|true|Main-1.java"),
            ("linmei_4021_text.html", "linmei|Some(4021)|false|text.html"),
            ("LATE_anon_x9Tq2_880011_a.c", "anon_x9Tq2|None|true|a.c"),
        ] {
            let UploadName { owner, file } = read(path).unwrap();
            assert_eq!(format!("{}|{:?}|{}|{file}", owner.name, owner.number, owner.marked_late), expected);
        }
        assert!(read("hw1_109062001.c").is_none());
    }
}
