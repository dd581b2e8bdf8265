//! What it costs to grade a class.

use std::fs;
use std::process::Command;

use crate::race::{REPOSITORY, Track, race, ratio, run};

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

/// Distinct C sources for a bundled problem: half are right, and the rest go round the known mistakes.
pub fn half_wrong(problem: &str, size: usize) -> impl Iterator<Item = (usize, String)> {
    let right = fs::read_to_string(format!("{REPOSITORY}/examples/{problem}/right.c")).unwrap();
    let mistakes = fs::read_dir(format!("{REPOSITORY}/reference/{problem}/mistakes")).unwrap();
    let mut paths: Vec<_> = mistakes.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let wrong: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    (0..size).map(move |number| {
        let source = if number % 2 == 0 { &right } else { &wrong[number / 2 % wrong.len()] };
        (109_000_000 + number, format!("{source}\nint student = {number};\n"))
    })
}

fn write_class(track: &Track, size: usize) {
    half_wrong("bingo", size).for_each(|(id, source)| track.write(&format!("class/{id}.c"), source));
}

fn grade(track: &Track) -> Command {
    track.dauber(&["grade", "bingo", "class", "--out", "results", "--jobs", "2"])
}

/// Moved rather than removed, which keeps the removal out of the time.
pub fn forget(track: &Track) {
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
