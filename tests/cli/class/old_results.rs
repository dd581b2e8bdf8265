//! Folders and shards that an earlier release wrote.

use std::fs;

use super::{column, desk_with, marks};
use crate::support::{Desk, Run};

fn regrade(desk: &Desk) -> Run {
    desk.run(&["grade", "./sum", "class", "--roster", "sheet.csv", "--out", "out"])
}

pub fn old_folder() -> Desk {
    let desk = desk_with("release-0.1");
    fs::rename(desk.path("results"), desk.path("out")).unwrap();
    desk
}

#[test]
fn the_folder_regrades_in_place_and_loses_nothing() {
    let desk = old_folder();
    desk.write("out/feedback/101.txt", "See me");
    regrade(&desk).exits(0).says("No mark has changed").says("had no checksums");
    assert_eq!(marks(&desk), "101=100 102=40 103=! 104=0");
    assert_eq!(desk.read("out/kept/1/feedback/101.txt"), "See me");
    regrade(&desk).exits(0).never_says("Kept aside");
}

#[test]
fn the_folder_takes_regenerated_cases_but_not_another_problem() {
    let desk = old_folder();
    fs::remove_dir_all(desk.path("sum")).unwrap();
    regrade(desk.case("sum/square", "5\n", "25\n")).exits(2).says("another problem named `sum`");
    fs::remove_dir_all(desk.path("sum")).unwrap();
    desk.case("sum/one", "100 200\n", "300\n").case("sum/two", "1000 2\n", "1002\n");
    regrade(&desk).exits(0).says("were for other cases");
    assert_eq!(marks(&desk), "101=100 102=0 103=! 104=0");
}

#[test]
fn the_shards_merge_and_take_adjustments() {
    let desk = desk_with("release-0.1");
    let merge = || desk.run(&["merge", "shard-1", "shard-2", "--out", "out"]);
    merge().exits(0);
    assert_eq!(desk.read("out/grades.csv"), desk.read("results/grades.csv"));
    assert_eq!(column(&desk, "out/moodle-worksheet.csv", "Grade"), ["10", "4", "0"]);
    assert!(desk.path("out/moodle-feedback.zip").exists());
    desk.write("out/adjustments.csv", "id,score,points,reason\n102,,5,Style\n103,80,,On paper\n");
    merge().exits(0);
    assert_eq!(marks(&desk), "101=100 102=45 103=80 104=0");
}
