//! What it costs to grade a class.

use std::fs;
use std::process::Command;

use crate::race::{REPOSITORY, Track, race, ratio, run, run_measuring_memory, time_and_memory};

/// Compiles each submission and counts the cases whose output is equal, two at a time, with no sandbox or report.
const SHELL_SCRIPT: &str = r#"
grade() {
  ulimit -t 10
  gcc -O2 "$1" -o "built/${1##*/}" -lm || return
  passed=0
  for input in "$CASES"/*/*.in; do
    "built/${1##*/}" <"$input" | cmp -s - "${input%.in}.out" && passed=$((passed + 1))
  done
  echo "$1,$passed"
}
export -f grade
mkdir -p built
ls class/*.c | xargs -P 2 -n 1 bash -c 'grade "$0"' >grades.csv
"#;

/// Distinct sources: half are right, and the rest go round the known mistakes.
fn write_class(track: &Track, size: usize) {
    let right = fs::read_to_string(format!("{REPOSITORY}/examples/bingo/right.c")).unwrap();
    let mut paths: Vec<_> = fs::read_dir(format!("{REPOSITORY}/reference/bingo/mistakes"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let wrong: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for number in 0..size {
        let source = if number % 2 == 0 { &right } else { &wrong[number / 2 % wrong.len()] };
        track.write(&format!("class/{}.c", 109_000_000 + number), format!("{source}\nint student = {number};\n"));
    }
}

fn grade(track: &Track) -> Command {
    track.dauber(&["grade", "bingo", "class", "--out", "results", "--jobs", "2"])
}

/// Moved rather than removed, which keeps the removal out of the time.
fn forget(track: &Track) {
    let attic = tempfile::tempdir_in(track.path("")).unwrap().keep();
    for folder in ["cache", "results"].into_iter().filter(|folder| track.path(folder).exists()) {
        fs::rename(track.path(folder), attic.join(folder)).unwrap();
    }
}

pub fn class(track: &Track) {
    write_class(track, 300);
    let script = || {
        let mut command = track.command("bash", &["-c", SHELL_SCRIPT]);
        command.env("CASES", format!("{REPOSITORY}/cases/bingo"));
        run(command, 0);
    };
    let afresh = || {
        forget(track);
        run(grade(track), 0);
    };
    let times = race(
        3,
        &[
            ("shell script of gcc and cmp", &script),
            ("dauber grade", &afresh),
            ("dauber grade, unchanged", &|| run(grade(track), 0)),
        ],
    );
    ratio("shell script / dauber", times[0] / times[1]);
    ratio("first grading / regrade", times[1] / times[2]);
}

pub fn large_class(track: &Track) {
    let [small, large] = [300, 3000].map(|size| {
        write_class(track, size);
        forget(track);
        time_and_memory(&format!("{size} submissions"), run_measuring_memory(grade(track), 0))
    });
    ratio("3,000 / 300", large / small);
}
