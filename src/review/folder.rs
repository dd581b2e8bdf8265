//! A results folder under review. Its files are the only truth, so every request starts by looking at them again.
//!
//! A save writes the teacher's table, the feedback of the students whom it concerns, grades.csv and the sheet for the
//! course site. The large files for the whole class are written later, in one go.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use crate::course::{
    Decision, Edit, GradedClass, KeptAside, OwnTable, RESULTS, RunRecord, Scores, columns_of, comment_bank,
};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::model::Comment;
use crate::report::gradebook::{about_kept_files, amend, republish};
use crate::report::html::{ClassReport, Marking};
use crate::table::Table;

/// After this long with no change, the teacher has probably stopped.
const PAUSE: Duration = Duration::from_secs(300);
const FROM_EARLY_RELEASE: &str = "An earlier release wrote this folder, so it can be read here but not changed. \
    Run the same `dauber grade` once more, and then you can mark here.";

/// Runs `dauber regrade` on the folder, and returns what it said on stderr.
pub type Regrade = Box<dyn Fn() -> Result<String> + Send>;

pub struct ReviewedFolder {
    pub(super) class: GradedClass,
    pub(super) bank: Vec<(Comment, usize)>,
    /// It grows with every change.
    pub(super) version: u64,
    /// It grows when another run has replaced the results.
    pub(super) runs: u64,
    decisions: Vec<Decision>,
    history: Vec<RunRecord>,
    /// The files as they were when they were last read.
    seen_results: Option<(u64, SystemTime)>,
    seen_tables: Option<[Vec<u8>; 3]>,
    /// Why the tables on the disk could not be applied.
    trouble: Option<String>,
    /// The students whose feedback is out of date, and the scores in the sheet that is on the disk.
    unwritten: Option<(BTreeSet<usize>, Scores)>,
    /// When a mark last changed, if the large files do not have it yet.
    changed_at: Option<Instant>,
    regrade: Regrade,
    jobs: usize,
    tell: fn(&str),
}

