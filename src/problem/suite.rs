//! `[suite]`: unit tests. Each file of it is built and run by itself, and each of its tests is a case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::values::Seconds;
use super::{Case, CaseKind};
use crate::compare::{Policy, split_lines};
use crate::compile::{BuildPlan, Languages, Provided};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::files::{self, NamedFile};
use crate::submission::to_utf8;
use crate::text;

pub const TEST_LIST: &str = "tests.json";
/// Where our own drivers write.
const DRIVER_REPORT: &str = "dauber-report.tap";
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Where Debian and Ubuntu keep JUnit 5, and what it needs for tests of JUnit 4.
const SYSTEM_JARS: [&str; 12] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "junit-vintage-engine",
    "junit4",
    "hamcrest",
    "opentest4j",
    "apiguardian-api",
    "univocity-parsers",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuiteRow {
    pub files: Vec<PathBuf>,
    framework: Option<Framework>,
    command: Option<Vec<String>>,
    report: Option<String>,
    time_limit: Option<Seconds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Pytest,
    Unittest,
    Junit,
}

#[derive(Clone, Debug)]
pub struct Suite {
    pub files: Vec<SuiteFile>,
    pub framework: Option<Framework>,
    /// The file in the working folder that holds the results. Without one, stdout does.
    pub report: Option<String>,
    /// CPU time for all the tests of one file.
    pub time_limit: Duration,
    pub list_path: PathBuf,
    pub list: TestList,
}

#[derive(Clone, Debug)]
pub struct SuiteFile {
    pub path: PathBuf,
    pub hash: String,
    pub plan: BuildPlan,
}

/// What the reference's run reported, as `generate` stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestList {
    pub format_version: u32,
    pub files: BTreeMap<String, ListedFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedFile {
    pub hash: String,
    pub tests: Vec<String>,
}

impl TestList {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and maps always serialise") + "\n"
    }
}

impl SuiteRow {
    /// Why it cannot take effect as it is written.
    pub fn flaw(&self, languages: &Languages) -> Option<String> {
        let mut stems: Vec<_> = self.files.iter().map(|path| path.file_stem()).collect();
        stems.sort();
        let extension = self.framework.map(|framework| if framework == Framework::Junit { ".java" } else { ".py" });
        let is_odd = |name: &String| match extension {
            Some(extension) => !name.ends_with(extension),
            None => self.command.is_none() && languages.of_file(name).is_none(),
        };
        if self.files.is_empty() || stems.windows(2).any(|pair| pair[0] == pair[1]) {
            Some("needs `files`, each with a name of its own".into())
        } else if self.framework.is_some() && (self.command.is_some() || self.report.is_some()) {
            Some("cannot have `command` or `report` beside `framework`, which decides both".into())
        } else if self.command.as_ref().is_some_and(Vec::is_empty) {
            Some("has an empty `command`".into())
        } else {
            let odd = self.files.iter().map(|path| files::name_of(path)).find(is_odd)?;
            Some(format!(
                "cannot run `{odd}`; name its `framework` or a `command`, and list helper files in `provided`"
            ))
        }
    }

    fn plan(&self, file: NamedFile, base: &BuildPlan, languages: &Languages) -> BuildPlan {
        let mut plan = base.clone();
        let mut files = plan.provided.pop().map_or(Vec::new(), |set| set.files);
        let has = |files: &[NamedFile], part: &str| files.iter().any(|file| file.name.contains(part));
        let driver = match self.framework {
            Some(Framework::Junit) => {
                let source = String::from_utf8_lossy(&file.bytes);
                let package = source.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
                plan.arguments =
                    vec![package.map_or(file.stem().into(), |package| format!("{}.{}", package.trim(), file.stem()))];
                if !has(&files, "junit-platform") {
                    plan.class_path = SYSTEM_JARS.map(|name| format!("/usr/share/java/{name}.jar")).into();
                }
                Some(NamedFile::new("DauberTests.java", include_str!("drivers/DauberTests.java")))
            }
            Some(framework) => {
                plan.arguments =
                    vec![if framework == Framework::Pytest { "pytest" } else { "unittest" }.into(), file.name.clone()];
                // It replaces the student's, which pytest would obey.
                files.extend((!has(&files, "conftest.py")).then(|| NamedFile::new("conftest.py", "")));
                Some(NamedFile::new("dauber_tests.py", include_str!("drivers/dauber_tests.py")))
            }
            None => None,
        };
        plan.command =
            self.command.as_ref().map(|words| words.iter().map(|word| word.replace("{file}", &file.name)).collect());
        plan.runs_among_its_files = true;
        if plan.command.is_none() {
            plan.main = Some(driver.as_ref().unwrap_or(&file).name.clone());
        }
        files.extend([file].into_iter().chain(driver));
        plan.provide(Provided { language: None, files }, languages);
        plan
    }
}

impl Suite {
    pub fn load(row: &SuiteRow, folder: &Path, base: &BuildPlan, languages: &Languages) -> Result<Self> {
        let load_one = |written: &PathBuf| {
            let path = files::join_tidily(folder, written);
            let mut file = NamedFile::new(files::name_of(&path), files::read(&path)?);
            if languages.is_code(&file.name) {
                to_utf8(&mut file.bytes, None);
            }
            // A provided file may hold the data from which tests are made.
            let parts = base.provided_files().chain([&file]);
            let lines = parts.flat_map(|it| split_lines(it.bytes.trim_ascii_end())).map(<[u8]>::trim_ascii_end);
            let hash = lines.fold(Digest::default(), Digest::with).finish()[..16].to_owned();
            Ok(SuiteFile { path, hash, plan: row.plan(file, base, languages) })
        };
        let list_path = folder.join(TEST_LIST);
        // A list that cannot be read is stale, and `generate` writes it again.
        let stored = files::read_if_present(&list_path)?.unwrap_or_default();
        Ok(Self {
            files: row.files.iter().map(load_one).collect::<Result<_>>()?,
            framework: row.framework,
            report: row.framework.map(|_| DRIVER_REPORT.into()).or(row.report.clone()),
            time_limit: row.time_limit.map_or(DEFAULT_TIME, |time| time.0),
            list: serde_json::from_str(&text::decode(&stored).text).unwrap_or_default(),
            list_path,
        })
    }

    /// The first file that has changed since its tests were listed.
    pub fn unlisted(&self) -> Option<Error> {
        let is_listed = |file: &&SuiteFile| self.list.files.get(&file.name()).is_some_and(|it| it.hash == file.hash);
        let file = self.files.iter().find(|file| !is_listed(file))?;
        Some(Error::invalid(
            &file.path,
            format!("{TEST_LIST} is older than this file or a provided one; run `dauber generate`"),
        ))
    }

    pub fn cases(&self, folder: &Path) -> Vec<Case> {
        let mut cases = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            for test in self.list.files.get(&file.name()).iter().flat_map(|listed| &listed.tests) {
                let kind = CaseKind::Test { file: index, name: test.clone() };
                cases.push(Case::bare(format!("{}/{test}", file.stem()), kind, folder, Policy::default()));
            }
        }
        cases
    }
}

impl SuiteFile {
    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}
