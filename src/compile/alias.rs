//! Lets equal sources share their results, although each student's file has another name.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Sources;
use crate::cache::Cache;
use crate::source::Syntax;

/// What stands for a file's name in a shared result: the name as it was handed in, and as it is built.
const STAND_INS: [&str; 2] = ["dauber-handed-in-name", "dauber-built-name"];
/// With one of these, a program may learn its own file's name.
const SELF_AWARE: [&str; 5] = ["_FILE", "__file__", "source_location", "file!", "Location"];
const SELF_AWARE_IN_PYTHON: [&str; 7] = ["argv", "argparse", "logging", "inspect", "traceback", "unittest", "doctest"];
/// So much of a name is enough to tell whose it is.
const TELLING_LETTERS: usize = 6;
/// The Python modules that a file with a digit in its name could hide.
const MODULES_WITH_DIGITS: [&str; 4] = ["base64", "sqlite3", "urllib3", "lib2to3"];

/// A program of one file, under a name that is the same for every student.
pub struct Alias {
    pub sources: Sources,
    /// In the order of the stand-ins. The second is absent where the language fixes it.
    names: Vec<String>,
}

impl Alias {
    /// `None` if the name could change what the program does.
    pub fn of(sources: &Sources) -> Option<Self> {
        let [(built, original)] = sources.originals.iter().collect::<Vec<_>>()[..] else { return None };
        let is_simple = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
        let language = &sources.language;
        if !language.allows_quick_paths || sources.runs_among_its_files || !is_simple(&original.name) {
            return None;
        }
        let (stem, extension) = built.rsplit_once('.').filter(|_| is_simple(built) && !built.contains('/'))?;
        let mut alias = Self { sources: sources.clone(), names: vec![original.name.clone()] };
        let code: String = sources.code().map(|file| String::from_utf8_lossy(&file.bytes)).collect();
        if SELF_AWARE.iter().chain([&built.as_str(), &original.name.as_str()]).any(|word| code.contains(word)) {
            return None;
        }
        let is_fixed = match language.syntax? {
            Syntax::Java => language.outline(code.as_bytes()).public_type.is_some_and(|it| it == stem),
            Syntax::Python if SELF_AWARE_IN_PYTHON.iter().any(|word| code.contains(word)) => return None,
            Syntax::Python if may_be_imported(stem, &code, sources) => return None,
            _ => false,
        };
        if !is_fixed {
            alias.sources.rename(built, &format!("{}.{extension}", STAND_INS[1])).then_some(())?;
            alias.names.push(built.clone());
        }
        Some(alias)
    }

    /// `None` where a mention of the name could also be something that the program printed by chance.
    fn hide(&self, mut json: String) -> Option<String> {
        let mut names: Vec<_> = self.names.iter().zip(STAND_INS).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        for (name, stand_in) in names {
            let is_distinctive = name.chars().filter(char::is_ascii_digit).count() >= 3 || name.len() >= 8;
            if json.contains(name.as_str()) && !is_distinctive {
                return None;
            }
            json = json.replace(name.as_str(), stand_in);
        }
        // Part of a name may be left, in a line that was cut or in a module's name. It must reach no other student.
        let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "_");
        let trace = |name: &String| {
            let stem = plain(&Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
            let is_short = stem.chars().count() < TELLING_LETTERS;
            if is_short { format!("_{stem}_") } else { stem.chars().take(TELLING_LETTERS).collect() }
        };
        let text = plain(&json.replace("\\n", " "));
        self.names.iter().all(|name| !text.contains(&trace(name))).then_some(json)
    }

    /// Which of the two names are equal, since a mention of one cannot be told from a mention of the other.
    fn shape(&self) -> &'static str {
        if self.names.first() == self.names.last() { "a" } else { "b" }
    }
}

/// A script's name matters if something imports a module of that name, even by way of another module.
fn may_be_imported(stem: &str, code: &str, sources: &Sources) -> bool {
    let imports = sources.language.outline(code.as_bytes()).imports;
    let is_harmless = |name: &str| name != stem && ["sys", "math"].contains(&name);
    let is_no_module =
        stem.contains(|c: char| !c.is_ascii_alphabetic() && c != '_') && !MODULES_WITH_DIGITS.contains(&stem);
    let is_named = imports.iter().any(|import| import.name.split('.').any(|part| part == stem));
    is_named || sources.code().count() > 1 || !(is_no_module || imports.iter().all(|import| is_harmless(&import.name)))
}

/// A place in the cache for something that was worked out from a program.
pub struct Memo<'a> {
    cache: &'a Cache,
    own: String,
    shared: Option<(String, Alias)>,
}

impl<'a> Memo<'a> {
    /// `key` is asked for the sources as they are, and again for them under their alias.
    pub fn new<E>(
        cache: &'a Cache,
        (sources, alias): (&Sources, Option<Alias>),
        mut key: impl FnMut(&Sources, &[&String]) -> Result<String, E>,
    ) -> Result<Self, E> {
        let handed_in: Vec<_> = sources.originals.values().map(|original| &original.name).collect();
        let own = key(sources, &handed_in)?;
        let shared = alias.map(|alias| Ok((key(&alias.sources, &[])? + alias.shape(), alias))).transpose()?;
        Ok(Self { cache, own, shared })
    }

    pub fn get<T: DeserializeOwned>(&self) -> Option<T> {
        self.cache.get(&self.own).or_else(|| {
            let (key, alias) = self.shared.as_ref()?;
            let names = alias.names.iter().zip(STAND_INS);
            let json =
                names.fold(self.cache.get::<String>(key)?, |json, (name, stand_in)| json.replace(stand_in, name));
            serde_json::from_str(&json).ok()
        })
    }

    pub fn put(&self, value: &impl Serialize) {
        self.cache.put(&self.own, value);
        if let Some((key, alias)) = &self.shared {
            self.cache.put(key, &serde_json::to_string(value).ok().and_then(|json| alias.hide(json)));
        }
    }
}
