//! Reads text in whichever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// The code pages in which a character's second byte may be that of a backslash.
const BACKSLASH_PAGES: [&Encoding; 3] = [BIG5, GBK, SHIFT_JIS];

/// What Windows, in one country or another, saves text in.
const CODE_PAGES: [&Encoding; 16] = {
    use encoding_rs::*;
    [
        BIG5,
        GBK,
        EUC_KR,
        SHIFT_JIS,
        EUC_JP,
        WINDOWS_1252,
        WINDOWS_1251,
        WINDOWS_1250,
        WINDOWS_1253,
        WINDOWS_1254,
        WINDOWS_1255,
        WINDOWS_1256,
        WINDOWS_1257,
        WINDOWS_1258,
        WINDOWS_874,
        IBM866,
    ]
};

pub struct Decoded {
    /// Without a byte order mark. Line ends are as they were.
    pub text: String,
    pub encoding: &'static Encoding,
    /// The encoding's name, when it had to be guessed.
    pub guessed: Option<&'static str>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let certain = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = certain.unwrap_or_else(|| guess(bytes));
    let text = encoding.decode(bytes).0.into_owned();
    Decoded { text, encoding, guessed: certain.is_none().then(|| encoding.name()) }
}

/// The text of a file in UTF-16 or UTF-32, as PowerShell writes. Without a BOM, it must be plain lines of text.
pub fn from_wide(bytes: &[u8]) -> Option<String> {
    if let Some(units) = bytes.strip_prefix(b"\xFF\xFE\0\0") {
        return units.as_chunks().0.iter().map(|unit| char::from_u32(u32::from_le_bytes(*unit))).collect();
    }
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8);
    let unmarked = || unmarked_utf16(bytes.get(..4096).unwrap_or(bytes));
    let text = marked.or_else(unmarked)?.decode(bytes).0.into_owned();
    let is_plain = || text.contains('\n') && !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    (marked.is_some() || is_plain()).then_some(text)
}

/// Every code page in which all these texts read without an error, with the likeliest first.
pub fn code_pages(texts: &[&[u8]]) -> Vec<&'static Encoding> {
    let likeliest = guess(&texts.join(&b'\n'));
    let others = CODE_PAGES.into_iter().filter(|&page| page != likeliest);
    let reads_cleanly = |page: &&'static Encoding| texts.iter().all(|text| !page.decode_without_bom_handling(text).1);
    [likeliest].into_iter().chain(others).filter(reads_cleanly).collect()
}

/// Turns the full-width digits, letters and signs that a Chinese keyboard types, and the minus sign, into ASCII.
pub fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '−' => '-',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// Code and tables are mostly ASCII, so in UTF-16 every other byte tends to be zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let (most, fewest) = (even.max(odd), even.min(odd));
    (most > bytes.len() / 8 && most > 4 * fewest && bytes.len().is_multiple_of(2)).then_some(if odd > even {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// The detector is made for whole pages. On a name or a short comment it takes Chinese for a European
/// alphabet, so its answer is weighed against how ordinary the characters of each reading would be.
fn guess(bytes: &[u8]) -> &'static Encoding {
    if is_damaged_utf8(bytes) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    // Of equals the last wins, so the detector breaks ties.
    let readings = [SHIFT_JIS, GBK, BIG5, detected].map(|encoding| (everyday_percent(bytes, encoding), encoding));
    let reads_cleanly = |encoding: &'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
    let likely = match readings.into_iter().max_by_key(|(percent, _)| *percent) {
        Some((80.., encoding)) if reads_cleanly(encoding) => return encoding,
        Some((80.., encoding)) => encoding,
        _ => detected,
    };
    // A rare character may still end in a backslash byte, and a compiler would then drop the next line.
    let leaves_backslash = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling(bytes).0;
        text.lines().any(|line| line.trim_end().strip_suffix('\\').is_some_and(|rest| rest.ends_with(|c| c > '\x7F')))
    };
    let mut safer = BACKSLASH_PAGES.into_iter().filter(|&page| reads_cleanly(page) && !leaves_backslash(page));
    if leaves_backslash(likely) { safer.next().unwrap_or(likely) } else { likely }
}

