//! Groups a class by what is wrong. A student with two mistakes is in two groups.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::group_label;
use crate::digest::Digest;
use crate::model::{Kind, PartResult, SubmissionResult, Verdict};

pub struct Cause {
    /// The same in every run, so that it can be part of an address.
    pub key: String,
    pub name: String,
    pub problem: Option<String>,
    /// Positions in the results.
    pub students: Vec<usize>,
    /// The student in whose work it shows with the least else around it.
    pub example: usize,
    /// Whether there is a program to show.
    pub has_code: bool,
    /// The full name of that student's smallest failed case.
    pub case: Option<String>,
}

/// Largest first. One student is a group only when the cause has a name.
pub fn causes(students: &[SubmissionResult]) -> Vec<Cause> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (student, result) in students.iter().enumerate() {
        for (part, program) in result.programs().filter(|(part, it)| part.is_some() || it.verdict != Verdict::Missing) {
            let names = names_of_causes(program);
            let pattern = program.failure_pattern.as_deref().filter(|_| names.is_empty());
            let clutter = names.len() + usize::from(!result.hand_in.attention.is_empty());
            for key in names.into_iter().map(|name| (Some(name), None)).chain(pattern.map(|it| (None, Some(it)))) {
                groups
                    .entry((part.map(|part| &part.problem), key))
                    .or_default()
                    .push((student, clutter, part, program));
            }
        }
    }
    let shared = groups.into_iter().filter(|((_, (name, _)), members)| name.is_some() || members.len() > 1);
    let causes = shared.filter_map(|((problem, (name, pattern)), members)| {
        let &(example, _, part, program) =
            members.iter().min_by_key(|(_, clutter, _, it)| (clutter, Reverse(it.earned())))?;
        let key = [problem.map(String::as_str), name.as_deref(), pattern].map(Option::unwrap_or_default);
        Some(Cause {
            key: key.iter().fold(Digest::default(), Digest::with).finish()[..8].to_owned(),
            name: name.unwrap_or_else(|| describe_failure(program)),
            problem: problem.cloned(),
            students: members.iter().map(|(student, ..)| *student).collect(),
            example,
            has_code: program.language.is_some(),
            case: program.first_failure().map(|case| PartResult::full_name(part, &case.name)),
        })
    });
    let mut causes: Vec<_> = causes.collect();
    causes.sort_by_key(|cause| (Reverse(cause.students.len()), cause.students[0]));
    causes
}

fn names_of_causes(program: &SubmissionResult) -> Vec<String> {
    // A known mistake explains the output, apart from whitespace at the ends of lines.
    let is_apart = |kind: &Kind| program.mistake.is_none() || matches!(kind, Kind::TrailingSpaces | Kind::LineEnds);
    let of_findings =
        program.diagnostics.iter().map(|it| it.kind).filter(is_apart).filter_map(name_of).map(String::from);
    let mut names: Vec<_> = program.mistake.iter().cloned().chain(of_findings).collect();
    names.sort();
    names.dedup();
    match program.verdict {
        Verdict::Accepted | Verdict::JudgeError => Vec::new(),
        Verdict::Missing => vec!["No file for this problem".into()],
        _ if program.had_nothing_to_run() => vec!["Nothing to run".into()],
        Verdict::CompileError if names.is_empty() => {
            vec![
                first_error(program.message.as_deref().unwrap_or_default())
                    .map_or("Does not compile".into(), |error| format!("Does not compile: {error}")),
            ]
        }
        _ => names,
    }
}

/// The compiler's first error, without the names and the advice that differ from student to student.
fn first_error(output: &str) -> Option<String> {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(?:[Ee]rror(?:\[\w+\])?: (?<error>.+)|(?<link>undefined reference to .+))$")
            .expect("it is valid")
    });
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[‘'`"][^’'`"\n]*\w[^’'`"\n]*[’'`"]|\b[0-9]+\b"#).expect("it is valid"));
    let found = ERROR.captures(output)?;
    let error = found.name("error").or(found.name("link"))?.as_str();
    let cut =
        [" before ", " (", "; did you mean", " [-", " at end of input"].iter().filter_map(|end| error.find(end)).min();
    let error = error[..cut.unwrap_or(error.len())].replace("‘,’ or ‘;’", "‘;’");
    Some(NAME.replace_all(&error, "…").chars().take(120).collect())
}

