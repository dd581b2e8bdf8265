//! Picks the program out of an unpacked hand-in, and says what was done on the way.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::gather::{code_of, gather, transcoded};
use super::{Reading, Unpacked, includes, names, project_files, repeat_suffix, taken, transcode};
use crate::compile::{BuildPlan, Dependencies, Language, Languages, Sources, Start, Starts, program_at};
use crate::files::NamedFile;
use crate::messages::{Argument, Message, message};
use crate::source::Syntax;
use crate::text;

/// Each of these costs a build and a run of every case.
const MOST_OTHER_PROGRAMS: usize = 6;

pub struct Intake<'a> {
    /// The likeliest reading, or why there is nothing to run.
    pub program: Result<Reading, Message>,
    /// What was left out, whichever reading is graded.
    pub notes: Vec<Message>,
    /// What was left out although it might have held the real work.
    pub doubts: Vec<Message>,
    languages: &'a Languages,
    plan: &'a BuildPlan,
    /// The teacher's code starts the program.
    has_driver: bool,
    /// Every file, before any program is picked out of them.
    all: Sources,
    start: Option<Start>,
    other_starts: Vec<Start>,
}

/// The same files, started somewhere else.
pub struct OtherProgram {
    pub reading: Reading,
    /// One of the two uses the other, so they are one piece of work.
    pub is_related: bool,
}

impl<'a> Intake<'a> {
    /// `main` is the teacher's choice of the file to grade.
    pub fn new(unpacked: Unpacked, languages: &'a Languages, plan: &'a BuildPlan, mut main: Option<&str>) -> Self {
        let (mut notes, doubts, mut unused) = (Vec::new(), unpacked.doubts(), unpacked.unused());
        let mut failure = unpacked.failure.clone();
        let mut all = gather(unpacked, languages, &mut notes, &mut unused);
        if failure.is_none() && !plan.taken.is_empty() && !all.files.is_empty() {
            // The student's copies of the teacher's files are no candidates.
            let provided: Vec<_> = plan.provided_files().map(|it| names::file_name(&it.name)).collect();
            all.files.retain(|file| !provided.contains(&names::file_name(&file.name)));
            if taken::obey_choice(&mut all, &plan.taken, &mut main, &mut notes) {
                let rest = taken::take(&mut all, &plan.taken, languages, &mut notes);
                failure = rest.map(|rest| unused.extend(rest)).err();
            }
        }
        let mut intake = Self {
            program: Err(message!("empty-hand-in")),
            notes,
            doubts,
            languages,
            plan,
            has_driver: false,
            all,
            start: None,
            other_starts: Vec::new(),
        };
        if let Some(reason) = failure {
            (intake.program, intake.notes, intake.doubts) = (Err(reason), Vec::new(), Vec::new());
        } else if let Some(start) = intake.start_under_driver() {
            intake.notes.extend((!unused.is_empty()).then(|| message!("not-used", names = Argument::names(&unused))));
            intake.has_driver = true;
            intake.program = Ok(intake.read_from(&intake.all, &start, None));
            intake.start = Some(start);
        } else if intake.all.files.iter().all(|file| languages.of_file(&file.name).is_none()) {
            unused.extend(intake.all.files.iter().map(|file| file.name.clone()));
            intake.doubts.extend((!unused.is_empty()).then(|| message!("no-source", names = Argument::names(&unused))));
            let reasons = intake
                .doubts
                .drain(..)
                .reduce(|first, second| message!("two-sentences", first = first, second = second));
            intake.program = reasons.map_or(intake.program, Err);
        } else {
            intake.notes.extend((!unused.is_empty()).then(|| message!("not-used", names = Argument::names(&unused))));
            let is_there = |name: &&str| {
                intake.all.files.iter().any(|file| names::file_name(&file.name) == *name || file.name == *name)
            };
            let main = main.or(plan.main.as_deref().filter(is_there));
            intake.program = intake.choose_start(main).map(|start| {
                let reading = intake.read_from(&intake.all, &start, None);
                intake.start = Some(start);
                reading
            });
        }
        intake
    }

