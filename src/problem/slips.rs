//! Notices about what a teacher wrote that has no effect, or is unlikely to be what was meant.

use std::path::PathBuf;

use super::manifest::Manifest;
use super::{MANIFEST, Problem};
use crate::files;
use crate::messages::listed;
use crate::model::Leniency;
use crate::process::MIB;

pub fn slips_in_settings(problem: &Problem, manifest: &Manifest) -> Vec<String> {
    let (cpu, memory) = (problem.limits.cpu.as_secs_f64(), problem.limits.memory / MIB);
    let compares = manifest.compare.is_some() || manifest.presentation_credit.is_some();
    let is_judged = problem.judge_programs().next().is_some();
    let slips = [
        (
            manifest.time_limit.is_some() && cpu >= 100.0,
            format!("`time_limit` is in seconds, so each case gets {cpu} s. Did you mean {}?", cpu / 1000.0),
        ),
        (
            memory >= 32_768,
            format!(
                "`memory_limit` is in MiB, so each case gets {} GiB. Did you mean {}?",
                memory / 1024,
                memory / 1024
            ),
        ),
        (memory < 4, "`memory_limit` is in MiB, and hardly any program can start in so little.".into()),
        (
            problem.limits.wall < problem.limits.cpu,
            "`wall_limit` is below `time_limit`, so it ends a program first.".into(),
        ),
        (
            compares && is_judged,
            "`compare` and `presentation_credit` have no effect, because a checker or an interactor decides.".into(),
        ),
        (
            problem.presentation_credit > 0.0 && problem.policy.leniency == Leniency::Tokens && !is_judged,
            "`presentation_credit` has no effect, because `compare = \"tokens\"` forgives all whitespace.".into(),
        ),
        (
            manifest.stress.is_some() && problem.generator.is_none(),
            "[stress] has no effect, because there is no `generator`.".into(),
        ),
        (
            problem.groups.iter().any(|group| group.counted)
                && problem.max_score().value() == 0.0
                && !problem.cases.is_empty(),
            "The cases are worth 0 points in all.".into(),
        ),
    ];
    let mut notices: Vec<_> = slips.into_iter().filter_map(|(is_found, notice)| is_found.then_some(notice)).collect();

    let names: Vec<_> = problem.cases.iter().map(|case| case.name.as_str()).collect();
    let patterns = problem.early_stop.iter().flat_map(|stop| stop.hold_open.unmatched(&names));
    notices.extend(
        patterns.map(|pattern| format!("The `hold_open` pattern `{pattern}` fits no case, so it holds nothing open.")),
    );
    for (name, row) in &manifest.languages {
        let unused = problem.languages.named(name.get_ref()).map(|it| it.unused_keys(row)).unwrap_or_default();
        notices.extend(unused.into_iter().map(|key| {
            format!(
                "`{key}` in [languages.{}] has no effect, because its commands have no `{{{key}}}`.",
                name.get_ref()
            )
        }));
    }
    notices
}

/// `paths` are all the files of the problem, relative to its folder.
pub fn slips_in_file_names(problem: &Problem, paths: &[PathBuf]) -> Vec<String> {
    let mut notices = Vec::new();
    let in_use = files::name_of(&problem.manifest_path);
    if in_use != MANIFEST {
        notices.push(format!("`{in_use}` was read as {MANIFEST}; give it that name."));
    }
    let named: Vec<_> = problem.secrets().into_iter().filter(|path| *path != problem.folder).collect();
    let unnamed = paths.iter().filter(|path| !named.iter().any(|named| problem.folder.join(path).starts_with(named)));
    let (mut settings, mut checkers) = (Vec::new(), Vec::new());
    for path in unnamed.filter_map(|path| path.to_str()).filter(|path| **path != in_use) {
        let (lower, is_top) = (path.to_lowercase(), !path.contains('/'));
        let is_near = strsim::damerau_levenshtein(&lower, MANIFEST) <= 2 && !lower.ends_with("html");
        let is_other_format =
            ["config.", "settings.", "problem.", "dauber."].iter().any(|stem| lower.starts_with(stem))
                && [".toml", ".yaml", ".yml", ".json", ".ini", ".cfg", ".conf"].iter().any(|end| lower.ends_with(end));
        let lacks_settings = !problem.manifest_path.exists();
        if (lower.contains(MANIFEST) && (lacks_settings || !is_top || !lower.ends_with(['~', 'k'])))
            || (is_top
                && problem.imported.is_none()
                && (is_near || is_other_format || (lacks_settings && lower.ends_with(".toml"))))
        {
            settings.push(path);
        }
        let is_checker =
            ["check.", "checker.", "chk.", "spj.", "interactor."].iter().any(|stem| lower.starts_with(stem));
        if is_checker && problem.languages.of_file(path).is_some() && problem.judge_programs().next().is_none() {
            checkers.push(path);
        }
    }
    if !settings.is_empty() {
        notices.push(format!(
            "Not read: {}. Settings belong in {MANIFEST}, at the top of the problem.",
            listed(&settings)
        ));
    }
    if !checkers.is_empty() {
        notices
            .push(format!("Not used: {}. Name a checker or an interactor in {MANIFEST} to use it.", listed(&checkers)));
    }
    notices
}

/// Whether a case's file is text, but not UTF-8.
pub fn is_in_code_page(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err() && !bytes.iter().any(|byte| matches!(byte, 0..=8 | 14..=31))
}

/// This reads every answer, so it is not part of loading.
pub fn slips_in_case_files(problem: &Problem) -> Vec<String> {
    let (mut in_code_page, mut from_windows) = (Vec::new(), Vec::new());
    for case in &problem.cases {
        let answer = case.read_answer().unwrap_or_default();
        if case.is_byte_exact() && (answer.ends_with(b"\r\n") || encoding_rs::Encoding::for_bom(&answer).is_some()) {
            from_windows.push(&case.name);
        } else if is_in_code_page(&answer) {
            in_code_page.push(&case.name);
        }
    }
    let slips = [
        (in_code_page, "are in a code page, so they pass in any code page or in UTF-8. Save them as UTF-8"),
        (from_windows, "have CRLF or a BOM, and `compare = \"exact\"` demands those of every program"),
    ];
    let found = slips.into_iter().filter(|(cases, _)| !cases.is_empty());
    found.map(|(cases, what)| format!("The answers of {} {what}.", listed(&cases))).collect()
}
