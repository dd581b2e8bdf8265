//! The stretches of a source file that are shown in colour.

use std::ops::Range;

use super::{Node, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    Comment,
    Text,
    Number,
    Keyword,
    Type,
    Function,
}

/// In order, and without overlaps.
pub fn highlights(tree: &Tree) -> Vec<(Range<usize>, Highlight)> {
    let mut found: Vec<(Range<usize>, Highlight)> = Vec::new();
    for node in tree.nodes().skip(1) {
        if found.last().is_none_or(|(range, _)| range.end <= node.range().start) {
            found.extend(highlight_of(node).map(|highlight| (node.range(), highlight)));
        }
    }
    found
}

fn highlight_of(node: Node) -> Option<Highlight> {
    let (kind, parent) = (node.kind(), node.parent_kind());
    let is_docstring = kind == "string" && parent == "expression_statement";
    let is_named_function = match node.role() {
        "function" => true,
        "declarator" => parent == "function_declarator",
        "name" => parent.starts_with("function_") || parent.starts_with("method_"),
        _ => false,
    };
    Some(match kind {
        _ if node.is_comment() || is_docstring => Highlight::Comment,
        _ if node.is_text() || kind == "system_lib_string" => Highlight::Text,
        _ if !node.is_leaf() => return None,
        "identifier" => return is_named_function.then_some(Highlight::Function),
        "integer" | "float" | "true" | "false" | "none" => Highlight::Number,
        _ if kind.ends_with("_literal") => Highlight::Number,
        _ if kind.ends_with("_type") || kind == "type_identifier" => Highlight::Type,
        _ if kind == node.text() && kind.ends_with(char::is_alphabetic) && parent.contains("_type") => Highlight::Type,
        _ if kind == node.text() && kind.ends_with(char::is_alphabetic) => Highlight::Keyword,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Syntax;

    #[test]
    fn a_keyword_within_a_string_or_a_comment_is_not_one() {
        let source = "int main() { /* if */ return f(\"if\", 12, x); }";
        let found = highlights(&Tree::parse(source.as_bytes(), Syntax::C));
        let found: Vec<_> = found.into_iter().map(|(range, kind)| format!("{}={kind:?}", &source[range])).collect();
        assert_eq!(
            found.join(" "),
            "int=Type main=Function /* if */=Comment return=Keyword f=Function \"if\"=Text 12=Number"
        );
    }
}
