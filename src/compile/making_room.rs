//! Fits a student's files around the teacher's: none replaces them, and each gets the name that they ask for.

use std::collections::BTreeSet;
use std::path::Path;

use super::Sources;
use crate::files::{self, NamedFile};
use crate::source::{Edit, Node, Syntax, definitions, is_test_name};

pub fn make_room_for(provided: &[NamedFile], sources: &mut Sources) {
    replace_namesakes(sources, provided);
    name_as_imported(sources, provided);
    if sources.language.syntax == Some(Syntax::Java) {
        join_java(sources, provided);
    }
}

/// A student's file gives way to the teacher's of the same name, in any folder and with any capitals.
fn replace_namesakes(sources: &mut Sources, provided: &[NamedFile]) {
    let Sources { files, originals, unbuilt, language, .. } = sources;
    let file_name = |file: &NamedFile| files::name_of(Path::new(&file.name)).to_lowercase();
    files.retain_mut(|own| {
        let is_namesake = |file: &&NamedFile| {
            file.name == own.name
                || (file_name(file) == file_name(own) && own.stem() != "__init__" && own.stem() != "mod")
        };
        let Some(teachers) = provided.iter().find(is_namesake) else { return true };
        originals.remove(&own.name);
        unbuilt.remove(&own.name);
        // The student's includes may lead to this place, so the teacher's header stands here too.
        own.bytes =
            format!("#include \"{}{}\"\n", "../".repeat(own.name.matches('/').count()), teachers.name).into_bytes();
        language.is_header(&own.name) && provided.iter().all(|file| file.name != own.name)
    });
}

/// Gives a source the name by which the teacher's code imports it, if only one source can be meant.
fn name_as_imported(sources: &mut Sources, provided: &[NamedFile]) {
    let language = sources.language.clone();
    for file in provided.iter().filter(|file| language.is_code(&file.name)) {
        let text = String::from_utf8_lossy(&file.bytes);
        for import in language.outline(&file.bytes).imports {
            let (module, is_python) = (&import.name, language.syntax == Some(Syntax::Python));
            let wanted = match language.syntax {
                Some(Syntax::Python) => format!("{}.py", module.replace('.', "/")),
                Some(Syntax::Rust) => format!("{module}.rs"),
                _ if import.is_local && language.is_source(module) => module.clone(),
                _ => continue,
            };
            if wanted.starts_with(['/', '.'])
                || wanted.contains("..")
                || provided.iter().chain(&sources.files).any(|it| it.name == wanted)
            {
                continue;
            }
            let takes_all = text.contains(&format!("from {module} import *"));
            let is_used = |name: &String| {
                import.members.contains(name)
                    || text.contains(&format!("{module}.{name}"))
                    || (takes_all && text.contains(&format!("{name}(")))
            };
            let mut candidates: Vec<_> = sources.files.iter().filter(|it| language.is_source(&it.name)).collect();
            let is_namesake = |it: &&NamedFile| {
                files::name_of(Path::new(&it.name)).eq_ignore_ascii_case(&files::name_of(Path::new(&wanted)))
            };
            if candidates.iter().any(is_namesake) {
                candidates.retain(is_namesake);
            } else {
                let is_alone = candidates.len() == 1;
                candidates.retain(|it| {
                    (is_alone || !is_test_name(&it.name))
                        && (!is_python || definitions(&it.bytes, Syntax::Python).iter().any(is_used))
                });
                candidates.retain(|it| {
                    !text.contains(&format!("mod {};", it.stem())) && !text.contains(&format!("\"{}\"", it.name))
                });
            }
            if let [only] = candidates[..] {
                sources.rename(&only.name.clone(), &wanted);
            }
        }
    }
}

/// Drops a package that the teacher's code does not know, and the student's copies of the teacher's classes.
fn join_java(sources: &mut Sources, provided: &[NamedFile]) {
    let theirs: Vec<_> = provided.iter().filter(|file| sources.language.is_source(&file.name)).collect();
    let text: String = theirs.iter().map(|file| String::from_utf8_lossy(&file.bytes)).collect();
    let classes: BTreeSet<_> = theirs.iter().flat_map(|file| sources.language.outline(&file.bytes).defines).collect();
    let package_of = |node: Node| {
        Some(node.named_children().last().filter(|_| node.kind() == "package_declaration")?.text().to_owned())
    };
    let packages: BTreeSet<_> =
        sources.trees().flat_map(|(_, tree)| tree.nodes().filter_map(package_of).collect::<Vec<_>>()).collect();
    let is_unknown = |name: &String| {
        packages.len() == 1
            && !theirs.is_empty()
            && !text.contains(&format!("package {name}"))
            && !text.contains(&format!("import {name}."))
    };
    let mut changes: Vec<(String, Vec<Edit>)> = Vec::new();
    for (file, tree) in sources.trees() {
        let is_copy = |node: &Node| node.field("name").is_some_and(|name| classes.contains(name.text()));
        let top = tree.nodes().take(1).flat_map(Node::children);
        let dropped = top.filter(|node| is_copy(node) || package_of(*node).as_ref().is_some_and(is_unknown));
        changes.push((file.name.clone(), dropped.map(|node| node.replace("")).collect()));
    }
    changes.iter().for_each(|(name, edits)| sources.edit(name, edits));
    if packages.iter().any(is_unknown) {
        sources.class = sources.class.as_ref().and_then(|class| class.rsplit('.').next()).map(String::from);
    }
}
