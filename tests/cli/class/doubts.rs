//! Marks that may have gone to the wrong person, or to the wrong file, are never silent.

use super::{COURSE, assert_flagged, grade, marks};
use crate::support::{Desk, SUM, have};

#[test]
fn an_id_mistyped_as_a_classmates_flags_both() {
    let desk = Desk::with_sum_problem(COURSE);
    desk.write("class/Alice Wu_11_assignsubmission_file_/102.c", SUM)
        .write("roster.csv", "id,name\n101,Alice Wu\n102,Bob Ho\n");
    grade(&desk, "class", &["--roster", "roster.csv"]).exits(0);
    assert_eq!(marks(&desk), "101=0! 102=100!");
}

#[test]
fn a_time_with_no_upload_is_not_a_zero() {
    let desk = Desk::with_sum_problem(COURSE);
    desk.write("class/101.c", SUM)
        .write("times.csv", "id,submitted\n101,2020-11-26 10:00\n102,2020-11-26 10:00\n103,\n");
    grade(&desk, "class", &["--times", "times.csv"]).exits(0).says("no upload under their ID: `102`.");
    grade(&desk, "class", &["--times", "times.csv", "--roster", "times.csv"]).exits(0);
    assert_eq!(marks(&desk), "101=100 102=! 103=0");
}

#[test]
fn feedback_under_a_disputed_id_shows_nobodys_work() {
    let desk = Desk::with_sum_problem(COURSE);
    desk.write("class/amy_101.c", "int amys_secret = ;").write("class/zed_101.c", SUM);
    grade(&desk, "class", &[]).exits(0);
    for file in ["out/feedback/101.txt", "out/feedback/101.html"] {
        assert!(desk.read(file).contains("not a zero") && !desk.read(file).contains("amys_secret"), "{file}");
    }
}

#[test]
fn a_compile_error_that_a_stray_file_may_have_caused_is_flagged() {
    let desk = Desk::with_sum_problem(COURSE);
    desk.write("class/101/hw.c", SUM).write("class/101/scratch.c", "some notes").write("class/102/hw.c", "some notes");
    grade(&desk, "class", &[]).exits(0);
    assert_eq!(marks(&desk), "101=0! 102=0");
    assert_flagged(&desk, "101", "scratch.c");
}

#[test]
fn a_script_beside_its_tests_is_not_guessed_at() {
    if !have("python3") {
        return;
    }
    let desk = Desk::with_sum_problem(COURSE);
    let solution = "def add(line): return sum(map(int, line.split()))\nif __name__ == '__main__': print(add(input()))";
    desk.write("class/101/sol.py", solution).write("class/101/test_sol.py", "from sol import add");
    desk.write("class/102/sol.py", "print(3)").write("class/102/old.py", "# important: import sol");
    desk.write("class/103/sol.py", solution).write("class/103/main.py", "from sol import add\nprint(add(input()))");
    grade(&desk, "class", &[]).exits(0);
    assert_eq!(marks(&desk), "101=! 102=! 103=100");
    grade(desk.write("out/adjustments.csv", "id,main,reason\n101,sol.py,Asked\n"), "class", &[]).exits(0);
    assert_eq!(marks(&desk), "101=100 102=! 103=100");
}
