//! Writes CSV that a spreadsheet opens as plain text, in the right encoding.

use std::io::{self, Write};

/// Excel reads a CSV as UTF-8 only when it starts with a byte order mark.
pub fn writer(out: &mut dyn Write) -> io::Result<csv::Writer<&mut dyn Write>> {
    out.write_all("\u{FEFF}".as_bytes())?;
    Ok(csv::Writer::from_writer(out))
}

/// Puts `'` before each sign that could start a formula.
pub fn defused(text: &str) -> String {
    replace_formula_signs(text, |sign| format!("'{sign}"))
}

/// A formula could start at the front, and after what another locale takes for a separator.
pub fn replace_formula_signs(text: &str, replace: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut could_start_cell = true;
    for c in text.chars() {
        if could_start_cell && "=+-@＝＋－＠".contains(c) {
            safe.push_str(&replace(c));
        } else {
            safe.push(c);
        }
        let c = safe.chars().next_back().unwrap_or(c);
        could_start_cell =
            matches!(c, ';' | '\t' | '\r' | '\n') || (could_start_cell && (c.is_whitespace() || c == '"'));
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_formula_survives_and_other_text_is_untouched() {
        let cells = ["=1+1", " @x", "＝1", "a;\"=1", "\t-2", "Mei-Ling 林", "a=b"].map(defused);
        assert_eq!(cells, ["'=1+1", " '@x", "'＝1", "a;\"'=1", "\t'-2", "Mei-Ling 林", "a=b"]);
    }
}
