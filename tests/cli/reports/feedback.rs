//! What students are told, and what they are not.

use super::{SMALL_SUMS_ONLY, assert_no_secret, desk_with_hidden_group};
use crate::support::{Desk, SUM};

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
