//! How a run ended, in plain words.

use super::{Ending, Execution, Limits, MIB, Resource};

/// Of what a failed helper said, this many last lines are passed on.
const LAST_LINES: usize = 8;

impl Ending {
    /// A phrase that follows "it": "exited with code 3".
    pub fn describe(self, limits: &Limits) -> String {
        let mib = |bytes: u64| (bytes as f64 / MIB as f64 * 1000.0).round() / 1000.0;
        match self {
            Self::Exited(code) => format!("exited with code {code}"),
            Self::Signalled(signal) => format!("crashed with {}", describe_signal(signal)),
            Self::Exceeded(Resource::Cpu) => format!("used more than {} s of CPU time", limits.cpu.as_secs_f64()),
            Self::Exceeded(Resource::Wall) => {
                format!("was still asleep or waiting after {} s on the wall clock", limits.wall.as_secs_f64())
            }
            Self::Exceeded(Resource::Memory) => format!("needed more than {} MiB of memory", mib(limits.memory)),
            Self::Exceeded(Resource::Output) => format!("printed more than {} MiB", mib(limits.output)),
            Self::Exceeded(Resource::Scratch) => format!("wrote more than {} MiB of files", mib(limits.scratch)),
            Self::Exceeded(Resource::Processes) => {
                format!("started more than {} processes or threads", limits.processes)
            }
        }
    }
}

impl Execution {
    /// How one of a problem's own programs failed, with the end of its stderr. It follows "it".
    pub fn describe_failure(&self, limits: &Limits) -> String {
        let stderr = self.stderr_text();
        let lines: Vec<&str> = stderr.trim().lines().collect();
        let words = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
        let ending = self.ending.describe(limits);
        if words.is_empty() { ending } else { format!("{ending}, saying: {words}") }
    }
}

/// What a program that died of this signal did, as a phrase that follows "crashed with".
fn describe_signal(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), String::from);
    let (what, why) = match signal {
        libc::SIGSEGV => ("a segmentation fault", "it used memory that is not its own, as with a bad index or pointer"),
        libc::SIGBUS => ("a bus error", "it used an address where there is no memory"),
        libc::SIGFPE => ("an arithmetic error", "most often a division or remainder by zero"),
        libc::SIGABRT => ("an abort", "an assertion failed, an exception went uncaught, or memory was found damaged"),
        libc::SIGILL | libc::SIGTRAP => {
            ("an illegal instruction", "most often a function that ends without its return, or a null pointer")
        }
        libc::SIGPIPE => ("a broken pipe", "it wrote to something that had stopped reading"),
        libc::SIGSYS => ("a forbidden system call", "32-bit programs cannot run here"),
        libc::SIGKILL => ("a kill", "it killed itself, or the machine ran out of memory"),
        _ => return name,
    };
    format!("{what} ({name}): {why}")
}
