//! What goes into a run, and what comes out.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MIB: u64 = 1 << 20;

/// A ready command, be it a submission, a compiler, a reference or a checker.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The first word is a path. `{memory}` and `{stack}` stand for the limit in MiB.
    pub command: Vec<OsString>,
    /// The folder that it was built into, which `{dir}` in the command stands for.
    pub folder: Option<PathBuf>,
    /// The files and folders that it may read, beyond that one and the system's own.
    pub readable: Vec<PathBuf>,
    /// Added to the fixed environment.
    pub environment: Vec<(String, String)>,
    /// What its runtime prints on stderr when an allocation is refused.
    pub out_of_memory: Vec<String>,
    /// Bytes that its runtime may use on top of the memory limit.
    pub memory_allowance: u64,
    /// It cannot work without reading `/proc`, as the sanitizers cannot.
    pub reads_proc: bool,
    /// Let its addresses and its process id vary, to see whether its output depends on them.
    pub varied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a free processor does not count.
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
    /// The size of the scratch folder.
    pub scratch: u64,
    /// Processes and threads together.
    pub processes: u64,
}

impl Limits {
    /// For a problem's own programs: references, validators, generators and checkers.
    pub const GENEROUS: Self = Self {
        cpu: Duration::from_secs(30),
        wall: Duration::from_secs(60),
        memory: 2048 * MIB,
        output: 1024 * MIB,
        scratch: 1024 * MIB,
        processes: 1024,
    };

    /// These limits with another CPU time, and the wall time that goes with it.
    pub fn with_cpu(self, cpu: Duration) -> Self {
        Self { cpu, wall: cpu * 2 + Duration::from_secs(1), ..self }
    }
}

/// The limits of a problem that sets none.
impl Default for Limits {
    fn default() -> Self {
        Self { memory: 256 * MIB, output: 8 * MIB, scratch: 64 * MIB, processes: 128, ..Self::GENEROUS }
            .with_cpu(Duration::from_secs(2))
    }
}

#[derive(Clone, Copy)]
pub struct RunSpec<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub args: &'a [String],
    pub input: &'a [u8],
    pub after_input: AfterInput<'a>,
    /// Put in the scratch folder, which is the working directory, before the program starts.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl<'a> RunSpec<'a> {
    pub fn new(program: &'a Program, limits: Limits) -> Self {
        Self { program, limits, args: &[], input: &[], after_input: AfterInput::Close, files: &[] }
    }
}

/// What becomes of stdin after the input's last byte.
#[derive(Clone, Copy)]
pub enum AfterInput<'a> {
    Close,
    /// It stays open. A program seen waiting on it is sent these bytes, and then stdin is closed.
    HoldOpen {
        release: &'a [u8],
    },
}

#[derive(Clone, Debug)]
pub struct Execution {
    pub ending: Ending,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// Its start and its end, when it is long.
    pub stderr: Vec<u8>,
    pub usage: Usage,
    /// It was seen blocked on a stdin that was held open.
    pub waited_for_input: bool,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub fn stderr_text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.stderr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Cpu,
    Wall,
    Memory,
    Output,
    Scratch,
    Processes,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Of the program and everything that it started.
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// Two programs that ran with each one's stdout joined to the other's stdin.
#[derive(Clone, Debug)]
pub struct Dialogue {
    pub program: Execution,
    pub partner: Execution,
    /// The partner ended before the program did.
    pub partner_ended_first: bool,
}
