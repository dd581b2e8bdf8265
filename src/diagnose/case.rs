//! Judges one case, and records what a student needs to understand a failure.

use std::sync::Arc;

use super::{known_mistakes, output};
use crate::compare::{excerpt_around, excerpt_end, excerpt_start, split_lines};
use crate::compile::Executable;
use crate::error::Result;
use crate::files;
use crate::judge::{CaseRecord, Judge, Judged, LoadedCase};
use crate::messages::message;
use crate::model::{Diagnostic, Evidence, Kind, Position, Verdict};
use crate::problem::Case;
use crate::process::{Ending, Executor, Resource};

/// Also returns what the program printed.
pub fn judge_and_explain(
    judge: &Judge,
    executor: &mut dyn Executor,
    executable: &Executable,
    loaded: &LoadedCase,
) -> Result<(CaseRecord, Vec<u8>)> {
    let judged = judge.judge(executor, executable, loaded)?;
    let loaded = judged.converted.as_ref().unwrap_or(loaded);
    let Judged { decision, execution, .. } = &judged;
    let is_interactive = judge.problem.interactor.is_some();
    let mut kinds = if is_interactive {
        let sat_waiting =
            decision.verdict == Verdict::TimeLimit && execution.ending == Ending::Exceeded(Resource::Wall);
        Vec::from_iter(sat_waiting.then_some(Kind::NotFlushed))
    } else {
        output::findings(&loaded.answer, loaded.case.expected.policy.leniency.is_pattern(), execution, decision)
    };
    // What it printed may all have been ignored.
    kinds.retain(|kind| *kind != Kind::NoOutput || loaded.case.expected.ignored.is_empty());
    let mut record = CaseRecord {
        diagnostics: kinds.into_iter().map(Diagnostic::new).collect(),
        input_bytes: loaded.input.len() as u64,
        ..CaseRecord::of_judged(&judged)
    };
    if decision.verdict == Verdict::WrongAnswer {
        record.diagnostics.extend(reading_past_stop(judge, executor, executable, loaded)?);
    }
    if decision.verdict != Verdict::Accepted {
        // What was said in a dialogue is not kept, so nothing would tell one mistake from another.
        record.behaviour = known_mistakes::behaviour(&loaded.answer, execution, decision).filter(|_| !is_interactive);
        let is_telling = record.behaviour.is_some() && decision.verdict.ran_to_its_end();
        record.spacing = is_telling.then(|| known_mistakes::spacing(&execution.stdout));
        record.evidence = Some(Arc::new(evidence(loaded, &judged, executable)));
    }
    Ok((record, judged.execution.stdout))
}

/// A wrong answer comes from reading past the stop line if the input, ended there, gives a right one.
fn reading_past_stop(
    judge: &Judge,
    executor: &mut dyn Executor,
    executable: &Executable,
    loaded: &LoadedCase,
) -> Result<Option<Diagnostic>> {
    let Some(line) = loaded.stop_line else { return Ok(None) };
    let input = split_lines(&loaded.input).take(line).flatten().chain(judge.runner.closing_input()).copied().collect();
    let cut = LoadedCase { input, answer: loaded.answer.clone(), stop_line: None, ..*loaded };
    let is_right = judge.judge(executor, executable, &cut)?.decision.verdict.has_right_words();
    let example = message!("example-of-stop", case = &loaded.case.name, event = judge.stop_event(), line = line);
    Ok(is_right.then(|| Diagnostic::new(Kind::ReadsPastStop).for_example(example)))
}

fn evidence(loaded: &LoadedCase, Judged { decision, execution, .. }: &Judged, executable: &Executable) -> Evidence {
    let start = Position { line: 1, column: 1 };
    let mismatch = decision.comparison.and_then(|comparison| comparison.mismatch());
    let input = match loaded.stop_line {
        Some(line) => excerpt_around(&loaded.input, Position { line, ..start }),
        None => excerpt_start(&loaded.input),
    };
    Evidence {
        input,
        expected: decision.comparison.map(|_| excerpt_around(&loaded.answer, mismatch.map_or(start, |it| it.expected))),
        actual: excerpt_around(&execution.stdout, mismatch.map_or(start, |mismatch| mismatch.actual)),
        stderr: (!execution.stderr.is_empty() && decision.other_outputs.iter().all(|other| other.file.is_some()))
            .then(|| excerpt_end(&execution.stderr)),
        first_difference: mismatch.map(|mismatch| mismatch.actual),
        leniency: loaded.case.expected.policy.leniency,
        held_open: loaded.case.invocation.held_open,
        stop_line: loaded.stop_line,
        missing_line: mismatch.filter(|_| loaded.case.expected.policy.leniency.is_pattern()).map(|it| it.expected.line),
        command: loaded.case.has_arguments_or_files().then(|| command_line(loaded.case, executable)),
        other_outputs: decision.other_outputs.clone(),
    }
}

fn command_line(case: &Case, executable: &Executable) -> String {
    let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    let mut words = vec![executable.by_hand.clone()];
    words.extend(case.invocation.args.iter().map(|word| quoted(word)));
    words.extend(case.invocation.has_stdin.then(|| format!("< {}", quoted(&files::name_of(&case.invocation.stdin)))));
    let folder = case.invocation.files.as_ref().map(|_| format!("{}.files", case.name));
    words.extend(folder.map(|name| format!(" # {}", message!("in-folder-of-case", name = name))));
    words.join(" ")
}
