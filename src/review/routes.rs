//! What each request gets.

use hyper::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::folder::ReviewedFolder;
use crate::course::{Edit, Scores};
use crate::error::Result;
use crate::model::{Points, SubmissionResult, Verdict};
use crate::text::{capitalised, count};

pub struct Answer {
    pub status: StatusCode,
    pub kind: &'static str,
    pub body: Vec<u8>,
}

impl Answer {
    fn of(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: StatusCode::OK, kind, body: body.into() }
    }

    /// The page shows the reason to the teacher.
    pub fn refusal(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, ..Self::of("text/plain", reason.into()) }
    }

    fn not_found() -> Self {
        Self::refusal(StatusCode::NOT_FOUND, "The class has nothing by that name. Reload the page.")
    }
}

pub fn get(folder: &mut ReviewedFolder, path: &str, query: &str) -> Answer {
    folder.catch_up();
    let value =
        |name: &str| form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).unwrap_or_default().1;
    let report = folder.report();
    let markup = match path {
        "status" => return Answer::of("application/json", status(folder)),
        "" => {
            let mut page = Vec::new();
            return report.write(1, &mut page).map_or_else(|_| Answer::not_found(), |()| Answer::of("text/html", page));
        }
        "student" => report.student(&value("id")),
        "case" => report.case(&value("id"), &value("case")),
        "input" => report.input(&value("case")),
        _ => None,
    };
    markup.map_or_else(Answer::not_found, |markup| Answer::of("text/html", markup))
}

/// `marking.js` describes the same shape.
fn status(folder: &ReviewedFolder) -> String {
    let students = &folder.class.results.submissions;
    let to_mark = students.iter().filter(|it| !it.hand_in.manual.is_empty() && it.verdict != Verdict::Missing).count();
    let unmarked: Vec<_> = students.iter().filter(|it| it.hand_in.is_unmarked()).map(|result| &result.id).collect();
    let bank = folder.bank.iter().map(|(comment, _)| {
        let deduction = Some(comment.deduction).filter(|&it| it > Points::ZERO).map(|it| it.to_string());
        json!({ "comment": comment.text, "deduction": deduction.unwrap_or_default() })
    });
    let status = json!({
        "version": folder.version,
        "runs": folder.runs,
        "marked": to_mark - unmarked.len(),
        "to_mark": to_mark,
        "unmarked": unmarked,
        "warning": folder.warning(),
        "needs_regrade": folder.class.needs_regrade,
        "is_behind": folder.is_behind(),
        "bank": bank.collect::<Vec<_>>(),
    });
    status.to_string()
}

#[derive(Deserialize)]
struct EditRequest {
    #[serde(flatten)]
    edit: Edit,
    /// The student in view, whose ID the edit may change.
    student: Option<String>,
}

pub fn post(folder: &mut ReviewedFolder, path: &str, body: &[u8]) -> Answer {
    folder.catch_up();
    let before = folder.class.scores();
    let outcome = match path {
        "edit" => match serde_json::from_slice(body) {
            Ok(request) => edit(folder, request, &before),
            Err(error) => return Answer::refusal(StatusCode::BAD_REQUEST, format!("This is no edit: {error}.")),
        },
        "regrade" => folder.regrade().map(|()| Answer::of("text/plain", summary(&before, &folder.class.scores()))),
        "write" => folder.write_all().map(|()| Answer::of("text/plain", "Every file is up to date.")),
        _ => return Answer::not_found(),
    };
    outcome.unwrap_or_else(|error| Answer::refusal(StatusCode::CONFLICT, capitalised(&folder.shortened(&error))))
}

fn edit(folder: &mut ReviewedFolder, EditRequest { edit, student }: EditRequest, before: &Scores) -> Result<Answer> {
    let find = |folder: &ReviewedFolder, test: &dyn Fn(&SubmissionResult) -> bool| {
        folder
            .class
            .results
            .submissions
            .iter()
            .find(|result| test(result))
            .map(|it| (it.id.clone(), it.hand_in.upload.clone()))
    };
    let viewed = find(folder, &|result| Some(&result.id) == student.as_ref());
    let undo = folder.edit(&edit)?;
    let student = viewed.and_then(|(id, upload)| {
        let same = find(folder, &|result| result.id == id && result.hand_in.upload == upload);
        let moved = || find(folder, &|result| upload.is_some() && result.hand_in.upload == upload);
        same.or_else(moved)
            .or_else(|| find(folder, &|result| id.split('~').next() == Some(&result.id)))
            .map(|(id, _)| id)
    });
    let answer = json!({ "undo": undo, "student": student, "summary": summary(before, &folder.class.scores()) });
    Ok(Answer::of("application/json", answer.to_string()))
}

fn summary(before: &Scores, after: &Scores) -> String {
    let changed: Vec<_> = after.iter().filter(|(id, score)| before.get(*id) != Some(score)).collect();
    match changed[..] {
        [] => "Saved.".into(),
        [(id, Some(score))] => format!("Saved. {id} now has {score}."),
        [(id, None)] => format!("Saved. {id} has no score yet."),
        _ => format!("Saved. The scores of {} have changed.", count(changed.len(), "student")),
    }
}
