//! Reads what the sanitizers and Valgrind print, and puts it in plain words.

use std::sync::LazyLock;

use regex::Regex;

use crate::compile::Sources;

/// A sign in a report, and what it means. The first that is found wins.
const FAULTS: &[(&str, &str)] = &[
    ("out of bounds for type", "uses an index outside its array"),
    ("division by zero", "divides by zero, or takes a remainder by zero"),
    ("null pointer", "uses a null pointer"),
    ("signed integer overflow", "computes a number too large for its integer type"),
    ("runtime error: shift", "shifts by more bits than the type has, or by a negative number"),
    ("without returning a value", "reaches the end of a function without returning a value"),
    ("variable length array bound", "declares an array whose size is not positive, perhaps before the size was read"),
    ("stack-overflow", "runs out of stack, from a recursion that never ends or a huge local array"),
    ("stack-buffer-", "goes outside a local array"),
    ("global-buffer-overflow", "goes outside a global array"),
    ("heap-buffer-overflow", "goes outside a block from malloc or new, or outside a vector"),
    ("heap-use-after-free", "uses memory after it was freed"),
    ("stack-use-after-", "uses a local variable after its function or block has ended"),
    ("double-free", "frees the same memory twice"),
    ("not malloc()-ed", "frees memory that did not come from malloc"),
    ("AddressSanitizer: FPE", "divides by zero, or takes a remainder by zero"),
    (
        "AddressSanitizer: SEGV",
        "uses an address that is not its own, as with a pointer that was never set or a missing & in scanf",
    ),
    ("AddressSanitizer: ABRT", "aborts, from a failed assertion or an uncaught exception"),
];

static INDEX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"index (-?\d+) out of bounds for type '[^\[']*\[(\d+)\]").expect("the pattern is valid")
});

/// On a hidden case no number is given, since a program could spell the input out in them.
pub fn explain_sanitizer(stderr: &str, sources: &Sources, is_hidden: bool) -> Option<String> {
    let sign = ["runtime error: ", "ERROR: AddressSanitizer"].iter().filter_map(|sign| stderr.find(sign)).min()?;
    let report = &stderr[stderr[..sign].rfind('\n').map_or(0, |end| end + 1)..];
    let headline = report.lines().next()?;
    let (_, fault) = FAULTS.iter().find(|(sign, _)| headline.contains(sign))?;
    let numbers = INDEX.captures(headline).filter(|_| !is_hidden);
    let numbers = numbers
        .map(|found| format!(": the index is {}, and the array has {} elements, counted from 0", &found[1], &found[2]));
    let place =
        first_place(report, sources).filter(|_| !is_hidden).map_or("Somewhere".into(), |place| format!("At {place}"));
    Some(format!("{place}, your program {fault}{}.", numbers.unwrap_or_default()))
}

/// Where uninitialised memory was first used.
pub fn explain_valgrind(stderr: &str, sources: &Sources) -> Option<String> {
    let mut reports = stderr.split("== \n").filter(|report| report.contains("uninitialised"));
    reports.find_map(|report| first_place(report, sources))
}

/// The first `file:line` in a report that is the student's, as "line 12 of main.c".
fn first_place(report: &str, sources: &Sources) -> Option<String> {
    let in_file = |name: &str| {
        let mark = format!("{}:", name.rsplit('/').next()?);
        report.match_indices(&mark).find_map(|(at, _)| {
            let is_whole_name = report[..at].chars().next_back().is_none_or(|before| "\n /(".contains(before));
            let line: String = report[at + mark.len()..].chars().take_while(char::is_ascii_digit).collect();
            (is_whole_name && !line.is_empty()).then(|| (at, format!("line {line} of {name}")))
        })
    };
    sources.code().filter_map(|file| in_file(&file.name)).min().map(|(_, place)| place)
}
