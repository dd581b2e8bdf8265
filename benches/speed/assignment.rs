//! What it costs to grade an assignment of three problems.

use std::process::Command;

use crate::class::{forget, half_wrong};
use crate::race::{REPOSITORY, Track, race, ratio, run, run_measuring_memory, time_and_memory};

/// Each problem's name, and the bundled one that it is a copy of.
const PROBLEMS: [(&str, &str); 3] = [("bingo", "bingo"), ("mines", "minesweeper"), ("again", "bingo")];

/// Writes the hand-ins both whole and split by problem. With `distinct` sources, the rest are copies of those.
fn write_course(track: &Track, size: usize, distinct: usize) {
    let mut settings = String::new();
    for (name, bundled) in PROBLEMS {
        track.write("cases/.keep", "");
        run(track.command("cp", &["-rT", &format!("{REPOSITORY}/cases/{bundled}"), &format!("cases/{name}")]), 0);
        settings += &format!("[[problem]]\npath = '../cases/{name}'\nfiles = ['{name}.c']\n");
        let sources: Vec<_> =
            half_wrong(bundled, distinct).map(|(_, source)| format!("{source}int {name}_part;\n")).collect();
        for (id, source) in (109_000_000..).zip(sources.iter().cycle().take(size)) {
            ["class", name].into_iter().for_each(|class| track.write(&format!("{class}/{id}/{name}.c"), source));
        }
    }
    run(track.command("cp", &["-rT", &format!("{REPOSITORY}/reference"), "reference"]), 0);
    track.write("homework/assignment.toml", settings);
}

fn grade(track: &Track, problem: &str, class: &str, flags: &[&str]) -> Command {
    track.dauber(&[&["grade", problem, class, "--out", &format!("results/{problem}"), "--jobs", "2"], flags].concat())
}

fn regrade(track: &Track) -> Command {
    track.dauber(&["regrade", "results/homework", "--jobs", "2"])
}

pub fn together_and_apart(track: &Track) {
    write_course(track, 300, 300);
    let apart = || {
        forget(track);
        PROBLEMS.into_iter().for_each(|(name, _)| run(grade(track, name, name, &[]), 0));
    };
    let together = || {
        forget(track);
        run(grade(track, "homework", "class", &[]), 0);
    };
    let times = race(1, &[("three problems apart", &apart), ("as one assignment", &together)]);
    let again = race(5, &[("dauber regrade, unchanged", &|| run(regrade(track), 0))]);
    ratio("assignment / apart", times[1] / times[0]);
    ratio("first grading / regrade", times[1] / again[0]);
}

/// Compiling and judging grow with the class as a matter of course. Copies of 100 sources leave all the rest to measure.
pub fn large_class(track: &Track) {
    write_course(track, 300, 100);
    run(grade(track, "homework", "class", &[]), 0);
    let [small, large] = [300, 3000].map(|size| {
        write_course(track, size, 100);
        track.write("roster.csv", (0..size).map(|number| format!("{}\n", 208_000_000 + number)).collect::<String>());
        std::fs::remove_dir_all(track.path("results")).unwrap();
        let command = grade(track, "homework", "class", &["--roster", "roster.csv"]);
        time_and_memory(&format!("{size} hand-ins, and a roster of others"), run_measuring_memory(command, 0))
    });
    ratio("3,000 / 300", large / small);
}
