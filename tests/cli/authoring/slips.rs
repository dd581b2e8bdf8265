//! A teacher's slip is understood or reported. It never costs the class in silence.

use crate::support::{Desk, SUM, c_main, have, hints};

#[test]
fn the_namings_of_other_systems_are_read() {
    for (input, answer) in [
        ("ADD.INP", "ADD.OUT"),
        ("add.in.1", "add.out.1"),
        ("1.input", "1.output"),
        ("t1.stdin", "t1.stdout"),
        ("testInput1.txt", "testOutput1.txt"),
        ("1.in", "1.expected"),
        ("1.in", "1.sol"),
        ("1.in", "1.ok"),
    ] {
        let desk = Desk::new();
        desk.write(&format!("p/{input}"), "1 2\n").write(&format!("p/{answer}"), "3\n");
        desk.run(&["test", "p", "--", "sh", "-c", "read a b; echo $((a + b))"]).exits(0).says("1 of 1 case passed");
    }
}

#[test]
fn case_files_read_alike_however_they_were_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let desk = Desk::new();
    desk.case("p/mac", "1\r2\r", "1\r2\r").case("p/doubled", "1\r\r\n2\r\r\n", "1\r\r\n2\r\r\n");
    desk.case("p/dos", "1\r\n2\r\n\x1A", "1\r\n2\r\n\x1A").case(
        "p/wide",
        utf16("1\r\n2\r\n"),
        utf16("\u{FEFF}1\r\n2\r\n"),
    );
    let script = "read a; read b; [ \"$a$b\" = 12 ] && printf '1\\n2\\n'";
    desk.run(&["test", "p", "--", "sh", "-c", script]).exits(0).says("4 of 4 cases passed");
}

#[test]
fn settings_under_a_name_that_windows_gave_them_are_read() {
    for name in ["problem.toml.txt", "Problem.toml", "PROBLEM.TOML"] {
        let desk = Desk::new();
        desk.case("p/1", "", "").write(&format!("p/{name}"), "points = 7");
        desk.run(&["test", "p", "--", "true"])
            .exits(0)
            .says("7 / 7")
            .says(&format!("`{name}` was read as problem.toml"));
    }
}

#[test]
fn what_has_no_effect_or_an_unlikely_one_is_questioned() {
    for (file, text, words) in [
        ("problem.toml", "time_limit = 1000", "`time_limit` is in seconds"),
        ("problem.toml", "memory_limit = 262144", "`memory_limit` is in MiB"),
        ("problem.toml", "[late]\npercent_per_day = 0.2", "For 20% a day, write 20"),
        ("problem.toml", "[early_stop]\nhold_open = ['open-*']", "`open-*` fits no case"),
        ("problem.toml", "compare = 'tokens'\npresentation_credit = 0.5", "`presentation_credit` has no effect"),
        ("problem.toml", "[stress]\nsizes = [1, 5]", "[stress] has no effect"),
        ("problme.toml", "points = 7", "Not read: `problme.toml`"),
        ("config.yaml", "points: 7", "Not read: `config.yaml`"),
        ("tests/problem.toml", "points = 7", "Not read: `tests/problem.toml`"),
        ("checker.c", "", "Not used: `checker.c`"),
    ] {
        let desk = Desk::with_sum_problem("");
        desk.run(&["check", "sum"]).exits(0).never_says(words);
        desk.write(&format!("cases/sum/{file}"), text).run(&["check", "sum"]).says(words);
    }
}

#[test]
fn an_answer_always_fits_the_output_limit() {
    let desk = Desk::new();
    desk.case("p/1", "", "y\n".repeat(5 << 20));
    let test = || desk.run(&["test", "p", "--", "sh", "-c", "yes | head -c 10485760"]);
    test().exits(0).says("`output_limit` was raised");
    desk.write("p/problem.toml", "output_limit = 1");
    test().exits(2).says("raise `output_limit`");
    desk.run(&["check", "p"]).exits(1).says("more than a program may print");
}

#[test]
fn a_checker_brings_its_modules_and_its_failure_is_explained() {
    if !have("python3") {
        return;
    }
    let desk = Desk::with_sum_problem("[checker]\nprogram = 'check.py'\nconvention = 'testlib'");
    desk.write("cases/sum/check.py", "import rules\n").write("sum.c", SUM);
    desk.run(&["test", "sum", "sum.c"]).says("No module named 'rules'");
    desk.write("cases/sum/rules.py", "").run(&["test", "sum", "sum.c"]).exits(0);
}

#[test]
fn a_language_row_of_the_teacher_s_own_keeps_the_hints() {
    let row = "[languages.c99]\nextensions = ['c']\ncompile = ['gcc', '-std=c99', '{sources}', '-o', 'program.bin']\nrun = ['{dir}/program.bin']";
    let desk = Desk::with_sum_problem(row);
    let result = desk.write("a.c", c_main("freopen(\"in\", \"r\", stdin);")).judge(&["sum", "a.c"]);
    assert!(result["language"] == "c99" && hints(&result).contains("At line 7 of a.c"), "{result}");
}
