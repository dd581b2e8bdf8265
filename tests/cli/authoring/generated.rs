//! Inputs that the generator makes.

use super::{c_program, check, each};
use crate::support::{Desk, SUM};

fn manifest(second_arg: &str) -> String {
    format!(
        "reference = '../../right.c'\ngenerator = '../../make.c'\n[[generate]]\nname = 'made/a'\nargs = ['7', {second_arg}]\n"
    )
}

fn desk() -> Desk {
    let desk = Desk::with_sum_problem(&manifest("'8'"));
    desk.write("right.c", SUM)
        .write("make.c", c_program(r#"if (argv[2][0] == 'x') return 3; printf("%s %s\n", argv[1], argv[2]);"#));
    desk
}

#[test]
fn an_input_is_made_once_and_seen_when_stale() {
    let desk = desk();
    assert_eq!(each(&check(&desk, &[], 1)["faults"], "kind"), ["missing_input"]);
    desk.run(&["generate", "--dry-run"]).says("made/a.in");
    assert!(!desk.path("cases/sum/made").exists());

    desk.run(&["generate"]).exits(0).says("made/a.in");
    assert_eq!([desk.read("cases/sum/made/a.in"), desk.read("cases/sum/made/a.out")], ["7 8\n", "15\n"]);
    desk.run(&["generate"]).exits(0).never_says("made/a");
    check(&desk, &[], 0);

    desk.write("cases/sum/problem.toml", manifest("9"));
    assert_eq!(each(&check(&desk, &[], 1)["faults"], "kind"), ["stale_input"]);
    desk.run(&["generate"]).exits(0);
    assert_eq!(desk.read("cases/sum/made/a.out"), "16\n");
}

#[test]
fn a_generator_that_fails_or_makes_an_invalid_input_leaves_the_old_case() {
    let desk = desk();
    desk.run(&["generate"]).exits(0);
    desk.write("cases/sum/problem.toml", manifest("'x'"));
    assert_ne!(desk.run(&["generate"]).says("exited with code 3").code, 0);

    desk.write("valid.c", c_program(r#"int a, b; scanf("%d %d", &a, &b); return b > 50;"#));
    desk.write("cases/sum/problem.toml", format!("validator = '../../valid.c'\n{}", manifest("99")));
    assert_ne!(desk.run(&["generate"]).code, 0);
    assert_eq!([desk.read("cases/sum/made/a.in"), desk.read("cases/sum/made/a.out")], ["7 8\n", "15\n"]);
}

#[test]
fn a_case_that_is_not_made_yet_stops_judging() {
    desk().run(&["test", "sum", "right.c"]).exits(2).says("made/a").says("dauber generate");
}

#[test]
fn a_name_cannot_leave_the_problem() {
    let desk = desk();
    desk.write("cases/sum/problem.toml", manifest("8").replace("made/a", "../a"));
    desk.run(&["generate"]).exits(2).says("problem.toml:3");
}
