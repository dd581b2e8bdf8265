use crate::support::{Desk, Run, SUM};

fn printing(manifest: &str, answer: &str, output: &str) -> Run {
    let desk = Desk::new();
    desk.write("p/problem.toml", manifest).case("p/g/1", "", answer).run(&["test", "p", "--", "printf", output])
}

#[test]
fn contains_shows_the_line_that_was_not_found() {
    printing("compare = 'contains'", "3\ndone\n", "The sum is 3. All done!").exits(0);
    printing("compare = 'contains'", "3\ndone\n", "3, undone").exits(1).says("2│done <- not found");
    printing("compare = 'contains'\nignore_case = true", "done\n", "DONE").exits(0);
}

#[test]
fn a_pattern_must_fit_the_whole_output() {
    let manifest = "[[group]]\nname = 'g'\ncompare = 'regex'";
    printing(manifest, "a+\n\\d+\n", "aa\\n12\\n").exits(0);
    printing(manifest, "a+\n\\d+\n", "aa\\n12x\\n").exits(1).says("Line 2 of the pattern does not fit");
    printing(manifest, "a+", "a+").exits(1);
    printing(manifest, "a(", "a(").exits(2).says("1.out: it is not a regular expression");
}

#[test]
fn ignored_text_is_removed_from_both_sides() {
    let manifest = "ignore = ['Two numbers: *', '^debug.*\\n']";
    printing(manifest, "Two numbers: 3\n", "debug 1\\n3\\n").exits(0);
    printing(manifest, "3\n", "Two numbers:  4\\n").exits(1).says("-1│3 +1│4").says("is left out here");
    printing(&format!("{manifest}\n[[group]]\nname = 'g'\nignore = []"), "3\n", "Two numbers: 3\\n").exits(1);
}

#[test]
fn generate_keeps_an_answer_that_was_written_by_hand() {
    for (compare, answer) in [("contains", "3\n"), ("regex", ".*3\\.0\n")] {
        let desk = Desk::new();
        desk.write("p/problem.toml", format!("compare = '{compare}'\nreference = 'sum.c'"))
            .case("p/1", "1 2\n", answer);
        desk.write("p/sum.c", SUM.replace("%d\\n", "(3) %d.0\\n"))
            .write("p/2.in", "2 2\n")
            .run(&["generate", "p"])
            .exits(0);
        assert_eq!(desk.read("p/1.out"), answer);
        desk.run(&["check", "p"]).exits(0);
        desk.run(&["test", "p", "p/sum.c"]).exits(0);
        desk.write("p/1.out", "5\n").run(&["check", "p"]).exits(1).says("fits line 1 of the answer");
    }
}
