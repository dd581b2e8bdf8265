//! Faults that can be seen in the inputs without running anything.

use std::collections::HashMap;

use crate::error::Result;
use crate::files;
use crate::model::Fault;
use crate::problem::{Case, Problem, input_key};

pub fn faults(problem: &Problem) -> Result<Vec<Fault>> {
    let mut faults = Vec::new();
    // A package may use one case in several groups, and a sample among its secret cases.
    let allows_duplicates = problem.imported.is_some();
    let mut seen: HashMap<String, &Case> = HashMap::new();
    for case in problem.cases.iter().filter(|case| !case.is_unmade() && case.invocation.has_stdin) {
        faults.extend(faults_of_form(case, &files::read(&case.invocation.stdin)?));
        let first = input_key(case).map_or(case, |key| seen.entry(key).or_insert(case));
        if first.name != case.name && !allows_duplicates {
            let message = format!("this input is the same as {}", first.invocation.stdin.display());
            faults.push(Fault::new(
                "duplicate_input",
                &case.invocation.stdin,
                message,
                "change or remove one of the two",
            ));
        }
    }
    Ok(faults)
}

/// Each of these has broken programs that were right.
fn faults_of_form(case: &Case, bytes: &[u8]) -> Vec<Fault> {
    let fault = |kind, message: &str, remedy: &str| Fault::new(kind, &case.invocation.stdin, message, remedy);
    let mut faults = Vec::new();
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
        let message = format!("this input starts with a byte order mark (BOM) for {}", encoding.name());
        faults.push(fault("bom", &message, "save it as UTF-8 without a BOM").at_line(1));
        if encoding != encoding_rs::UTF_8 {
            return faults;
        }
    }
    if let Some(at) = bytes.iter().position(|&byte| byte == b'\r') {
        let remedy = "save it with LF line ends, and put `cases/** -text` in .gitattributes";
        faults.push(
            fault("crlf", "this input has CRLF (or CR) line ends", remedy).at_line(crate::text::line_at(bytes, at)),
        );
    }
    if bytes.last().is_some_and(|&last| last != b'\n') {
        let line = crate::text::line_at(bytes, bytes.len());
        faults.push(
            fault("no_final_newline", "this input has no final newline", "end its last line with one").at_line(line),
        );
    }
    faults
}
