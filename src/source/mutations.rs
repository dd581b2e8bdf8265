//! The small changes that stand in for a beginner's bugs.

use super::{Edit, Node, Syntax, Tree};

/// Each is a change of its own. They come in the order of the source.
pub fn mutations(tree: &Tree) -> Vec<Edit> {
    let (mut found, mut skipped_to) = (Vec::new(), 0);
    for node in tree.nodes() {
        if node.range().start < skipped_to {
            continue;
        }
        if let Some(end) = end_of_excluded(node, tree.syntax) {
            skipped_to = end;
            continue;
        }
        let replacements = match node.kind() {
            "number_literal"
            | "integer_literal"
            | "decimal_integer_literal"
            | "integer"
            | "preproc_arg"
            | "float_literal"
            | "decimal_floating_point_literal"
            | "float"
                if node.role() != "field" =>
            {
                neighbours(node.text())
            }
            _ if node.is_leaf() => alternatives(node, tree.syntax).iter().map(|text| text.to_string()).collect(),
            _ => Vec::new(),
        };
        let range = node.range().start..node.range().start + node.text().trim_end().len();
        found.extend(replacements.into_iter().map(|replacement| Edit::new(range.clone(), replacement)));
        found.extend(moved_bounds(node, tree.syntax));
    }
    found.sort_by_key(|edit| edit.range.start);
    found
}

fn alternatives(token: Node, syntax: Syntax) -> &'static [&'static str] {
    let is_binary = matches!(
        token.parent_kind(),
        "binary_expression" | "binary_operator" | "comparison_operator" | "boolean_operator"
    );
    // The arguments of a Rust macro are not parsed, so there only the operators that have one meaning are changed.
    let is_binary = is_binary || (token.parent_kind() == "token_tree" && !["<", ">", "-", "*"].contains(&token.text()));
    let is_unary = matches!(token.parent_kind(), "unary_expression" | "unary_operator" | "not_operator");
    let is_called = || token.following().next().is_some_and(|next| next.text() == "(");
    match token.text() {
        // `+ 1 <` ends a loop one step early.
        "<" if is_binary => &["<=", "+ 1 <", ">"],
        ">" if is_binary => &[">=", "- 1 >", "<"],
        "<=" if is_binary => &["<", "=="],
        ">=" if is_binary => &[">", "=="],
        "==" if is_binary => &["!="],
        "!=" if is_binary => &["=="],
        "&&" if is_binary => &["||"],
        "||" if is_binary => &["&&"],
        "and" if is_binary => &["or"],
        "or" if is_binary => &["and"],
        "+" if is_binary => &["-"],
        "-" | "*" if is_binary => &["+"],
        "/" | "//" if is_binary => &["*"],
        "%" if is_binary && syntax == Syntax::Python => &["//"],
        "%" if is_binary => &["/"],
        "!" | "-" | "not" if is_unary => &[""],
        "+=" => &["-=", "="],
        "-=" | "*=" => &["+="],
        "++" => &["--"],
        "--" => &["++"],
        ".." if token.parent().is_some_and(|range| range.named_children().count() == 2) => &["..="],
        "..=" => &[".."],
        "true" => &["false"],
        "false" => &["true"],
        "True" => &["False"],
        "False" => &["True"],
        "break" => &["continue"],
        "continue" => &["break"],
        "min" if is_called() => &["max"],
        "max" if is_called() => &["min"],
        "any" if is_called() => &["all"],
        "all" if is_called() => &["any"],
        _ => &[],
    }
}

/// One more and one less, with the literal's sign and suffix kept.
fn neighbours(literal: &str) -> Vec<String> {
    let plain = literal.trim_end().replace(['_', '\''], "");
    let (sign, plain) = plain.split_at(usize::from(plain.starts_with('-')));
    let (digits, suffix) = plain.split_at(plain.find(|c: char| !c.is_ascii_digit()).unwrap_or(plain.len()));
    let is_other_base = digits.starts_with('0') && (digits.len() > 1 || suffix.starts_with(['x', 'X', 'b', 'B', 'o']));
    let Some(value) = digits.parse::<u64>().ok().filter(|_| !is_other_base) else { return Vec::new() };
    let others = [value.checked_add(1), value.checked_sub(1)].into_iter().flatten();
    let unsigned = (!sign.is_empty()).then(|| plain.to_owned());
    others.map(|other| format!("{sign}{other}{suffix}")).chain(unsigned).collect()
}

/// Rust's `a..b` and Python's `range(a, b)` have no comparison to change, so the bound itself moves.
fn moved_bounds(node: Node, syntax: Syntax) -> Vec<Edit> {
    let (bound, shifts): (_, &[&str]) = match (syntax, node.kind()) {
        (Syntax::Rust, "..") => (node.parent().and_then(|range| range.named_children().last()), &[" - 1"]),
        (Syntax::Python, "call") if node.field("function").is_some_and(|function| function.text() == "range") => {
            (node.field("arguments").and_then(|list| list.named_children().take(2).last()), &[" - 1", " + 1"])
        }
        _ => return Vec::new(),
    };
    // A literal bound is already moved as a constant.
    let bound = bound.filter(|bound| bound.range().start > node.range().start && !bound.kind().starts_with("integer"));
    bound
        .into_iter()
        .flat_map(|bound| shifts.iter().map(move |shift| Edit::insert(bound.range().end, *shift)))
        .collect()
}

