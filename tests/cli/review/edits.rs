//! What a change writes, and what it must never lose.

use std::fs;

use serde_json::json;

use super::{Server, addition, graded_class, mark};
use crate::class::{marks, old_folder};

#[test]
fn a_mark_keeps_the_teacher_s_own_rows_and_rewrites_only_its_student() {
    let desk = graded_class();
    let own = "Style, week 1\r\nStudent ID;Style (20);# seen\r\n101;;\"yes; twice\"\r\n102;7/20;\r\nTotal;7;\r\n";
    desk.write("out/manual.csv", own).run(&["regrade", "out"]).exits(0);
    let server = Server::start(&desk);
    let stamps = || {
        ["report.html", "results.json", "feedback/102.txt"]
            .map(|name| desk.path("out").join(name).metadata().unwrap().modified().unwrap())
    };
    let before = stamps();

    let undo = server.edit(&mark("101", "", "17.5")).unwrap();
    assert_eq!(desk.read("out/manual.csv"), own.replace("101;;", "101;17,5;"));
    assert!(
        marks(&desk).starts_with("101=97.5 102=57 103=!") && desk.read("out/feedback/101.txt").contains("97.5 / 100")
    );
    assert_eq!(stamps(), before);
    assert!(server.edit(&mark("101", "17.5", "21")).unwrap_err().contains("above its maximum of 20"));
    server.edit(&undo).unwrap();
    assert_eq!(desk.read("out/manual.csv"), own);

    server.edit(&mark("102", "7", "8")).unwrap();
    server.stop();
    assert!(desk.read("out/runs/0003.json").contains("`style` was 7, and is 8."));
    let written = ["grades.csv", "grades.xlsx", "results.json", "feedback/102.html"]
        .map(|name| desk.read(&format!("out/{name}")));
    desk.run(&["regrade", "out"]).exits(0).says("No mark has changed").never_says("Kept aside");
    assert!(
        written
            == ["grades.csv", "grades.xlsx", "results.json", "feedback/102.html"]
                .map(|name| desk.read(&format!("out/{name}")))
    );
}

#[test]
fn two_servers_an_editor_and_a_kill_lose_nothing() {
    let desk = graded_class();
    let (one, other) = (Server::start(&desk), Server::start(&desk));
    std::thread::scope(|scope| {
        for (server, id) in [(&one, "101"), (&other, "102")] {
            scope.spawn(move || {
                (0..15).for_each(|it| {
                    drop(server.edit(&addition("comments", json!({ "id": id, "comment": format!("{it}.") }))).unwrap())
                })
            });
        }
    });
    assert_eq!(desk.read("out/comments.csv").lines().count(), 31);
    one.edit(&mark("101", "", "10")).unwrap();
    assert!(other.edit(&mark("101", "", "12")).unwrap_err().contains("was changed meanwhile"));

    desk.write("out/manual.csv", desk.read("out/manual.csv").replace("102,Bo,", "102,Bo,99"));
    assert!(other.get("status").1.contains("above its maximum") && other.edit(&mark("103", "", "3")).is_err());
    desk.write("out/manual.csv", desk.read("out/manual.csv").replace("99", "9"));
    other.edit(&mark("103", "", "3")).unwrap();
    drop((one, other));
    assert!(marks(&desk).starts_with("101=90 102=59 103=53"), "{}", marks(&desk));
    Server::start(&desk).stop();
    assert!(desk.read("out/results.json").contains(r#""score":59"#) && !desk.path("out/kept").exists());
}

#[test]
fn a_comment_changes_for_everyone_and_that_can_be_undone() {
    let desk = graded_class();
    desk.write("out/manual.csv", "id,style\n101,20\n102,20\n103,20\n");
    desk.write("out/comments.csv", "id,file,line,comment,deduction\n101,add.c,2,Old,1\n102,,,Old,1.0\n103,,,=New,3\n");
    let server = Server::start(&desk);
    let change = json!({ "before": { "comment": "Old", "deduction": "1" }, "after": { "comment": "=New", "deduction": "3" }, "all": true });
    let undo = server.edit(&json!({ "table": "comments", "changes": [change] })).unwrap();
    assert!(
        marks(&desk).starts_with("101=97 102=67 103=67")
            && desk.read("out/comments.csv").contains("101,add.c,2,'=New,3")
    );
    assert!(desk.read("out/feedback/101.txt").contains("add.c:2: =New (-3 points)"));
    server.edit(&undo).unwrap();
    assert!(marks(&desk).starts_with("101=99 102=69 103=67"), "{}", marks(&desk));
}

#[test]
fn a_decision_that_cannot_be_graded_is_not_kept() {
    let desk = graded_class();
    fs::rename(desk.path("class"), desk.path("gone")).unwrap();
    let server = Server::start(&desk);
    let refusal = server
        .edit(&addition("adjustments", json!({ "id": "104", "main": "times.c", "problem": "mul", "reason": "x" })));
    assert!(refusal.unwrap_err().contains("which is not there now") && !desk.path("out/adjustments.csv").exists());
    server.edit(&addition("adjustments", json!({ "id": "104", "score": "75", "reason": "By hand" }))).unwrap();
    assert!(marks(&desk).contains("104=75 "));
}

#[test]
fn a_folder_from_the_first_release_can_be_read() {
    let desk = old_folder();
    let (grades, server) = (desk.read("out/grades.csv"), Server::start(&desk));
    assert!(server.get("").1.contains("wrong answer") && server.get("student?id=101").0 == 200);
    assert!(
        server
            .edit(&addition("adjustments", json!({ "id": "101", "score": "1", "reason": "x" })))
            .unwrap_err()
            .contains("earlier release")
    );
    server.stop();
    assert_eq!(desk.read("out/grades.csv"), grades);
}
