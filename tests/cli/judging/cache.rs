use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::{Desk, Run, SUM};

/// A command with a cache of the desk's own.
fn command(desk: &Desk, args: &[&str]) -> Command {
    let mut command = desk.command(args);
    command.env("XDG_CACHE_HOME", desk.path("cache"));
    command
}

fn builds(desk: &Desk) -> Vec<PathBuf> {
    fs::read_dir(desk.path("cache/dauber/builds")).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn builds_are_kept_by_content_and_flags() {
    let desk = Desk::with_sum_problem("");
    let test = |flags: &[&str]| Run::of(&mut command(&desk, &[&["test", "sum", "sum.c"], flags].concat())).code;
    desk.write("sum.c", SUM);
    assert_eq!((test(&["--no-cache"]), builds(&desk).len()), (0, 0));
    assert_eq!((test(&[]), test(&[]), builds(&desk).len()), (0, 0, 1));
    desk.write("sum.c", SUM.replace('+', "-"));
    assert_eq!((test(&[]), builds(&desk).len()), (1, 2));
    desk.write("cases/sum/problem.toml", "[languages.c]\nflags = ['-O0']");
    assert_eq!((test(&[]), builds(&desk).len()), (1, 3));
    Run::of(&mut command(&desk, &["cache", "clear"])).exits(0).says("0.0 MiB");
    assert!(builds(&desk).is_empty());
}

#[test]
fn a_damaged_build_is_made_again() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM);
    Run::of(&mut command(&desk, &["test", "sum", "sum.c"])).exits(0);
    fs::write(builds(&desk)[0].join("program.bin"), "#!/bin/sh\n").unwrap();
    Run::of(&mut command(&desk, &["test", "sum", "sum.c"])).exits(0);
}

#[test]
fn runs_at_the_same_time_share_one_build() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM);
    let runs: Vec<_> =
        (0..6).map(|_| command(&desk, &["test", "sum", "sum.c"]).stdout(Stdio::null()).spawn().unwrap()).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(builds(&desk).len(), 1);
}

#[test]
fn the_cache_stays_within_its_bound() {
    let desk = Desk::with_sum_problem("");
    for version in 0..3 {
        desk.write("sum.c", format!("char padding[400000] = {{1, {version}}};\n{SUM}"));
        Run::of(command(&desk, &["test", "sum", "sum.c"]).env("DAUBER_CACHE_MIB", "1")).exits(0);
    }
    assert!(Run::of(&mut command(&desk, &["cache", "--format", "json"])).json()["bytes"].as_u64().unwrap() <= 1 << 20);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM).write("cache", "a file");
    Run::of(&mut command(&desk, &["test", "sum", "sum.c"])).exits(0).says("without a cache");
}
