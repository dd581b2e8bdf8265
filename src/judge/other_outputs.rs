//! Compares what a program leaves besides stdout: its exit code, stderr and files.

use super::Decision;
use crate::compare::{Comparison, Policy, excerpt_around};
use crate::error::Result;
use crate::files::NamedFile;
use crate::messages::{Message, message};
use crate::model::{Leniency, OtherOutput, Verdict};
use crate::problem::{Case, Problem, without_editor_marks};
use crate::process::{Ending, Execution, Uncollected};

/// With more differences than this, the rest teach nothing new.
const MOST_SHOWN: usize = 3;

struct Difference {
    verdict: Verdict,
    message: Message,
    shown: Option<OtherOutput>,
}

impl Difference {
    fn wrong(message: Message) -> Self {
        Self { verdict: Verdict::WrongAnswer, message, shown: None }
    }
}

/// `decision` is what stdout alone gets.
pub fn with_other_outputs(problem: &Problem, case: &Case, run: &Execution, mut decision: Decision) -> Result<Decision> {
    let mut differences = Vec::new();
    if let (Some(wanted @ 1..), Ending::Exited(code)) = (case.expected.exit_code, run.ending)
        && code != i32::from(wanted)
    {
        differences.push(Difference::wrong(message!("exit-code-differs", code = code, wanted = u32::from(wanted))));
    }
    if let Some(mut expected) = case.read_stderr()? {
        let mut actual = run.stderr.clone();
        [&mut expected, &mut actual].into_iter().for_each(|text| case.expected.ignored.remove_from(text));
        differences.extend(of_text(None, &expected, &actual, case.expected.policy));
    }
    differences.extend(case.read_expected_files()?.iter().filter_map(|file| of_file(file, run, case.expected.policy)));

    let unshown = differences.len().saturating_sub(MOST_SHOWN);
    for (index, Difference { verdict, message, shown }) in differences.into_iter().enumerate() {
        let credit = if verdict == Verdict::PresentationError { problem.presentation_credit } else { 0.0 };
        (decision.verdict, decision.credit) = (decision.verdict.min(verdict), decision.credit.min(credit));
        if index < MOST_SHOWN {
            decision.add_sentence(message);
            decision.other_outputs.extend(shown);
        }
    }
    if unshown > 0 {
        decision.add_sentence(message!("more-files-differ", files = unshown));
    }
    Ok(decision)
}

fn of_file(expected: &NamedFile, run: &Execution, policy: Policy) -> Option<Difference> {
    let name = &expected.name;
    let Some(actual) = run.files.iter().find(|file| file.name == *name) else {
        let obstacle = run.uncollected.iter().find(|(other, _)| std::path::Path::new(name).starts_with(other));
        let namesake = run.files.iter().find(|file| file.name.eq_ignore_ascii_case(name));
        return Some(match (obstacle, namesake) {
            (Some((name, Uncollected::NotAFile)), _) => Difference::wrong(message!("file-is-a-link", name = name)),
            (Some((name, Uncollected::Unreadable)), _) => {
                Difference::wrong(message!("file-is-unreadable", name = name))
            }
            (Some(_), _) => Difference {
                verdict: Verdict::OutputLimit,
                ..Difference::wrong(message!("file-is-too-large", name = name))
            },
            (None, Some(other)) => Difference::wrong(message!("file-is-misnamed", name = name, other = &other.name)),
            (None, None) => Difference::wrong(message!("file-is-absent", name = name)),
        });
    };
    let is_control = |byte: &u8| byte.is_ascii_control() && !b"\t\n\r".contains(byte);
    if str::from_utf8(&expected.bytes).is_ok() && !expected.bytes.iter().any(is_control) {
        // A file is never a pattern.
        let policy = if policy.leniency.is_pattern() { Policy::default() } else { policy };
        let is_as_it_is = policy.leniency == Leniency::Exact || expected.bytes == actual.bytes;
        let text = if is_as_it_is { expected.bytes.clone() } else { without_editor_marks(expected.bytes.clone()) };
        return of_text(Some(name), &text, &actual.bytes, policy);
    }
    let alike = expected.bytes.iter().zip(&actual.bytes).take_while(|(a, b)| a == b).count();
    let (size, wanted) = (actual.bytes.len(), expected.bytes.len());
    (actual.bytes != expected.bytes).then(|| {
        Difference::wrong(message!("binary-file-differs", name = name, byte = alike + 1, size = size, wanted = wanted))
    })
}

fn of_text(file: Option<&String>, expected: &[u8], actual: &[u8], policy: Policy) -> Option<Difference> {
    let comparison = policy.compare(expected, actual);
    let mismatch = comparison.mismatch()?;
    let message = file.map_or(message!("stderr-differs"), |name| message!("file-differs", name = name));
    Some(Difference {
        verdict: if matches!(comparison, Comparison::Whitespace(_)) {
            Verdict::PresentationError
        } else {
            Verdict::WrongAnswer
        },
        message: message.with("line", mismatch.actual.line),
        shown: Some(OtherOutput {
            file: file.cloned(),
            expected: excerpt_around(expected, mismatch.expected),
            actual: excerpt_around(actual, mismatch.actual),
            leniency: policy.leniency,
            missing_line: policy.leniency.is_pattern().then_some(mismatch.expected.line),
        }),
    })
}
