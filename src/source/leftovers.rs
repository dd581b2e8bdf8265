//! Lines that an IDE or a notebook adds, and that the program does not need.

use super::{Edit, Node, Syntax, Tree};

/// Removes each Java or Python import whose names are never used, and each command to Jupyter.
pub fn leftovers(tree: &Tree) -> Vec<Edit> {
    let is_unused = |statement: Node, name: &str| {
        tree.nodes().all(|node| !node.is_leaf() || node.text() != name || statement.contains(node))
    };
    let is_leftover = |statement: &Node| match statement.kind() {
        "import_declaration" => statement
            .text()
            .trim_end_matches([';', ' '])
            .rsplit('.')
            .next()
            .is_some_and(|name| name != "*" && is_unused(*statement, name)),
        "import_statement" | "import_from_statement" => {
            let names = statement.children().filter(|part| part.role() == "name");
            let bound: Vec<_> =
                names.filter_map(|name| name.field("alias").unwrap_or(name).text().split('.').next()).collect();
            !bound.is_empty() && bound.iter().all(|name| is_unused(*statement, name))
        }
        _ => tree.syntax == Syntax::Python && statement.text().starts_with("get_ipython()."),
    };
    let statements = tree.nodes().take(1).flat_map(Node::children);
    statements.filter(is_leftover).map(|statement| statement.replace("")).collect()
}
