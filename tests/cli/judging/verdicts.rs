use serde_json::json;

use crate::support::{Desk, SUM, c_main, hints, repository, verdicts};

#[test]
fn the_bundled_examples_get_their_grades() {
    for (problem, example, verdict, score) in [
        ("bingo", "right.c", "accepted", json!(100)),
        ("bingo", "trailing_blank.c", "presentation_error", json!(50)),
        ("bingo", "waits_for_end.c", "wrong_answer", json!(80)),
        ("bingo", "misses_diagonal.c", "wrong_answer", json!(87.14)),
        ("minesweeper", "right.c", "accepted", json!(100)),
    ] {
        let result = Desk::new().judge(&[problem, &repository(&format!("examples/{problem}/{example}"))]);
        assert_eq!((&result["verdict"], &result["score"]), (&json!(verdict), &score), "{example}");
    }
}

#[test]
fn json_follows_the_contract() {
    let desk = Desk::with_sum_problem("");
    let run = desk.run(&["test", "sum", "--format", "json", "--color", "always", "--", "echo", "3"]);
    let document = run.exits(1).json();
    assert_eq!((&document["format_version"], &document["problem"]), (&json!(1), &json!("sum")));
    let result = &document["submissions"][0];
    for (key, value) in [
        ("id", json!("echo")),
        ("score", json!(50)),
        ("raw_score", json!(50)),
        ("max_score", json!(100)),
        ("late_days", json!(0)),
        ("hints", json!([])),
    ] {
        assert_eq!(result[key], value, "{key}");
    }
    assert_eq!(verdicts(result), ["accepted", "wrong_answer"]);
    assert_eq!((&result["cases"][1]["name"], &result["cases"][1]["hints"]), (&json!("two"), &json!([])));
}

#[test]
fn a_bare_folder_is_a_problem() {
    let desk = Desk::new();
    desk.case("any/1", "a\n", "a\n").write("any/deep/er/2.in", "b\n").write("any/deep/er/2.ans", "b  \r\n\n");
    desk.run(&["test", "any", "--", "cat"]).exits(0).says("100 / 100");
}

#[test]
fn each_policy_gives_its_verdict() {
    for (manifest, printed, verdict, score) in [
        ("", "3 \\n\\n", "accepted", 100),
        ("", " 3\\n", "presentation_error", 0),
        ("compare = 'lines'\npresentation_credit = 0.25", "3 \\n", "presentation_error", 25),
        ("compare = 'lines'", "3\\r\\n", "accepted", 100),
        ("compare = 'exact'", "3", "presentation_error", 0),
        ("compare = 'tokens'\nfloat_tolerance = 0.01", "\\n 3.001", "accepted", 100),
        ("presentation_credit = 1.0", "4\\n", "wrong_answer", 0),
        ("", "\\377\\n", "wrong_answer", 0),
    ] {
        let desk = Desk::new();
        desk.write("p/problem.toml", manifest).case("p/1", "", "3\n");
        let result = desk.judge(&["p", "--", "printf", printed]);
        assert_eq!((&result["verdict"], &result["score"]), (&json!(verdict), &json!(score)), "{manifest}: {printed}");
    }
}

#[test]
fn forgiven_whitespace_gets_one_note() {
    let desk = Desk::with_sum_problem("");
    let result = desk.judge(&["sum", "--", "sh", "-c", "read a b; echo \"$((a + b)) \"; echo debug >&2"]);
    assert_eq!(result["verdict"], "accepted");
    assert_eq!(hints(&result).matches("spaces at the ends of lines").count(), 1);
}

#[test]
fn a_crash_is_named_in_plain_words() {
    for (signal, words) in
        [("SEGV", "segmentation fault (SIGSEGV)"), ("FPE", "division or remainder by zero"), ("ABRT", "an abort")]
    {
        let command = format!("kill -{signal} $$");
        Desk::with_sum_problem("")
            .run(&["test", "sum", "--", "sh", "-c", &command])
            .exits(1)
            .says("Runtime error")
            .says(words);
    }
}

