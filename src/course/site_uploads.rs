//! Takes the uploads that a course site named out of a download. Of several attempts, the latest counts.

use std::collections::{BTreeMap, BTreeSet};

use jiff::tz::TimeZone;

use super::assignment::Assignment;
use super::upload::Upload;
use crate::lms::{Listed, Lms, Owner, UploadName};
use crate::messages::{listed, message};
use crate::model::{Flag, FlagKind};
use crate::submission::{Entry, Tree, Unpacked, code_in, file_name};
use crate::text;

/// A receipt is a few lines, and whatever the student typed.
const LONGEST_RECEIPT: u64 = 1 << 20;

struct Attempt {
    owner: Owner,
    entries: Vec<Entry>,
    /// What its receipt lists and the download lacks.
    lost: Vec<String>,
}

/// Moves out the entries that the site named, grouped by their owner.
pub fn take(tree: &Tree, entries: &mut Vec<Entry>, lms: &dyn Lms, assignment: &Assignment) -> Vec<Upload> {
    let paths: Vec<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
    if !lms.is_download(&paths, assignment.id_pattern()) {
        return Vec::new();
    }
    let read = |index: usize| tree.read(&entries[index], LONGEST_RECEIPT).ok().map(|bytes| text::decode(&bytes).text);
    let listing = lms.read_download(&paths, &read);
    if listing.iter().all(|listed| matches!(listed, Listed::Foreign | Listed::Index)) {
        return Vec::new();
    }
    let mut attempts = BTreeMap::<_, BTreeMap<_, Attempt>>::new();
    for (entry, listed) in std::mem::take(entries).into_iter().zip(listing) {
        let (owner, file, lost) = match listed {
            Listed::Foreign => {
                entries.push(entry);
                continue;
            }
            Listed::Index => continue,
            Listed::Work(UploadName { owner, file }) => (owner, Some(entry.renamed(&file)), Vec::new()),
            Listed::Receipt(owner, lost) => (owner, None, lost),
        };
        let stamp = owner.attempt.as_ref().map(|attempt| attempt.stamp.clone());
        let attempt = attempts.entry(owner.label.clone()).or_default().entry(stamp);
        let attempt = attempt.or_insert_with(|| Attempt { owner, entries: Vec::new(), lost: Vec::new() });
        attempt.entries.extend(file);
        attempt.lost.extend(lost);
    }
    attempts.into_values().filter_map(|attempts| latest(tree, attempts.into_values().collect(), assignment)).collect()
}

fn latest(tree: &Tree, mut attempts: Vec<Attempt>, assignment: &Assignment) -> Option<Upload> {
    let time = |attempt: &Attempt| Some(attempt.owner.attempt.as_ref()?.time?.earliest(&TimeZone::UTC));
    attempts.sort_by_key(time);
    let is_order_known = attempts.iter().all(|attempt| time(attempt).is_some());
    let Attempt { owner, entries, lost } = attempts.pop()?;
    let (site, stamp) = (owner.site, owner.attempt.as_ref().map_or("", |attempt| &attempt.stamp));
    let (mut flags, mut notes) = (Vec::new(), Vec::new());
    if !lost.is_empty() {
        let message = format!("{site}'s receipt lists {}, which the download lacks. Download it again.", listed(&lost));
        flags.push(Flag::new(FlagKind::Provisional, message));
    }
    if !attempts.is_empty() {
        notes.push(message!("latest-attempt", attempts = attempts.len() + 1, time = stamp).to_string());
        let programs = |entries: &'_ [Entry]| -> BTreeSet<String> {
            let code = code_in(Unpacked::gather(tree, entries, &assignment.languages), &assignment.languages);
            code.iter().map(|file| file_name(&file.name).to_lowercase()).collect()
        };
        let kept = programs(&entries);
        let earlier: BTreeSet<_> = attempts.iter().flat_map(|attempt| programs(&attempt.entries)).collect();
        let dropped: Vec<_> = earlier.difference(&kept).collect();
        if !is_order_known {
            let message = format!("The times of its attempts cannot all be read, so `{stamp}` may not be the latest.");
            flags.push(Flag::new(FlagKind::Provisional, message));
        } else if !dropped.is_empty() {
            // Some students upload one file at a time, and each upload is an attempt.
            flags.push(Flag::doubt(format!(
                "Only an earlier attempt has {}, so that was not graded.",
                listed(&dropped)
            )));
        }
    }
    let stem = owner.login.clone().unwrap_or_else(|| owner.name.clone());
    Some(Upload { label: owner.label.clone(), stem, owner: Some(owner), entries, flags, notes })
}
