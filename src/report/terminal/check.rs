//! What `check` found in one problem.

use unicode_width::UnicodeWidthStr;

use super::Style;
use crate::model::{Fault, LabelCheck, LabelStatus, MistakeRun, MutantReport, ProblemCheck, Verdict};
use crate::text::{count, safe_line};

pub fn check(check: &ProblemCheck, style: &Style) -> String {
    let outcome = match check.faults.len() {
        0 => style.in_colour_of(Verdict::Accepted, "no faults"),
        faults => style.in_colour_of(Verdict::WrongAnswer, &count(faults, "fault")),
    };
    let mut report = format!("{}: {}, {outcome}\n", style.bold(&safe_line(&check.problem)), count(check.cases, "case"));
    report.extend(check.notes.iter().map(|note| style.paragraph("  note: ", note)));
    report += &labels(&check.submissions, style);
    report.extend(check.mutants.iter().map(|report| mutants(report, style)));
    report += &grid(&check.mistakes, style);
    report + &faults(&check.faults, style)
}

pub fn faults(faults: &[Fault], style: &Style) -> String {
    let show = |fault: &Fault| {
        let place =
            format!("{}{}", fault.file.display(), fault.line.map(|line| format!(":{line}")).unwrap_or_default());
        let (headline, details) = fault.message.split_once('\n').unwrap_or((&fault.message, ""));
        format!(
            "  {}: {}\n{}{}",
            style.bold(&safe_line(place)),
            safe_line(headline),
            style.quotation(details),
            style.paragraph("    remedy: ", &fault.remedy)
        )
    };
    faults.iter().map(show).collect()
}

/// A row for each of a package's submissions.
fn labels(rows: &[LabelCheck], style: &Style) -> String {
    let Some(widest) = rows.iter().map(|row| safe_line(&row.name).width()).max() else { return String::new() };
    let number = |status| rows.iter().filter(|row| row.status == status).count();
    let mut table = format!(
        "\n  Submissions against their labels: {} agree, {} disagree, {} skipped\n",
        number(LabelStatus::Agrees),
        number(LabelStatus::Disagrees),
        number(LabelStatus::Skipped)
    );
    for row in rows {
        let status = match row.status {
            LabelStatus::Agrees => style.in_colour_of(Verdict::Accepted, "agrees   "),
            LabelStatus::Disagrees => style.in_colour_of(Verdict::WrongAnswer, "disagrees"),
            LabelStatus::Skipped => style.dim("skipped  "),
        };
        let details = [
            row.cpu_ms.map(|milliseconds| format!("{:.2} s  ", milliseconds as f64 / 1000.0)),
            row.verdict.map(|verdict| verdict.to_string()),
            row.case.as_ref().map(|case| format!(" on {case}")),
            row.score.map(|score| format!(", score {score}")),
            row.reason.clone(),
        ];
        let (name, details) = (safe_line(&row.name), safe_line(details.into_iter().flatten().collect::<String>()));
        table += &format!("  {status}  {name}{}  {details}\n", " ".repeat(widest - name.width()));
    }
    table + "\n"
}

/// The counts, and the survivors that no input exposed. The others are faults.
fn mutants(report: &MutantReport, style: &Style) -> String {
    let mut text = format!(
        "  {}: {} caught, {} survived, {} did not compile\n",
        count(report.total, "mutant"),
        report.caught,
        report.survivors.len(),
        report.not_compiled
    );
    if report.total == 0 {
        text += &style
            .paragraph("  note: ", "Nothing in the reference could be mutated, so this says nothing about the cases.");
    }
    for survivor in report.survivors.iter().filter(|survivor| survivor.input.is_none()) {
        let place = safe_line(format!("{}:{}", survivor.file.display(), survivor.line));
        text += &format!("  {}: this change survives, but may make no difference\n", style.bold(&place));
        text += &style.quotation(&survivor.change());
    }
    text
}

/// For each known mistake, how many cases of each group catch it. Groups are numbered, to fit a terminal.
fn grid(runs: &[MistakeRun], style: &Style) -> String {
    let Some(first) = runs.first() else { return String::new() };
    let legend = first
        .groups
        .iter()
        .enumerate()
        .map(|(index, group)| format!("{}={}", index + 1, if group.name.is_empty() { "." } else { &group.name }));
    let title = format!("Cases that catch each known mistake, by group: {}", legend.collect::<Vec<_>>().join(" "));
    let widest = runs.iter().map(|run| safe_line(&run.name).width()).max().unwrap_or(0);
    let row = |name: &str, cells: String, score: &str| {
        format!("  {name}{}{cells}  {score:>6}\n", " ".repeat(widest - name.width()))
    };

    let mut grid = format!("\n{}", style.paragraph("  ", &title));
    grid += &style.bold(&row("", (1..=first.groups.len()).map(|number| format!("{number:>4}")).collect(), "score"));
    for run in runs {
        let cell = |caught: usize| if caught == 0 { style.dim("   .") } else { format!("{caught:>4}") };
        grid += &row(
            &safe_line(&run.name),
            run.groups.iter().map(|group| cell(group.cases - group.passed)).collect(),
            &run.score.to_string(),
        );
    }
    grid + "\n"
}
