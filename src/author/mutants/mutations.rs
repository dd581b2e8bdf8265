//! The small changes that stand in for a beginner's bugs.

use std::collections::BTreeSet;
use std::ops::Range;

use super::exclusions;
use super::lexer::{self, Kind, Syntax, Token};

#[derive(Clone, Debug)]
pub struct Mutation {
    pub span: Range<usize>,
    pub replacement: String,
}

impl Mutation {
    pub fn apply(&self, source: &str) -> String {
        [&source[..self.span.start], &self.replacement, &source[self.span.end..]].concat()
    }
}

/// Words after which an operand starts, so that a `-` or a `||` there is not binary.
const KEYWORDS: [&str; 16] = [
    "return", "in", "if", "elif", "else", "while", "and", "or", "not", "case", "match", "move", "yield", "is",
    "lambda", "operator",
];
const TYPES: [&str; 10] = ["int", "char", "long", "short", "float", "double", "void", "bool", "auto", "const"];

/// In the order of the source.
pub fn mutations(source: &str, syntax: Syntax) -> Vec<Mutation> {
    let code = syntax.blank_out(source);
    let tokens = exclusions::solution_only(&lexer::tokens(&code, syntax), syntax);
    let in_types = type_brackets(&tokens, syntax);
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(at, _)| !in_types.contains(at)) {
        let before = at.checked_sub(1).filter(|before| !in_types.contains(before)).map(|before| &tokens[before]);
        let after = tokens.get(at + 1).map_or("", |after| after.text);
        let replacements = match token.kind {
            Kind::Number if before.is_some_and(|before| before.text == ".") => Vec::new(),
            Kind::Number => neighbours(token.text),
            Kind::Text => Vec::new(),
            Kind::Word => other_words(token.text, after, syntax).iter().map(|word| word.to_string()).collect(),
            Kind::Symbol => other_symbols(token.text, before.is_some_and(ends_operand), syntax)
                .iter()
                .map(|it| it.to_string())
                .collect(),
        };
        found.extend(replacements.into_iter().map(|replacement| Mutation { span: token.span.clone(), replacement }));
        found.extend(moved_bounds(&tokens, at, syntax));
    }
    found.sort_by_key(|mutation| mutation.span.start);
    found
}

fn ends_operand(token: &Token) -> bool {
    match token.kind {
        Kind::Word => !KEYWORDS.contains(&token.text) && !TYPES.contains(&token.text),
        Kind::Symbol => matches!(token.text, ")" | "]" | "++" | "--"),
        Kind::Number | Kind::Text => true,
    }
}

fn other_symbols(symbol: &str, is_binary: bool, syntax: Syntax) -> &'static [&'static str] {
    match (symbol, is_binary) {
        // `+ 1 <` ends a loop one step early.
        ("<", true) => &["<=", "+ 1 <", ">"],
        (">", true) => &[">=", "- 1 >", "<"],
        ("<=", true) => &["<", "=="],
        (">=", true) => &[">", "=="],
        ("==", _) => &["!="],
        ("!=", _) => &["=="],
        ("&&", true) => &["||"],
        ("||", true) => &["&&"],
        ("+", true) => &["-"],
        ("-", true) => &["+"],
        ("*", true) => &["+"],
        ("/" | "//", true) => &["*"],
        ("%", true) if syntax == Syntax::Python => &["//"],
        ("%", true) => &["/"],
        ("+=", _) => &["-=", "="],
        ("-=", _) => &["+="],
        ("*=", _) => &["+="],
        ("++", _) if syntax != Syntax::Python => &["--"],
        ("--", _) if syntax != Syntax::Python => &["++"],
        ("!" | "-", false) => &[""],
        ("..", true) if syntax == Syntax::Rust => &["..="],
        ("..=", _) => &[".."],
        _ => &[],
    }
}

fn other_words(word: &str, after: &str, syntax: Syntax) -> &'static [&'static str] {
    let has_word_operators = matches!(syntax, Syntax::Python | Syntax::Cpp);
    match (word, after) {
        ("true", _) => &["false"],
        ("false", _) => &["true"],
        ("True", _) => &["False"],
        ("False", _) => &["True"],
        ("and", _) if has_word_operators => &["or"],
        ("or", _) if has_word_operators => &["and"],
        ("not", _) if has_word_operators => &[""],
        ("break", _) => &["continue"],
        ("continue", _) => &["break"],
        ("min", "(") => &["max"],
        ("max", "(") => &["min"],
        ("any", "(") => &["all"],
        ("all", "(") => &["any"],
        _ => &[],
    }
}

/// One more and one less, with the literal's suffix kept.
fn neighbours(literal: &str) -> Vec<String> {
    let plain = literal.replace(['_', '\''], "");
    let digits = plain.find(|c: char| !c.is_ascii_digit()).unwrap_or(plain.len());
    let (digits, suffix) = plain.split_at(digits);
    let is_other_base = digits.starts_with('0') && (digits.len() > 1 || suffix.starts_with(['x', 'X', 'b', 'B', 'o']));
    let Some(value) = digits.parse::<u64>().ok().filter(|_| !is_other_base) else {
        return Vec::new();
    };
    [value.checked_add(1), value.checked_sub(1)].into_iter().flatten().map(|other| format!("{other}{suffix}")).collect()
}

