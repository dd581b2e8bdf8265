//! Which file uses which, with re-exports followed to the file that defines the name.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

type Segments = Vec<String>;
pub type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct Module {
    file: String,
    /// Every path that it names, outside its tests.
    pub paths: Vec<Segments>,
    /// What each `use` brings in, by its name here.
    imported: BTreeMap<String, Segments>,
    only_reexports: bool,
}

pub struct Crate(pub BTreeMap<Segments, Module>);

impl Crate {
    pub fn parse(sources: &BTreeMap<String, String>) -> Self {
        let module = |(file, text): (&String, &String)| {
            let parts = file.trim_end_matches(".rs").split('/').filter(|part| !["mod", "lib"].contains(part));
            let syntax = syn::parse_file(text).unwrap();
            let only_reexports = syntax.items.iter().all(|item| matches!(item, Item::Use(_) | Item::Mod(_)));
            let mut module = Module { file: file.clone(), only_reexports, ..Module::default() };
            module.visit_file(&syntax);
            (parts.map(String::from).collect(), module)
        };
        Self(
            sources.iter().filter(|(file, _)| !file.contains("templates/") && *file != "main.rs").map(module).collect(),
        )
    }

    pub fn graph(&self) -> Graph {
        let uses = |(place, module): (&Segments, &Module)| {
            let found = module.paths.iter().filter_map(|path| self.resolve(place.clone(), path, true));
            let others = found.filter(|other| other.file != module.file && !other.only_reexports);
            (module.file.clone(), others.map(|other| other.file.clone()).collect())
        };
        self.0.iter().map(uses).collect()
    }

    /// `None` for a path that leads out of the crate.
    fn resolve(&self, mut place: Segments, path: &[String], is_first: bool) -> Option<&Module> {
        let module = self.0.get(&place)?;
        let Some((name, rest)) = path.split_first() else { return Some(module) };
        let child = [place.clone(), vec![name.clone()]].concat();
        match name.as_str() {
            "crate" => place.clear(),
            "super" => drop(place.pop()),
            "self" => {}
            _ if self.0.contains_key(&child) && !(rest.is_empty() && module.imported.contains_key(name)) => {
                place = child
            }
            _ => {
                return match module.imported.get(name).filter(|origin| origin[0] != *name || origin.len() > 1) {
                    Some(origin) if origin[0] != *name || self.0.contains_key(&child) => {
                        self.resolve(place, &[origin, rest].concat(), true)
                    }
                    _ => Some(module).filter(|_| !is_first),
                };
            }
        }
        self.resolve(place, rest, false)
    }
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (name, local) = match tree {
            UseTree::Path(step) => return self.add_use([path, vec![step.ident.to_string()]].concat(), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree)),
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then_some(name));
        self.imported.insert(local.unwrap_or_else(|| path.last().unwrap().clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// The files that can reach themselves.
pub fn in_circles(graph: &Graph) -> Vec<&String> {
    let reaches_itself = |start: &&String| {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::from_iter(&graph[*start]));
        while let Some(file) = next.pop() {
            next.extend(graph[file].iter().filter(|_| !seen.contains(file)));
            seen.insert(file);
        }
        seen.contains(start)
    };
    graph.keys().filter(reaches_itself).collect()
}

#[test]
fn a_circle_is_found_through_a_reexport() {
    let sources = [
        ("lib.rs", "mod a; mod b;"),
        ("a/mod.rs", "mod inner; mod other; pub use inner::A;"),
        ("a/inner.rs", "pub struct A(crate::b::B);"),
        ("a/other.rs", "use super::A; struct C(A);"),
        ("b.rs", "use crate::a; pub struct B(Box<a::A>);"),
    ];
    let graph = Crate::parse(&sources.map(|(file, text)| (file.to_owned(), text.to_owned())).into()).graph();
    assert_eq!(in_circles(&graph), ["a/inner.rs", "b.rs"]);
}
