use crate::support::{Desk, SUM, c_main, hints, repository};

const MULTIPLIES: &str = "You multiply, and should add.";

fn desk() -> Desk {
    let desk = Desk::with_sum_problem("reference = '../../sum.c'\nmistakes = '../../wrong'\ncompare = 'lines'");
    desk.write("sum.c", SUM)
        .write("wrong/multiplies.c", format!("// mistake: {MULTIPLIES}\n{}", SUM.replace('+', "*")));
    desk.run(&["generate"]).exits(0).says("mistakes.json");
    desk
}

#[test]
fn a_program_that_behaves_as_a_known_mistake_gets_its_explanation() {
    let desk = desk();
    std::fs::remove_dir_all(desk.path("wrong")).unwrap();
    let hints_for = |sum: &str| hints(&desk.judge(&["sum", "--", "sh", "-c", &format!("read a b; echo \"{sum}\"")]));
    assert_eq!(hints_for("$((b * a))").trim(), MULTIPLIES);
    assert_eq!(hints_for("  $((b * a)) ").trim(), MULTIPLIES);
    // It fails the same cases, and agrees with the mistake on one of them.
    assert_eq!(hints_for("$b"), "");
    assert!(!desk.read("cases/sum/mistakes.json").contains("scanf"));
}

#[test]
fn mistakes_that_differ_only_in_spaces_are_told_apart_and_twins_are_reported() {
    let desk = desk();
    let wrong = |words: &str, format: &str| format!("// mistake: {words}\n{}", SUM.replace("%d\\n", format));
    desk.write("wrong/tight.c", wrong("No space.", "=%d\\n")).write("wrong/loose.c", wrong("A space.", "= %d\\n"));
    desk.run(&["generate"]).exits(0);
    assert_eq!(
        ["tight", "loose"].map(|it| desk.judge(&["sum", &format!("wrong/{it}.c")])["mistake"].take()),
        ["No space.", "A space."]
    );
    desk.run(&["check"]).exits(0).never_says("Nobody will get");
    desk.write("wrong/twin.c", wrong("Other words.", "=%d\\n")).run(&["generate"]).exits(0);
    desk.run(&["check"]).says("Nobody will get the sentence of wrong/twin.c");
}

#[test]
fn the_bundled_problems_recognise_their_examples() {
    for (problem, example, words) in
        [("bingo", "misses_diagonal.c", "diagonal"), ("minesweeper", "shows_touched_mines_only.c", "mine")]
    {
        let result = Desk::new().judge(&[problem, &repository(&format!("examples/{problem}/{example}"))]);
        assert!(result["mistake"].as_str().unwrap().contains(words), "{result}");
    }
}

#[test]
fn check_shows_the_grid_and_fails_when_a_mistake_earns_full_marks() {
    let desk = desk();
    desk.run(&["check"]).exits(0).says("multiplies 2 0");
    desk.write(
        "wrong/triples.c",
        format!(
            "// mistake: You triple the first number.\n{}",
            c_main("int a; scanf(\"%d\", &a); printf(\"%d\\n\", 3 * a);")
        ),
    );
    desk.run(&["check"]).exits(1).says("wrong/triples.c: this wrong program earns full marks");
}

#[test]
fn a_record_that_is_untrue_is_a_fault_and_one_that_is_incomplete_a_note() {
    let desk = desk();
    desk.case("cases/sum/three", "5 6\n", "11\n").run(&["check"]).exits(0).says("is out of date");
    desk.write("wrong/multiplies.c", format!("// mistake: {MULTIPLIES}\n{}", SUM.replace('+', "-")));
    desk.run(&["check"]).exits(1).says("mistakes.json: this record of the known mistakes is missing or stale");
}
