//! Finds out what a program would earn without its Windows habits.

use super::attempt::Attempt;
use super::choice::Chooser;
use crate::compile::Memo;
use crate::error::Result;
use crate::messages::{Argument, Message, listed, message};
use crate::model::{Diagnostic, Kind};
use crate::process::Executor;
use crate::source::HabitKind;
use crate::submission::{FoundHabit, portable};

#[derive(Default)]
pub struct Habits {
    pub diagnostics: Vec<Diagnostic>,
    /// For the teacher, when they cost points.
    pub flag: Option<String>,
    /// For the student, when they were forgiven.
    pub note: Option<Message>,
}

/// Where the problem forgives such habits, the attempt without them replaces `attempt`.
pub fn weigh_habits(chooser: &Chooser, executor: &mut dyn Executor, attempt: &mut Attempt) -> Result<Habits> {
    // Most programs have none, and a regrade need not parse them again to learn that.
    let attempts = &chooser.attempts;
    let memo = (!attempts.is_single).then(|| attempts.keys.memo(executor, &attempt.reading.sources, "no habits"));
    let memo = memo.transpose()?;
    if memo.as_ref().and_then(Memo::get) == Some(true) {
        return Ok(Habits::default());
    }
    let Some((reading, mut found)) = portable(&attempt.reading) else {
        memo.iter().for_each(|memo| memo.put(&true));
        return Ok(Habits::default());
    };
    let patch = attempt
        .reading
        .sources
        .patch_to(&reading.sources)
        .filter(|_| reading.sources.files.len() == attempt.reading.sources.files.len());
    let other = attempt.has_failed().then(|| chooser.attempt(executor, reading)).transpose()?;
    let verdicts = |it: &Attempt| it.records().iter().map(|record| record.verdict).collect::<Vec<_>>();
    let other = other.filter(|other| {
        other.points >= attempt.points && other.outcome.is_ok() && verdicts(other) != verdicts(attempt)
    });

    // A habit that changes nothing is not worth a hint, unless it is sure to stop the compiler.
    let stops_compiler = |kind| matches!(kind, HabitKind::Header | HabitKind::SecureScanf | HabitKind::Function);
    found.retain(|it| {
        other.is_some() || it.kind == HabitKind::Pause || (attempt.outcome.is_err() && stops_compiler(it.kind))
    });
    let mut names = Vec::new();
    found.retain(|habit| {
        !names.contains(&habit.name) && {
            names.push(habit.name.clone());
            true
        }
    });
    let diagnostic = |habit: &FoundHabit| {
        Diagnostic::new(kind_of(habit.kind))
            .with("name", &habit.name)
            .at(attempt.reading.sources.span(&habit.file, habit.line))
    };
    let mut habits = Habits { diagnostics: found.iter().map(diagnostic).collect(), ..Habits::default() };
    let Some(other) = other else { return Ok(habits) };

    habits.diagnostics[0].fix =
        patch.filter(|_| other.is_better_than(attempt) && other.reading.notes == attempt.reading.notes);
    if chooser.attempts.judge.problem.forgive_windows_habits {
        habits.note = Some(message!("windows-habits-forgiven", names = Argument::names(&names)));
        *attempt = other;
    } else if let Some(points) = other.points.filter(|_| other.points > attempt.points) {
        habits.flag = Some(format!(
            "It would earn {points} but for habits from Windows: {}. `forgive_windows_habits = true` in problem.toml forgives them for the class.",
            listed(&names)
        ));
    }
    Ok(habits)
}

fn kind_of(habit: HabitKind) -> Kind {
    match habit {
        HabitKind::Header => Kind::WindowsHeader,
        HabitKind::ConsoleCall => Kind::WindowsConsole,
        HabitKind::Pause => Kind::WindowsPause,
        HabitKind::SecureScanf => Kind::WindowsScanf,
        HabitKind::Function => Kind::WindowsFunction,
        HabitKind::VoidMain => Kind::VoidMain,
        HabitKind::Int64 => Kind::WindowsInt64,
    }
}
