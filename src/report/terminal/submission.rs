//! One submission's report: a diff for each kind of failure, the hints, and the points.

use unicode_width::UnicodeWidthStr;

use super::{Style, diff};
use crate::model::{CaseResult, Counterexample, GroupResult, SubmissionResult, Verdict};
use crate::text::{count, safe_line};

/// Of the other cases that failed alike, this many are named.
const MOST_NAMED: usize = 4;

pub fn submission(result: &SubmissionResult, style: &Style) -> String {
    let mut sections: Vec<String> =
        result.failures_by_kind().iter().map(|failures| kind_of_failure(result, failures, style)).collect();
    if let Some(message) = &result.message {
        sections.push(format!("{}\n{}", headline(result, style), style.quotation(message)));
    }
    if let Some(found) = &result.counterexample {
        sections.push(format!("{}\n{}", style.bold("A small input on which it fails"), counterexample(found, style)));
    }
    for (title, items) in [("Hints", &result.hints), ("Notes", &result.hand_in.notes)] {
        let list: String = items.iter().map(|item| style.paragraph("  * ", item)).collect();
        sections.extend((!list.is_empty()).then(|| format!("{}\n{list}", style.bold(title))));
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

fn kind_of_failure(result: &SubmissionResult, failures: &[&CaseResult], style: &Style) -> String {
    let [smallest, others @ ..] = failures else { return String::new() };
    let verdict = style.in_colour_of(smallest.verdict, &capitalised(smallest.verdict));
    let name = style.bold(&safe_line(&smallest.name));
    let group = result.group_of(smallest);
    let standing = match group {
        Some(group) if !group.counted => " (it does not count)",
        Some(group) if group.hidden => " (a hidden case)",
        _ => "",
    };
    let which = if smallest.verdict == Verdict::Skipped { "starting with" } else { "the smallest is" };
    let heading = match others.len() {
        0 => format!("{verdict} on {name}{standing}\n"),
        _ => format!("{verdict} on {} of {} cases; {which} {name}{standing}\n", failures.len(), result.cases.len()),
    };
    let mut names: Vec<String> = others.iter().take(MOST_NAMED).map(|case| safe_line(&case.name)).collect();
    names.extend((others.len() > MOST_NAMED).then(|| format!("and {} more", others.len() - MOST_NAMED)));
    let also =
        if names.is_empty() { String::new() } else { format!("\n{}", style.paragraph("  Also: ", &names.join(", "))) };
    heading + &case(smallest, style) + &also
}

fn points(result: &SubmissionResult, style: &Style) -> String {
    let name = |group: &GroupResult| if group.name.is_empty() { "(no folder)".into() } else { safe_line(&group.name) };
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
            (false, _) => "not counted".into(),
            (true, None) => String::new(),
            (true, Some(_)) => format!("{:>5} / {}", group.score, group.max_score),
        };
        let passed = format!("{}/{}", group.passed, group.cases);
        let mark =
            if worst == Verdict::Accepted { String::new() } else { style.in_colour_of(worst, &worst.to_string()) };
        let padding = " ".repeat(widest - name(group).width());
        format!("{}\n", format!("  {}{padding} {passed:>7} passed  {worth:<13} {mark}", name(group)).trim_end())
    };
    let table: String =
        result.groups.iter().filter(|group| result.groups.len() > 1 || !group.name.is_empty()).map(line).collect();

    let passed = result.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let tally = if result.cases.is_empty() {
        String::new()
    } else {
        format!(", {passed} of {} passed", count(result.cases.len(), "case"))
    };
    let score = match (result.score, result.raw_score) {
        (Some(score), Some(raw)) if score != raw => {
            format!("{score} / {} points ({raw} from the cases)", result.max_score)
        }
        (Some(score), _) => format!("{score} / {} points", result.max_score),
        (None, Some(raw)) => format!("{raw} / {} points from the cases, not yet final", result.max_score),
        (None, None) => "not graded".into(),
    };
    let title = if table.is_empty() { String::new() } else { format!("{}\n{table}\n", style.bold("Points")) };
    format!("{title}{}: {}{tally}\n", headline(result, style), style.bold(&score))
}

fn headline(result: &SubmissionResult, style: &Style) -> String {
    style.in_colour_of(
        result.verdict,
        &if result.had_nothing_to_run() { "Nothing to run".into() } else { capitalised(result.verdict) },
    )
}

fn capitalised(verdict: Verdict) -> String {
    let mut words = verdict.to_string();
    words[..1].make_ascii_uppercase();
    words
}
