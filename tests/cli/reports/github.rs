//! Annotations and the step summary under GitHub Actions.

use super::{SMALL_SUMS_ONLY, printing};
use crate::support::{Desk, Run, SUM};

fn on_github(desk: &Desk, folder: &str, args: &[&str]) -> Run {
    let mut command = desk.command(args);
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", desk.path("summary.md"));
    Run::of(command.env("GITHUB_WORKSPACE", desk.path("")).current_dir(desk.path(folder)))
}

/// The lines that the runner would obey.
fn commands(run: &Run) -> Vec<&str> {
    let lines = run.stdout.split(['\n', '\r']).chain(run.stderr.split(['\n', '\r']));
    lines.filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect()
}

#[test]
fn a_failure_is_annotated_on_its_file_and_summarised() {
    let desk = Desk::with_sum_problem("");
    desk.write("hw/a,1.c", SMALL_SUMS_ONLY).write("summary.md", "earlier\n");
    let run = on_github(&desk, "hw", &["test", "../cases/sum", "./a,1.c"]);
    let [command] = commands(run.exits(1))[..] else { panic!("{run:?}") };
    assert!(command.starts_with("::error file=hw/a%2C1.c,title=sum%3A wrong answer on 1 case::"), "{command}");
    assert!(command.contains("%0A") && command.contains("10 20"));
    let summary = desk.read("summary.md");
    assert!(
        summary.starts_with("earlier\n### sum: wrong answer, 50 / 100\n") && summary.contains("10 20"),
        "{summary}"
    );

    assert_eq!(commands(&desk.run(&["test", "sum", "hw/a,1.c"])), [""; 0]);
    assert_eq!(commands(on_github(desk.write("b.c", SUM), "", &["test", "sum", "b.c"]).exits(0)), [""; 0]);
}

#[test]
fn a_compile_error_is_annotated_on_its_line() {
    let desk = Desk::with_sum_problem("");
    desk.write("a.c", "int main(void) {\n  return 0;\n  oops;\n}\n");
    let run = on_github(&desk, "", &["test", "sum", "a.c"]);
    assert!(commands(&run)[0].starts_with("::error file=a.c,line=3,title=sum%3A compile error::"), "{run:?}");
}

#[test]
fn nothing_that_a_student_prints_is_a_command() {
    const PRINTED: &str = "::warning::one\n  ::add-mask::two\nx##[error]three\r::notice::four\n```\n%0A<b>\n";
    let desk = Desk::with_sum_problem("");
    desk.write("##[a].c", printing(PRINTED)).write("b.c", "#error ##[error]five\n#line 1 \"::warning::six\"\noops");
    for (source, format) in [("##[a].c", "text"), ("b.c", "text"), ("b.c", "json"), ("##[a].c", "json")] {
        let run = on_github(&desk, "", &["test", "sum", source, "--format", format]);
        let [ours] = commands(run.exits(1))[..] else { panic!("{run:?}") };
        assert!(ours.starts_with("::error file=") && !ours.contains("##["), "{ours}");
        if (source, format) == ("##[a].c", "json") {
            assert_eq!(run.json()["submissions"][0]["cases"][0]["evidence"]["actual"]["text"], PRINTED);
            assert!(ours.contains("%250A"));
        }
    }
    assert!(desk.read("summary.md").contains("\n````text\n"));
}

#[test]
fn check_annotates_the_faulty_files_within_github_s_limit() {
    let desk = Desk::with_sum_problem("reference = '../../sum.c'");
    desk.write("sum.c", SUM).write("cases/sum/two.out", "31\n");
    let run = on_github(&desk, "", &["check", "--format", "json"]);
    run.exits(1).json();
    assert!(commands(&run)[0].starts_with("::error file=cases/sum/two.out,"), "{run:?}");
    assert!(desk.read("summary.md").contains("| sum | 2 | **1 fault** |"));

    for case in 1..15 {
        desk.case(&format!("cases/sum/more|{case}"), format!("{case} 100\n"), "0\n");
    }
    let run = on_github(&desk, "", &["check"]);
    assert_eq!(commands(&run).len(), 10);
    assert!(commands(&run)[9].starts_with("::error title=6 more faults::"), "{run:?}");
    assert!(desk.read("summary.md").contains("| cases/sum/more\\|14.out"));
}
