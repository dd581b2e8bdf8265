//! The flags and the printing that `grade` and `merge` share.

use std::path::PathBuf;

use crate::cli::{Exit, Format, Options, output};
use crate::error::Result;
use crate::model::{SubmissionResult, Verdict};
use crate::report::gradebook::{self, Publication};

#[derive(clap::Args)]
pub struct Outputs {
    /// The folder for the results: a new one, or that of an earlier run
    #[arg(long, short, value_name = "DIR")]
    pub out: PathBuf,
    /// Exit with 1 when anything needs attention
    #[arg(long)]
    strict: bool,
}

impl Outputs {
    pub fn publish(&self, publication: Publication, options: &Options) -> Result<Exit> {
        let published = publication.publish(options.jobs())?;
        match options.format {
            Format::Json => {
                output::print_json(&published.results)?;
                published.kept_aside.iter().for_each(|kept| output::notice(&gradebook::about_kept_files(kept)));
            }
            Format::Text => output::print(&gradebook::summary(&published, options.style()))?,
        }
        let exit = |result: &SubmissionResult| match result.verdict {
            Verdict::JudgeError => Exit::Trouble,
            _ if self.strict && !result.hand_in.attention.is_empty() => Exit::Failed,
            _ => Exit::Passed,
        };
        Ok(published.results.submissions.iter().map(exit).max().unwrap_or(Exit::Passed))
    }
}