#[test]
fn an_exit_code_after_right_output_is_an_error_unless_forgiven() {
    let command = ["test", "sum", "--", "sh", "-c", "read a b; echo $((a + b)); exit 3"];
    Desk::with_sum_problem("")
        .run(&command)
        .exits(1)
        .says("The output was right, but the program exited with code 3")
        .says("return 0");
    let forgiving = Desk::with_sum_problem("forgive_exit_code = true");
    forgiving.run(&command).exits(0);
    assert_eq!(forgiving.judge(&["sum", "--", "sh", "-c", "echo nonsense; exit 1"])["verdict"], "runtime_error");
}

#[test]
fn large_pipes_do_not_deadlock() {
    let (desk, text) = (Desk::new(), "0123456789abcde\n".repeat(1 << 17));
    desk.case("p/1", &text, &text);
    desk.run(&["test", "p", "--", "cat"]).exits(0);
    desk.run(&["test", "p", "--", "tee", "/dev/stderr"]).exits(0);
    assert_eq!(desk.judge(&["p", "--", "echo", "unread"])["verdict"], "wrong_answer");
}

#[test]
fn an_input_with_no_final_newline_still_ends() {
    let desk = Desk::new();
    desk.case("p/1", "a", "1\n")
        .write("count.c", c_main("char s[9]; int n = 0; while (scanf(\"%8s\", s) == 1) n++; printf(\"%d\\n\", n);"));
    desk.run(&["test", "p", "count.c"]).exits(0);
}

#[test]
fn a_case_without_an_answer_is_never_a_pass() {
    let desk = Desk::with_sum_problem("");
    desk.write("cases/sum/three.in", "5 5\n").write("sum.c", SUM);
    desk.run(&["test", "sum", "sum.c"]).exits(2).says("three.in").says("no answer");
    desk.run(&["test", "sum", "sum.c", "--case", "one"]).exits(2);
}

#[test]
fn groups_weigh_their_cases() {
    let desk = Desk::new();
    let groups = "[[group]]\nname = 'a'\npoints = 25.5\n[[group]]\nname = 'b'\npoints = 74.5\n[[group]]\nname = 'c'\ncounted = false";
    desk.write("p/problem.toml", groups)
        .case("p/a/1", "1\n", "1\n")
        .case("p/a/2", "2\n", "x\n")
        .case("p/b/1", "3\n", "3\n")
        .case("p/c/1", "4\n", "x\n");
    desk.run(&["test", "p", "--", "cat"]).exits(1).says("87.25 / 100");
    desk.write("p/a/2.out", "2\n").run(&["test", "p", "--", "cat"]).exits(0).says("100 / 100").says("(not counted)");
}

#[test]
fn below_a_course_the_use_of_the_bundled_problem_is_mentioned() {
    let desk = Desk::new();
    desk.case("cases/bingo/1", "", "").write("week1/notes", "");
    let mut command = desk.command(&["test", "bingo", "--case", "samples", "--", "true"]);
    crate::support::Run::of(command.current_dir(desk.path("week1"))).says("the bundled `bingo`, not ../cases/bingo");
}

#[test]
fn bad_usage_exits_2_and_says_what_to_do() {
    let desk = Desk::with_sum_problem("");
    desk.write("notes.pdf", "%PDF-1.4").write("sum.c", SUM);
    desk.run(&["test", "summ", "sum.c"]).exits(2).says("the nearest problem is `sum`");
    desk.run(&["test", "sum.c", "sum"]).exits(2).says("the problem comes first: write `sum sum.c`");
    desk.run(&["test", "sum", "sum.c", "--case", "cases/sum/one.in"]).exits(0).says("1 of 1 case passed");
    desk.run(&["test", "sum", "absent.c"]).exits(2).says("absent.c");
    desk.run(&["test", "sum", "notes.pdf"]).exits(2).says("notes.pdf");
    desk.run(&["test", "sum", "--", "no-such-tool"]).exits(2).says("cannot find `no-such-tool`");
    desk.run(&["test", "sum", "sum.c", "--case", "onee"]).exits(2).says("the nearest is `one`");
}
