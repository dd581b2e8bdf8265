//! `dauber regrade`, and the record of each run.

use std::fs;

use serde_json::Value;

use super::old_results::old_folder;
use super::{DUE, HALF, grade, marks};
use crate::support::{Desk, Run, SUM};

fn graded() -> Desk {
    let desk = Desk::with_sum_problem("[late]\npercent_per_day = 20\n");
    desk.write("class/ada.c", SUM).write("class/bob.c", HALF).write("roster.csv", "id\nada\nbob\ncy\n");
    desk.write("times.csv", "id,submitted\nada,2020-11-26T20:00:00Z\nbob,2020-11-20T10:00:00Z\n");
    let mut command = desk.command(
        &[
            &["grade", "sum", "class", "--out", "out", "--times", "times.csv", "--roster"],
            &[desk.path("roster.csv").to_str().unwrap()][..],
            &DUE,
        ]
        .concat(),
    );
    Run::of(command.env("TZ", "Asia/Taipei")).exits(0);
    assert_eq!(marks(&desk), "ada=80 bob=50 cy=0");
    desk
}

#[test]
fn a_colleague_s_copy_uses_its_own_files_and_the_first_run_s_zone() {
    let (desk, colleague) = (graded(), Desk::new());
    Run::of(desk.program("cp").arg("-r").arg(".").arg(colleague.path("course"))).exits(0);
    colleague.write("course/roster.csv", "id\nada\nbob\ncy\ndi\n").write("course/cases/sum/two.out", "3\n");
    let run = Run::of(colleague.command(&["regrade", "course/out"]).env("TZ", "America/Lima"));
    run.exits(0).says("ada 80 -> 40 (-40) The edited case `two` went from accepted to wrong answer.");
    run.says("di not listed -> 0").says("Edited cases: `two`.").says("New or edited files: `roster.csv`.");
    assert_eq!(marks(&desk), "ada=80 bob=50 cy=0");
}

#[test]
fn it_names_the_rule_or_the_decision_and_keeps_a_record() {
    let desk = graded();
    desk.run(&["regrade", "out"]).exits(0).says("No mark has changed");
    desk.write("cases/sum/problem.toml", "[late]\npercent_per_day = 30\n")
        .write("out/adjustments.csv", "id,points,reason\nbob,5,Appeal\n");
    let run = desk.run(&["regrade", "out"]);
    run.exits(0).says("It was 1 day late (20% off), and is 1 day late (30% off).").says("New: +5 points (Appeal).");
    run.says("`late.percent_per_day` was 20, and is 30.");
    let record: Value = serde_json::from_str(&desk.read("out/runs/0003.json")).unwrap();
    assert_eq!(
        (&record["command"], &record["changes"][1]["after"], &record["scores"]["ada"]),
        (&"regrade".into(), &"55".into(), &70.into())
    );
    assert!(record["time"].as_str().unwrap().starts_with("20"));

    grade(&desk, "class", &[]).exits(0).says("run the last command again").says("--due '2020-11-26 23:59'");
}

#[test]
fn a_lost_input_is_named_with_the_command_and_nothing_is_changed() {
    let desk = graded();
    fs::rename(desk.path("times.csv"), desk.path("elsewhere.csv")).unwrap();
    desk.run(&["regrade", "out"]).exits(2).says("its run used times.csv").says("dauber grade sum class");
    assert_eq!(marks(&desk), "ada=80 bob=50 cy=0");
    desk.run(&["regrade", "class"]).exits(2).says("it is not a folder of results");
}

#[test]
fn no_folder_turns_the_sandbox_off() {
    let desk = Desk::with_sum_problem("");
    grade(desk.write("class/ada.c", SUM), "class", &["--sandbox", "off"]).exits(0);
    assert_eq!(desk.run(&["regrade", "out", "--format", "json"]).json()["sandbox"]["enabled"], true);
}

#[test]
fn a_folder_from_the_first_release_is_totalled_and_says_how_to_regrade() {
    let desk = old_folder();
    desk.run(&["regrade", "out"]).exits(2).says("run the same `dauber grade` once more");
    desk.run(&["total", "out", "--out", "total.csv"]).exits(0);
    assert_eq!(super::column(&desk, "total.csv", "total"), super::column(&desk, "out/grades.csv", "score"));
}
