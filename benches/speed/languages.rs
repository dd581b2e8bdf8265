//! What it costs to grade a class in each language, beside a shell script.

use std::fs;

use crate::class::forget_results;
use crate::race::{REPOSITORY, Track, race, ratio, run};

/// Builds each submission and counts the cases whose output is equal, two at a time, with no sandbox or report.
const SHELL_SCRIPT: &str = r#"
grade() {
  ulimit -t 60
  source=$(echo "$1"/*) built=built/${1##*/}
  mkdir -p "$built"
  eval "$BUILD" || return
  eval "program=($RUN)"
  passed=0
  for input in "$CASES"/*/*.in; do
    "${program[@]}" <"$input" | cmp -s - "${input%.in}.out" && passed=$((passed + 1))
  done
  echo "$1,$passed"
}
export -f grade
# A shim, such as pyenv's, would slow every start down.
export PYTHON=$(python3 -c 'import sys; print(sys.executable)')
ls -d class/* | xargs -P 2 -n 1 bash -c 'grade "$0"' >grades.csv
"#;

pub struct Language {
    example: &'static str,
    students: usize,
    build: &'static str,
    run: &'static str,
    /// What makes a copy a source of its own. `{}` is a number.
    mark: &'static str,
    /// What is replaced to make it wrong on the cases with an explosion.
    mistake: (&'static str, &'static str),
}

const BEFORE_MINES: (&str, &str) = ("exploded && mines", "!exploded && mines");
pub const C: Language = Language {
    example: "right.c",
    students: 200,
    build: "gcc -O2 $source -o $built/a -lm",
    run: "$built/a",
    mark: "int student = {};",
    mistake: ("&& exploded)", "&& !exploded)"),
};
pub const CPP: Language =
    Language { example: "right.cpp", students: 20, build: "g++ -O2 $source -o $built/a", mistake: BEFORE_MINES, ..C };
pub const PYTHON: Language = Language {
    example: "right.py",
    students: 10,
    build: "true",
    run: "$PYTHON $source",
    mark: "STUDENT = {}",
    mistake: ("if exploded and", "if not exploded and"),
};
pub const JAVA: Language = Language {
    example: "Right.java",
    students: 6,
    build: "javac -d $built $source",
    run: "java -cp $built Right",
    mark: "class Student{} { }",
    mistake: BEFORE_MINES,
};

impl Language {
    pub fn race(&self, track: &Track) {
        let right = fs::read_to_string(format!("{REPOSITORY}/examples/minesweeper/{}", self.example)).unwrap();
        let wrong = right.replace(self.mistake.0, self.mistake.1);
        assert_ne!(right, wrong);
        // Each round has new sources, so the cache holds only what is prepared once for a toolchain.
        let round = std::cell::Cell::new(0);
        let grade = |class: [&String; 2]| {
            round.set(round.get() + 1);
            for student in 0..self.students {
                let mark = self.mark.replace("{}", &(round.get() * 1000 + student).to_string());
                let name = format!("class/{}/{}", 109_000_000 + student, self.example);
                track.write(&name, format!("{}\n{mark}\n", class[student % 2]));
            }
            forget_results(track);
            run(track.dauber(&["grade", "minesweeper", "class", "--out", "results", "--jobs", "2"]), 0);
        };
        let script = || {
            let mut command = track.command("bash", &["-c", SHELL_SCRIPT]);
            command
                .env("CASES", format!("{REPOSITORY}/cases/minesweeper"))
                .env("BUILD", self.build)
                .env("RUN", self.run);
            run(command, 0);
        };
        grade([&right, &right]);
        let times = race(
            3,
            &[
                (&format!("dauber, {} students, half wrong", self.students), &|| grade([&right, &wrong])),
                ("dauber, all right", &|| grade([&right, &right])),
                ("shell script", &script),
            ],
        );
        let count = |table: &str, word: &str| fs::read_to_string(track.path(table)).unwrap().matches(word).count();
        assert_eq!([count("results/grades.csv", "accepted"), count("grades.csv", ",62\n")], [self.students; 2]);
        ratio("shell script / dauber, all right", times[2] / times[1]);
        ratio("shell script / dauber, half wrong", times[2] / times[0]);
    }
}
