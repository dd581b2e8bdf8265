//! `dauber stress`

use std::time::Duration;

use serde_json::{Value, json};

use super::subject::{self, Loaded};
use super::{Exit, Format, Options, output};
use crate::compile::Build;
use crate::error::{Error, Result};
use crate::judge::{Judge, Subject};
use crate::model::{FORMAT_VERSION, Verdict};
use crate::report::terminal::{self, Style};
use crate::stress::{self, Budget, Outcome, Search};
use crate::text::count;

/// Find a small input on which a submission fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber stress bingo hw.c
  dauber stress minesweeper hw.py --seed 7 --inputs 10000
  dauber stress bingo hw.c --save diagonals/found")]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    inputs: u32,
    /// How long to search, and as long again to reduce what is found
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Save the input, with its answer, as a new case of the problem
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let (problem, workshop) = args.subject.open(options)?;
    args.save.iter().try_for_each(|name| stress::check_name(&problem, &workshop, name))?;
    let judge = Judge::for_trials(&problem, &workshop)?;
    let mut runner = workshop.runner();
    let build = match args.subject.load(&problem, &workshop)? {
        Loaded::Ready(program) => Build::Ready(program),
        Loaded::Files(intake) => {
            let sources = intake.sources.map_err(|reason| Error::invalid(args.subject.path(), reason))?;
            judge.prepare(&mut runner, Subject::Sources(&sources))?
        }
    };
    let program = match build {
        Build::Ready(program) => program,
        Build::Failed(words) => return compile_error(&words, options),
    };

    let search = Search::new(&judge, options.seed)?;
    let budget = Budget { inputs: args.inputs as usize, time: Duration::from_secs(args.seconds.into()) };
    let bar = output::progress("Searching", budget.inputs);
    let outcome = search.find(&mut runner, &program, budget, workshop.jobs, &|| bar.inc(1))?;
    drop(bar);
    match options.format {
        Format::Json => output::print_json(&as_json(&outcome, options.seed))?,
        Format::Text => output::print(&as_text(&outcome, options.seed, &options.style()))?,
    }

    let Some(failure) = &outcome.failure else { return Ok(Exit::Passed) };
    if let Some(name) = &args.save {
        output::notice(&format!("Saved as {}, with its answer.", stress::save(&problem, name, failure)?.display()));
    }
    Ok(Exit::Failed)
}

fn compile_error(words: &str, options: &Options) -> Result<Exit> {
    let (style, verdict) = (options.style(), Verdict::CompileError);
    match options.format {
        Format::Text => {
            output::print(&format!("{}\n{}", style.in_colour_of(verdict, "Compile error"), style.quotation(words)))?
        }
        Format::Json => output::print_json(&json!({
            "format_version": FORMAT_VERSION, "input": null, "expected": null, "actual": null, "verdict": verdict, "message": words, "tried": 0,
        }))?,
    }
    Ok(Exit::Failed)
}

fn as_json(outcome: &Outcome, seed: u64) -> Value {
    let failure = outcome.failure.as_ref();
    json!({
        "format_version": FORMAT_VERSION,
        "input": failure.map(|failure| String::from_utf8_lossy(&failure.input)),
        "expected": failure.map(|failure| String::from_utf8_lossy(&failure.expected)),
        "actual": failure.map(|failure| String::from_utf8_lossy(&failure.actual)),
        "verdict": failure.map_or(Verdict::Accepted, |failure| failure.result.verdict),
        "message": failure.and_then(|failure| failure.result.message.as_ref()),
        "hints": failure.map_or(&[][..], |failure| &failure.result.hints),
        "held_open": failure.is_some_and(|failure| failure.held_open),
        "tried": outcome.tried,
        "largest_size": outcome.largest_size,
        "seed": seed,
        "caveat": outcome.caveat,
    })
}

fn as_text(outcome: &Outcome, seed: u64, style: &Style) -> String {
    let tried = count(outcome.tried, "generated input");
    let caveat = outcome.caveat.map(|caveat| style.paragraph("", caveat)).unwrap_or_default();
    let Some(failure) = &outcome.failure else {
        let size = outcome.largest_size;
        return style.paragraph(
            "",
            &format!(
                "No failure in {tried}, up to size {size}, with seed {seed}. That does not prove the program right."
            ),
        ) + &caveat;
    };
    let verdict = failure.result.verdict;
    let hints: String = failure.result.hints.iter().map(|hint| style.paragraph("  * ", hint)).collect();
    let heading =
        format!("Found: {}, after {tried} with seed {seed}\n", style.in_colour_of(verdict, &verdict.to_string()));
    let closing = if hints.is_empty() && caveat.is_empty() { String::new() } else { format!("\n{hints}{caveat}") };
    heading + &terminal::counterexample(&failure.counterexample(), style) + &closing
}
