use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::support::{Desk, Run, SUM};

const TEST: [&str; 3] = ["test", "sum", "sum.c"];

#[test]
fn builds_are_kept_by_content_and_flags() {
    let desk = Desk::with_sum_problem("");
    let test = |flags: &[&str]| (desk.run(&[&TEST, flags].concat()).code, desk.cached("builds").len());
    desk.write("sum.c", SUM);
    assert_eq!([test(&["--no-cache"]), test(&[]), test(&[])], [(0, 0), (0, 1), (0, 1)]);
    desk.write("sum.c", SUM.replace('+', "-"));
    assert_eq!(test(&[]), (1, 2));
    desk.write("cases/sum/problem.toml", "[languages.c]\nflags = ['-O0']");
    assert_eq!(test(&[]), (1, 3));
    desk.run(&["cache", "clear"]).exits(0).says("0.0 MiB");
    assert!(desk.cached("builds").is_empty());
}

#[test]
fn a_damaged_build_is_made_again() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM).run(&TEST).exits(0);
    let program = desk.cached("builds")[0].join("program.bin");
    fs::write(&program, "#!/bin/sh\n").unwrap();
    desk.run(&TEST).exits(0);
    fs::set_permissions(&program, PermissionsExt::from_mode(0o644)).unwrap();
    desk.run(&TEST).exits(0);
}

#[test]
fn runs_at_the_same_time_leave_one_build_that_the_next_run_uses() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM);
    let runs: Vec<_> = (0..6).map(|_| desk.command(&TEST).stdout(Stdio::null()).spawn().unwrap()).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let [build] = &desk.cached("builds")[..] else { panic!("{:?}", desk.cached("builds")) };
    let written = || build.join("program.bin").metadata().unwrap().modified().unwrap();
    let before = written();
    desk.run(&TEST).exits(0);
    assert_eq!(written(), before);
}

#[test]
fn the_cache_drops_builds_to_stay_within_its_bound() {
    let builds_left = |mib: &str| {
        let desk = Desk::with_sum_problem("");
        for version in 0..3 {
            desk.write("sum.c", format!("char padding[900000] = {{1, {version}}};\n{SUM}"));
            Run::of(desk.command(&TEST).env("DAUBER_CACHE_MIB", mib)).exits(0);
        }
        (desk.cached("builds").len(), desk.run(&["cache", "--format", "json"]).json()["bytes"].as_u64().unwrap())
    };
    let ((all, unbounded), (some, bounded)) = (builds_left("100"), builds_left("2"));
    assert!(all == 3 && unbounded > 2 << 20, "{all} builds, {unbounded} bytes");
    assert!((1..3).contains(&some) && bounded <= 2 << 20, "{some} builds, {bounded} bytes");
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let desk = Desk::with_sum_problem("");
    desk.write("sum.c", SUM).write("cache", "a file");
    Run::of(desk.command(&TEST).env("XDG_CACHE_HOME", desk.path("cache"))).exits(0).says("without a cache");
}
