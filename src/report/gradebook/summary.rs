//! What the teacher reads when a class has been graded.

use std::collections::BTreeMap;

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::publish::Published;
use super::zeros;
use crate::course::{ADJUSTMENTS, KeptAside, Previous, Scores};
use crate::messages::listed;
use crate::model::{Points, Results, SubmissionResult};
use crate::report::html;
use crate::report::terminal::Style;
use crate::text::{count, safe_line};

/// Longer lists of students are cut short: grades.csv has them all.
const SHOWN: usize = 20;

struct Summary<'a> {
    results: &'a Results,
    published: &'a Published,
    style: Style,
}

pub fn summary(published: &Published, style: Style) -> String {
    let run = &Summary { results: &published.results, published, style };
    let sections = [attention(run), scores(run), zeros(run), changes(run), kept_files(run), notices(run), written(run)];
    let sections = sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
    sections.collect::<Vec<_>>().join("\n")
}

fn attention(run: &Summary) -> Vec<String> {
    let mut flagged: Vec<_> =
        run.results.submissions.iter().filter(|result| !result.hand_in.attention.is_empty()).collect();
    if flagged.is_empty() {
        return Vec::new();
    }
    // Rare reasons first, so that one which the whole class shares cannot crowd them out.
    let mut frequency: BTreeMap<&[String], usize> = BTreeMap::new();
    flagged.iter().for_each(|result| *frequency.entry(&result.hand_in.attention).or_default() += 1);
    flagged.sort_by_key(|result| frequency[&result.hand_in.attention[..]] > SHOWN / 2);

    let mut lines = vec![run.style.paint(&format!("Needs attention: {}", flagged.len()), |text| text.yellow().bold())];
    for result in flagged.iter().take(SHOWN) {
        let score = result.score.map_or("no score".into(), |score| format!("score {score}"));
        let upload = result.hand_in.upload.as_ref().filter(|upload| **upload != result.id);
        let upload = upload.map(|upload| format!(", upload `{}`", safe_line(upload))).unwrap_or_default();
        lines.push(format!("  {} ({score}{upload})", run.style.bold(&safe_line(&result.id))));
        lines.extend(result.hand_in.attention.iter().map(|reason| run.indented(4, reason)));
    }
    lines.extend(more(flagged.len(), "in grades.csv"));
    let advice = format!(
        "Settle each with a row in {}; `dauber grade --help` shows how. For example:",
        run.published.folder.join(ADJUSTMENTS).display()
    );
    lines.push(run.indented(2, &advice));
    lines.extend(
        ["id,decision,score,reason", "ID,accept,,The grade stands", "ID,,80,Graded by hand"]
            .map(|row| format!("    {row}")),
    );
    lines
}

fn scores(run: &Summary) -> Vec<String> {
    let all = &run.results.submissions;
    let mut lines =
        vec![run.style.bold(&format!("{}: {}", safe_line(&run.results.title), count(all.len(), "student")))];
    let mut verdicts = BTreeMap::new();
    all.iter()
        .filter(|result| result.score.is_some())
        .for_each(|result| *verdicts.entry(result.verdict).or_insert(0) += 1);
    let mut tally: Vec<_> = verdicts.iter().rev().map(|(verdict, students)| format!("{students} {verdict}")).collect();
    let how_many = |test: fn(&SubmissionResult) -> bool| all.iter().filter(|result| test(result)).count();
    tally.extend(
        Some(how_many(|result| result.score.is_none())).filter(|&n| n > 0).map(|n| format!("{n} without a score")),
    );
    if !tally.is_empty() {
        lines.push(run.indented(2, &tally.join(", ")));
    }
    if let Some(html::Scores { mean, median, max, .. }) = html::Scores::of(all) {
        let late =
            Some(how_many(|result| result.late_days > Some(0))).filter(|&n| n > 0).map(|n| format!("; {n} late"));
        lines.push(format!("  mean {mean}, median {median}, out of {max}{}", late.unwrap_or_default()));
    }
    lines
}

/// Never cut short: each of them deserves a look.
fn zeros(run: &Summary) -> Vec<String> {
    let zeros = zeros::by_cause(run.results);
    let total: usize = zeros.values().map(Vec::len).sum();
    let heading = (total > 0).then(|| run.style.bold(&format!("Handed in code, and scored 0: {total}")));
    let lines = zeros.iter().map(|(cause, ids)| run.indented(2, &format!("{cause}: {}", ids.join(", "))));
    heading.into_iter().chain(lines).collect()
}

