//! `dauber review`

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use super::{Exit, Options, Switch, output};
use crate::error::{Error, Result};
use crate::process::{on_termination, os};
use crate::review::{Regrade, ReviewedFolder, Server};

/// Read the code, settle flags and give marks in a browser
///
/// It serves the class report on this machine only, and prints its address. Every change is saved at once
/// in adjustments.csv, manual.csv or comments.csv in the results folder. Stop it with Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dauber review results
  dauber review results --no-open")]
pub struct Args {
    /// The --out folder of `dauber grade`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args, options: &Options) -> Result<Exit> {
    let folder = ReviewedFolder::open(&args.folder, regrade(args, options), options.jobs(), output::notice)?;
    let (warning, server) = (folder.warning(), Server::listen()?);
    let folder = Arc::new(Mutex::new(folder));

    let (at_end, at_pause) = (Arc::clone(&folder), Arc::clone(&folder));
    let finish = move || {
        // The lock is kept, so that no edit starts after this.
        let mut folder = at_end.lock().unwrap_or_else(PoisonError::into_inner);
        let written = folder.write_all().inspect_err(output::error);
        if written.is_ok() {
            let _ = output::print(&format!("\n{}\n", folder.warning().unwrap_or("Every file is up to date.".into())));
        }
        std::process::exit(written.map_or(Exit::Trouble, |()| Exit::Passed) as i32)
    };
    on_termination(finish).map_err(|error| Error::Machine(format!("cannot listen for Ctrl-C: {error}")))?;
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_secs(10));
            let mut folder = at_pause.lock().unwrap_or_else(PoisonError::into_inner);
            if folder.has_paused() {
                let _ = folder.write_all().inspect_err(output::error);
            }
        }
    });

    let address = server.address();
    output::print(&format!(
        "{address}\nOpen that address, and keep it to yourself: it lets anyone on this machine change marks.\nStop with Ctrl-C.\n"
    ))?;
    warning.iter().for_each(|warning| output::notice(warning));
    if !args.no_open {
        os::open_in_browser(&address);
    }
    match server.serve(&folder)? {}
}

/// A process of its own gives each run a fresh sandbox, and gives its memory back.
fn regrade(args: &Args, options: &Options) -> Regrade {
    let (folder, jobs) = (args.folder.clone(), options.jobs().to_string());
    let (sandbox, no_cache) = (if options.sandbox == Switch::On { "on" } else { "off" }, options.no_cache);
    Box::new(move || {
        let output = env::current_exe().and_then(|dauber| {
            let mut command = Command::new(dauber);
            command
                .args(["regrade", "--color", "never", "--jobs", &jobs, "--sandbox", sandbox])
                .args(no_cache.then_some("--no-cache"));
            command.arg("--").arg(&folder).stdin(Stdio::null()).stdout(Stdio::null()).output()
        });
        let output = output.map_err(|error| Error::Machine(format!("cannot start `dauber regrade`: {error}")))?;
        Ok(String::from_utf8_lossy(&output.stderr).into_owned())
    })
}