/// Rust's `a..b` and Python's `range(a, b)` have no comparison to change, so the bound itself moves.
fn moved_bounds(tokens: &[Token], at: usize, syntax: Syntax) -> Vec<Mutation> {
    let is_call = tokens.get(at + 1).is_some_and(|next| next.text == "(");
    let (last, shifts): (_, &[&str]) = match (syntax, tokens[at].text) {
        (Syntax::Rust, "..") => (end_of_expression(tokens, at + 1), &[" - 1"]),
        (Syntax::Python, "range") if is_call => {
            let first = end_of_expression(tokens, at + 2);
            let has_second = tokens.get(first + 1).is_some_and(|next| next.text == ",");
            (if has_second { end_of_expression(tokens, first + 2) } else { first }, &[" - 1", " + 1"])
        }
        _ => return Vec::new(),
    };
    // A literal bound is already moved as a constant.
    let bound = tokens.get(last).filter(|bound| ends_operand(bound) && bound.kind != Kind::Number);
    let shifted =
        |bound: &Token, shift: &str| Mutation { span: bound.span.end..bound.span.end, replacement: shift.into() };
    bound.into_iter().flat_map(|bound| shifts.iter().map(move |shift| shifted(bound, shift))).collect()
}

/// The index of the last token of the expression that starts at `start`.
fn end_of_expression(tokens: &[Token], start: usize) -> usize {
    let mut at = start;
    while tokens.get(at).is_some_and(|token| !matches!(token.text, ")" | "]" | "}" | "{" | "," | ";" | "=>")) {
        at = lexer::closing(tokens, at) + 1;
    }
    at - 1
}

/// The tokens from `<` to `>` in the likes of `Vec<Vec<bool>>`, where no change would compile.
fn type_brackets(tokens: &[Token], syntax: Syntax) -> BTreeSet<usize> {
    if matches!(syntax, Syntax::C | Syntax::Python) {
        return BTreeSet::new();
    }
    let openings = (0..tokens.len()).filter(|&at| tokens[at].text == "<");
    openings.filter_map(|open| Some(open..=open + type_arguments_length(&tokens[open..])?)).flatten().collect()
}

fn type_arguments_length(tokens: &[Token]) -> Option<usize> {
    let (mut angles, mut brackets) = (0, 0);
    for (at, token) in tokens.iter().enumerate() {
        brackets += token.nesting();
        match token.text {
            "<" => angles += 1,
            ">" | ">>" | ">>>" => angles -= token.text.len() as i32,
            "::" | ":" | "," | "&" | "*" | "'" | "?" | "=" | "." | "(" | ")" | "[" | "]" => {}
            "and" | "or" => return None,
            _ if matches!(token.kind, Kind::Word | Kind::Number) => {}
            _ => return None,
        }
        if angles <= 0 || brackets < 0 {
            return (angles <= 0 && brackets == 0).then_some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use Syntax::{C, Cpp, Java, Python, Rust};

    fn mutants(source: &str, syntax: Syntax) -> Vec<String> {
        mutations(source, syntax).iter().map(|mutation| mutation.apply(source)).collect()
    }

    #[test]
    fn each_kind_of_change_is_made() {
        assert_eq!(
            mutants("a < b && !c", C),
            ["a <= b && !c", "a + 1 < b && !c", "a > b && !c", "a < b || !c", "a < b && c"]
        );
        assert_eq!(mutants("x = 1'000LL;", Cpp), ["x = 1001LL;", "x = 999LL;"]);
        assert_eq!(
            mutants("for i in 0..v.len() {}", Rust),
            ["for i in 1..v.len() {}", "for i in 0..=v.len() {}", "for i in 0..v.len() - 1 {}"]
        );
        assert_eq!(mutants("range(a, f(n), k)", Python), ["range(a, f(n) - 1, k)", "range(a, f(n) + 1, k)"]);
        assert_eq!(mutants("a // b or c", Python), ["a * b or c", "a // b and c"]);
        assert_eq!(mutants("#define N 9\n", C), ["#define N 10\n", "#define N 8\n"]);
        assert_eq!(mutants("List<List<int[]>> a = true;", Java), ["List<List<int[]>> a = false;"]);
    }

    #[test]
    fn comments_strings_tests_and_types_are_left_alone() {
        for (syntax, source) in [
            (C, "#include <a/1.h>\n// a < 1\n/* 2\n3 */ f(\"\\\" 1 < 2\", '\"', '1'); assert(a < (1)); int *p;\n"),
            (C, "#ifdef SELF_TEST\n#if A\n1\n#endif\n2\n#endif\n#if 0\n3\n#endif\n"),
            (Cpp, "vector<pair<int, int>> v; f(R\"x(\" 1 )\" 2)x\"); TEST(a, b) { 1; }\n"),
            (Java, "s = \"\"\"\n\" 1\n\"\"\"; assert a < 1; @Test void f() { g(1); }\n"),
            (
                Python,
                "# 1\n'''\n' 1'''\ndef test_a():\n    f(\n1)\n\n    2\nassert a < 1\nclass A(unittest.TestCase):\n  b = 1\n",
            ),
            (Rust, "/* /* 1 */ 2 */ fn f<'a>(v: Vec<&'a str>) { g(|| r#\"\" 1\"#, '\"', t.0); assert_eq!(a, 1); }\n"),
            (Rust, "#[cfg(test)]\nmod tests { fn f() { 1 < 2; } }\n#[test]\n#[ignore]\nfn g() { 3; }\n"),
        ] {
            let followed = format!("{source}x = y == z;");
            assert_eq!(mutants(&followed, syntax), [format!("{source}x = y != z;")]);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_text_gives_mutants_that_differ(source in r##"([ \n"'\\/*#<>(){}.,!=林1rR@-]|range|class|assert|if|test|\[|\]){0,24}"##) {
            for syntax in [C, Cpp, Java, Python, Rust] {
                prop_assert!(!mutants(&source, syntax).contains(&source));
            }
        }
    }
}
