//! Undoes what Canvas or a browser adds to a file name that was used before: `-1`, a UUID, ` (1)`.

use std::sync::LazyLock;

use regex::Regex;

use super::names;
use crate::compile::Sources;
use crate::messages::{Message, message};

static REPEAT_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:-[0-9]{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\([0-9]{1,2}\))$").expect("it is valid")
});

pub fn without_repeat_suffix(stem: &str) -> &str {
    let suffix = stem.contains(['-', '(']).then(|| REPEAT_SUFFIX.find(stem)).flatten();
    suffix.map_or(stem, |suffix| &stem[..suffix.start()])
}

/// Takes `util-2.h` back to `util.h`, and `Main-1.java` to `Main.java`, when the code uses the plain name.
/// A student's own `hw-1.c` keeps its name.
pub fn restore_names(sources: &mut Sources, notes: &mut Vec<Message>) {
    for name in sources.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>() {
        let stem = names::without_extension(&name);
        let Some(bare) = Some(without_repeat_suffix(stem)).filter(|bare| *bare != stem) else { continue };
        let word = names::file_name(bare);
        let code: Vec<_> = sources.code().map(|file| String::from_utf8_lossy(&file.bytes)).collect();
        let is_named_in_full = code.iter().any(|code| code.contains(names::file_name(&name)));
        let is_used =
            code.iter().any(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word));
        let plain = format!("{bare}{}", &name[stem.len()..]);
        if !word.is_empty() && !is_named_in_full && is_used && sources.rename(&name, &plain) {
            notes.push(message!("read-as-name", name = &name, other = plain));
        }
    }
}
