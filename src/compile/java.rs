//! Java ties files to class names, which courses and downloads do not respect.

use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::{Match, Regex};

use super::Sources;
use crate::code::{Syntax, only_code};
use crate::files::NamedFile;

/// In a run command, the class that has `main`.
pub const CLASS: &str = "{class}";
const LONGEST_NAME: usize = 200;

static PUBLIC_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\w$]+)")
        .expect("the pattern is valid")
});

/// Names each file after its public class, so that `109062001.java` may hold `public class Main`.
pub fn name_files_by_class(sources: &mut Sources) {
    for index in 0..sources.files.len() {
        let file = &sources.files[index];
        let Some(class) = public_type(&file.bytes).filter(|_| sources.language.is_source(&file.name)) else { continue };
        let name = Path::new(&file.name).with_file_name(format!("{class}.java")).to_string_lossy().into_owned();
        if sources.files.iter().all(|other| other.name != name) {
            if sources.main == file.name {
                sources.main = name.clone();
            }
            sources.files[index].name = name;
        }
    }
}

/// The public type that lies inside no other.
fn public_type(source: &[u8]) -> Option<String> {
    let code = only_code(source, Syntax::Braces);
    let (mut depth, mut counted) = (0, 0);
    let is_outermost = |name: &Match| {
        depth += code[counted..name.start()]
            .iter()
            .map(|byte| i32::from(*byte == b'{') - i32::from(*byte == b'}'))
            .sum::<i32>();
        counted = name.start();
        depth == 0
    };
    let name = PUBLIC_TYPE.captures_iter(&code).filter_map(|found| found.get(1)).find(is_outermost)?;
    // No file can have a longer name, and the compiler will say so.
    (name.len() < LONGEST_NAME).then(|| String::from_utf8_lossy(name.as_bytes()).into_owned())
}

/// The compiled class with a `main` method. One named like the main file is preferred.
pub fn main_class(built: &[NamedFile], main_file: &str) -> Option<String> {
    // Its name in a class file's constant pool, with the tag and length before it.
    let has_main = |class: &&NamedFile| class.bytes.windows(7).any(|constant| constant == b"\x01\x00\x04main");
    let classes = built.iter().filter(has_main).filter_map(|class| class.name.strip_suffix(".class"));
    let best =
        classes.min_by_key(|class| (Path::new(class).file_name() != Path::new(main_file).file_stem(), class.len()))?;
    Some(best.replace('/', "."))
}
