use std::collections::HashSet;

use crate::support::{Desk, Run, c_main, have};

/// The different things that a program printed on equal cases, over runs that differ in all that should not matter.
fn outputs(desk: &Desk, file: &str) -> HashSet<String> {
    for number in 0..6 {
        desk.case(&format!("p/{number}"), "", "never\n");
    }
    let runs = [("", "--jobs=1"), ("a longer environment", "--jobs=3"), ("", "--no-cache")].map(|(value, flag)| {
        Run::of(desk.command(&["test", "p", file, "--format", "json", flag]).env("UNRELATED", value)).json()["submissions"][0]["cases"].take()
    });
    runs.iter()
        .flat_map(|cases| cases.as_array().unwrap())
        .map(|case| case["evidence"]["actual"]["text"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn addresses_are_the_same_on_every_run() {
    let desk = Desk::new();
    desk.write("where.c", c_main("int local; printf(\"%p %p %p\\n\", &local, malloc(1), main);"));
    let seen = outputs(&desk, "where.c");
    assert!(seen.len() == 1 && seen.iter().all(|output| output.starts_with("0x")), "{seen:?}");
}

#[test]
fn python_orders_its_sets_the_same_on_every_run() {
    if have("python3") {
        let desk = Desk::new();
        desk.write("set.py", "print(*set('abcdefghijkl'))");
        assert_eq!(outputs(&desk, "set.py").len(), 1);
    }
}