/// "The same output on 7 cases in rows, columns: wrong answer."
fn describe_failure(program: &SubmissionResult) -> String {
    let failed: Vec<_> = program.cases.iter().filter(|case| case.verdict != Verdict::Accepted).collect();
    let groups = program.groups.iter().filter(|group| group.passed < group.cases);
    let names: Vec<_> = groups.map(|group| group_label(&group.name)).collect();
    let place = match names.len() {
        _ if program.groups.len() < 2 => String::new(),
        ..=3 => format!(" in {}", names.join(", ")),
        many => format!(" in {many} groups"),
    };
    let cases = match failed[..] {
        [case] => format!("only `{}`", case.name),
        _ if failed.len() == program.cases.len() => "every case".to_owned(),
        _ => format!("{} cases{place}", failed.len()),
    };
    format!("The same {} on {cases}", failed.iter().map(|case| case.verdict).min().unwrap_or(program.verdict))
}

/// `None` for a finding that is no cause of a failure, or whose own words are its name.
fn name_of(kind: Kind) -> Option<&'static str> {
    use Kind::*;
    Some(match kind {
        KnownMistake | ProblemHint | CheckerMessage | TotalByRules | CompileError | Other => return None,
        ForgivenTrailingSpaces | ForgivenEmptyLines | ForgivenCrlf | ForgivenFinalNewline => return None,
        NoOutput => "Prints nothing",
        WrongStream => "Prints the answer on stderr",
        NulBytes => "Prints NUL bytes",
        TerminalCodes => "Prints codes for a terminal",
        Prompt => "Prints prompts or other extra text",
        ExtraLines => "Prints extra lines",
        MissingLines => "Leaves out some lines",
        LetterCase => "Uses the wrong capitals",
        SplitOrJoined => "Splits or joins items",
        TrailingSpaces => "Ends lines with a space",
        MissingSpaces => "Leaves out the spaces at the ends of lines",
        EmptyLines => "Has the wrong empty lines",
        Alignment => "Has the wrong spacing within lines",
        LineBreaks => "Breaks lines in the wrong places",
        LineEnds => "Has the wrong line ends",
        ExitCode => "Ends with a non-zero exit code",
        ReadsPastStop => "Goes on reading after it should stop",
        KeepsWaiting => "Waits for more input after the answer is known",
        ScanfTrailingSpace => "Has a scanf format that ends in whitespace",
        NotFlushed => "Does not flush its output",
        NoMain => "Has no `main`",
        PastedCharacter => "Holds a pasted character",
        Python2 => "Is written in Python 2",
        NewerVersion => "Needs a newer version of its language",
        SeveralScanners | NoConsole => "Reads input in a way that works only at a keyboard",
        MissingLibrary => "Needs a library that is not installed",
        MissingDefinition => "Lacks a definition that the problem needs",
        MissingReturn => "Has a function with no `return`",
        Freopen => "Still calls `freopen`",
        Gets => "Calls `gets`",
        WindowsHeader | WindowsConsole | WindowsPause | WindowsScanf | WindowsFunction | WindowsInt64 => {
            "Uses something that only Windows has"
        }
        VoidMain => "Has `void main`",
        Warning => "Gets a compiler warning",
        Forbidden => "Uses something that is forbidden",
        Required => "Lacks something that is required",
        Leak => "Leaks memory",
        IndexOutOfBounds | LocalArrayOverflow | GlobalArrayOverflow | HeapOverflow => "Goes outside an array",
        DivisionByZero => "Divides by zero",
        NullPointer => "Uses a null pointer",
        IntegerOverflow | BadShift => "Computes a number that is too large for its type",
        BadArraySize => "Declares an array with a bad size",
        StackOverflow => "Runs out of stack",
        UseAfterFree | UseAfterScope => "Uses memory that is gone",
        DoubleFree | BadFree | MismatchedFree => "Frees memory wrongly",
        BadCopy | BadAddress => "Uses a bad address",
        Abort => "Aborts",
        UninitialisedResult | UninitialisedRead => "Reads a variable that was never set",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compile_errors_are_alike_apart_from_names() {
        for (output, error) in [
            ("a.c:3:5: error: expected ‘;’ before ‘return’\n", "expected ‘;’"),
            ("a.c:3:5: error: expected ‘,’ or ‘;’ before ‘int’\n", "expected ‘;’"),
            ("a.c:9:1: error: ‘total’ undeclared (first use in this function)", "… undeclared"),
            (
                "a.c:(.text+0x1): undefined reference to `sum'\ncollect2: error: ld returned 1",
                "undefined reference to …",
            ),
            ("  File \"a.py\", line 2\nSyntaxError: expected ':'", "expected ':'"),
        ] {
            assert_eq!(first_error(output).as_deref(), Some(error));
        }
    }
}
