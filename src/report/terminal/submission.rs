//! One submission's report: a diff for each kind of failure, the hints, and the points.

use unicode_width::UnicodeWidthStr;

use super::{Style, diff};
use crate::messages::message;
use crate::model::{CaseResult, Counterexample, GroupResult, Span, SubmissionResult, Verdict};
use crate::text::safe_line;

/// Of the other cases that failed alike, this many are named.
const MOST_NAMED: usize = 4;

pub fn submission(result: &SubmissionResult, style: &Style) -> String {
    let section = |failures: &Vec<&CaseResult>| match failures[0].verdict {
        Verdict::CheckFailed => failures.iter().map(|check| failed_check(check, style)).collect(),
        _ => kind_of_failure(result, failures, style),
    };
    let mut sections: Vec<String> = result.failures_by_kind().iter().map(section).collect();
    if let Some(message) = &result.message {
        sections.push(format!("{}\n{}", headline(result, style), style.quotation(message)));
    }
    if let Some(found) = &result.counterexample {
        let title = style.bold(&message!("small-input").to_string());
        sections.push(format!("{title}\n{}", counterexample(found, style)));
    }
    let hints = result.located_hints().map(|(hint, at)| style.paragraph("  * ", hint) + &source_line(at, style));
    let notes = result.hand_in.notes.iter().map(|note| style.paragraph("  * ", note));
    for (title, list) in [(message!("hints"), hints.collect::<String>()), (message!("notes"), notes.collect())] {
        sections.extend((!list.is_empty()).then(|| format!("{}\n{list}", style.bold(&title.to_string()))));
    }
    sections.push(points(result, style));
    sections.join("\n")
}

/// One case's message and diff.
pub fn case(case: &CaseResult, style: &Style) -> String {
    let staff_message = case.staff_message.as_ref().filter(|_| !style.for_student);
    let words: String =
        case.message.iter().chain(staff_message).map(|message| style.paragraph("  ", message)).collect();
    words + &case.evidence.as_ref().map(|evidence| format!("\n{}", diff::evidence(evidence, style))).unwrap_or_default()
}

pub fn counterexample(found: &Counterexample, style: &Style) -> String {
    let shown = CaseResult {
        message: found.message.clone(),
        evidence: Some(found.evidence.clone()),
        ..CaseResult::new("", "", found.verdict)
    };
    case(&shown, style)
}

/// Its findings are among the hints.
fn failed_check(check: &CaseResult, style: &Style) -> String {
    let heading = message!("failed-check", name = safe_line(&check.name)).to_string();
    format!("{}\n{}", style.in_colour_of(check.verdict, &heading), case(check, style))
}

fn kind_of_failure(result: &SubmissionResult, failures: &[&CaseResult], style: &Style) -> String {
    let [smallest, others @ ..] = failures else { return String::new() };
    let verdict = style.in_colour_of(smallest.verdict, &smallest.verdict.heading());
    let name = style.bold(&safe_line(&smallest.name));
    let standing = result.standing_of(smallest).map(|standing| format!(" ({standing})")).unwrap_or_default();
    let heading = match (others, smallest.verdict) {
        ([], _) => message!("failed-on-case"),
        (_, Verdict::Skipped) => message!("skipped-cases"),
        _ => message!("failed-on-cases"),
    };
    let heading = heading.with("verdict", verdict).with("name", name).with("failed", failures.len());
    let heading = format!("{}{standing}\n", heading.with("total", result.cases.len()));
    let mut names: Vec<String> = others.iter().take(MOST_NAMED).map(|case| safe_line(&case.name)).collect();
    names.extend(
        (others.len() > MOST_NAMED).then(|| message!("and-more-cases", more = others.len() - MOST_NAMED).to_string()),
    );
    let also = style.paragraph(&format!("  {} ", message!("also")), &names.join(", "));
    let also = if names.is_empty() { String::new() } else { format!("\n{also}") };
    heading + &case(smallest, style) + &also
}

fn points(result: &SubmissionResult, style: &Style) -> String {
    let name = |group: &GroupResult| {
        if group.name.is_empty() { message!("no-folder").to_string() } else { safe_line(&group.name) }
    };
    let widest = result.groups.iter().map(|group| name(group).width()).max().unwrap_or(0);
    let line = |group: &GroupResult| {
        let worst = result
            .cases
            .iter()
            .filter(|case| case.group == group.name)
            .map(|case| case.verdict)
            .min()
            .unwrap_or(Verdict::Accepted);
        let worth = match (group.counted, result.raw_score) {
            (false, _) => message!("does-not-count").to_string(),
            (true, None) => String::new(),
            (true, Some(_)) => format!("{:>5} / {}", group.score, group.max_score),
        };
        let passed = format!("{}/{}", group.passed, group.cases);
        let mark =
            if worst == Verdict::Accepted { String::new() } else { style.in_colour_of(worst, &worst.to_string()) };
        let padding = " ".repeat(widest - name(group).width());
        format!(
            "{}\n",
            format!("  {}{padding} {passed:>7} {}  {worth:<13} {mark}", name(group), message!("passed")).trim_end()
        )
    };
    let table: String =
        result.groups.iter().filter(|group| result.groups.len() > 1 || !group.name.is_empty()).map(line).collect();

    let passed = result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let tally = message!("cases-passed", passed = passed, cases = result.cases.len());
    let tally = if result.cases.is_empty() { String::new() } else { format!(", {tally}") };
    let score = match (result.score, result.raw_score) {
        (Some(score), Some(raw)) if score != raw => {
            message!("score-after-changes", score = score.value(), raw = raw.value())
        }
        (Some(score), _) => message!("score", score = score.value()),
        (None, Some(raw)) => message!("score-not-final", score = raw.value()),
        (None, None) => message!("not-graded"),
    };
    let score = score.with("max", result.max_score.value()).to_string();
    let title = style.bold(&message!("points").to_string());
    let table = if table.is_empty() { table } else { format!("{title}\n{table}\n") };
    format!("{table}{}: {}{tally}\n", headline(result, style), style.bold(&score))
}

fn headline(result: &SubmissionResult, style: &Style) -> String {
    let words =
        if result.had_nothing_to_run() { message!("nothing-to-run").to_string() } else { result.verdict.heading() };
    style.in_colour_of(result.verdict, &words)
}

/// The student's own line, under the hint that names it.
fn source_line(at: Option<&Span>, style: &Style) -> String {
    at.map(|at| format!("    {} {}\n", style.dim(&format!("{}│", at.line)), safe_line(at.text.trim())))
        .unwrap_or_default()
}
