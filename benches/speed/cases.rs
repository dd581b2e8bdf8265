//! What it costs to judge one submission.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::race::{REPOSITORY, Track, race, ratio, run, run_measuring_memory, time_and_memory};

const SUM: &str =
    "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
const SHELL_LOOP: &str = r#"for input in tiny/*.in; do ./sum <"$input" | cmp -s - "${input%.in}.out" || exit 1; done"#;

fn write_sums(track: &Track, folder: &str, count: usize) {
    for number in 0..count {
        track.write(&format!("{folder}/{number}.in"), format!("{number} 1\n"));
        track.write(&format!("{folder}/{number}.out"), format!("{}\n", number + 1));
    }
    track.write("sum.c", SUM);
    run(track.command("gcc", &["-O2", "sum.c", "-o", "sum"]), 0);
}

pub fn tiny_cases(track: &Track) {
    const CASES: usize = 1000;
    write_sums(track, "tiny", CASES);
    let test = |submission, jobs| run(track.dauber(&["test", "tiny", submission, "--jobs", jobs]), 0);
    test("sum.c", "2");

    // It reads no files and compares nothing, and it has no environment to copy.
    let floor = || {
        for number in 0..CASES {
            let mut child = Command::new(track.path("sum"))
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            child.stdin.take().unwrap().write_all(format!("{number} 1\n").as_bytes()).unwrap();
            child.stdout.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
            assert!(child.wait().unwrap().success());
        }
    };
    // oj asks for a newer version at each start unless this file is fresh.
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let entry = format!(r#"{{"time": {now}, "version": "0.0.0"}}"#);
    track.write(
        "cache/online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#),
    );
    let oj = || run(track.command("oj", &["test", "--command", "./sum", "--directory", "tiny"]), 0);

    let all: [(&str, &dyn Fn()); 6] = [
        ("bare spawn and drain (the floor)", &floor),
        ("dauber, one job", &|| test("sum", "1")),
        ("dauber, two jobs", &|| test("sum", "2")),
        ("dauber from source, one job", &|| test("sum.c", "1")),
        ("shell loop with cmp", &|| run(track.command("bash", &["-c", SHELL_LOOP]), 0)),
        ("oj test", &oj),
    ];
    let times = race(7, &all[..if which::which("oj").is_ok() { 6 } else { 5 }]);
    ratio("one job / the floor", times[1] / times[0]);
    ratio("from source / the floor", times[3] / times[0]);
    ratio("one job / two jobs", times[1] / times[2]);
    ratio("shell loop / one job", times[4] / times[1]);
    times.get(5).map_or_else(|| println!("  oj is not installed"), |oj| ratio("oj / one job", oj / times[1]));
}

pub fn early_stop(track: &Track) {
    let test = |example: &str, code| {
        run(track.dauber(&["test", "bingo", &format!("{REPOSITORY}/examples/bingo/{example}")]), code)
    };
    let contenders: [(&str, &dyn Fn()); 2] =
        [("a right program", &|| test("right.c", 0)), ("one that waits for -1", &|| test("waits_for_end.c", 1))];
    contenders.iter().for_each(|(_, compile)| compile());
    let times = race(21, &contenders);
    ratio("waiting / right", times[1] / times[0]);
}

pub fn scale(track: &Track) {
    let [few, many] = [1000, 10_000].map(|count| {
        write_sums(track, &format!("sums-{count}"), count);
        time_and_memory(
            &format!("{count} cases"),
            run_measuring_memory(track.dauber(&["test", &format!("sums-{count}"), "sum"]), 0),
        )
    });
    ratio("10,000 cases / 1,000", many / few);

    let [small, large] = [10, 100].map(|megabytes| {
        let text = "123456789\n".repeat(megabytes * 100_000);
        track.write("large/problem.toml", "output_limit = 200");
        ["in", "out"].into_iter().for_each(|extension| track.write(&format!("large/1.{extension}"), &text));
        time_and_memory(
            &format!("{megabytes} MB in and out"),
            run_measuring_memory(track.dauber(&["test", "large", "--", "cat"]), 0),
        )
    });
    ratio("100 MB / 10 MB", large / small);
}

pub fn flood(track: &Track) {
    let [few, many] = ["2", "16"].map(|jobs| {
        let measured = run_measuring_memory(track.dauber(&["test", "bingo", "--jobs", jobs, "--", "yes", ""]), 1);
        time_and_memory(&format!("`yes ''` on every Bingo case, {jobs} jobs"), measured);
        measured.1
    });
    ratio("memory with 16 jobs / 2 jobs", many / few);
}