    /// Where the teacher's code starts the program, any of the student's sources only tells the language.
    fn start_under_driver(&self) -> Option<Start> {
        let provided = self.plan.provided_files();
        let has_header_for = |file: &&NamedFile| {
            self.languages
                .of_file(&file.name)
                .is_some_and(|language| self.all.files.iter().any(|own| language.is_header(&own.name)))
        };
        let mut sources: Vec<_> = self
            .all
            .files
            .iter()
            .chain(provided.filter(has_header_for))
            .filter_map(|it| Some((it, self.languages.of_file(&it.name)?)))
            .collect();
        let is_own = |file: &NamedFile| self.all.file(&file.name).is_some();
        sources.sort_by_key(|(file, language)| {
            (!self.plan.languages.contains(&self.language_for(language).name), !is_own(file))
        });
        let (file, language) = sources.first().filter(|(_, language)| !self.plan.provided_for(language).is_empty())?;
        let built = self.plan.complete(&Sources::new(self.language_for(language), self.all.files.clone(), &file.name));
        let is_driven = self.plan.provided_for(&built.language).iter().any(|provided| provided.name == built.main);
        is_driven.then(|| Start { file: file.name.clone(), class: None })
    }

    /// A `.c` file can join a teacher's C++.
    fn language_for<'l>(&'l self, own: &'l Language) -> &'l Language {
        let wanted = self.plan.languages.first().and_then(|name| self.languages.named(name));
        let fits = |wanted: &&Language| own.syntax == Some(Syntax::C) && wanted.syntax == Some(Syntax::Cpp);
        wanted.filter(fits).filter(|_| !self.plan.languages.contains(&own.name)).unwrap_or(own)
    }

    fn choose_start(&mut self, main: Option<&str>) -> Result<Start, Message> {
        let starts = Starts::among(&transcoded(&self.all, self.languages, None, &mut Vec::new()).files, self.languages);
        let files_of = |starts: &[&Start]| Argument::names(&starts.iter().map(|it| &it.file).collect::<Vec<_>>());
        let likely: Vec<_> = starts.likely.iter().collect();
        if let Some(main) = main {
            let sources =
                self.all.files.iter().map(|file| &file.name).filter(|name| self.languages.of_file(name).is_some());
            let named: Vec<_> = sources
                .filter(|name| *name == main || (names::file_name(name) == main && self.all.file(main).is_none()))
                .collect();
            let [file] = named[..] else {
                return Err(message!("chosen-is-absent", name = main, names = files_of(&likely)));
            };
            let others: Vec<_> = likely.into_iter().filter(|start| start.file != *file).collect();
            self.notes.extend(
                (!others.is_empty()).then(|| message!("teacher-chose", name = file, names = files_of(&others))),
            );
            return Ok(starts
                .all()
                .find(|start| start.file == *file)
                .cloned()
                .unwrap_or(Start { file: file.clone(), class: None }));
        }
        if likely.len() > 1 && !self.holds_only_copies(likely.len()) {
            self.other_starts = starts.likely.clone();
            return Err(message!("several-programs", names = files_of(&likely)));
        }
        if let [first, copies @ ..] = &likely[..]
            && !copies.is_empty()
        {
            self.notes.push(message!("same-as", name = &first.file, names = files_of(copies)));
        }
        self.other_starts = starts.unlikely.clone();
        Ok(likely[0].clone())
    }

    /// Whether the hand-in's only code is one file, so many times over.
    fn holds_only_copies(&self, copies: usize) -> bool {
        let code = self.code();
        let same =
            |a: &NamedFile, b: &NamedFile| a.bytes == b.bytes && names::extension(&a.name) == names::extension(&b.name);
        code.len() == copies && code.windows(2).all(|pair| same(&pair[0], &pair[1]))
    }

    fn read_from(&self, all: &Sources, start: &Start, code_page: Option<&'static Encoding>) -> Reading {
        let mut notes = Vec::new();
        let own = self.languages.of_file(&start.file).expect("a start is a source");
        let mut language = self.language_for(own).clone();
        language.extensions.extend(own.extensions.iter().filter(|_| language.name != own.name).cloned());
        let language = &language;
        let mut all = transcoded(all, self.languages, code_page, &mut notes);
        (all.language, all.main) = (language.clone(), start.file.clone());
        repeat_suffix::restore_names(&mut all, &mut notes);
        let start = Start { file: all.main, class: start.class.clone() };
        let own = if self.has_driver {
            Sources::new(language, all.files, &start.file)
        } else {
            program_at(&start, all.files, language)
        };
        let mut sources = self.plan.complete(&Sources { originals: all.originals.clone(), ..own.clone() });
        let provided = self.plan.provided_for(language);
        let is_edited = |file: &&NamedFile| {
            provided.iter().any(|it| {
                names::file_name(&it.name).eq_ignore_ascii_case(names::file_name(&file.name))
                    && it.bytes.trim_ascii() != file.bytes.trim_ascii()
            })
        };
        let replaced: Vec<_> = own.files.iter().filter(is_edited).map(|file| &file.name).collect();
        notes.extend(
            (!replaced.is_empty()).then(|| message!("replaced-by-provided", names = Argument::names(&replaced))),
        );
        includes::point_to_own_headers(&mut sources);
        project_files::follow_cargo(&mut sources);

        let names = own.files.iter().map(|file| &file.name).filter(|name| self.languages.of_file(name).is_some());
        let (own, foreign): (Vec<_>, Vec<_>) = names.partition(|name| language.is_source(name));
        if (own.len() > 1 && language.runs_its_source() && !self.has_driver)
            || self.other_starts.iter().any(|other| other.file != start.file)
        {
            notes.push(message!("run-as-main", name = &sources.main));
        }
        if !foreign.is_empty() {
            notes.push(message!("other-language", name = &sources.main, names = Argument::names(&foreign)));
        }
        Reading { sources, notes }
    }

