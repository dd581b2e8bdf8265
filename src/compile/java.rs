//! Java ties files to class names, which courses and downloads do not respect.

use std::path::Path;

use super::Sources;
use crate::files::NamedFile;
use crate::source::Syntax;

/// In a run command, the class that has `main`.
pub const CLASS: &str = "{class}";
/// No file can have a longer name, and the compiler will say so.
const LONGEST_NAME: usize = 200;

/// Names each file after its public class, so that `109062001.java` may hold `public class Main`.
pub fn name_files_by_class(sources: &mut Sources) {
    if sources.language.syntax != Some(Syntax::Java) {
        return;
    }
    let renaming = |file: &NamedFile| {
        let class = sources.language.outline(&file.bytes).public_type.filter(|name| name.len() < LONGEST_NAME)?;
        Some((file.name.clone(), Path::new(&file.name).with_file_name(format!("{class}.java"))))
    };
    for (old, new) in sources.compiled().filter_map(renaming).collect::<Vec<_>>() {
        let new = new.to_string_lossy();
        if sources.unbuilt.remove(&*new) {
            // Another version of the class holds the name.
            sources.files.retain(|file| file.name != new);
        }
        sources.rename(&old, &new);
    }
}

/// For a `main` that the syntax does not show: the compiled class that has one. One named like the file is preferred.
pub fn main_class(built: &[NamedFile], main_file: &str) -> Option<String> {
    // A class file holds each name with a tag and a length before it.
    let holds = |class: &NamedFile, name: &[u8]| class.bytes.windows(name.len()).any(|constant| constant == name);
    let classes = built.iter().filter(|class| holds(class, b"\x01\x00\x04main"));
    let rank = |class: &&NamedFile| {
        let is_usual = holds(class, b"\x01\x00\x16([Ljava/lang/String;)V");
        (!is_usual, Path::new(main_file).file_stem() != Some(class.stem().as_ref()), class.name.len())
    };
    let best = classes.filter(|class| class.name.ends_with(".class")).min_by_key(rank)?;
    Some(best.name.trim_end_matches(".class").replace('/', "."))
}
