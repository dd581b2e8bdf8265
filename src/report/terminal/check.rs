//! What `check` found in one problem.

use unicode_width::UnicodeWidthStr;

use super::Style;
use crate::model::{Fault, MistakeRun, ProblemCheck, Verdict};
use crate::text::{count, safe_line};

pub fn check(check: &ProblemCheck, style: &Style) -> String {
    let outcome = match check.faults.len() {
        0 => style.in_colour_of(Verdict::Accepted, "no faults"),
        faults => style.in_colour_of(Verdict::WrongAnswer, &count(faults, "fault")),
    };
    let mut report = format!("{}: {}, {outcome}\n", style.bold(&safe_line(&check.problem)), count(check.cases, "case"));
    report.extend(check.notes.iter().map(|note| style.paragraph("  note: ", note)));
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
