//! Makes each `#include` find the header that it finds in the student's own editor, system or Makefile.

use std::path::{Component, Path, PathBuf};

use crate::compile::Sources;
use crate::source::{Edit, Import};

/// Rewrites each `#include "..."` that names a handed-in file in another folder, or in other capitals.
pub fn point_to_own_headers(sources: &mut Sources) {
    if sources.files.len() > 1 {
        rewrite(sources, |sources, from, import| own_header(sources, from, import).filter(|_| import.is_local));
    }
}

/// Also lets a handed-in file stand for `<...>`, and spells a system header as Linux does. False if nothing changed.
pub fn point_to_any_header(sources: &mut Sources) -> bool {
    rewrite(sources, |sources, from, import| {
        let is_capitalised =
            import.name.rsplit(['/', '\\']).next().is_some_and(|name| name.contains(char::is_uppercase));
        let plain =
            (is_capitalised || import.name.contains('\\')).then(|| import.name.to_lowercase().replace('\\', "/"));
        let is_own = sources.files.iter().any(|file| file.name.ends_with(&import.name));
        own_header(sources, from, import).or(plain.filter(|_| !is_own))
    })
}

fn rewrite(sources: &mut Sources, target: impl Fn(&Sources, &str, &Import) -> Option<String>) -> bool {
    let mut changes = Vec::new();
    for file in sources.code().filter(|_| sources.language.is_c_family()) {
        let edit = |import: Import| {
            let path = target(sources, &file.name, &import).filter(|path| !import.is_local || *path != import.name)?;
            Some(Edit::new(import.range, format!("\"{path}\"")))
        };
        let edits: Vec<_> = sources.language.outline(&file.bytes).imports.into_iter().filter_map(edit).collect();
        changes.extend((!edits.is_empty()).then(|| (file.name.clone(), edits)));
    }
    changes.iter().for_each(|(name, edits)| sources.edit(name, edits));
    !changes.is_empty()
}

/// The path, from the file that includes it, of the handed-in file that fits best. Its folders may have been lost.
fn own_header(sources: &Sources, from: &str, import: &Import) -> Option<String> {
    let folder = Path::new(from).parent()?;
    let written = import.name.replace('\\', "/");
    if import.is_local
        && written == import.name
        && [folder, Path::new("")].iter().any(|base| sources.file(&tidy(&base.join(&written))).is_some())
    {
        return None;
    }
    let wanted: Vec<_> = written.rsplit('/').collect();
    let fit = |name: &str| {
        let parts =
            name.rsplit('/').zip(&wanted).take_while(|(part, wanted)| part.eq_ignore_ascii_case(wanted)).count();
        let shared = Path::new(name).iter().zip(folder).take_while(|(a, b)| a == b).count();
        (parts, shared, name.ends_with(wanted[0]), std::cmp::Reverse(name.len()))
    };
    let names = sources.files.iter().map(|file| file.name.as_str()).filter(|name| *name != from && !name.contains('"'));
    let best = names
        .filter(|name| fit(name).0 >= if import.is_local { 1 } else { wanted.len() })
        .max_by_key(|name| fit(name))?;
    let shared = fit(best).1;
    let rest: Vec<_> = best.split('/').skip(shared).collect();
    Some("../".repeat(folder.iter().count() - shared) + &rest.join("/"))
}

fn tidy(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else if part != Component::CurDir {
            tidy.push(part);
        }
    }
    tidy.to_string_lossy().into_owned()
}
