//! The parts of a source that are not the solution: tests, assertions and directives.

use super::lexer::{self, Syntax, Token};

pub fn is_test_file(name: &str) -> bool {
    name.split('/').any(|part| {
        let stem = part.split('.').next().unwrap_or_default();
        ["test", "tests"].contains(&stem)
            || stem.starts_with("test_")
            || stem.ends_with("_test")
            || stem.ends_with("Test")
    })
}

/// The tokens that are left.
pub fn solution_only<'a>(tokens: &[Token<'a>], syntax: Syntax) -> Vec<Token<'a>> {
    let mut kept = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        let skipped = match syntax {
            Syntax::C | Syntax::Cpp => directive(rest).or_else(|| assertion_call(rest)).or_else(|| test_macro(rest)),
            Syntax::Java => java_test(rest).or_else(|| assertion_call(rest)),
            Syntax::Python => python_test(rest),
            Syntax::Rust => attribute(rest).or_else(|| assertion_call(rest)),
        };
        kept.extend(skipped.is_none().then(|| rest[0].clone()));
        at += skipped.unwrap_or(1).max(1);
    }
    kept
}

fn text<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

fn line_length(tokens: &[Token]) -> usize {
    1 + tokens[1..].iter().take_while(|token| token.indent.is_none()).count()
}

/// Up to the end of the first braces, or of the first statement.
fn item_length(tokens: &[Token]) -> usize {
    let mut at = 0;
    while at < tokens.len() {
        let first = tokens[at].text;
        at = lexer::closing(tokens, at) + 1;
        if first == "{" || first == ";" {
            break;
        }
    }
    at
}

fn assertion_call(tokens: &[Token]) -> Option<usize> {
    let name = tokens[0].text.trim_start_matches("debug_").trim_start_matches("static_");
    let open = if text(tokens, 1) == "!" { 2 } else { 1 };
    (name.starts_with("assert") && text(tokens, open) == "(").then(|| lexer::closing(tokens, open) + 1)
}

fn test_macro(tokens: &[Token]) -> Option<usize> {
    (["TEST", "TEST_F", "TEST_CASE"].contains(&tokens[0].text) && text(tokens, 1) == "(").then(|| item_length(tokens))
}

/// Any line for the preprocessor but a `#define`, and all of a block that only tests or debugging switch on.
fn directive(tokens: &[Token]) -> Option<usize> {
    if tokens[0].text != "#" || tokens[0].indent.is_none() || text(tokens, 1) == "define" {
        return None;
    }
    let line = line_length(tokens);
    let is_switch = |token: &Token| ["TEST", "DEBUG", "LOCAL"].iter().any(|word| token.text.contains(word));
    let is_off = match text(tokens, 1) {
        "if" | "ifdef" => text(tokens, 2) == "0" || (text(tokens, 2) != "!" && tokens[..line].iter().any(is_switch)),
        _ => false,
    };
    if !is_off {
        return Some(line);
    }
    let mut depth = 0;
    let ends_block = |at: &usize| {
        match (tokens[*at].text, text(tokens, at + 1)) {
            ("#", "if" | "ifdef" | "ifndef") => depth += 1,
            ("#", "else" | "elif" | "endif") if depth == 1 => return true,
            ("#", "endif") => depth -= 1,
            _ => {}
        }
        false
    };
    (0..tokens.len()).find(ends_block).or(Some(tokens.len()))
}

/// An attribute, with the item under it if it marks a test.
fn attribute(tokens: &[Token]) -> Option<usize> {
    let open = if text(tokens, 1) == "!" { 2 } else { 1 };
    if tokens[0].text != "#" || text(tokens, open) != "[" {
        return None;
    }
    let end = lexer::closing(tokens, open) + 1;
    let has = |word| tokens[..end].iter().any(|token| token.text == word);
    Some(if has("test") && !has("not") && !has("cfg_attr") { end + item_length(&tokens[end..]) } else { end })
}

fn java_test(tokens: &[Token]) -> Option<usize> {
    let is_test = tokens[0].text == "@" && text(tokens, 1).ends_with("Test");
    (is_test || tokens[0].text == "assert").then(|| item_length(tokens))
}

fn python_test(tokens: &[Token]) -> Option<usize> {
    let indent = tokens[0].indent?;
    let name = text(tokens, 1);
    let is_test = match tokens[0].text {
        // `test_case` is a usual name for the function that solves one case.
        "def" => name == "test" || (name.starts_with("test_") && name != "test_case"),
        "class" => {
            tokens[..line_length(tokens)].iter().skip(2).any(|token| token.text == "TestCase")
                || (name.starts_with("Test") && name != "TestCase")
        }
        "assert" | "import" | "from" => true,
        _ => false,
    };
    let mut depth = 0;
    let is_inside = |token: &&Token| {
        let inside = depth > 0 || token.indent.is_none_or(|own| own > indent);
        depth += token.nesting();
        inside
    };
    is_test.then(|| 1 + tokens[1..].iter().take_while(is_inside).count())
}
