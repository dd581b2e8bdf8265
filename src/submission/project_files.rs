//! What a student's own Makefile, IDE project or Cargo.toml says about building. None of them is ever run.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::compile::{Sources, is_project_file};
use crate::source::Edit;

/// Only flags that can neither read a file nor run a program.
static SAFE_FLAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(-D\w+(=[\w.+-]*)?|-std=[\w+]+|-l\w+|-fopenmp|-fpermissive|-fcommon|-fms-extensions)$")
        .expect("it is valid")
});

/// The words of the hand-in's build files, without comments.
pub fn words(sources: &Sources) -> Vec<String> {
    let mut words = Vec::new();
    for file in sources.files.iter().filter(|file| is_project_file(&file.name)) {
        for line in String::from_utf8_lossy(&file.bytes).lines().map(|line| line.split('#').next().unwrap_or_default())
        {
            // In `CFLAGS=-DN=1`, the first `=` separates and the second does not.
            let line = line.replace("=-", " -").replace("=g++", " g++");
            words.extend(
                line.split(|c: char| c.is_whitespace() || "\"'()".contains(c))
                    .filter(|it| !it.is_empty())
                    .map(String::from),
            );
        }
    }
    words
}

/// Adds the flags that those files give, and returns them.
pub fn add_flags(sources: &mut Sources) -> Vec<String> {
    let language = &sources.language;
    let suits = |flag: &String| match flag.strip_prefix("-std=") {
        Some(standard) => !language.fixes_standard && standard.contains("++") == language.standard.contains("++"),
        // A macro could switch off a part of the teacher's code.
        None if flag.starts_with("-D") => sources.provided().next().is_none(),
        None => !["-lm", "-lpthread"].contains(&flag.as_str()),
    };
    let mut flags: Vec<_> = words(sources)
        .into_iter()
        .filter(|word| language.is_c_family() && SAFE_FLAG.is_match(word) && suits(word))
        .collect();
    flags.sort();
    flags.dedup();
    let (libraries, others): (Vec<_>, Vec<_>) = flags.iter().cloned().partition(|flag| flag.starts_with("-l"));
    sources.language.libraries.extend(libraries);
    sources.language.add_flags(others);
    flags
}

/// Takes the edition from Cargo.toml, and makes a library beside the program one of its modules.
pub fn follow_cargo(sources: &mut Sources) {
    let mut places = Path::new(&sources.main).ancestors().skip(1).filter(|_| sources.main.ends_with(".rs"));
    let Some((manifest, top)) =
        places.find_map(|top| Some((sources.file(top.join("Cargo.toml").to_str()?)?, top.to_owned())))
    else {
        return;
    };
    let manifest: toml::Table = crate::text::decode(&manifest.bytes).text.parse().unwrap_or_default();
    let setting = |table: &str, key: &str| Some(manifest.get(table)?.get(key)?.as_str()?.to_owned());
    let edition = setting("package", "edition").unwrap_or("2015".into());
    if !sources.language.fixes_standard && ["2015", "2018", "2021", "2024"].contains(&edition.as_str()) {
        let usual = std::mem::replace(&mut sources.language.standard, edition);
        sources.language.dialects.insert(0, crate::compile::Dialect { standard: Some(usual), flags: Vec::new() });
    }

    let library = top.join("src/lib.rs").to_string_lossy().into_owned();
    let name = setting("lib", "name").or(setting("package", "name")).unwrap_or_default().replace('-', "_");
    let main = sources.main.clone();
    let uses_library =
        sources.file(&main).is_some_and(|file| sources.language.outline(&file.bytes).uses.contains(&name));
    if !uses_library || sources.file(&library).is_none() {
        return;
    }
    let mut changes = Vec::new();
    for (file, tree) in sources.trees().filter(|(file, _)| file.name != main) {
        let roots = tree
            .nodes()
            .filter(|node| node.kind() == "crate" && node.following().next().is_some_and(|it| it.text() == "::"));
        changes
            .push((file.name.clone(), roots.map(|root| root.replace(&format!("crate::{name}"))).collect::<Vec<_>>()));
    }
    let path = format!("{}{library}", "../".repeat(main.matches('/').count()));
    let end = sources.file(&main).map_or(0, |file| file.bytes.len());
    changes.push((main, vec![Edit::insert(end, format!("\n#[path = {path:?}] mod {name};\n"))]));
    changes.iter().for_each(|(file, edits)| sources.edit(file, edits));
}
