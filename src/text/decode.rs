//! Reads text in whichever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub struct Decoded {
    /// Without a byte order mark. Line ends are as they were.
    pub text: String,
    /// The encoding's name, when it had to be guessed.
    pub guessed: Option<&'static str>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let certain = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = certain.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    Decoded { text: encoding.decode(bytes).0.into_owned(), guessed: certain.is_none().then(|| encoding.name()) }
}
