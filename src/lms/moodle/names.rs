//! The names that Moodle gives to the files in a download, and the people behind them.

use std::sync::LazyLock;

use regex::Regex;

use crate::lms::upload::{Owner, Owners, Site, UploadName};
use crate::table::{People, Person, plain, tidy};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) (?:^|/) (?<owner> (?<name>[^/]*?) (?:_(?<number>[0-9]{1,18}))? )
        _assignsubmission_[a-z]+ (?:_?/|_|\b) (?<file>.*) $";
    Regex::new(pattern).expect("it is valid")
});

pub fn read(path: &str) -> Option<UploadName> {
    let parts = NAME.captures(path)?;
    let owner = Owner {
        site: Site::Moodle,
        label: parts["owner"].into(),
        name: parts["name"].into(),
        number: parts.name("number").and_then(|number| number.as_str().parse().ok()),
        ..Owner::default()
    };
    let file = if matches!(&parts["file"], "" | ".html") { "onlinetext.html" } else { &parts["file"] };
    Some(UploadName { owner, file: file.into() })
}

/// What is left of a team's name in a download. Moodle escapes it as HTML, and then drops what no file name may hold.
pub fn team_in_download(name: &str) -> String {
    let escaped = name.replace('&', "amp;").replace('<', "lt;").replace('>', "gt;");
    comparable(&escaped)
}

/// The zip turns `*` and `?` into `_`, so those compare as spaces too.
fn comparable(name: &str) -> String {
    let is_dropped = |c: char| c.is_control() || "\"`|':\\/".contains(c);
    tidy(&name.replace(is_dropped, "").replace(['_', '*', '?'], " "))
}

/// Teams and participants are numbered apart, so a number counts only when the name agrees.
pub fn owners(people: &People, owner: &Owner, participant_word: &str) -> Owners {
    let is_anonymous = [participant_word, "participant"].iter().any(|word| plain(word) == plain(&owner.name));
    let agrees = |person: &Person| match &person.name {
        Some(name) => is_anonymous || holds_name(&owner.name, name),
        None => is_anonymous || person.team.is_none(),
    };
    let person = owner.number.and_then(|number| people.with_number(number)).filter(|&index| agrees(&people.all[index]));
    let is_exactly =
        |&index: &usize| people.all[index].name.as_deref().is_some_and(|name| plain(name) == plain(&owner.name));
    // A team's name may hold a member's name.
    let team = people.in_team(&comparable(&owner.name)).filter(|_| person.filter(is_exactly).is_none());
    team.map(Owners::Team).or(person.map(Owners::Person)).unwrap_or(Owners::Unknown)
}

/// The order of a name's parts depends on the language, and some sites add a login or a team's name.
fn holds_name(in_download: &str, name: &str) -> bool {
    let in_download = plain(in_download);
    name.split([' ', '_']).all(|part| in_download.contains(&plain(part)))
}

/// Moodle reads only the number, provided that no `_` comes before it. In a team assignment it must be the team's.
pub fn feedback_folder(owner: Option<&Owner>, person: Option<&Person>, name: &str) -> Option<String> {
    let number = match owner {
        Some(owner) => owner.number?,
        None => person.filter(|person| person.team.is_none())?.number?,
    };
    Some(format!("{}_{number}_assignsubmission_file_", name.replace(|c: char| !c.is_alphanumeric(), " ").trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_naming_is_read() {
        for (path, expected) in [
            ("Mei Lin_501_assignsubmission_file_/src/a_b.c", "Mei Lin|Some(501)|src/a_b.c"),
            ("hw/Mei Lin_501_assignsubmission_file/a.c", "Mei Lin|Some(501)|a.c"),
            ("Mei Lin_501_assignsubmission_file_1_a.c", "Mei Lin|Some(501)|1_a.c"),
            ("Mei_Lin_501_assignsubmission_onlinetext/onlinetext.html", "Mei_Lin|Some(501)|onlinetext.html"),
            ("Default group_assignsubmission_file/a.c", "Default group|None|a.c"),
        ] {
            let UploadName { owner, file } = read(path).unwrap();
            assert_eq!(format!("{}|{:?}|{file}", owner.name, owner.number), expected);
        }
        assert!(read("mei/a.c").is_none());
    }
}
