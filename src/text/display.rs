//! Shows untrusted bytes so that they cannot move the cursor, hide, or pass for something else.

use std::borrow::Cow;

/// Splits bytes into UTF-8 characters. Each invalid byte stands alone.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid();
        let whole = valid.char_indices().map(move |(at, c)| &valid.as_bytes()[at..at + c.len_utf8()]);
        whole.chain(chunk.invalid().chunks(1))
    })
}

/// One item of [`characters`], with anything invisible but a space spelled out.
pub fn visible(character: &[u8]) -> Cow<'_, str> {
    let Ok(text) = str::from_utf8(character) else {
        return format!("\\x{:02X}", character[0]).into();
    };
    match text.chars().next().unwrap_or(' ') {
        '\t' => "\\t".into(),
        '\r' => "\\r".into(),
        '\n' => "\\n".into(),
        '\0' => "\\0".into(),
        c if c.is_ascii_control() => format!("\\x{:02X}", c as u32).into(),
        c if is_invisible(c) => format!("\\u{{{:X}}}", c as u32).into(),
        _ => text.into(),
    }
}

/// Controls, spaces that are not the ASCII one, and marks that reorder or join text.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Untrusted text as one line.
pub fn safe_line(bytes: impl AsRef<[u8]>) -> String {
    characters(bytes.as_ref()).map(visible).collect()
}

/// Untrusted text that keeps its line breaks, such as a compiler's message.
pub fn safe_text(bytes: impl AsRef<[u8]>) -> String {
    characters(bytes.as_ref())
        .map(|character| match character {
            b"\n" => "\n".into(),
            b"\t" => "    ".into(),
            other => visible(other),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_byte_comes_through_as_a_control() {
        let every_byte: Vec<u8> = (0..=255).collect();
        assert!(!safe_line(&every_byte).contains(char::is_control));
        assert_eq!(safe_line(b"\x1b[2J\xff\0"), "\\x1B[2J\\xFF\\0");
        assert_eq!(safe_line("林\u{202E}\u{9B}"), "林\\u{202E}\\u{9B}");
        assert_eq!(safe_text("a\r\nb"), "a\\r\nb");
    }
}
