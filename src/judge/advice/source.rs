//! Hints from the source: habits from Windows, and characters pasted in from elsewhere.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::Outcome;
use crate::code::{Syntax, line_at, only_code};
use crate::compile::Sources;
use crate::judge::Judge;
use crate::model::Verdict;
use crate::process::{Executor, Program};

const WAITING_FORMAT: &str = "has a scanf format that ends in whitespace, which makes scanf wait for the next input before it returns. Remove the blank or \\n at the end of the format.";

const NO_MAIN: &str =
    "Your program has no `main` function. Check its spelling, and that the file you handed in is not empty.";
const LONGEST_CALL: usize = 512;

/// Something to look for. `pattern` is tried where `start` is found in live code, and may see into strings.
struct Habit {
    start: &'static str,
    pattern: LazyLock<Regex>,
    advice: &'static str,
}

macro_rules! habit {
    ($start:literal, $pattern:literal, $advice:expr) => {
        Habit {
            start: $start,
            pattern: LazyLock::new(|| Regex::new(concat!("(?-u)^", $pattern)).expect("the pattern is valid")),
            advice: $advice,
        }
    };
}

static FREOPEN: Habit = habit!(
    "freopen",
    r#"freopen\s*\(\s*("[^/"]|[^"\s])[^;]*\bstd(in|out)\b"#,
    "still calls freopen, so your program uses a file in place of standard input or output. Remove that line before you submit."
);
static PAUSE: Habit = habit!(
    "system",
    r#"system\s*\(\s*"(?i:pause)"#,
    "calls system(\"pause\"), which exists only on Windows. Remove it: your program should simply end."
);
static GETS: Habit = habit!(
    "gets",
    r"gets\s*\(",
    "calls gets, which can overrun its array and has been removed from C and C++. Use fgets or scanf."
);
static SCANF_S: Habit = habit!(
    "scanf_s",
    r"scanf_s\s*\(",
    "calls scanf_s, which only Visual Studio has. Use scanf, without the extra size arguments."
);
static CONIO: Habit = habit!(
    "include",
    r#"include\s*[<"]conio\.h"#,
    "includes conio.h, which exists only on Windows. Remove it, along with getch() and clrscr()."
);
static WINDOWS: Habit = habit!(
    "include",
    r#"include\s*[<"](?i:windows|stdafx|pch)\.h"#,
    "includes a header that only Windows or Visual Studio has. Remove that line."
);
static TRAILING_FORMAT: Habit = habit!("scanf", r#"scanf\s*\(\s*"[^"]*%[^"]*( |\\n|\\t)""#, WAITING_FORMAT);

/// Each of these is named only when the compiler complained of it.
pub fn after_compile_error(sources: &Sources, words: &str) -> Vec<String> {
    let blamed = [(&CONIO, "conio.h"), (&WINDOWS, ".h: No such file"), (&SCANF_S, "scanf_s"), (&GETS, "gets")];
    let habits =
        blamed.into_iter().filter(|(_, sign)| words.contains(sign)).filter_map(|(habit, _)| habit.find(sources));
    let no_main = words.contains("undefined reference to `main'").then(|| NO_MAIN.to_owned());
    pasted_character(sources).into_iter().chain(habits).chain(no_main).collect()
}

pub fn explains_waiting(hint: &str) -> bool {
    hint.ends_with(WAITING_FORMAT)
}

impl Judge<'_> {
    pub(super) fn source_hints(
        &self,
        runner: &mut dyn Executor,
        sources: &Sources,
        program: &Program,
        outcomes: &[Outcome],
    ) -> Vec<String> {
        let failed = outcomes.iter().filter(|outcome| outcome.result.verdict < Verdict::PresentationError).count();
        let freopen = (2 * failed > outcomes.len()).then(|| FREOPEN.find(sources)).flatten();
        let waiting = outcomes.iter().find(|outcome| outcome.result.verdict == Verdict::DidNotStop);
        let format = waiting
            .and_then(|outcome| TRAILING_FORMAT.find(sources).filter(|_| self.only_peeks(runner, program, outcome)));
        [freopen, format, PAUSE.find(sources), GETS.find(sources)].into_iter().flatten().collect()
    }

    /// Whether one more character lets a waiting program end. One that wants a whole item goes on waiting.
    fn only_peeks(&self, runner: &mut dyn Executor, program: &Program, outcome: &Outcome) -> bool {
        let Ok(mut input) = outcome.case.read_input() else { return false };
        input.push(b'0');
        let run = self.run_on(runner, program, outcome.case, &input, self.problem.limits);
        run.is_ok_and(|run| run.succeeded() && !run.waited_for_input)
    }
}

impl Habit {
    fn find(&self, sources: &Sources) -> Option<String> {
        if !sources.language.is_c_or_cpp() {
            return None;
        }
        let mut mentioning = sources.code().filter(|file| String::from_utf8_lossy(&file.bytes).contains(self.start));
        mentioning.find_map(|file| {
            let code = without_conditional_parts(only_code(&file.bytes, Syntax::Braces));
            let starts_word =
                |at: usize| at == 0 || !(code[at - 1].is_ascii_alphanumeric() || b"_.>".contains(&code[at - 1]));
            let starts = (0..code.len()).filter(|&at| code[at..].starts_with(self.start.as_bytes()) && starts_word(at));
            let fits = |&at: &usize| self.pattern.is_match(&file.bytes[at..file.bytes.len().min(at + LONGEST_CALL)]);
            // Of several, the last is the likeliest to be in the loop that reads the end of the input.
            Some(format!("Line {} of {} {}", line_at(&code, starts.rev().find(fits)?), file.name, self.advice))
        })
    }
}

/// Blanks what lies between `#if` and `#endif`, where a careful student keeps what is only for home.
fn without_conditional_parts(mut code: Vec<u8>) -> Vec<u8> {
    let mut depth = 0_usize;
    for line in code.split_mut(|&byte| byte == b'\n') {
        let directive = line.trim_ascii().strip_prefix(b"#").unwrap_or_default().trim_ascii();
        depth = (depth + usize::from(directive.starts_with(b"if")))
            .saturating_sub(usize::from(directive.starts_with(b"endif")));
        if depth > 0 {
            line.fill(b' ');
        }
    }
    code
}

/// The first character outside comments and strings that only looks like punctuation or a blank.
fn pasted_character(sources: &Sources) -> Option<String> {
    let syntax = Syntax::of(&sources.language.name)?;
    sources.code().find_map(|file| {
        let code = String::from_utf8_lossy(&only_code(&file.bytes, syntax)).into_owned();
        let (at, found, (what, plain)) = code.char_indices().find_map(|(at, c)| Some((at, c, plain_twin(c)?)))?;
        let line = line_at(code.as_bytes(), at);
        Some(format!(
            "Line {line} of {} has {what} (U+{:04X}) where `{plain}` belongs. Retype it, and any others like it, with your keyboard in English mode.",
            file.name, found as u32
        ))
    })
}

fn plain_twin(c: char) -> Option<(&'static str, char)> {
    match c {
        '\u{A0}' | '\u{202F}' => Some(("a non-breaking space", ' ')),
        '\u{3000}' => Some(("a full-width space", ' ')),
        '\u{2000}'..='\u{200B}' => Some(("a typesetter's space", ' ')),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).map(|plain| ("a full-width character", plain)),
        '。' => Some(("a full-width character", '.')),
        '“' | '”' => Some(("a curly quote", '"')),
        '‘' | '’' => Some(("a curly quote", '\'')),
        '–' | '—' | '−' => Some(("a long dash", '-')),
        _ => None,
    }
}
