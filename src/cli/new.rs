//! `dauber new`

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::{Exit, Format, Options, output};
use crate::author::scaffold;
use crate::error::{Error, Result};
use crate::model::FORMAT_VERSION;
use crate::{files, text};

/// Start a new problem from a small working example
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber new sorting
  dauber new sorting --language python
  dauber new sorting --from minimal")]
pub struct Args {
    /// A name under the cases folder, or a path
    name: PathBuf,
    /// The language of its reference, validator and generator
    #[arg(long, short, alias = "lang", default_value = "c", value_parser = PossibleValuesParser::new(scaffold::languages()))]
    language: String,
    /// Start from a smaller example of one shape; `minimal` is a solution and three cases
    #[arg(long, value_name = "SHAPE", conflicts_with = "language", value_parser = PossibleValuesParser::new(scaffold::shapes()))]
    from: Option<String>,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let name = files::name_of(&args.name);
    if name.is_empty() || files::is_clutter(&name) {
        return Err(Error::Usage(format!(
            "`{}` cannot name a problem; choose a name such as `sorting`",
            args.name.display()
        )));
    }
    let is_bare_name = args.name.components().count() == 1 && args.name.is_relative();
    let folder = if is_bare_name { options.cases.join(&name) } else { args.name.clone() };
    let written = match &args.from {
        Some(shape) => scaffold::write_shape(&folder, shape)?,
        None => scaffold::write(&folder, &args.language)?,
    };
    match options.format {
        Format::Json => output::print_json(&json!({
            "format_version": FORMAT_VERSION,
            "problem": name,
            "folder": folder.to_string_lossy(),
            "files": written.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        }))?,
        Format::Text => output::print(&next_steps(&folder, written.len(), args.from.is_none()))?,
    }
    Ok(Exit::Passed)
}

fn next_steps(folder: &Path, files: usize, is_full: bool) -> String {
    let folder = text::safe_line(folder.as_os_str().as_encoded_bytes());
    let word = shlex::try_quote(&folder).unwrap_or_default();
    let (what, last) = match is_full {
        true => (
            "the statement, the programs (in mistakes/ too) and the .in files",
            format!("check {word} --mutants  # see whether the cases would catch a bug"),
        ),
        false => ("problem.toml, the programs and the cases", format!("test {word} FILE        # judge a program")),
    };
    format!(
        "Wrote {files} files in {folder}, with a working example of a problem.\n\
         \n\
         Edit {what}. Then:\n\
         \n  dauber generate {word}         # write the answers\
         \n  dauber check {word}            # verify the folder\
         \n  dauber {last}\n"
    )
}
