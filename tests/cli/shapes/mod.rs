//! Problems that are more than stdin and stdout.

mod checks;
mod files;
mod loose;
mod provided;
mod suite;

use crate::support::Desk;

/// A desk whose problem `p` is one of the shipped examples.
fn example(shape: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&["new", "./p", "--from", shape]).exits(0);
    desk
}

fn score(desk: &Desk, name: &str, source: impl AsRef<[u8]>) -> serde_json::Value {
    desk.write(name, source).judge(&["p", name])["score"].take()
}

#[test]
fn each_example_is_sound_and_judges_alike_in_both_exports() {
    let shapes = [
        ("minimal", "solution.c"),
        ("provided", "largest.c"),
        ("files", "shout.c"),
        ("prompts", "change.py"),
        ("suite", "words.py"),
        ("checks", "reverse.c"),
    ];
    for (shape, reference) in
        shapes.into_iter().filter(|(_, file)| file.ends_with(".c") || crate::support::have("python3"))
    {
        let desk = example(shape);
        desk.run(&["check", "p"]).exits(0).never_says("note:");
        desk.run(&["generate", "p"]).exits(0).says("nothing to change");
        desk.run(&["export", "student", "p", "--out", "kit"]).exits(0);
        desk.run(&["export", "gradescope", "p", "--out", "bundle"]).exits(0);
        assert!(!desk.path(&format!("kit/{reference}")).exists(), "{shape}");
        for problem in ["p", "kit", "bundle/problem/p"] {
            desk.run(&["test", problem, &format!("p/{reference}")]).exits(0);
        }
    }
}

#[test]
fn a_search_says_which_shapes_it_cannot_serve() {
    example("files").run(&["stress", "p", "p/shout.c"]).exits(2).says("a generator makes only stdin");
    example("prompts").run(&["stress", "p", "--", "true"]).exits(2).says("`contains` or `regex`");
    if crate::support::have("python3") {
        example("suite").run(&["check", "p", "--mutants"]).exits(0).says("not on unit tests");
    }
}

#[test]
fn a_key_that_cannot_take_effect_is_named() {
    for (manifest, words) in [
        ("provided = ['absent.h']", "problem.toml:1: `absent.h` is no file"),
        ("main = 'run'", "`main` must name a source file"),
        ("ignore = ['(']", "`(` is not a regular expression"),
        ("[[check]]\nname = 'x'\nkind = 'source'\npoints = 1", "needs `forbid` or `require`"),
        ("[[check]]\nname = 'x'\nkind = 'memory'\npoints = 1\nforbid = ['goto']", "only with `kind = \"source\"`"),
        ("[[check]]\nname = 'one'\nkind = 'compiles'\npoints = 1", "has the name of a case"),
        ("[suite]\nfiles = ['t.sh']", "cannot run `t.sh`"),
        ("[suite]\nfiles = ['t.py']\nframework = 'pytest'\nreport = 'r.xml'", "beside `framework`"),
    ] {
        Desk::with_sum_problem(manifest).run(&["test", "sum", "--", "true"]).exits(2).says(words);
    }
}
