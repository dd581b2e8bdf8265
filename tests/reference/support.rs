//! What the tests of both problems share.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// The same inputs on every run, and no files left behind.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(12990), failure_persistence: None, ..Config::default() }
}

pub struct Case {
    pub path: PathBuf,
    pub input: String,
    pub answer: String,
}

/// Every case of a bundled problem.
pub fn cases(problem: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(problem);
    let cases: Vec<Case> = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().path().to_owned())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| Case {
            input: fs::read_to_string(&path).unwrap(),
            answer: fs::read_to_string(path.with_extension("out")).unwrap(),
            path,
        })
        .collect();
    assert!(!cases.is_empty(), "{problem} has no cases");
    cases
}

/// Asserts that each input is refused with a message that starts as given.
pub fn assert_refused(validate: impl Fn(&[u8]) -> Result<(), String>, table: &[(&[u8], &str)]) {
    for (input, start) in table {
        let shown = input.escape_ascii();
        let fault = validate(input).expect_err(&shown.to_string());
        assert!(fault.starts_with(start), "{shown} gave: {fault}");
    }
}
