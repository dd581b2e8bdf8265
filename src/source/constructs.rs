//! Finds what a rule on the source names: a keyword, a call, an include, an import, a loop or recursion.

use std::collections::{BTreeMap, BTreeSet};

use super::{Node, Outline, Syntax, Tree};

const FUNCTIONS: [&str; 3] = ["function_definition", "function_item", "method_declaration"];
const LOOP_WORDS: [&str; 4] = ["for", "while", "do", "loop"];

/// The name of a function's definition.
fn name_of<'a>(function: Node<'a>) -> Option<&'a str> {
    let mut part = function;
    while let Some(inner) = part
        .field("declarator")
        .or(part.field("name"))
        .or(part.named_children().last().filter(|_| part.kind() == "reference_declarator"))
    {
        part = inner;
    }
    part.is_leaf().then(|| part.text())
}

/// Each call with its whole name, such as `Arrays.sort` or `std::sort`.
fn calls<'a>(tree: &'a Tree) -> impl Iterator<Item = (Node<'a>, String)> {
    let is_called = |name: &Node| {
        name.is_leaf()
            && name.kind().ends_with("identifier")
            && name.following().next().is_some_and(|next| matches!(next.text(), "(" | "!"))
    };
    let is_definition = |name: &Node| {
        name.parent_kind() == "function_declarator"
            || FUNCTIONS.contains(&name.parent_kind())
            || name.parent().is_some_and(|it| it.parent_kind() == "function_declarator" && it.role() == "declarator")
    };
    tree.nodes().filter(is_called).filter(move |name| !is_definition(name)).map(|name| {
        let (mut whole, mut before) = (name.text().to_owned(), name.preceding());
        while let Some(dot) = before.next().filter(|dot| matches!(dot.text(), "." | "::" | "->")) {
            whole = format!("{}{}{whole}", before.next().map_or("", Node::text), dot.text());
        }
        (name, whole)
    })
}

fn last_part(name: &str) -> &str {
    name.rsplit(['.', ':', '>']).next().unwrap_or(name)
}

/// The names of the functions and classes that a file defines.
pub fn definitions(source: &[u8], syntax: Syntax) -> BTreeSet<String> {
    let tree = Tree::parse(source, syntax);
    let defining = tree.nodes().filter(|node| FUNCTIONS.contains(&node.kind()) || node.kind().starts_with("class_de"));
    defining.filter_map(name_of).map(String::from).collect()
}

/// The index of the first file that has the construct, and the line.
pub fn find_construct(trees: &[&Tree], rule: &str) -> Option<(usize, usize)> {
    let functions = || trees.iter().flat_map(|tree| tree.nodes()).filter(|node| FUNCTIONS.contains(&node.kind()));
    if rule == "recursion" {
        return recursive_call(trees);
    }
    // A student's own `qsort` is not the library's.
    let is_own = functions().filter_map(name_of).any(|name| name == rule);
    trees.iter().enumerate().find_map(|(index, tree)| {
        let keywords = if rule == "loop" { &LOOP_WORDS[..] } else { &[rule] };
        let is_keyword = |node: &Node| {
            node.is_leaf()
                && keywords.contains(&node.text())
                && (node.kind() == node.text() || node.kind().ends_with("_type"))
        };
        let is_in_macro = |node: &Node| {
            let code = node.text().split(['"', '\'']).step_by(2).flat_map(|code| code.split("//").next());
            node.kind() == "preproc_arg"
                && code
                    .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'))
                    .any(|it| keywords.contains(&it))
        };
        let is_type = |node: &Node| node.kind() == "type_identifier" && node.text() == last_part(rule);
        let word = tree
            .nodes()
            .find(|node| (is_keyword(node) || is_in_macro(node) || is_type(node)) && !node.is_disabled())
            .map(Node::line);
        let fits = |whole: &str| {
            whole == rule
                || whole.strip_suffix(rule).is_some_and(|start| start.ends_with(['.', ':', '>']))
                || rule.strip_prefix("std::") == Some(whole)
        };
        let call = calls(tree)
            .find(|(name, whole)| fits(whole) && !(is_own && whole == rule) && !name.is_disabled())
            .map(|(name, _)| name.line());
        let import = Outline::of(tree).imports.into_iter().find(|import| {
            let mut names = import
                .members
                .iter()
                .flat_map(|it| [it.clone(), format!("{}.{it}", import.name)])
                .chain([import.name.clone()]);
            names.any(|name| {
                name == rule
                    || name.starts_with(&format!("{rule}."))
                    || (tree.syntax == Syntax::Java && last_part(&name) == rule)
            })
        });
        [word, call, import.map(|import| import.line)].into_iter().flatten().min().map(|line| (index, line))
    })
}

