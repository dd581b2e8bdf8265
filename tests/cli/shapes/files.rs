use super::example;
use crate::support::{Desk, c_main, verdicts};

fn shell(desk: &Desk, script: &str) -> crate::support::Run {
    desk.run(&["test", "p", "--", "sh", "-c", script, "sh"])
}

#[test]
fn a_failure_shows_the_command_and_each_difference() {
    let desk = example("files");
    desk.write(
        "a.c",
        desk.read("p/shout.c").replace("toupper", "").replace("return 2", "return 3").replace("a file", "it"),
    );
    let run = |case| desk.run(&["test", "p", "a.c", "--case", case]);
    run("copy")
        .exits(1)
        .says("./program 'my poem.txt' loud.txt # in a copy of copy.files")
        .says("-1│ONE·FISH +1│one·fish");
    run("usage").exits(1).says("exited with code 3, but it should exit with 2");
    run("absent").exits(1).says("expected in stderr");
}

#[test]
fn arguments_are_split_as_a_shell_would_and_never_expanded() {
    let desk = Desk::new();
    desk.write("p/1.args", "\u{FEFF}'a b' \"\" $HOME * {dir}\r\nc\\ d\r\n").write("p/1.out", "a b||$HOME|*|{dir}|c d|");
    shell(&desk, "printf '%s|' \"$@\"; cat").exits(0);
    desk.write("p/1.args", "'open");
    shell(&desk, "true").exits(2).says("1.args: a quote");
}

#[test]
fn what_a_case_does_not_state_is_not_checked() {
    let desk = Desk::new();
    desk.write("p/fails.exit", "3\r\n")
        .write("p/plain.out", "x\n")
        .write("p/given.files/inner.in", "")
        .write("p/given.err", "y\n");
    let verdicts_of = |script: &str| verdicts(&desk.judge(&["p", "--", "sh", "-c", script])).join(" ");
    assert_eq!(verdicts_of("echo x; echo y >&2"), "wrong_answer accepted accepted");
    assert_eq!(verdicts_of("echo z; exit 3"), "accepted runtime_error runtime_error");
    assert_eq!(verdicts_of("kill -SEGV $$"), "runtime_error runtime_error runtime_error");
}

#[test]
fn a_text_file_reads_alike_however_it_was_saved() {
    for text in ["a\r\nb\r\n", "a\rb\r", "\u{FEFF}a\nb"] {
        let desk = Desk::new();
        desk.write("p/1.expected/f", text).write("p/1.args", text);
        shell(&desk, "printf '%s\\n' \"$@\" >f").exits(0);
    }
}

#[test]
fn a_binary_file_is_compared_byte_for_byte() {
    let desk = Desk::new();
    desk.write("p/1.expected/out/a.bin", "\0a \n");
    shell(&desk, r"mkdir out; printf '\0a \n' >out/a.bin").exits(0);
    shell(&desk, r"mkdir out; printf '\0a\n' >out/a.bin").exits(1).says("first differs at byte 3");
    shell(&desk, r"mkdir out; touch out/A.bin").exits(1).says("It left `out/A.bin`");
}

#[test]
fn a_file_that_cannot_be_collected_gives_a_verdict() {
    for (body, verdict, words) in [
        ("fputs(\"x\", fopen(\"real\", \"w\")); symlink(\"real\", \"a\");", "wrong_answer", "is a link"),
        ("mkfifo(\"a\", 0600);", "wrong_answer", "special file"),
        ("fputs(\"x\", fopen(\"a\", \"w\")); chmod(\"a\", 0); chmod(\".\", 0);", "wrong_answer", "cannot be read"),
        (
            "fclose(fopen(\"b\", \"w\")); truncate(\"b\", 700 << 10); link(\"b\", \"0\"); link(\"b\", \"a\");",
            "output_limit",
            "",
        ),
    ] {
        let desk = Desk::new();
        desk.write("p/problem.toml", "scratch_limit = 1").write("p/1.expected/a", "x").write("p/2.exit", "0");
        let result = desk.write("a.c", format!("#include <sys/stat.h>\n{}", c_main(body))).judge(&["p", "a.c", "-j1"]);
        assert!(
            verdicts(&result)[0] == verdict && result["cases"][0]["message"].to_string().contains(words),
            "{result}"
        );
        assert!(result["score"].is_number(), "{result}");
    }
}

#[test]
fn check_finds_each_stale_expectation_and_generate_writes_it() {
    for (file, stale) in [("usage.exit", "1"), ("usage.err", "other\n"), ("copy.expected/loud.txt", "other\n")] {
        let (desk, path) = (example("files"), format!("p/{file}"));
        let right = desk.read(&path);
        desk.write(&path, stale)
            .run(&["check", "p"])
            .exits(1)
            .says(&format!("{path}: this expectation is missing or stale"));
        desk.run(&["generate", "p"]).exits(0);
        assert_eq!(desk.read(&path), right);
    }
}

#[test]
fn a_regrade_sees_each_file_of_a_case() {
    for (file, text) in [
        ("usage.exit", "1"),
        ("usage.err", "x"),
        ("usage.args", "a b"),
        ("copy.expected/loud.txt", "x"),
        ("copy.files/my poem.txt", "x"),
    ] {
        let desk = example("files");
        let grade = || {
            desk.run(&["grade", "p", "class", "--out", "out", "--format", "json"]).json()["submissions"][0]["score"]
                .take()
        };
        desk.write("class/amy.c", desk.read("p/shout.c"));
        assert_eq!(grade(), 100);
        desk.write(&format!("p/{file}"), text);
        assert_eq!(grade(), 66.67, "{file}");
    }
}

#[test]
fn nothing_of_a_hidden_case_reaches_a_student() {
    let desk = Desk::new();
    desk.write("p/problem.toml", "[[group]]\nname = 'h'\nhidden = true").case("p/v/1", "", "");
    for file in ["1.args", "1.err", "1.files/SECRET", "1.expected/SECRET"] {
        desk.write(&format!("p/h/{file}"), "SECRET");
    }
    desk.write("class/amy.c", c_main("")).run(&["grade", "p", "class", "--out", "out"]).exits(0);
    desk.run(&["export", "student", "p", "--out", "kit"]).exits(0);
    assert!(desk.read("out/results.json").contains("SECRET") && !desk.path("kit/h").exists());
    assert!(["txt", "html"].iter().all(|it| !desk.read(&format!("out/feedback/amy.{it}")).contains("SECRET")));
}
