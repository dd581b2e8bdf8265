//! Which files a student's own Makefile or IDE project builds. None of them is ever run.

use std::collections::BTreeSet;
use std::path::Path;

use crate::files::{self, NamedFile};

const NAMES: [&str; 3] = ["makefile", "cmakelists.txt", "project.properties"];
const EXTENSIONS: [&str; 4] = [".cbp", ".dev", ".mk", ".vcxproj"];

pub fn is_project_file(path: &str) -> bool {
    let name = files::name_of(Path::new(path)).to_lowercase();
    NAMES.iter().any(|known| name.starts_with(known)) || EXTENSIONS.iter().any(|known| name.ends_with(known))
}

#[derive(Default)]
pub struct Project(BTreeSet<String>);

impl Project {
    pub fn among(files: &[NamedFile]) -> Self {
        let mut words = BTreeSet::new();
        for file in files.iter().filter(|file| is_project_file(&file.name)) {
            for line in
                String::from_utf8_lossy(&file.bytes).lines().map(|line| line.split('#').next().unwrap_or_default())
            {
                words.extend(line.split(|c: char| c.is_whitespace() || "/\\():=\"".contains(c)).map(String::from));
                let class = line.strip_prefix("main.class=").and_then(|class| class.trim().rsplit('.').next());
                words.extend(class.map(|class| format!("{class}.java")));
            }
        }
        let crates = files.iter().filter_map(|file| file.name.strip_suffix("Cargo.toml"));
        words.extend(crates.map(|top| format!("{top}src/main.rs")));
        Self(words)
    }

    pub fn builds(&self, source: &NamedFile) -> bool {
        let names = [source.name.clone(), files::name_of(Path::new(&source.name)), format!("{}.o", source.stem())];
        source.stem() == "__main__" || names.iter().any(|name| self.0.contains(name))
    }
}