    /// When there is nothing to run: the files among which the teacher could choose.
    pub fn choices(&self) -> Vec<String> {
        let is_about_names = |reason: &Message| reason.id().starts_with("wanted-") || reason.id() == "chosen-is-absent";
        if self.program.as_ref().is_err_and(is_about_names) {
            let names = self.all.files.iter().map(|file| file.name.clone());
            return names.filter(|name| self.languages.of_file(name).is_some()).collect();
        }
        self.other_starts.iter().map(|start| start.file.clone()).collect()
    }

    /// The student's files in which the program starts, or among which there was no way to choose.
    pub fn start_files(&self) -> Vec<String> {
        match &self.start {
            _ if self.has_driver => Vec::new(),
            Some(start) => vec![start.file.clone()],
            None => self.other_starts.iter().map(|start| start.file.clone()).collect(),
        }
    }

    /// The file in which the likeliest reading starts, named as it was handed in.
    pub fn main_file(&self) -> Option<String> {
        let sources = &self.program.as_ref().ok()?.sources;
        Some(sources.originals.get(&sources.main)?.name.clone())
    }

    /// The code under the names that it is built by, so that the teacher can build it too.
    pub fn code_to_keep(&self) -> Vec<NamedFile> {
        let mut files = self.code();
        for (name, original) in self.program.iter().flat_map(|reading| &reading.sources.originals) {
            let is_it =
                |file: &&mut NamedFile| self.all.originals.get(&file.name).is_some_and(|it| Arc::ptr_eq(it, original));
            files.iter_mut().filter(is_it).for_each(|file| file.name.clone_from(name));
        }
        files
    }

    /// Every source and header in UTF-8, whichever program it belongs to.
    fn code(&self) -> Vec<NamedFile> {
        code_of(&self.all, self.languages)
    }

    /// The chosen program in each other code page that its files could be in.
    pub fn in_other_code_pages(&self) -> Vec<Reading> {
        let (Some(start), Ok(likeliest)) = (&self.start, &self.program) else { return Vec::new() };
        let code = self.all.files.iter().filter(|file| self.languages.is_code(&file.name));
        let texts: Vec<_> =
            code.map(|file| &file.bytes[..]).filter(|bytes| transcode::may_be_in_code_page(bytes)).collect();
        let pages = if texts.is_empty() { Vec::new() } else { text::code_pages(&texts) };
        let mut readings: Vec<Reading> = Vec::new();
        let mut unescaped = self.all.clone();
        unescaped.files.iter_mut().for_each(|file| transcode::drop_escapes_of_trail_bytes(&mut file.bytes));
        let versions = [&self.all].into_iter().chain(Some(&unescaped).filter(|it| it.files != self.all.files));
        for reading in versions.flat_map(|all| pages.iter().map(move |page| self.read_from(all, start, Some(page)))) {
            if readings.iter().chain([likeliest]).all(|known| known.sources.files != reading.sources.files) {
                readings.push(reading);
            }
        }
        readings
    }

    /// With no chosen program, these are the ones that there was no way to choose among.
    pub fn other_programs(&self) -> Vec<OtherProgram> {
        let Some(files) = self.other_starts.first().map(|_| self.code()) else { return Vec::new() };
        let dependencies = Dependencies::among(&files, self.languages);
        let uses = |user: &Start, used: &Start| dependencies.needed_by(&user.file).contains(used.file.as_str());
        let other = |start: &Start| OtherProgram {
            reading: self.read_from(&self.all, start, None),
            is_related: self.start.as_ref().is_some_and(|chosen| uses(chosen, start) || uses(start, chosen)),
        };
        self.other_starts.iter().take(MOST_OTHER_PROGRAMS).map(other).collect()
    }
}
