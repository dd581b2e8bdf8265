//! Tells from a file's path which case it belongs to, in the layouts that teachers use.

use std::path::{Path, PathBuf};

/// Words that mark an input, each with the word for its answer.
const INPUT_WORDS: [(&str, &str); 3] = [("inputs", "outputs"), ("input", "output"), ("in", "out")];
const ANSWER_WORDS: [&str; 9] =
    ["expected_output", "expected-output", "expected", "outputs", "output", "out", "answers", "answer", "ans"];
const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    Answer,
}

#[derive(Debug, PartialEq)]
pub struct Place {
    pub name: String,
    pub role: Role,
    /// False for a name such as `input-format.txt`, which is a case's only if its other half is there.
    pub certain: bool,
}

/// `NAME.in`, `NAME.out` or `NAME.ans`.
pub fn by_extension(path: &str) -> Option<Place> {
    let (name, extension) = path.rsplit_once('.')?;
    let role = match extension.to_ascii_lowercase().as_str() {
        "in" => Role::Input,
        "out" | "ans" => Role::Answer,
        _ => return None,
    };
    Some(Place { name: name.to_owned(), role, certain: true })
}

/// `input1.txt`, `1_in.txt`, `input/1.txt`, `input/input01.txt` and the like.
pub fn by_words(path: &str) -> Option<Place> {
    let (mut folders, stem) = split(path)?;
    let by_folder = take_role_folder(&mut folders);
    let by_stem = marked(stem).filter(|(role, _)| by_folder.is_none_or(|folder| folder == *role));
    let (role, rest) = by_stem.or(by_folder.map(|role| (role, stem)))?;
    let certain = rest.contains(|c: char| c.is_ascii_digit())
        || (rest.is_empty() && !folders.is_empty())
        || (by_folder.is_some() && !stem.eq_ignore_ascii_case("readme"));
    folders.extend(Some(rest).filter(|rest| !rest.is_empty()));
    Some(Place { name: if folders.is_empty() { "input".into() } else { folders.join("/") }, role, certain })
}

/// The name without its `input/` or `output/` folder, if it lies in one that suits its role.
pub fn without_role_folder(name: &str, role: Role) -> Option<String> {
    let mut folders: Vec<&str> = name.split('/').collect();
    let stem = folders.pop()?;
    take_role_folder(&mut folders).filter(|&found| found == role)?;
    folders.push(stem);
    Some(folders.join("/"))
}

/// Where the answer of an input that has none belongs.
pub fn answer_path_for(input: &Path, in_role_folder: bool) -> PathBuf {
    let path = input.to_string_lossy();
    if input.to_str().is_none() {
        return input.with_extension("out");
    }
    let mut parts: Vec<String> = path.split('/').map(str::to_owned).collect();
    let file = parts.pop().unwrap_or_default();
    let is_standard = by_extension(&file).is_some();
    let answer_word = |part: &str| INPUT_WORDS.iter().find(|(word, _)| part.eq_ignore_ascii_case(word));
    if (in_role_folder || !is_standard)
        && let Some((at, (_, word))) =
            parts.iter().enumerate().rev().find_map(|(at, part)| Some((at, answer_word(part)?)))
    {
        parts[at] = (*word).to_owned();
    }
    parts.push(if is_standard { format!("{}out", &file[..file.len() - 2]) } else { answer_file_for(&file) });
    parts.iter().collect()
}

fn answer_file_for(file: &str) -> String {
    let stem = split(file).map_or(file, |(_, stem)| stem);
    let renamed = INPUT_WORDS.iter().find_map(|(input, answer)| {
        let leading = after(stem, input).map(|rest| format!("{answer}{rest}"));
        leading.or_else(|| before(stem, input).map(|rest| format!("{rest}{answer}")))
    });
    renamed.map_or(file.to_owned(), |renamed| renamed + &file[stem.len()..])
}

/// The folders and the stem of a text file. `input.1` counts as one, with no extension.
fn split(path: &str) -> Option<(Vec<&str>, &str)> {
    let mut folders: Vec<&str> = path.split('/').collect();
    let file = folders.pop()?;
    match file.rsplit_once('.') {
        Some((stem, extension)) if ["txt", "dat"].iter().any(|text| extension.eq_ignore_ascii_case(text)) => {
            Some((folders, stem))
        }
        Some((_, extension)) if !extension.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ => Some((folders, file)),
    }
}

fn words() -> impl Iterator<Item = (&'static str, Role)> {
    let inputs = INPUT_WORDS.iter().map(|&(word, _)| (word, Role::Input));
    inputs.chain(ANSWER_WORDS.map(|word| (word, Role::Answer)))
}

fn take_role_folder(folders: &mut Vec<&str>) -> Option<Role> {
    let role_of = |folder: &str| words().find(|(word, _)| folder.eq_ignore_ascii_case(word)).map(|(_, role)| role);
    let (at, role) = folders.iter().enumerate().rev().find_map(|(at, folder)| Some((at, role_of(folder)?)))?;
    folders.remove(at);
    Some(role)
}

/// The role that a word at either end of a stem gives it, and the rest of the stem.
fn marked(stem: &str) -> Option<(Role, &str)> {
    let leading = words().find_map(|(word, role)| Some((role, after(stem, word)?)));
    let (role, rest) = leading.or_else(|| words().find_map(|(word, role)| Some((role, before(stem, word)?))))?;
    Some((role, rest.trim_matches(SEPARATORS)))
}

fn after<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = stem.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

fn before<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    let (rest, end) = stem.split_at_checked(stem.len().checked_sub(word.len())?)?;
    (end.eq_ignore_ascii_case(word) && !rest.ends_with(char::is_alphabetic)).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_and_its_answer_get_one_name() {
        for (input, answer, name) in [
            ("input1.txt", "output1.txt", "1"),
            ("easy/Input_02.TXT", "easy/output_02.TXT", "easy/02"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("inputs/big/a.txt", "outputs/big/a.txt", "big/a"),
            ("tests/in/3", "tests/out/3", "tests/3"),
            ("t1.in.txt", "t1.out.txt", "t1"),
            ("case 1/input.txt", "case 1/output.txt", "case 1"),
            ("input.7", "output.7", "7"),
            ("input.txt", "output.txt", "input"),
        ] {
            let found = [input, answer].map(|path| by_words(path).map(|place| (place.name, place.role)));
            assert_eq!(found, [Some((name.into(), Role::Input)), Some((name.into(), Role::Answer))]);
            assert_eq!(answer_path_for(Path::new(input), false), Path::new(answer));
        }
    }

    #[test]
    fn other_files_are_no_cases() {
        for path in ["index1.txt", "main.txt", "input.c", "outline.txt", "input/make.py", "林.txt", "Makefile"] {
            assert_eq!(by_words(path), None, "{path}");
        }
    }
}
