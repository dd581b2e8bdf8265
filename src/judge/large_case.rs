//! Judges a right output on a large case piece by piece, so that no file of the case is ever whole in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

use super::{CaseRecord, Judge, LoadedCase};
use crate::compare::{Comparison, Policy};
use crate::compile::Executable;
use crate::model::{Diagnostic, Kind, Verdict};
use crate::problem::Case;
use crate::process::{Executor, LargeStreams, MIB};

/// The size of a case's input and answer together, from which it counts as large.
const LARGE: u64 = 8 * MIB;
const PIECE: usize = 256 << 10;
/// When several kinds of whitespace are forgiven, the first of these is named.
const FORGIVEN: [Kind; 4] =
    [Kind::ForgivenTrailingSpaces, Kind::ForgivenEmptyLines, Kind::ForgivenCrlf, Kind::ForgivenFinalNewline];

/// Whether a case is large, and a program would get its files exactly as they are on the disk.
pub fn is_streamable(case: &Case) -> bool {
    let paths = [&case.invocation.stdin, &case.expected.stdout];
    let size: u64 = paths.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    size >= LARGE && case.invocation.has_stdin && case.expected.has_stdout && paths.iter().all(|path| is_as_read(path))
}

/// False for any file that an editor may have marked. These bytes cover UTF-16, CRLF and a final Ctrl-Z.
fn is_as_read(path: &Path) -> bool {
    let Ok(mut reader) = File::open(path).map(|file| BufReader::with_capacity(PIECE, file)) else { return false };
    if reader.fill_buf().map_or(true, |start| start.first().is_some_and(|&byte| byte >= 0xEF)) {
        return false;
    }
    loop {
        let length = match reader.fill_buf() {
            Ok([]) => return true,
            Ok(piece) if [0, b'\r', 0x1A].iter().all(|mark| !piece.contains(mark)) => piece.len(),
            _ => return false,
        };
        reader.consume(length);
    }
}

impl Judge<'_> {
    pub fn can_stream(&self, case: &Case) -> bool {
        let (problem, expected) = (self.problem, &case.expected);
        let is_compared = problem.checkers.is_empty() && problem.interactor.is_none() && !case.is_loose();
        let is_plain = expected.files.is_none() && expected.stderr.is_none() && !case.expects_failure();
        is_compared && is_plain && !problem.avoids_quick_paths && !case.invocation.held_open && is_streamable(case)
    }

    /// `None` unless it passes. The ordinary way then decides, and explains.
    pub fn try_streaming(
        &self,
        executor: &mut dyn Executor,
        executable: &Executable,
        case: &Case,
    ) -> Option<CaseRecord> {
        let (input, mut output) = (&case.invocation.stdin, tempfile::tempfile().ok()?);
        let empty = LoadedCase { case, input: Vec::new(), answer: Vec::new(), stop_line: None };
        let run = self.runner.run_large(executor, executable, &empty, LargeStreams { input, output: &output }).ok()?;
        output.rewind().ok().filter(|()| run.succeeded())?;
        let forgiven = compare(case.expected.policy, File::open(&case.expected.stdout).ok()?, output, PIECE)?;
        Some(CaseRecord {
            credit: 1.0,
            diagnostics: forgiven.into_iter().map(Diagnostic::new).collect(),
            cpu_ms: run.usage.cpu.as_millis() as u64,
            memory_kib: run.usage.memory >> 10,
            input_bytes: input.metadata().ok()?.len(),
            ..CaseRecord::of(Verdict::Accepted)
        })
    }
}

/// Compares equal numbers of lines at a time. If the output is right, it returns what was forgiven.
fn compare(policy: Policy, answer: impl Read, output: impl Read, piece: usize) -> Option<Option<Kind>> {
    let (mut answer, mut output) = (BufReader::new(answer), BufReader::new(output));
    let (mut wanted, mut got, mut forgiven) = (Vec::new(), Vec::new(), Vec::new());
    let mut starts_lines = true;
    loop {
        wanted.clear();
        got.clear();
        let mut has_more = true;
        while has_more && wanted.len().max(got.len()) < piece {
            let lengths = [next_part(&mut answer, &mut wanted, piece)?, next_part(&mut output, &mut got, piece)?];
            has_more = lengths != [0, 0];
        }
        let is_last = answer.fill_buf().ok()?.is_empty() && output.fill_buf().ok()?.is_empty();
        let ends_lines = wanted.ends_with(b"\n") && got.ends_with(b"\n");
        // A long line comes in parts. Only equal bytes say anything about those.
        let can_compare = (ends_lines || is_last) && starts_lines;
        match policy.compare(&wanted, &got) {
            _ if wanted == got => {}
            Comparison::Equal if can_compare => {}
            Comparison::Forgiven(kind) if can_compare => forgiven.push(kind),
            _ => return None,
        }
        if is_last {
            return Some(FORGIVEN.into_iter().find(|kind| forgiven.contains(kind)));
        }
        starts_lines = ends_lines;
    }
}

/// Appends the rest of a line, or as much of it as `most`.
fn next_part(reader: &mut impl BufRead, bytes: &mut Vec<u8>, most: usize) -> Option<usize> {
    reader.take(most as u64).read_until(b'\n', bytes).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::Leniency;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::testing::seeded() })]

        #[test]
        fn what_passes_in_pieces_passes_whole(answer in "[a \n]{0,7}", more in "[ \r\n]{0,2}", at in 0..8_usize, cut in 0..2_usize, piece in 1..6_usize) {
            let at = at.min(answer.len());
            let output = format!("{}{more}{}", &answer[..at], &answer[(at + cut).min(answer.len())..]);
            for leniency in [Leniency::Exact, Leniency::Lines, Leniency::Trim, Leniency::Tokens] {
                let policy = Policy { leniency, ..Policy::default() };
                let in_pieces = compare(policy, answer.as_bytes(), output.as_bytes(), piece);
                prop_assert!(in_pieces.is_some() || answer != output);
                prop_assert!(in_pieces.is_none() || policy.compare(answer.as_bytes(), output.as_bytes()).mismatch().is_none());
            }
        }
    }
}
