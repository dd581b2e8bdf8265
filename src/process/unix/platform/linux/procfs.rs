//! What /proc says about the launcher's descendants, and about the machine.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{Pid, getpid, getuid};

use crate::process::unix::platform::common::Sample;

/// Fields of a `stat` file, counted from the one after the name.
const STATE: usize = 0;
const PARENT: usize = 1;
const CPU_TICKS: std::ops::Range<usize> = 11..15;
const RESIDENT_PAGES: usize = 21;

pub struct Process {
    pub folder: PathBuf,
    /// The folder of each thread, the first thread's first.
    pub threads: Vec<PathBuf>,
}

pub struct Stat {
    pub name: String,
    fields: Vec<String>,
}

impl Stat {
    pub fn of(folder: &Path) -> Option<Self> {
        let text = read(folder, "stat")?;
        // The program chooses its name, brackets and all.
        let (start, rest) = text.rsplit_once(") ")?;
        Some(Self {
            name: start.split_once('(')?.1.to_owned(),
            fields: rest.split(' ').take(RESIDENT_PAGES + 1).map(String::from).collect(),
        })
    }

    pub fn state(&self) -> &str {
        &self.fields[STATE]
    }

    fn number(&self, field: usize) -> u64 {
        self.fields.get(field).and_then(|text| text.parse().ok()).unwrap_or(0)
    }
}

pub fn read(folder: &Path, name: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(1024);
    File::open(folder.join(name)).ok()?.take(1 << 20).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn numbered_entries(folder: &Path) -> impl Iterator<Item = i32> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn folder_of(pid: i32) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn children(pid: i32, threads: &[PathBuf]) -> Vec<i32> {
    let lists: Vec<String> = threads.iter().filter_map(|thread| read(thread, "children")).collect();
    if !lists.is_empty() {
        return lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|pid| pid.parse().ok()).collect();
    }
    // Some kernels are built without those lists.
    let is_child = |&other: &i32| Stat::of(&folder_of(other)).is_some_and(|stat| stat.number(PARENT) == pid as u64);
    numbered_entries(Path::new("/proc")).filter(is_child).collect()
}

pub fn own_children() -> impl Iterator<Item = Pid> {
    children(getpid().as_raw_nonzero().get(), &["/proc/thread-self".into()]).into_iter().filter_map(Pid::from_raw)
}

pub fn descendants() -> Vec<Process> {
    let mut pending: Vec<i32> = own_children().map(|pid| pid.as_raw_nonzero().get()).collect();
    let mut found = Vec::new();
    while let Some(pid) = pending.pop() {
        let folder = folder_of(pid);
        let threads: Vec<_> =
            numbered_entries(&folder.join("task")).map(|thread| folder.join(format!("task/{thread}"))).collect();
        if !threads.is_empty() {
            pending.extend(children(pid, &threads));
            found.push(Process { folder, threads });
        }
    }
    found
}

pub fn sample(memory_limit: u64) -> Sample {
    let processes = descendants();
    let mut sample = Sample::default();
    let mut resident = Vec::new();
    for process in &processes {
        let Some(stat) = Stat::of(&process.folder) else { continue };
        let ticks: u64 = CPU_TICKS.map(|field| stat.number(field)).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        sample.tasks += process.threads.len() as u64;
        // A first thread that has left reports no memory, though the others still hold it.
        let living =
            if stat.state() == "Z" { process.threads.last().and_then(|thread| Stat::of(thread)) } else { Some(stat) };
        resident
            .push((process, living.map_or(0, |stat| stat.number(RESIDENT_PAGES)) * rustix::param::page_size() as u64));
        let delays =
            process.threads.iter().filter_map(|thread| read(thread, "schedstat")?.split(' ').nth(1)?.parse().ok());
        sample.delay = sample.delay.max(Duration::from_nanos(delays.max().unwrap_or(0)));
    }
    sample.memory = resident.iter().map(|(_, bytes)| bytes).sum();
    if resident.len() > 1 && sample.memory > memory_limit {
        // Forked processes share pages, which that sum counts once for each.
        sample.memory = resident.iter().map(|(process, bytes)| own_share(process).unwrap_or(*bytes)).sum();
    }
    sample
}

fn own_share(process: &Process) -> Option<u64> {
    let Some(rollup) = read(&process.folder, "smaps_rollup") else {
        // One that has ended since it was listed holds nothing.
        return Stat::of(&process.folder)
            .is_none_or(|stat| stat.number(RESIDENT_PAGES) == 0 && process.threads.len() == 1)
            .then_some(0);
    };
    let kib: u64 =
        rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?.parse().ok()?;
    Some(kib << 10)
}

/// All the processes and threads there are, which is no fewer than the user's.
pub fn tasks_on_machine() -> u64 {
    let listed = || read(Path::new("/proc"), "loadavg")?.split(['/', ' ']).nth(4)?.parse().ok();
    listed().unwrap_or(0)
}

/// Those that count against this user's limit, from which root is exempt.
pub fn tasks_of_user() -> u64 {
    let user = getuid();
    let folders = numbered_entries(Path::new("/proc")).filter_map(|pid| folder_of(pid).join("task").metadata().ok());
    // A folder has two links, and one more for each folder in it.
    let own = folders.filter(|folder| !user.is_root() && folder.uid() == user.as_raw());
    own.map(|folder| folder.nlink().saturating_sub(2)).sum()
}

/// How many processes the kernel has killed for lack of memory, on the whole machine.
pub fn oom_kills() -> u64 {
    let counters = read(Path::new("/proc"), "vmstat").unwrap_or_default();
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}
