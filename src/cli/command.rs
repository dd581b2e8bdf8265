//! Parses the command line, and starts the command that it names.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::{
    Exit, Options, cache, check, doctor, export, generate, grade, init, manual, merge, new, output, stress, test,
};
use crate::process;

#[derive(Parser)]
#[command(
    name = "dauber",
    version,
    about,
    max_term_width = 100,
    after_help = "Examples:
  dauber test bingo hw.c
  dauber grade bingo download.zip --out results
  dauber check

Exit codes:
  0  passed
  1  the submission failed, or a fault was found
  2  dauber could not do its job"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Test(test::Args),
    Grade(grade::Args),
    Generate(generate::Args),
    Check(check::Args),
    Stress(stress::Args),
    Merge(merge::Args),
    Init(init::Args),
    New(new::Args),
    Export(export::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command that this process's arguments name, and returns its exit code.
pub fn run() -> ExitCode {
    process::prepare_self();
    if let Some(exit) = process::serve_if_launcher().or_else(process::attempt_if_probe) {
        return exit;
    }
    let Cli { command, options } = Cli::parse();
    options.apply_color();
    let outcome = match &command {
        Command::Test(args) => test::run(args, &options),
        Command::Generate(args) => generate::run(args, &options),
        Command::Check(args) => check::run(args, &options),
        Command::Doctor(_) => doctor::run(&options),
        Command::Cache(args) => cache::run(args, &options),
        Command::Grade(args) => grade::run(args, &options),
        Command::Stress(args) => stress::run(args, &options),
        Command::Merge(args) => merge::run(args, &options),
        Command::Init(args) => init::run(args, &options),
        Command::New(args) => new::run(args, &options),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(_) => manual::man(Cli::command()),
        Command::Export(args) => export::run(args, &options),
    };
    let exit = outcome.unwrap_or_else(|error| {
        output::error(&error);
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}
