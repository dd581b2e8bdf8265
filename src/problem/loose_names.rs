//! The namings of other contest systems and courses: `ADD.INP`, `add.in.1`, `testInput1.txt`, `t1.stdout`, `01.a`.
//!
//! A name is split into words. One of them gives the file its role, and the rest name the case.

use std::path::Path;

use super::layout::Role;

/// Each with the word for its answer.
const INPUT_WORDS: [(&str, &str); 5] =
    [("input", "output"), ("inputs", "outputs"), ("in", "out"), ("inp", "out"), ("stdin", "stdout")];
/// Of two answers for one input, the one with the earlier word is taken.
#[rustfmt::skip]
const ANSWER_WORDS: [&str; 22] = [
    "expected", "expect", "exp", "correct", "gold", "answer", "answers", "ans", "sol", "solution", "ok", "ref", "output",
    "outputs", "out", "outp", "oup", "ou", "stdout", "result", "res", "a",
];
/// These mean an answer only as an extension.
const SHORT_WORDS: [&str; 2] = ["a", "ou"];
const TEXT_EXTENSIONS: [&str; 3] = ["txt", "dat", "data"];

pub struct LooseName {
    /// In lower case, it is equal for the two files of a case.
    pub name: String,
    /// `None` for a name such as `01` or `1.txt`, which is an input only if an answer has its name.
    pub role: Option<Role>,
    /// A lower one is preferred.
    pub rank: usize,
}

/// `None` for a file that cannot belong to a case, such as a source.
pub fn parse(path: &str) -> Option<LooseName> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    if let Some((role, number)) = by_letter(file) {
        let name = format!("{}{number}", &path[..path.len() - file.len()]);
        return Some(LooseName { name, role: Some(role), rank: ANSWER_WORDS.len() });
    }
    let is_text = is_text(extension);
    // As in `add.in.1a`.
    let is_label = extension.len() > 1
        && extension != "7z"
        && extension.trim_start_matches(|c: char| c.is_ascii_digit()).len() == 1
        && stem.rsplit_once('.').is_some_and(|(_, word)| role_of(word, false).is_some());
    let letters = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    if !is_text && !is_label && !letters.is_empty() && role_of(letters, true).is_none() {
        return None;
    }
    let mut roles = Vec::new();
    let mut keep = |word: &str, is_extension| role_of(word, is_extension).map(|role| roles.push(role)).is_none();
    let mut parts: Vec<String> =
        folders.split('/').filter(|it| !it.is_empty() && keep(it, false)).map(Into::into).collect();
    let mut rest = String::new();
    for word in words(if is_text { stem } else { file }) {
        if keep(word, rest.ends_with('.')) {
            rest += word;
        } else {
            rest.truncate(rest.trim_end_matches(is_separator).len());
        }
    }
    parts.extend(Some(rest.trim_matches(is_separator).to_owned()).filter(|rest| !rest.is_empty()));
    // `input1.expected` is an answer.
    let (role, rank) = roles.into_iter().min_by_key(|&(role, rank)| (role == Role::Input, rank)).unzip();
    Some(LooseName {
        name: if parts.is_empty() { "input".into() } else { parts.join("/") },
        role,
        rank: rank.unwrap_or(usize::MAX),
    })
}

/// The path of an input with its role's word changed.
pub fn answer_path_for(input: &str) -> String {
    let (folders, file) = input.split_at(input.rfind('/').map_or(0, |slash| slash + 1));
    if by_letter(file).is_some() {
        return folders.to_owned() + &file.replace('i', "o").replace('I', "O");
    }
    let answer_word = |word: &str| {
        let (_, answer) = INPUT_WORDS.iter().find(|(input, _)| word.eq_ignore_ascii_case(input))?;
        Some(if word.contains(char::is_lowercase) {
            answer[..1].replace('o', if word.starts_with('I') { "O" } else { "o" }) + &answer[1..]
        } else {
            answer.to_uppercase()
        })
    };
    words(input).map(|word| answer_word(word).unwrap_or(word.into())).collect()
}

/// Whether two files can hardly be anything but a case: `t1.stdin` and `t1.stdout`, or `big` and `big.expected`.
pub fn is_plain_pair(input: &Path, answer: &Path) -> bool {
    match input.extension().and_then(|extension| extension.to_str()) {
        None => answer == input.with_extension("expected"),
        Some(extension) => !is_text(extension) && *answer == *answer_path_for(&input.to_string_lossy()),
    }
}

/// `I.1` and `O.1`, or `1.i` and `1.o`. The rest must be a number, because compilers also write `main.i` and `main.o`.
fn by_letter(file: &str) -> Option<(Role, &str)> {
    let (first, second) = file.split_once('.')?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (letter, number) = [(first, second), (second, first)].into_iter().find(|(_, number)| is_number(number))?;
    match letter {
        "i" | "I" => Some((Role::Input, number)),
        "o" | "O" => Some((Role::Answer, number)),
        _ => None,
    }
}

fn is_text(extension: &str) -> bool {
    TEXT_EXTENSIONS.iter().any(|text| extension.eq_ignore_ascii_case(text))
}

fn role_of(word: &str, is_extension: bool) -> Option<(Role, usize)> {
    let word = word.to_ascii_lowercase();
    let input = INPUT_WORDS.iter().position(|(input, _)| *input == word).map(|rank| (Role::Input, rank));
    let answer = ANSWER_WORDS.iter().position(|answer| *answer == word).map(|rank| (Role::Answer, rank));
    input.or(answer.filter(|_| is_extension || !SHORT_WORDS.contains(&word.as_str())))
}

fn is_separator(c: char) -> bool {
    matches!(c, '_' | '-' | '.' | ' ')
}

/// Runs of letters, which a capital also ends, and every other character on its own.
fn words(mut name: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = name.chars().next()?;
        let pairs = name.char_indices().skip(1).zip(name.chars());
        let mut ends = pairs.filter(|&((_, next), last)| {
            !(last.is_alphabetic() && next.is_alphabetic()) || (last.is_lowercase() && next.is_uppercase())
        });
        let word;
        (word, name) = name.split_at(ends.next().map_or(name.len(), |((at, _), _)| at).max(first.len_utf8()));
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_and_its_answer_get_one_name() {
        for (input, answer, name) in [
            ("01/ADD.INP", "01/ADD.OUT", "01/ADD"),
            ("add.in.1", "add.out.1", "add.1"),
            ("add.in12", "add.out12", "add12"),
            ("add.in.1a", "add.out.1a", "add.1a"),
            ("i/I.1", "i/O.1", "i/1"),
            ("7.i", "7.o", "7"),
            ("1.input", "1.output", "1"),
            ("t1.stdin", "t1.stdout", "t1"),
            ("testInput1.txt", "testOutput1.txt", "test1"),
            ("test_input_2.txt", "test_output_2.txt", "test_2"),
        ] {
            let found = [input, answer].map(|path| parse(path).map(|it| (it.name, it.role)));
            assert_eq!(found, [Role::Input, Role::Answer].map(|role| Some((name.into(), Some(role)))));
            assert_eq!(answer_path_for(input), answer);
        }
        assert!(
            ["input.c", "solution.py", "main.o", "1.in.7z", "in/notes.md"]
                .into_iter()
                .all(|path| parse(path).is_none())
        );
    }
}
