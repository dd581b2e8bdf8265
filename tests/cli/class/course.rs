//! course.toml, and what beats it.

use super::assignments::{PRODUCT, homework};
use super::{grade, marks};
use crate::support::{Desk, SUM};

#[test]
fn a_flag_beats_the_problem_which_beats_the_course_key_by_key() {
    let desk = Desk::with_sum_problem("[late]\npercent_per_day = 50\n[languages.c]\nstandard = 'c99'\n");
    let rules = "[late]\ndue = '2020-11-26 23:59'\ntimezone = 'UTC'\npercent_per_day = 10\n[languages.c]\nflags = ['-DPLUS=+']\n";
    desk.write(
        "course.toml",
        format!("[submissions]\nid_pattern = '[0-9]{{3}}'\nroster = 'lists/all.csv'\nlanguages = ['c']\n{rules}"),
    );
    desk.write("lists/all.csv", "id\n101\n102\n103\n").write("few.csv", "id\n101\n102\n");
    desk.write("class/hw_101.c", SUM.replace(" + ", " PLUS "))
        .write("class/102.py", "print(sum(map(int, input().split())))");
    desk.write("times.csv", "id,submitted\n101,2020-11-27 10:00\n102,2020-11-20 10:00\n");
    grade(&desk, "class", &["--times", "times.csv"]).exits(0);
    assert_eq!(marks(&desk), "101=50 102=100! 103=0");
    assert!(desk.read("out/feedback/102.txt").contains("the course allows only c"));
    grade(&desk, "class", &["--times", "times.csv", "--roster", "few.csv", "--due", "2020-11-30 23:59"]).exits(0);
    assert_eq!(marks(&desk), "101=100 102=100!");
}

#[test]
fn problems_of_one_assignment_may_not_disagree_on_the_late_rule() {
    let desk = homework("");
    desk.write("mine/add.c", SUM).write("mine/mul.c", PRODUCT);
    desk.write("hw/add/problem.toml", "[late]\npercent_per_day = 5\n")
        .write("hw/mul/problem.toml", "[late]\npercent_per_day = 5.0\n");
    desk.run(&["test", "hw", "mine"]).exits(0);
    desk.write("hw/mul/problem.toml", "[late]\npercent_per_day = 6\n");
    desk.run(&["test", "hw", "mine"]).exits(2).says("`percent_per_day` differs from the one in hw/add/problem.toml");
}

#[test]
fn a_mistake_in_course_toml_names_that_file() {
    for (text, words) in [
        ("roster = 'a.csv'\n", "course.toml:1: `roster` belongs under the line [submissions]"),
        ("[late]\npercent_per_day = 200\n", "course.toml:2: expected 0 to 100"),
        ("\n[submissions]\nlanguages = ['cobol']\n", "course.toml:3: unknown language `cobol`"),
    ] {
        let desk = Desk::with_sum_problem("");
        desk.write("course.toml", text).write("a.c", SUM).run(&["test", "sum", "a.c"]).exits(2).says(words);
    }
}

#[test]
fn a_roster_column_names_each_student_s_folder() {
    let desk = Desk::with_sum_problem("[submissions]\nid_pattern = '[0-9]{3}'");
    desk.write("class/hw1-octo/main.c", SUM)
        .write("class/hw1-octo/.git/HEAD", "x")
        .write("class/team999/a.c", super::HALF);
    desk.write(
        "roster.csv",
        "id,Repository\n101,https://example.org/course/HW1-octo.git\n102,team999\n103,team999\n104,hw1-none\n",
    );
    grade(&desk, "class", &["--roster", "roster.csv"]).exits(0);
    assert_eq!(marks(&desk), "101=100 102=50 103=50 104=0");
}