/// UTF-8 with a stray byte or a character cut short.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= 4 * broken
}

/// How much of the text beyond ASCII would be everyday two-byte characters in this encoding.
fn everyday_percent(bytes: &[u8], encoding: &'static Encoding) -> usize {
    let (mut everyday, mut all) = (0, 0);
    let (mut at, mut after_word) = (0, false);
    while let Some(&lead) = bytes.get(at) {
        if lead.is_ascii() {
            after_word = lead.is_ascii_alphanumeric();
            at += 1;
            continue;
        }
        let trail = bytes.get(at + 1).copied().unwrap_or(0);
        let before_word = bytes.get(at + 2).is_some_and(u8::is_ascii_alphabetic);
        // As the `Ál` of `Álvaro` is.
        let within_latin_word = trail.is_ascii_alphabetic() && (after_word || before_word);
        everyday += usize::from(!within_latin_word && is_everyday(lead, trail, encoding));
        all += 1;
        after_word = false;
        at += 2;
    }
    100 * everyday / all.max(1)
}

/// Each of these standards puts punctuation and its most used characters in ranges of their own.
fn is_everyday(lead: u8, trail: u8, encoding: &'static Encoding) -> bool {
    match (lead, trail) {
        (0xA1..=0xC6, 0x40..=0x7E | 0xA1..=0xFE) if encoding == BIG5 => true,
        (0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE) if encoding == GBK => true,
        (0x81..=0x83 | 0x88..=0x98, 0x40..=0xFC) if encoding == SHIFT_JIS => true,
        (0xA1..=0xA3 | 0xB0..=0xC8, 0xA1..=0xFE) if encoding == EUC_KR => true,
        (0xA1 | 0xA4 | 0xA5 | 0xB0..=0xCF, 0xA1..=0xFE) if encoding == EUC_JP => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn short_texts_are_read_as_they_were_written() {
        let samples = [
            (BIG5, "int a; // 功\nint b;\n"),
            (BIG5, "// 成功\r\n"),
            (BIG5, "puts(\"許\");"),
            (BIG5, "功.c"),
            (BIG5, "id,name\n1,林小美\n"),
            (BIG5, "109062001_陳大文.c"),
            (GBK, "// 判断是否成功\n"),
            (GBK, "109062001_张伟.c"),
            (SHIFT_JIS, "// 表\nint a;\n"),
            (SHIFT_JIS, "// ビンゴは可能\n"),
            (EUC_KR, "// 빙고 판을 출력한다\n"),
            (WINDOWS_1252, "printf(\"café\\n\");"),
            (WINDOWS_1252, "id,name\n1,Álvaro\n"),
            (WINDOWS_1252, "id,name\n1,René\n"),
            (WINDOWS_1252, "// don’t\n"),
            (WINDOWS_1251, "// проверка строки\n"),
        ];
        for (encoding, text) in samples {
            assert_eq!(decode(&encoding.encode(text).0).text, text, "{}", encoding.name());
        }
    }

    #[test]
    fn no_character_leaves_a_backslash_at_the_end_of_a_comment() {
        for encoding in BACKSLASH_PAGES {
            for lead in 0x81..=0xFE {
                let source = [b"int a; // ", &[lead, b'\\'][..], b"\r\nint b;\r\n"].concat();
                let (meant, malformed) = encoding.decode_without_bom_handling(&source);
                assert!(malformed || meant.contains('\\') || !decode(&source).text.contains('\\'), "{meant}");
            }
        }
    }

    #[test]
    fn utf16_needs_no_mark() {
        let text = "int main; // 一二\r\n";
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            for mark in ["", "\u{FEFF}"] {
                let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(to_bytes).collect();
                assert_eq!(decode(&bytes).text, text);
            }
        }
    }

    #[test]
    fn one_stray_byte_does_not_spoil_utf8() {
        assert_eq!(decode(&["判斷是否成功".as_bytes(), b"\xE9 "].concat()).text, "判斷是否成功\u{FFFD} ");
    }
}