/// Where to go on, if the node is no part of the solution: text, a type, a test, an assertion or a directive.
fn end_of_excluded(node: Node, syntax: Syntax) -> Option<usize> {
    let text_of = |role| node.field(role).map_or("", Node::text);
    let is_assertion = |name: &str| name.trim_start_matches("debug_").starts_with("assert");
    let is_excluded = match node.kind() {
        _ if node.is_comment() || node.is_text() => true,
        "type_arguments" | "template_argument_list" | "assert_statement" | "static_assert_declaration" => true,
        "preproc_include" | "preproc_call" | "inner_attribute_item" => true,
        _ if node.role() == "condition" && node.parent_kind().starts_with("preproc") => true,
        "call_expression" => is_assertion(text_of("function")),
        "macro_invocation" => is_assertion(text_of("macro")),
        "preproc_if" | "preproc_ifdef" => {
            let condition = node.field("condition").or(node.field("name")).map_or("", Node::text);
            let is_switch = ["TEST", "DEBUG", "LOCAL"].iter().any(|word| condition.contains(word))
                && !condition.starts_with('!')
                && !node.text().starts_with("#ifndef");
            let end = node.field("alternative").map_or(node.range().end, |other| other.range().start);
            return (condition == "0" || is_switch).then_some(end);
        }
        "attribute_item" => {
            let has = |word| node.descendants().any(|part| part.text() == word);
            let mut later = node.parent()?.named_children().skip_while(|item| !item.contains(node));
            let item = later.find(|item| item.kind() != "attribute_item");
            return Some(item.filter(|_| has("test") && !has("not") && !has("cfg_attr")).unwrap_or(node).range().end);
        }
        "function_definition" if syntax.is_c_family() => text_of("declarator").starts_with("TEST"),
        // `test_case` is a usual name for the function that solves one case.
        "function_definition" => {
            let name = text_of("name");
            name == "test" || (name.starts_with("test_") && name != "test_case")
        }
        "class_definition" => {
            text_of("superclasses").contains("TestCase")
                || text_of("name").strip_prefix("Test").is_some_and(|it| it != "Case")
        }
        "method_declaration" => node.children().next().is_some_and(|modifiers| {
            modifiers.children().any(|it| it.kind().ends_with("annotation") && it.text().contains("Test"))
        }),
        _ => false,
    };
    is_excluded.then(|| node.range().end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Syntax::{C, Cpp, Java, Python, Rust};

    /// Each mutant of `code`, which stands between the two halves of `frame`.
    fn mutants(frame: &str, code: &str, syntax: Syntax) -> Vec<String> {
        let (before, after) = frame.split_once('@').unwrap();
        let source = format!("{before}{code}{after}");
        let mutant = |edit: Edit| String::from_utf8(crate::source::apply(source.as_bytes(), [&edit])).unwrap();
        let whole = mutations(&Tree::parse(source.as_bytes(), syntax)).into_iter().map(mutant);
        whole.map(|it| it.strip_prefix(before).and_then(|it| it.strip_suffix(after)).expect(&it).to_owned()).collect()
    }

    #[test]
    fn each_kind_of_change_is_made() {
        assert_eq!(
            mutants("int x = @;", "a < b && !c", C),
            ["a <= b && !c", "a + 1 < b && !c", "a > b && !c", "a < b || !c", "a < b && c"]
        );
        assert_eq!(mutants("int x = @;", "1'000LL", Cpp), ["1001LL", "999LL"]);
        assert_eq!(
            mutants("fn f() { for i in @ {} }", "0..v.len()", Rust),
            ["1..v.len()", "0..=v.len()", "0..v.len() - 1"]
        );
        assert_eq!(mutants("@", "range(a, f(n), k)", Python), ["range(a, f(n) - 1, k)", "range(a, f(n) + 1, k)"]);
        assert_eq!(mutants("@", "a // b or c", Python), ["a * b or c", "a // b and c"]);
        assert_eq!(mutants("#define N @\n", "9", C), ["10", "8"]);
        assert_eq!(mutants("class A { List<List<int[]>> a = @; }", "true", Java), ["false"]);
    }

    #[test]
    fn comments_strings_tests_and_types_are_left_alone() {
        for (syntax, frame) in [
            (
                C,
                "#include <a/1.h>\n// a < 1\n/* 2\n3 */ int f() { g(\"\\\" 1 < 2\", '1'); assert(a < (1)); int *p = @; }",
            ),
            (
                C,
                "#ifdef SELF_TEST\n#if A\nint a = 1;\n#endif\nint b = 2;\n#endif\n#if 0\nint c = 3;\n#else\nint x = @;\n#endif\n",
            ),
            (Cpp, "array<int, 3> v = f(R\"x(\" 1 )\" 2)x\"); TEST(a, b) { 1; }\nint x = @;"),
            (Java, "class A { void f() { s = \"\"\"\n\" 1\n\"\"\"; assert a < 1; x = @; } }"),
            (
                Python,
                "# 1\n'''\n' 1'''\ndef test_a():\n    f(\n1)\nassert a < 1\nclass A(unittest.TestCase):\n  b = 1\nx = @\n",
            ),
            (Rust, "/* /* 1 */ 2 */ fn f<'a>(v: Vec<&'a str>) { g(|| r#\"\" 1\"#, t.0); assert_eq!(a, 1); x = @; }\n"),
            (
                Rust,
                "#[cfg(test)]\nmod tests { fn f() { 1 < 2; } }\n#[test]\n#[ignore]\nfn g() { 3; }\nconst X: bool = @;",
            ),
        ] {
            assert_eq!(mutants(frame, "y == z", syntax), ["y != z"]);
        }
        let test = "class A { @Test void f() { g(1); } }";
        assert!(mutations(&Tree::parse(test.as_bytes(), Java)).is_empty());
    }
}
