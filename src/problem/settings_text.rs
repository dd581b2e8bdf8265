//! The text of a settings file, as people really save it.

use crate::text;

/// Pasted from a page or a word processor, these look just like the space or the quote that was meant.
const LOOKALIKES: [(&str, &str); 2] = [
    ("\u{A0}\u{202F}\u{3000}\u{200B}", "a space that is not the plain one"),
    ("“”‘’＝：", "a curly quote or a full-width sign"),
];

/// In any encoding, and with any line ends.
pub fn decode(bytes: &[u8]) -> String {
    text::decode(bytes).text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A parser's message, with the likely cause if that cannot be seen on the line.
pub fn explain(message: String, text: &str, line: usize) -> String {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    match LOOKALIKES.iter().find(|(characters, _)| line.contains(|c| characters.contains(c))) {
        Some((_, what)) => format!("{message} (this line holds {what}; type it again)"),
        None if line.contains('\\') && (message.contains("escape") || message.contains("unicode")) => {
            format!("{message} (in a path, write / in place of \\)")
        }
        None => message,
    }
}
