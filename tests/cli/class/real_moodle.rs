//! Downloads and worksheets that a real Moodle wrote.

use std::fs::File;

use zip::ZipArchive;

use super::{assert_flagged, column, desk_with, marks, result};
use crate::support::{Desk, Run};

const DUE: [&str; 2] = ["--due", "2026-12-10 23:59"];
const SHEET: &str = "out/moodle-worksheet.csv";
/// In the order of the rows, which every worksheet shares.
const GRADES: &str = "100 87.14 100 50 60 0 100 100 100 100 0 87.14 100";

fn run(desk: &Desk, download: &str, flags: &[&str]) -> Run {
    desk.run(&[&["grade", "bingo", download, "--out", "out"], flags].concat())
}

fn grade(desk: &Desk, download: &str, sheet: &str) -> Run {
    run(desk, download, &[&["--roster", sheet], &DUE[..]].concat())
}

/// Grades a worksheet in which some text has been replaced.
fn grade_edited(desk: &Desk, download: &str, sheet: &str, edits: &[(&str, &str)]) -> Run {
    let edited = edits.iter().fold(desk.read(sheet), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    grade(desk.write("edited.csv", edited), download, "edited.csv")
}

fn grades(desk: &Desk, header: &str) -> String {
    column(desk, SHEET, header).join(" ").replace(',', ".")
}

#[test]
fn every_worksheet_gets_the_right_grade_for_all_13_students() {
    let desk = desk_with("moodle");
    for (download, sheet, header) in [
        ("plain-folders.zip", "plain.csv", "Grade"),
        ("plain-flat.zip", "plain.csv", "Grade"),
        ("plain-folders.zip", "plain-second.csv", "Grade"),
        ("order-folders.zip", "order.csv", "Grade"),
        ("ws-folders.zip", "ws-idnumber.csv", "Grade"),
        ("ws-folders.zip", "ws-username.csv", "Grade"),
        ("lang-folders.zip", "lang-de.csv", "Bewertung"),
        ("lang-folders.zip", "lang-zh_tw.csv", "成績"),
    ] {
        let run = grade(&desk, download, sheet);
        run.exits(0).says("13 students").says("upload the worksheet first").says("Allow updating records");
        run.never_says("for most students");
        assert_eq!(grades(&desk, header), GRADES, "{sheet}");
        assert_flagged(&desk, "109062010", "draft");
        let is_by_hand = desk.read(sheet).contains(",55.00,") || sheet == "lang-de.csv";
        assert_eq!(run.stdout.matches("entered by hand").count(), usize::from(is_by_hand), "{sheet}");
    }
}

#[test]
fn a_worksheet_in_an_unknown_language_is_read_by_its_shape_or_refused() {
    let desk = desk_with("moodle");
    let header = desk.read("lang-de.csv").lines().next().unwrap().to_owned();
    let unknown = [
        (header.as_str(), "a,b,c,d,e,f,g,Marker 1,h,i,j,k,l,m"),
        ("23:59\",,", "23:59\",,Ms Ho,"),
        ("Teilnehmer/in", "Osaleja "),
        ("Zur Bewertung abgegeben", "Hindamiseks esitatud"),
        ("Entwurf (nicht abgegeben)", "Mustand"),
        (",Ja,", ",Jah,"),
    ];
    grade_edited(&desk, "lang-folders.zip", "lang-de.csv", &unknown).exits(0);
    assert_eq!(grades(&desk, "h"), GRADES);
    assert_flagged(&desk, "109062010", "`Mustand`, so this may be a draft");
    grade_edited(&desk, "lang-folders.zip", "lang-de.csv", &[("Dezember", "detsember")]).exits(2).says("edited.csv:2:");
    grade_edited(&desk, "lang-folders.zip", "lang-de.csv", &[("\"100,00\"", "")])
        .exits(2)
        .says("edited.csv: it looks like a Moodle grading worksheet");
    grade_edited(&desk, "lang-folders.zip", "lang-de.csv", &[("Teilnehmer/in70", "Nora")])
        .exits(2)
        .says("it looks like a Moodle");
}

#[test]
fn a_reopened_attempt_and_a_locked_grade_are_flagged_and_left_out() {
    let desk = desk_with("moodle");
    let edits = [
        ("Zur Bewertung abgegeben - 1 Tag", "Erneut geöffnet - 1 Tag"),
        ("\"55,00\",\"100,00\",Ja", "\"55,00\",\"100,00\",Nein"),
    ];
    grade_edited(&desk, "lang-folders.zip", "lang-de.csv", &edits).exits(0);
    assert_flagged(&desk, "109062005", "time of reopening");
    assert_flagged(&desk, "109062012", "locked in Moodle");
    assert_eq!(grades(&desk, "Bewertung"), "100 87.14 100 50 0 100 100 100 100 0 100");

    desk.write("out/adjustments.csv", "id,decision,reason\n109062012,accept,Seen\n");
    grade(&desk, "lang-folders.zip", "edited.csv").exits(0).says("the row was left out, for `109062012`");
    grade(&desk, "lang-folders.zip", "lang-de.csv").exits(0).says("entered by hand in Moodle for `109062012`");
}

#[test]
fn moodles_due_time_is_compared_with_ours() {
    let desk = desk_with("moodle");
    run(&desk, "plain-folders.zip", &["--gradebook", "plain.csv"])
        .exits(0)
        .says("Moodle shows late work. No due time is set")
        .says("plain.csv also lists `Nora Nothing`, with no upload");
    run(&desk, "plain-folders.zip", &["--roster", "plain.csv", "--due", "2026-12-09 23:59"])
        .exits(0)
        .says("Moodle has the due time 2026-12-10 23:59 for most students");
    assert_eq!(["109062001", "109062009"].map(|id| result(&desk, id)["score"].clone()), [80, 100]);
    let earlier = [("\"Sunday, 13 December 2026, 11:59 PM\",", "\"Wednesday, 9 December 2026, 11:59 PM\",")];
    grade_edited(&desk, "plain-folders.zip", "plain.csv", &earlier).exits(0);
    assert_eq!(result(&desk, "109062009")["late_days"], 3);
}

#[test]
fn the_teachers_words_stay_on_both_sides_of_our_comment() {
    let desk = desk_with("moodle");
    let edits = [
        ("Good style; see this.", "Write i<n and #include <stdio.h> here."),
        ("leaves 60.", "leaves 60. Start earlier."),
        (",50.00,", ",65.00,"),
    ];
    desk.write("out/adjustments.csv", "id,points,reason\n109062001,-5,Style\n");
    grade_edited(&desk, "plain-folders.zip", "plain-second.csv", &edits).exits(0);
    let comments = column(&desk, SHEET, "Feedback comments");
    assert_eq!(
        comments[0],
        "Automatic grading: 95 of 100, accepted. <br>-5 points: Style <br>(End of automatic grading.)"
    );
    assert_eq!(
        comments[4],
        "Automatic grading: 60 of 100, accepted. <br>2 days late: 40% off 100 leaves 60. \
         <br>(End of automatic grading.) <br>Start earlier."
    );
    assert_eq!(
        comments[11],
        "Write i&lt;n and #include &lt;stdio.h&gt; here.   Use \"&#92;n\" &amp; check i &lt; n. \
         <br>Automatic grading: 87.14 of 100, wrong answer."
    );
    assert!(marks(&desk).starts_with("109062001=95 "), "our own earlier grade was taken for one by hand");
    assert_flagged(&desk, "Wei Chen_8", "has the grade 65.00 in Moodle");
}

#[test]
fn each_member_gets_the_teams_grade_and_only_teams_get_feedback() {
    let desk = desk_with("moodle");
    for (download, sheet, header) in [
        ("team-folders.zip", "team.csv", "Grade"),
        ("team-flat.zip", "team.csv", "Grade"),
        ("team-zh_tw.zip", "team-zh_tw.csv", "成績"),
    ] {
        grade(&desk, download, sheet)
            .exits(0)
            .says("The feedback zip has nothing for `109062007`")
            .never_says("Needs attention");
        assert_eq!(grades(&desk, header), "13.07 13.07 9 7.5 9 0 15 7.5 0 15 15 15 15", "{download}");
        let zip = ZipArchive::new(File::open(desk.path("out/moodle-feedback.zip")).unwrap()).unwrap();
        let mut numbers: Vec<_> =
            zip.file_names().map(|name| format!("{name:?}").split('_').nth(1).unwrap().to_owned()).collect();
        numbers.sort();
        assert_eq!(numbers, ["1", "1", "2", "2", "3", "3"]);
    }
}

#[test]
fn a_scale_gets_its_two_ends_and_leaves_the_rest_to_the_teacher() {
    let desk = desk_with("moodle");
    grade(&desk, "scale-folders.zip", "scale.csv").exits(0).says("Choose the label for");
    assert_eq!(column(&desk, SHEET, "Grade").join(","), "Pass,,Pass,,,Fail,Pass,Pass,Pass,Pass,Fail,,Pass");
}
