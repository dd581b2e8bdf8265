//! What students are told, and what they are not.

use super::browser::Browser;
use super::{SMALL_SUMS_ONLY, assert_no_secret, desk_with_hidden_group, printing};
use crate::support::{Desk, SUM, repository};

fn both_forms(desk: &Desk, id: &str) -> [String; 2] {
    ["txt", "html"].map(|form| desk.read(&format!("out/feedback/{id}.{form}")))
}

#[test]
fn a_hidden_case_shows_only_its_name_and_verdict() {
    let desk = desk_with_hidden_group("");
    let echoes_and_fails = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);\n\
        fprintf(stderr, \"%d %d\\n\", a, b); printf(\"%d\\n\", a + b); return a > 9999; }";
    desk.write("class/ada.c", SMALL_SUMS_ONLY).write("class/bob.c", echoes_and_fails).write("class/cleo.c", SUM);
    desk.run(&["grade", "sum", "class", "--out", "out"]).exits(0);
    for feedback in both_forms(&desk, "ada") {
        assert_no_secret(&feedback);
        for words in ["Sums", "exam/big", "wrong answer", "4100 23"] {
            assert!(feedback.contains(words), "no `{words}` in:\n{feedback}");
        }
        assert!(!feedback.contains("bob") && !feedback.contains("cleo") && !feedback.contains('\x1b'));
    }
    for feedback in both_forms(&desk, "bob") {
        assert_no_secret(&feedback);
        assert!(feedback.contains("runtime error"));
    }
    assert!(desk.read("out/results.json").contains("57576"));
}

#[test]
fn a_checker_s_words_for_staff_stay_with_the_staff() {
    let desk = desk_with_hidden_group("checker = { program = 'check.c', convention = 'kattis' }");
    let checker = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            char path[4096]; int printed = 0;
            scanf("%d", &printed);
            if (printed == 3) return 42;
            if (printed == 4123) { fputs("jury-only crash", stderr); return 1; }
            sprintf(path, "%sjudgemessage.txt", argv[3]); fputs("jury-only remark", fopen(path, "w"));
            sprintf(path, "%steammessage.txt", argv[3]); fputs("count again", fopen(path, "w"));
            return 43;
        }"#;
    desk.write("cases/sum/check.c", checker).write("class/ada.c", SMALL_SUMS_ONLY).write("class/bob.c", SUM);
    desk.run(&["grade", "sum", "class", "--out", "out"]).exits(2);
    let results = desk.read("out/results.json");
    assert!(results.contains("jury-only remark") && results.contains("jury-only crash"));
    for feedback in both_forms(&desk, "ada") {
        assert!(feedback.contains("count again") && !feedback.contains("jury-only"), "{feedback}");
    }
    for feedback in both_forms(&desk, "bob") {
        assert!(feedback.to_lowercase().contains("not graded") && !feedback.contains("jury-only"), "{feedback}");
    }
}

#[test]
fn a_page_names_every_failed_case_but_shows_a_dozen_diffs() {
    let desk = Desk::new();
    for case in 10..30 {
        desk.case(&format!("cases/sum/case-{case}"), format!("{case} 1\n"), format!("{}\n", case + 1));
    }
    desk.write("class/ada.c", SMALL_SUMS_ONLY).run(&["grade", "sum", "class", "--out", "out"]).exits(0);
    let page = desk.read("out/feedback/ada.html");
    assert!((10..30).all(|case| page.contains(&format!("case-{case}"))));
    assert_eq!(page.matches("<figure class=\"diff\">").count(), 12);
}

#[test]
fn work_that_was_not_judged_gets_its_true_reason() {
    let desk = Desk::with_sum_problem("[submissions]\nid_pattern = '[0-9]{3}'\nlanguages = ['cpp']\n");
    desk.write("class/101.pdf", "%PDF-")
        .write("class/102.c", SUM)
        .write("class/102_again.c", SUM)
        .write("class/103.c", SUM);
    desk.run(&["grade", "sum", "class", "--out", "out"]).exits(0);
    for (id, words) in
        [("101", "nothing to run"), ("102", "more than one upload has your id"), ("103", "the course allows only cpp")]
    {
        for feedback in both_forms(&desk, id).map(|it| it.rsplit("</style>").next().unwrap().to_lowercase()) {
            assert!(feedback.contains(words) && !feedback.contains(" error"), "{feedback}");
        }
    }
}

#[test]
fn a_missed_win_is_shown_once_and_not_again_as_waiting() {
    let desk = Desk::new();
    for name in ["misses_diagonal", "waits_for_end"] {
        desk.write(&format!("class/{name}.c"), std::fs::read(repository(&format!("examples/bingo/{name}.c"))).unwrap());
    }
    desk.run(&["grade", "bingo", "class", "--out", "out"]).exits(0);
    for (id, is_cause) in [("misses_diagonal", false), ("waits_for_end", true)] {
        for feedback in both_forms(&desk, id) {
            assert_eq!(
                [feedback.contains("was still waiting"), feedback.contains("Because its answer is wrong")],
                [is_cause, !is_cause],
                "{feedback}"
            );
        }
    }
}

#[test]
fn on_a_phone_the_student_s_own_output_comes_before_the_points() {
    let desk = desk_with_hidden_group("");
    desk.write("class/ada.c", printing(format!("{}\n", "wide ".repeat(20))))
        .write("cases/sum/open/small.out", "3 ".repeat(50));
    desk.run(&["grade", "sum", "class", "--out", "out"]).exits(0);
    let Some(mut page) = Browser::open(&desk, "out/feedback/ada.html") else { return };
    page.resize(390, 800);
    let place = |selector: &str| format!("document.querySelector('{selector}').getBoundingClientRect()");
    let (printed, points) = (place(".differs .got"), place(".groups"));
    let fits = format!(
        "[document.documentElement.scrollWidth <= 390, {printed}.right <= 390, {printed}.top < 800, {printed}.top < {points}.top]"
    );
    assert_eq!(page.eval(&fits), serde_json::json!([true, true, true, true]));
}