fn stamp_of_results(folder: &Path) -> Option<(u64, SystemTime)> {
    let file = folder.join(RESULTS).metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

impl ReviewedFolder {
    /// `tell` gets what the teacher should read in the terminal.
    pub fn open(path: &Path, regrade: Regrade, jobs: usize, tell: fn(&str)) -> Result<Self> {
        let mut folder = Self {
            seen_results: stamp_of_results(path),
            class: GradedClass::open(path)?,
            history: RunRecord::history(path),
            bank: Vec::new(),
            decisions: Vec::new(),
            version: 0,
            runs: 0,
            seen_tables: None,
            trouble: None,
            unwritten: None,
            changed_at: None,
            regrade,
            jobs,
            tell,
        };
        folder.catch_up();
        Ok(folder)
    }

    pub(super) fn report(&self) -> ClassReport<'_> {
        let marking = Marking { can_edit: self.class.record.is_some(), bank: &self.bank, decisions: &self.decisions };
        ClassReport {
            results: &self.class.results,
            folder: &self.class.folder,
            history: &self.history,
            marking: Some(marking),
        }
    }

    /// What the teacher must know before trusting the page.
    pub fn warning(&self) -> Option<String> {
        let pending = "The adjustments have rows that take effect only when the class is graded again.";
        let standing =
            self.class.record.is_none().then_some(FROM_EARLY_RELEASE).or(self.class.needs_regrade.then_some(pending));
        self.trouble.clone().or(standing.map(String::from))
    }

    pub fn is_behind(&self) -> bool {
        self.changed_at.is_some()
    }

    /// An error without the folder's own path.
    pub(super) fn shortened(&self, error: &Error) -> String {
        error.to_string().replace(&self.class.folder.join("").to_string_lossy()[..], "")
    }

    /// Takes in whatever an editor, another server or another run has changed.
    pub fn catch_up(&mut self) {
        let trouble = self.read_again().and_then(|()| self.write_small_files()).err();
        self.trouble = trouble.map(|error| {
            format!("The page and the files may disagree until this is fixed: {}.", self.shortened(&error))
        });
    }

    fn read_again(&mut self) -> Result<()> {
        let (path, stamp) = (self.class.folder.clone(), stamp_of_results(&self.class.folder));
        if stamp != self.seen_results {
            (self.class, self.history) = (GradedClass::open(&path)?, RunRecord::history(&path));
            (self.seen_results, self.seen_tables, self.unwritten, self.changed_at) = (stamp, None, None, None);
            (self.version, self.runs) = (self.version + 1, self.runs + 1);
        }
        let [a, b, c] = OwnTable::ALL.map(|table| self.bytes_of(table));
        let bytes = [a?, b?, c?];
        if self.class.record.is_some() && self.seen_tables.as_ref() != Some(&bytes) {
            self.apply(bytes)
        } else {
            Ok(())
        }
    }

    fn bytes_of(&self, table: OwnTable) -> Result<Vec<u8>> {
        Ok(files::read_if_present(&self.class.path_of(table)?)?.unwrap_or_default())
    }

    /// Works the marks out from these bytes of the three tables. On an error nothing is changed.
    fn apply(&mut self, bytes: [Vec<u8>; 3]) -> Result<()> {
        let [a, b, c] = OwnTable::ALL.map(|table| {
            let bytes = Some(&bytes[table as usize]).filter(|bytes| !bytes.is_empty());
            bytes.map(|bytes| Table::parse(&self.class.path_of(table)?, bytes, columns_of(table))).transpose()
        });
        let (tables, scores) = ([a?, b?, c?], self.class.scores());
        let changed = self.class.apply(&tables)?;
        let [adjustments, _, comments] = &tables;
        self.decisions = adjustments.as_ref().map(Decision::all_in).unwrap_or_default();
        self.bank = comments.as_ref().map(comment_bank).unwrap_or_default();
        (self.seen_tables, self.version) = (Some(bytes), self.version + 1);
        if !changed.is_empty() {
            self.unwritten.get_or_insert((BTreeSet::new(), scores)).0.extend(changed);
            self.changed_at = Some(Instant::now());
        }
        Ok(())
    }

    fn write_small_files(&mut self) -> Result<()> {
        let Some((students, scores)) = &self.unwritten else { return Ok(()) };
        self.tell_of(amend(&self.class, &Vec::from_iter(students.iter().copied()), scores)?);
        self.unwritten = None;
        Ok(())
    }

    fn tell_of(&self, kept: Option<KeptAside>) {
        kept.iter().for_each(|kept| (self.tell)(&about_kept_files(kept)));
    }

    /// Returns the edit that undoes it. One that the tables' readers refuse, or that cannot be graded, leaves no trace.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<Edit> {
        if self.class.record.is_none() {
            return Err(Error::Usage(FROM_EARLY_RELEASE.into()));
        }
        // Another server on the same folder waits here. Some network file systems have no locks.
        let lock = File::open(&self.class.folder).while_trying("open", &self.class.folder)?;
        let _ = lock.lock();
        self.read_again()?;
        let (path, needed_regrade) = (self.class.path_of(edit.table)?, self.class.needs_regrade);
        let mut tables = self.seen_tables.clone().unwrap_or_default();
        let items = self.class.results.submissions.first().map_or(&[][..], |result| &result.hand_in.manual);
        let (bytes, undo) = edit.apply(&path, &tables[edit.table as usize], items)?;
        let old = std::mem::replace(&mut tables[edit.table as usize], bytes.clone());
        self.apply(tables)?;
        let mut saved = files::replace_if_unchanged(&path, &old, &bytes);
        if saved.is_ok() && self.class.needs_regrade && (!needed_regrade || edit.table == OwnTable::Adjustments) {
            saved = self.regrade().inspect_err(|_| drop(files::replace_if_unchanged(&path, &bytes, &old)));
        }
        self.catch_up();
        saved.map(|()| undo)
    }

    pub(super) fn regrade(&mut self) -> Result<()> {
        let (runs, said) = (self.runs, (self.regrade)()?);
        self.catch_up();
        let cause = said.rsplit_once("error: ").map_or(&said[..], |(_, cause)| cause).trim();
        if self.runs > runs {
            Ok(())
        } else {
            Err(Error::Usage(format!("This needs the class to be graded again, which failed: {cause}")))
        }
    }

    /// Brings the large files up to date, if they are not.
    pub fn write_all(&mut self) -> Result<()> {
        self.catch_up();
        if self.is_behind() {
            self.tell_of(republish(&self.class, self.jobs)?);
            let path = &self.class.folder;
            (self.class.record, self.history) = (RunRecord::latest(path)?, RunRecord::history(path));
            (self.seen_results, self.changed_at, self.version) = (stamp_of_results(path), None, self.version + 1);
        }
        Ok(())
    }

    pub fn has_paused(&self) -> bool {
        self.changed_at.is_some_and(|time| time.elapsed() > PAUSE)
    }
}
