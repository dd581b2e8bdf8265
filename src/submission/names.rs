//! File names from students' machines, made into safe relative paths.

use crate::text;

/// File systems allow 255 bytes; the rest is room for a suffix.
const MAX_COMPONENT_BYTES: usize = 200;
const MAX_DEPTH: usize = 12;
/// macOS allows 1024 bytes for a whole path, with the folder that it is written under.
const MAX_FOLDER_BYTES: usize = 500;

/// Decodes the names of one archive or folder. Those that are not UTF-8 likely share a code page,
/// which is easier to tell from all of them together.
pub fn decode_all(raw: &[impl AsRef<[u8]>]) -> Vec<String> {
    let legacy: Vec<&[u8]> = raw.iter().map(AsRef::as_ref).filter(|name| str::from_utf8(name).is_err()).collect();
    let shared = text::decode(&legacy.join(&b'\n')).encoding;
    let decode_one = |name: &[u8]| match str::from_utf8(name) {
        Ok(name) => name.to_owned(),
        Err(_) => shared
            .decode_without_bom_handling_and_without_replacement(name)
            .map_or_else(|| text::decode(name).text, Into::into),
    };
    raw.iter().map(|name| safe_path(&decode_one(name.as_ref()))).collect()
}

/// Drops whatever would lead out of the folder. It must come after decoding: in Big5 a backslash
/// byte can be half of a character.
pub fn safe_path(name: &str) -> String {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let mut bytes = 0;
    let fits = |part: &&&str| {
        bytes += part.len().min(MAX_COMPONENT_BYTES) + 1;
        bytes <= MAX_FOLDER_BYTES
    };
    let (folders, deepest) = parts.split_at(parts.iter().take(MAX_DEPTH).take_while(fits).count());
    let flattened = (!deepest.is_empty()).then(|| safe_component(&deepest.join("_")));
    folders.iter().map(|part| safe_component(part)).chain(flattened).collect::<Vec<_>>().join("/")
}

/// One part of a path, without separators or controls. A long one loses its middle, so its extension stays.
pub fn safe_component(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || matches!(c, '/' | '\\'), "_");
    if name.len() <= MAX_COMPONENT_BYTES {
        return name;
    }
    let half = MAX_COMPONENT_BYTES / 2 - 1;
    format!("{}~{}", &name[..name.floor_char_boundary(half)], &name[name.ceil_char_boundary(name.len() - half)..])
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// In lower case, and empty when there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

/// The path without its extension, or without both of `.c.txt` and `.tar.gz`.
pub fn stem(path: &str) -> &str {
    let once = without_extension(path);
    let inner = extension(once);
    let is_double = match extension(path).as_str() {
        "txt" | "bak" | "orig" => (1..=4).contains(&inner.len()) && inner.bytes().all(|c| c.is_ascii_alphabetic()),
        _ => inner == "tar" || inner.starts_with("tar-"),
    };
    if is_double { without_extension(once) } else { once }
}

/// Dots alone are no name: `...zip` would become `..`.
pub fn without_extension(path: &str) -> &str {
    match file_name(path).rsplit_once('.') {
        Some((name, extension)) if name.contains(|c| c != '.') => &path[..path.len() - extension.len() - 1],
        _ => path,
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_backslash_separates_unless_it_is_half_of_a_character() {
        assert_eq!(decode_all(&[&b"hw\\\xA5\\.c"[..], b"/a/../b.c"]), ["hw/功.c", "a/b.c"]);
    }

    #[test]
    fn stems_lose_double_extensions() {
        let stems = ["a.c", "a.c.txt", "a.tar.gz", "a.tar-1.gz", "mei.lin.c", "v1.2/a"].map(stem);
        assert_eq!(stems, ["a", "a", "a", "a", "mei.lin", "v1.2/a"]);
        assert_eq!(["...zip", "..gz", "...tar.gz"].map(stem), ["...zip", "..gz", "...tar"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_name_stays_inside(name in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'.'), Just(b'/'), Just(b'\\')], 0..600)) {
            let path = decode_all(&[name]).remove(0);
            prop_assert!(!path.contains('\0'));
            prop_assert!(Path::new(&path).components().all(|part| matches!(part, Component::Normal(name) if name.len() < 255)));
        }

        #[test]
        fn no_path_is_too_long_and_no_stem_leads_out(name in "((d{150,250}|\\.{1,3}(zip|tar\\.gz|c\\.txt)?)/){1,16}") {
            let path = safe_path(&name);
            prop_assert!(path.len() <= MAX_FOLDER_BYTES + MAX_COMPONENT_BYTES);
            prop_assert!(!matches!(file_name(stem(&path)), "." | ".."));
        }
    }
}
