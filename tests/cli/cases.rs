//! `dauber generate` and `dauber check`.

use std::collections::BTreeMap;

use crate::support::{Desk, SUM, c_main};

const VALIDATOR: &str = "int a, b; if (scanf(\"%*[^0-9-]\"), scanf(\"%d %d\", &a, &b) != 2 || a < 0) { fputs(\"line 1: a is negative\\n\", stderr); return 1; }";

fn desk() -> Desk {
    let desk = Desk::with_sum_problem("reference = '../../sum.c'\nvalidator = '../../valid.c'");
    desk.write("sum.c", SUM).write("valid.c", c_main(VALIDATOR));
    desk
}

fn snapshot(desk: &Desk) -> BTreeMap<String, (Vec<u8>, std::time::SystemTime)> {
    let files = walkdir::WalkDir::new(desk.path("cases"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    files
        .map(|path| {
            (path.display().to_string(), (std::fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap()))
        })
        .collect()
}

/// Each fault as `kind file`.
fn faults(desk: &Desk) -> Vec<String> {
    let run = desk.run(&["check", "--format", "json"]);
    let document = run.json();
    let faults =
        document["problems"].as_array().unwrap().iter().flat_map(|problem| problem["faults"].as_array().unwrap());
    let faults: Vec<_> = faults
        .map(|fault| format!("{} {}", fault["kind"].as_str().unwrap(), fault["file"].as_str().unwrap()))
        .collect();
    run.exits(i32::from(!faults.is_empty()));
    faults
}

#[test]
fn generate_writes_missing_and_stale_answers_once() {
    let desk = desk();
    desk.write("cases/sum/deep/three.in", "4 5\n").write("cases/sum/one.out", "3 \n");
    let before = snapshot(&desk);
    desk.run(&["generate", "--dry-run"])
        .exits(0)
        .says("would be updated cases/sum/one.out")
        .says("3·")
        .says("would be created");
    assert_eq!(snapshot(&desk), before);

    desk.run(&["generate"])
        .exits(0)
        .says("updated cases/sum/one.out")
        .says("created cases/sum/deep/three.out")
        .never_says("two.out");
    assert_eq!([desk.read("cases/sum/one.out"), desk.read("cases/sum/deep/three.out")], ["3\n", "9\n"]);
    let after = snapshot(&desk);
    desk.run(&["generate", "sum"]).exits(0).says("nothing to change");
    assert_eq!((snapshot(&desk), faults(&desk)), (after, Vec::new()));
}

#[test]
fn a_failing_reference_or_a_bad_input_leaves_the_old_answer() {
    let desk = desk();
    desk.write("sum.c", c_main("int a; scanf(\"%d\", &a); puts(\"new\"); return a == 1;")).case(
        "cases/sum/bad",
        "-1 2\n",
        "old\n",
    );
    desk.run(&["generate"]).exits(2).says("exited with code 1").says("a is negative");
    assert_eq!(
        ["one", "two", "bad"].map(|name| desk.read(&format!("cases/sum/{name}.out"))),
        ["3\n", "new\n", "old\n"]
    );
}

#[test]
fn generate_needs_a_reference() {
    Desk::with_sum_problem("").run(&["generate", "sum"]).exits(2).says("reference = ");
}

#[test]
fn check_lists_every_fault_and_changes_nothing() {
    let desk = desk();
    desk.write("cases/sum/a-missing.in", "1 1\n")
        .case("cases/sum/b-stale", "2 2\n", "4\r\n")
        .write("cases/sum/c-orphan.out", "1\n");
    desk.case("cases/sum/d-invalid", "-1 1\n", "0\n").case("cases/sum/e-crlf", "3 3\r\n", "6\n").case(
        "cases/sum/f-bom",
        "\u{FEFF}4 4\n",
        "8\n",
    );
    desk.case("cases/sum/g-newline", "5 5", "10\n")
        .case("cases/sum/twin", "1 2\n", "3\n")
        .write("cases/void/statement.md", "");
    let before = snapshot(&desk);
    assert_eq!(
        faults(&desk),
        [
            "missing_answer cases/sum/a-missing.out",
            "stale_answer cases/sum/b-stale.out",
            "orphaned_answer cases/sum/c-orphan.out",
            "invalid_input cases/sum/d-invalid.in",
            "crlf cases/sum/e-crlf.in",
            "bom cases/sum/f-bom.in",
            "no_final_newline cases/sum/g-newline.in",
            "duplicate_input cases/sum/twin.in",
            "no_cases cases/void",
        ]
    );
    assert_eq!(desk.run(&["check"]).exits(1).stdout.matches("remedy: ").count(), 9);
    assert_eq!(snapshot(&desk), before);
}

#[test]
fn check_finds_a_reference_that_fails_or_varies() {
    let desk = desk();
    std::fs::remove_file(desk.path("cases/sum/two.in"))
        .and(std::fs::remove_file(desk.path("cases/sum/two.out")))
        .unwrap();
    for (body, fault) in [
        ("abort();", "reference_failed cases/sum/one.in"),
        (
            "long n; fread(&n, sizeof n, 1, fopen(\"/dev/urandom\", \"r\")); printf(\"%ld\\n\", n);",
            "unrepeatable_reference cases/sum/one.in",
        ),
        ("int n; printf(\"%p %d\\n\", &n, getpid());", "unrepeatable_reference cases/sum/one.in"),
        ("syntax error", "broken_program sum.c"),
    ] {
        assert_eq!(faults(desk.write("sum.c", c_main(body))), [fault], "{body}");
    }
}

#[test]
fn a_bad_manifest_is_an_error_with_its_line() {
    for (manifest, words) in [
        ("\ntime_limt = 1", "problem.toml:2: unknown key `time_limt`; the nearest valid one is `time_limit`"),
        ("compare = 'line'", "problem.toml:1: unknown value `line`; the nearest valid one is `lines`"),
        ("\n\ntime_limit = -1", "problem.toml:3: expected seconds"),
        ("time_limit = nan", "problem.toml:1: expected seconds"),
        ("[[group]]\nname = 'a'\npoint = 1", "problem.toml:3: unknown key `point`; the nearest valid one is `points`"),
    ] {
        let desk = Desk::with_sum_problem(manifest);
        desk.run(&["check"]).exits(2).says(words);
        desk.run(&["test", "sum", "--", "cat"]).exits(2).says(words);
    }
}

#[test]
fn stop_lines_are_generated_and_checked() {
    let desk = Desk::new();
    desk.write("cases/p/problem.toml", "reference = 'first.c'\n[early_stop]\nclosing_input = \"-1\\n\"");
    desk.write(
        "cases/p/first.c",
        c_main("int a; scanf(\"%d\", &a); printf(\"%d\\n\", a); fputs(\"stop-line: 1\\n\", stderr);"),
    );
    desk.write("cases/p/more.in", "1\n2\n-1\n").write("cases/p/ends.in", "1\n-1\n").run(&["generate"]).exits(0);
    assert_eq!((desk.read("cases/p/more.stop"), desk.path("cases/p/ends.stop").exists()), ("1\n".into(), false));
    assert_eq!(faults(desk.write("cases/p/more.stop", "2\n")), ["stale_stop_line cases/p/more.stop"]);
}

#[test]
fn a_folder_of_problems_is_never_taken_for_one_problem() {
    let desk = desk();
    desk.write("cases/sum/one.out", "4\n");
    for folder in [".", "cases"] {
        desk.run(&["check", folder]).exits(1).says("cases/sum/one.out");
    }
    crate::support::Run::of(desk.command(&["check"]).current_dir(desk.path("cases/sum"))).exits(1).says("one.out");
    desk.run(&["test", "cases", "sum.c"]).exits(2).says("name one, such as cases/sum");
}
