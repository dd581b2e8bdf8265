//! The arguments of `grade` that a results folder remembers. A new flag is remembered with no change here.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::course::{Argument, Arguments, Place};
use crate::load::place_of;

/// These belong to one run on one machine. In particular, no folder can turn off a colleague's sandbox.
const FORGOTTEN: [&str; 7] = ["out", "rejudge", "jobs", "format", "color", "no_cache", "sandbox"];

/// `grade` is the built subcommand, and `matches` are its own.
pub fn remembered(grade: &Command, matches: &ArgMatches) -> Arguments {
    let path_of = |id: &str| matches.try_get_one::<PathBuf>(id).ok().flatten().cloned();
    let (out, cases) = (path_of("out").unwrap_or_default(), path_of("cases").unwrap_or_default());
    // The cases folder decides what a problem's bare name means, so it is kept even when it is the default.
    let is_given = |arg: &&Arg| {
        arg.get_id() == "cases" || matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let is_kept = |arg: &&Arg| {
        !FORGOTTEN.contains(&arg.get_id().as_str()) && matches.try_contains_id(arg.get_id().as_str()).is_ok_and(|is| is)
    };
    let argument = |arg: &Arg| {
        let id = arg.get_id().as_str();
        let path = path_of(id).and_then(|path| if id == "problem" { place_of(&path, &cases) } else { Some(path) });
        let value =
            matches.get_raw(id).and_then(|mut values| values.next()).filter(|_| arg.get_action().takes_values());
        Argument {
            flag: arg.get_long().map(|long| format!("--{long}")),
            value: value.map(|value| value.to_string_lossy().into_owned()),
            place: path.map(|path| Place::of(&path, Path::new(&out))),
        }
    };
    Arguments(grade.get_arguments().filter(is_kept).filter(is_given).map(argument).collect())
}
