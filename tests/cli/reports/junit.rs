//! JUnit XML, read back with xmllint.

use super::{SMALL_SUMS_ONLY, printing};
use crate::support::{Desk, Run, SUM, have};

#[track_caller]
fn query(desk: &Desk, xpath: &str) -> String {
    Run::of(desk.program("xmllint").args(["--xpath", xpath, "junit.xml"])).exits(0).stdout.trim().to_owned()
}

#[test]
fn each_case_is_a_test() {
    if !have("xmllint") {
        return;
    }
    let desk = Desk::with_sum_problem("[[group]]\nname = 'extra'\ncounted = false");
    desk.case("cases/sum/extra/three", "50 1\n", "51\n").write("a.c", SMALL_SUMS_ONLY);
    desk.run(&["test", "sum", "a.c", "--junit", "junit.xml", "--format", "json"]).exits(1).json();
    assert_eq!(query(&desk, "count(//testcase)"), "3");
    assert_eq!(
        query(&desk, "concat(count(//failure), //testcase[failure]/@name, //failure/@type)"),
        "1twowrong_answer"
    );
    assert!(query(&desk, "string(//failure)").contains("10 20"));
    assert_eq!(query(&desk, "string(//testcase[skipped]/@classname)"), "sum.extra");
    assert_eq!(query(&desk, "string(//property[@name='score']/@value)"), "50");
    assert_eq!(
        query(&desk, "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //@skipped)"),
        "3101"
    );
    // Jenkins' junit-10.xsd allows no others there.
    let others = "/testsuites/@*[not(contains('name tests failures errors time', name()))]";
    assert_eq!(query(&desk, &format!("count({others})")), "0");
}

#[test]
fn any_bytes_give_well_formed_xml() {
    if !have("xmllint") {
        return;
    }
    let desk = Desk::with_sum_problem("");
    let bytes: Vec<u8> = "]]><a>\u{FFFE}\u{FFFF}\n".bytes().chain(0..=255).collect();
    desk.write("<&\"\u{1}>.c", printing(bytes)).run(&["test", "sum", "<&\"\u{1}>.c", "--junit", "junit.xml"]).exits(1);
    assert!(query(&desk, "string(//failure)").contains("]]><a>\\u{FFFE}"));
    assert!(query(&desk, "string(//testsuite/@name)").contains("<&\"\\x01>"));
}

#[test]
fn a_compile_error_and_a_judge_error_are_never_an_empty_report() {
    if !have("xmllint") {
        return;
    }
    let desk = Desk::with_sum_problem("");
    desk.write("a.c", "int main(void) { oops }").run(&["test", "sum", "a.c", "--junit", "junit.xml"]).exits(1);
    assert!(query(&desk, "string(//failure[@type='compile_error'])").contains("oops"));

    desk.write("cases/sum/problem.toml", "checker = { program = 'check.c', convention = 'kattis' }");
    desk.write("cases/sum/check.c", "int main(void) { return 7; }").write("a.c", SUM);
    desk.run(&["test", "sum", "a.c", "--junit", "junit.xml"]).exits(2);
    assert_eq!(query(&desk, "concat(count(//error) > 0, count(//failure))"), "true0");
}

#[test]
fn check_writes_a_failure_for_each_fault() {
    if !have("xmllint") {
        return;
    }
    let desk = Desk::with_sum_problem("reference = '../../sum.c'");
    desk.write("sum.c", SUM).run(&["check", "--junit", "junit.xml"]).exits(0);
    assert_eq!(query(&desk, "concat(count(//testcase), count(//failure))"), "10");

    desk.write("cases/sum/two.out", "31\n").run(&["check", "--junit", "junit.xml"]).exits(1);
    assert!(query(&desk, "string(//testcase[failure]/@name)").contains("cases/sum/two.out"));
}
