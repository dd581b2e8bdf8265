//! What a checker or an interactor is given, and what its exit code and messages mean.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::NamedFile;
use crate::problem::Convention;
use crate::process::{Ending, Execution};

pub const INPUT: &str = "input.txt";
pub const ANSWER: &str = "answer.txt";
/// What a testlib checker reads, and a testlib interactor writes.
pub const OUTPUT: &str = "output.txt";
pub const FEEDBACK: &str = "feedback/";

const LONGEST_MESSAGE: usize = 2000;
/// An uncaught exception exits with 1, which for testlib would be a wrong answer.
const CRASH_SIGNS: [&str; 3] = ["Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v"];

#[derive(Default)]
pub struct Opinion {
    pub accepted: bool,
    pub score: Option<Score>,
    pub for_student: Option<String>,
    pub for_staff: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Score {
    /// From 0 to 1.
    Multiplier(f64),
    /// With the full score that is usual for this way of giving them.
    Points { given: f64, usual_full: f64 },
}

pub fn arguments(convention: Convention) -> [&'static str; 3] {
    match convention {
        Convention::Kattis => [INPUT, ANSWER, FEEDBACK],
        Convention::Testlib => [INPUT, OUTPUT, ANSWER],
    }
}

/// `Ok(None)` when the run did not end in a way that the convention knows. `Err` says what it did wrong.
pub fn opinion(convention: Convention, run: &Execution) -> Result<Option<Opinion>, String> {
    let Ending::Exited(code) = run.ending else { return Ok(None) };
    match convention {
        Convention::Kattis if code == 42 || code == 43 => kattis(code == 42, &run.files).map(Some),
        Convention::Kattis => Ok(None),
        Convention::Testlib => Ok(testlib(code, &run.stderr_text())),
    }
}

pub fn feedback(files: &[NamedFile], name: &str) -> Option<String> {
    let file = files.iter().find(|file| file.name.strip_prefix(FEEDBACK) == Some(name))?;
    Some(shorten(&String::from_utf8_lossy(&file.bytes)))
}

fn shorten(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn kattis(accepted: bool, files: &[NamedFile]) -> Result<Opinion, String> {
    if feedback(files, "nextpass.in").is_some() {
        return Err("asked for another pass, and multi-pass problems are not supported".into());
    }
    let number = |name: &str| {
        let parse = |text: String| {
            let number = text.parse::<f64>().ok().filter(|number| number.abs() <= 1e12);
            number.ok_or_else(|| format!("wrote `{text}` in {name}, which is no score"))
        };
        feedback(files, name).map(parse).transpose()
    };
    let score = match (number("score.txt")?, number("score_multiplier.txt")?) {
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".into()),
        (points, multiplier) => {
            points.map(|given| Score::Points { given, usual_full: 1.0 }).or(multiplier.map(Score::Multiplier))
        }
    };
    if score.is_some() && !accepted {
        return Err("gave a score to an output that it rejected".into());
    }
    let message = |name| feedback(files, name).filter(|text| !text.is_empty());
    Ok(Opinion { accepted, score, for_student: message("teammessage.txt"), for_staff: message("judgemessage.txt") })
}

/// Codes for partial credit collide with the rest, so the words come first.
fn testlib(code: i32, stderr: &str) -> Option<Opinion> {
    static PARTIAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^partially correct \((\d+)\)").expect("the pattern is valid"));
    static POINTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^points (?:points_info=)?(\S+)").expect("the pattern is valid"));
    let number = |pattern: &Regex| pattern.captures(stderr)?[1].parse::<f64>().ok();
    // The words may quote the submission, so they count only where the exit code agrees.
    let partial = number(&PARTIAL)
        .filter(|given| [0.0, 50.0].iter().any(|base| (given + base) % 256.0 == f64::from(code)))
        .filter(|_| !stderr.starts_with("wrong ") && !stderr.starts_with("FAIL") && !stderr.starts_with("ok "));
    let crashed = !stderr.starts_with("wrong ") && CRASH_SIGNS.iter().any(|sign| stderr.contains(sign));
    let score = match (partial, code) {
        (Some(given), _) => Some(Score::Points { given, usual_full: 100.0 }),
        // `quitpi` gives a word for the contest system to interpret. One that is no number accepts the output.
        (None, 7) if stderr.starts_with("points points_info=") && number(&POINTS).is_none() => {
            Some(Score::Multiplier(1.0))
        }
        (None, 7) => Some(Score::Points { given: number(&POINTS)?, usual_full: 1.0 }),
        (None, 0) => None,
        (None, 1 | 2 | 4 | 8) if !crashed => None,
        _ => return None,
    };
    let for_student = Some(shorten(stderr)).filter(|words| !words.is_empty());
    Some(Opinion { accepted: code == 0 || score.is_some(), score, for_student, for_staff: None })
}
