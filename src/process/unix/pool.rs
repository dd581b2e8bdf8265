//! One worker's launchers, kept for the next run of the same program.

use std::path::PathBuf;

use super::link::Link;
use super::protocol::Completion;
use super::sandbox::Sandbox;
use crate::error::{Error, Result};
use crate::process::spec::RunSpec;

/// Enough for a compiler, a submission, and a problem's generator, validator, reference and checker.
const MOST_LAUNCHERS: usize = 6;

#[derive(Default)]
pub struct Pool {
    /// The least recently used comes first.
    idle: Vec<(Purpose, Link)>,
    /// Told to exit, and not yet waited for: taking namespaces down is slow.
    leaving: Option<Link>,
}

/// What a launcher was set up for.
#[derive(PartialEq)]
pub struct Purpose {
    folder: Option<PathBuf>,
    readable: Vec<PathBuf>,
    reads_proc: bool,
    scratch: u64,
}

impl Pool {
    pub fn take(&mut self, sandbox: &Sandbox, spec: &RunSpec) -> Result<(Purpose, Link)> {
        let program = spec.program;
        let (folder, readable) = (program.folder.clone(), program.readable.clone());
        let purpose = Purpose { folder, readable, reads_proc: program.reads_proc, scratch: spec.limits.scratch };
        if let Some(index) = self.idle.iter().position(|(other, _)| *other == purpose) {
            return Ok(self.idle.remove(index));
        }
        let link = Link::start(&sandbox.setup(program, spec.limits.scratch))?;
        if link.layers != sandbox.layers() {
            return Err(Error::Machine(
                "the kernel refused a part of the sandbox that it allowed a moment ago; run the command again".into(),
            ));
        }
        Ok((purpose, link))
    }

    pub fn put_back(&mut self, (purpose, mut link): (Purpose, Link), completion: &Completion) {
        // A launcher that cannot clean its scratch folder is replaced.
        if !completion.cleaning || link.await_ready().is_ok() {
            self.idle.push((purpose, link));
        }
        if self.idle.len() > MOST_LAUNCHERS {
            let (_, oldest) = self.idle.remove(0);
            oldest.hang_up();
            self.leaving = Some(oldest);
        }
    }
}

/// Lets the launchers exit side by side, before each is waited for.
impl Drop for Pool {
    fn drop(&mut self) {
        self.idle.iter().for_each(|(_, link)| link.hang_up());
    }
}