fn kept_files(run: &Summary) -> Vec<String> {
    let Some(kept) = &run.published.kept_aside else { return Vec::new() };
    let heading = format!("Kept aside: {}", count(kept.names.len(), "file"));
    vec![run.style.paint(&heading, |text| text.yellow().bold()), run.indented(2, &about_kept_files(kept))]
}

pub fn about_kept_files(kept: &KeptAside) -> String {
    let why = if kept.were_edited {
        "These were edited or added by hand"
    } else {
        "The folder had no checksums to show whether these were edited by hand"
    };
    format!(
        "{why}, so they were moved to {}: {}. No edit in them counts toward the new results. \
         To change a mark for good, give it a row in {ADJUSTMENTS}.",
        kept.folder.display(),
        listed(&kept.names)
    )
}

fn changes(run: &Summary) -> Vec<String> {
    let Some(Previous { scores: previous, anyone_late, absent }) = &run.published.previous else { return Vec::new() };
    let now: Scores = run.results.submissions.iter().map(|result| (result.id.clone(), result.score)).collect();
    let gone = previous.keys().filter(|id| !now.contains_key(*id));
    let changed: Vec<_> = now.keys().filter(|id| previous.get(*id) != now.get(*id)).chain(gone).collect();
    if changed.is_empty() {
        return vec!["No mark has changed since the last run.".into()];
    }
    let spelled = |score: Option<&Option<Points>>| match score {
        Some(Some(score)) => score.to_string(),
        Some(None) => "no score".into(),
        None => "not listed".into(),
    };
    let widest = changed.iter().map(|id| safe_line(id).width()).max().unwrap_or(0).min(30);
    let mut lines = vec![run.style.bold(&format!("Marks changed since the last run: {}", changed.len()))];
    // Never cut short: no file keeps the old marks.
    for id in changed {
        let (old, new) = (previous.get(id), now.get(id));
        let difference = old.copied().flatten().zip(new.copied().flatten()).map(|(old, new)| {
            format!(" ({}{})", if new > old { "+" } else { "" }, Points::round(new.value() - old.value()))
        });
        let id = safe_line(id);
        let padding = " ".repeat(widest.saturating_sub(id.width()));
        lines.push(format!("  {id}{padding}  {} -> {}{}", spelled(old), spelled(new), difference.unwrap_or_default()));
    }
    if *anyone_late && run.results.submissions.iter().all(|result| result.late_days == Some(0)) {
        lines.push(
            run.indented(2, "The last run had late work, and this one has none. Were --due and --times left out?"),
        );
    }
    if absent.iter().any(|id| !now.contains_key(id)) {
        lines.push(run.indented(2, "Students who were missing are no longer listed. Was --roster left out?"));
    }
    lines
}

fn notices(run: &Summary) -> Vec<String> {
    let notices = &run.results.notices;
    let heading = (!notices.is_empty()).then(|| run.style.bold("Notes"));
    let shown = notices.iter().take(SHOWN).map(|notice| run.indented(2, notice));
    heading.into_iter().chain(shown).chain(more(notices.len(), "in report.html")).collect()
}

fn written(run: &Summary) -> Vec<String> {
    let widest = run.published.files.iter().map(|file| file.name.len()).max().unwrap_or(0);
    let heading =
        run.style.bold(&format!("Written to {}", safe_line(run.published.folder.as_os_str().as_encoded_bytes())));
    [heading]
        .into_iter()
        .chain(run.published.files.iter().map(|file| format!("  {:widest$}  {}", file.name, file.purpose)))
        .chain(run.published.upload_advice.map(|advice| run.indented(2, advice)))
        .collect()
}

fn more(total: usize, place: &str) -> Option<String> {
    (total > SHOWN).then(|| format!("  ... and {} more, {place}.", total - SHOWN))
}

impl Summary<'_> {
    fn indented(&self, indent: usize, prose: &str) -> String {
        self.style.paragraph(&" ".repeat(indent), &safe_line(prose)).trim_end().to_owned()
    }
}