/// A call from which its own function can be reached again.
fn recursive_call(trees: &[&Tree]) -> Option<(usize, usize)> {
    let mut edges = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        for (name, whole) in calls(tree).filter(|(name, _)| !name.is_disabled()) {
            let caller = name.ancestors().find(|above| FUNCTIONS.contains(&above.kind())).and_then(name_of);
            // `items.size()` inside `size` is another object's method, but `node.left.size()` may well be this one.
            let is_own = whole == name.text()
                || ["self", "this", "Self"]
                    .iter()
                    .any(|it| whole.strip_prefix(it).is_some_and(|rest| rest.len() <= name.text().len() + 2))
                || ["left", "right", "next", "child"].iter().any(|it| whole.contains(it));
            edges.extend(caller.filter(|_| is_own).map(|caller| (caller, name.text(), (index, name.line()))));
        }
    }
    let mut callees: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    edges.iter().for_each(|(caller, callee, _)| callees.entry(caller).or_default().extend([callee]));
    let reaches = |from, to| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(name) = next.pop() {
            if seen.insert(name) {
                next.extend(callees.get(name).into_iter().flatten().copied());
            }
        }
        seen.contains(to)
    };
    edges.iter().find(|(caller, callee, _)| reaches(*callee, *caller)).map(|(.., place)| *place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Syntax::{C, Cpp, Java, Python, Rust};

    #[test]
    fn a_rule_finds_code_and_never_text() {
        for (syntax, source, rule, line) in [
            (C, "// goto\nchar *s = \"goto\"; int goto_end;\n#if 0\nvoid f() { goto a; }\n#endif\n", "goto", None),
            (C, "void f() {\na: goto a; }", "goto", Some(2)),
            (C, "#define JUMP goto\n", "goto", Some(1)),
            (C, "int qsort_calls; void f() {\nqsort (a, 1, 2, g); }", "qsort", Some(2)),
            (C, "void qsort(int *a) {} void f() { qsort(a); }", "qsort", None),
            (C, "#include <string.h>\n", "string.h", Some(1)),
            (C, "void f() { int sort = 1;\ndo {} while (0); }", "sort", None),
            (C, "void f() {\ndo {} while (0); }", "loop", Some(2)),
            (C, "int g(int); int f(int n) { return g(n); } int main() { return f(1); }", "recursion", None),
            (C, "int *f(int n) {\nreturn g(n); }\nint *g(int n) { return f(n); }", "recursion", Some(2)),
            (Cpp, "void sort() {\nstd::sort(a, b); }", "sort", Some(2)),
            (Cpp, "void f() { sort(a, b); }", "std::sort", Some(1)),
            (Cpp, "std::vector<int> v;", "vector", Some(1)),
            (Cpp, "int A::size() { return items.size(); }", "recursion", None),
            (Cpp, "int A::f(int n) { return f(n - 1); }", "recursion", Some(1)),
            (Python, "'import math'\nfrom math import sqrt", "math", Some(2)),
            (Python, "a = 1\nb.sort()", "sort", Some(2)),
            (Python, "b = [x for x in a]", "loop", Some(1)),
            (Python, "class A:\n def f(self):\n  self.f()", "recursion", Some(3)),
            (Java, "class A { void f() {\njava.util.Arrays.sort(a); } }", "Arrays.sort", Some(2)),
            (Java, "class A { int f(int n) { return n * f(n - 1); } }", "recursion", Some(1)),
            (Rust, "fn f() {\nunsafe { g() } }", "unsafe", Some(2)),
        ] {
            let tree = Tree::parse(source.as_bytes(), syntax);
            assert_eq!(find_construct(&[&tree], rule).map(|place| place.1), line, "{rule} in {source}");
        }
    }
}
