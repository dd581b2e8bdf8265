//! `grade --shard` and `merge`.

use std::fs;

use walkdir::WalkDir;

use super::sites::{WORKSHEET, moodle_desk};
use super::{DUE, HALF, fix_timings, grade, marks, zip};
use crate::support::{Desk, Run};

const TABLES: [&str; 4] = ["--times", "sheet.csv", "--roster", "sheet.csv"];

fn grade_shard(desk: &Desk, shard: &str, out: &str, due: &[&str]) {
    desk.run(&[&["grade", "sum", "class.zip", "--shard", shard, "--out", out], &TABLES[..], due].concat()).exits(0);
}

fn merge(desk: &Desk, shards: &[&str]) -> Run {
    desk.run(&[&["merge", "--out", "merged"], shards].concat())
}

#[test]
fn merged_shards_are_the_single_run_byte_for_byte() {
    let desk = moodle_desk();
    fix_timings(&desk, "class.zip", 2.01);
    // The report would also tell of that run.
    fs::remove_dir_all(desk.path("out")).unwrap();
    grade(&desk, "class.zip", &[&TABLES[..], &DUE].concat()).exits(0);
    // More shards than students, so that one is empty.
    let shards = ["7", "3", "1", "2", "4", "6", "5"];
    for index in shards {
        grade_shard(&desk, &format!("{index}/7"), index, &DUE);
    }
    for input in ["class.zip", "sheet.csv", "cases/sum/problem.toml"] {
        fs::remove_file(desk.path(input)).unwrap();
    }
    merge(&desk, &shards).exits(0).says("Needs attention: 2");
    let files = |folder| {
        let walk = WalkDir::new(desk.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
        walk.filter(|entry| entry.file_type().is_file())
            .map(|entry| entry.relative_path().to_owned())
            .filter(|name| !name.starts_with("runs"))
            .collect::<Vec<_>>()
    };
    assert_eq!(files("merged"), files("out"));
    for name in files("out") {
        let bytes = |folder| fs::read(desk.path(folder).join(&name)).unwrap();
        assert!(bytes("merged") == bytes("out"), "{} differs", name.display());
    }
    assert!(desk.path("merged/moodle-worksheet.csv").exists() && !desk.path("1/moodle-worksheet.csv").exists());
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let desk = moodle_desk();
    grade_shard(&desk, "1/2", "a", &DUE);
    grade_shard(&desk, "2/3", "b", &DUE);
    merge(&desk, &["a"]).exits(2).says("missing shard 2/2");
    merge(&desk, &["a", "a"]).exits(2).says("both shard 1/2");
    merge(&desk, &["a", "cases"]).exits(2).says("not a finished shard");
    merge(&desk, &["a", "b"]).exits(2).says("differ in the number of shards");
    grade_shard(&desk, "2/2", "b", &["--due", "2020-11-27 23:59"]);
    merge(&desk, &["a", "b"]).exits(2).says("differ in the due time");

    let other_class = zip(&[("Bo Wu_2_assignsubmission_file/102.c", HALF)]);
    for (file, bytes, words) in [
        ("cases/sum/two.out", b"31\n".to_vec(), "the problem"),
        ("sheet.csv", WORKSHEET.replace("12:04", "12:05").into_bytes(), "--roster, --times"),
        ("class.zip", other_class, "the submissions"),
    ] {
        desk.write(file, bytes);
        grade_shard(&desk, "2/2", "b", &DUE);
        merge(&desk, &["a", "b"]).exits(2).says(words);
    }
    assert!(!desk.path("merged").exists());
    for shard in ["0/2", "3/2", "1/0", "2"] {
        grade(&desk, "class.zip", &["--shard", shard]).exits(2).says("from 1 to N");
    }
}

#[test]
fn merge_applies_the_adjustments_that_it_can_and_never_twice() {
    let desk = moodle_desk();
    let shards = |flags: &[&str]| ["1", "2"].map(|index| grade_shard(&desk, &format!("{index}/2"), index, flags));
    let merge = || desk.run(&["merge", "1", "2", "--out", "out"]);
    shards(&DUE);
    let rows =
        "id,score,points,decision,days,reason\n101,,-5,,,Style\n102,,,,1,Ill\n104,70,,,,On paper\n106,,,accept,,Fine\n";
    desk.write("out/adjustments.csv", rows);
    merge().exits(0).says("adjustments.csv:3 was not used").says("give the file to every shard with --adjustments");
    assert_eq!(marks(&desk), "101=95 102=40! 103=100 104=70 105=0 106=100");

    shards(&[&DUE[..], &["--adjustments", "out/adjustments.csv"]].concat());
    merge().exits(0).never_says("was not used");
    assert_eq!(marks(&desk), "101=95 102=50 103=100 104=70 105=0 106=100");
    desk.write("out/adjustments.csv", rows.replace("-5", "-6"));
    merge().exits(2).says("the shards were graded with other adjustments");
}
