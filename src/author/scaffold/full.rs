//! A problem with every kind of program, in each language.

use std::path::{Path, PathBuf};

use super::shapes::refuse_if_taken;
use crate::error::{Error, Result};
use crate::files;
use crate::problem::MANIFEST;

/// The example's programs in one language.
struct Template {
    language: &'static str,
    extension: &'static str,
    programs: [(&'static str, &'static str); 4],
}

macro_rules! template {
    ($language:literal, $extension:literal) => {
        Template {
            language: $language,
            extension: $extension,
            programs: [
                ("solution", include_str!(concat!("templates/solution.", $extension))),
                ("validator", include_str!(concat!("templates/validator.", $extension))),
                ("generator", include_str!(concat!("templates/generator.", $extension))),
                ("mistakes/starts_from_zero", include_str!(concat!("templates/mistake.", $extension))),
            ],
        }
    };
}

static TEMPLATES: [Template; 5] = [
    template!("c", "c"),
    template!("cpp", "cpp"),
    template!("python", "py"),
    template!("java", "java"),
    template!("rust", "rs"),
];

/// Stored, so that starting a problem needs no compiler. Every language's generator prints the same inputs.
const CASES: [(&str, &str, &str); 7] = [
    ("samples/1", "3\n4 9 2\n", "9\n"),
    ("edges/one-number", "1\n-7\n", "-7\n"),
    ("edges/all-negative", "3\n-1000 -5 -8\n", "-5\n"),
    ("edges/largest-first", "3\n1000 999 0\n", "1000\n"),
    ("edges/largest-last", "3\n2 1 3\n", "3\n"),
    ("random/small", include_str!("templates/small.in"), "980\n"),
    ("random/large", include_str!("templates/large.in"), "938\n"),
];

pub fn languages() -> impl Iterator<Item = &'static str> {
    TEMPLATES.iter().map(|template| template.language)
}

/// Writes the problem into a folder that is new or empty, and returns the files.
pub fn write(folder: &Path, language: &str) -> Result<Vec<PathBuf>> {
    let template = TEMPLATES.iter().find(|template| template.language == language);
    let template = template.ok_or_else(|| Error::Usage(format!("there is no example in `{language}`")))?;
    refuse_if_taken(folder)?;

    let name = files::name_of(folder);
    let manifest = include_str!("templates/problem.toml")
        .replace("{extension}", template.extension)
        .replace("{title}", &toml::Value::from(name.as_str()).to_string());
    let statement = include_str!("templates/statement.md").replace("{name}", &name);
    let mut contents = vec![(MANIFEST.to_owned(), manifest.as_str()), ("statement.md".to_owned(), &statement)];
    contents.push(("mistakes.json".into(), include_str!("templates/mistakes.json")));
    contents.extend(template.programs.map(|(stem, source)| (format!("{stem}.{}", template.extension), source)));
    for (case, input, answer) in CASES {
        contents.extend([(format!("{case}.in"), input), (format!("{case}.out"), answer)]);
    }
    let write_one = |(name, text): (String, &str)| {
        let path = folder.join(name);
        files::write(&path, text.as_bytes()).map(|()| path)
    };
    contents.into_iter().map(write_one).collect()
}
