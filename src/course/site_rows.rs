//! Ties each student to their rows in the sheet, and to their folder in the zip of feedback.

use super::roster::Roster;
use super::student::Student;
use crate::lms::{self, Sheet, SiteReturn};
use crate::messages::listed;
use crate::model::{Flag, FlagKind};

/// Flags each student who has no row, and tells the teacher who gets no grade or no feedback on the site.
pub fn link(mut sheet: Option<(&Roster, Sheet)>, students: &mut [Student], notices: &mut Vec<String>) -> SiteReturn {
    let mut site_return = SiteReturn::default();
    let mut without_feedback = Vec::new();
    // The absent go last, and take no row that an upload has claimed.
    let mut in_order: Vec<_> = students.iter_mut().collect();
    in_order.sort_by_key(|student| student.upload.is_none());
    for student in in_order {
        let mut in_table = None;
        if let Some((roster, Sheet { rows, .. })) = &mut sheet {
            let mut people = roster.find(&student.found_id, student.owner());
            if people.is_empty() && student.upload.is_some() {
                student.flags.push(Flag::new(
                    FlagKind::Identity,
                    format!("{} has no row for this student.", roster.file_name()),
                ));
            }
            people.retain(|&person| student.upload.is_some() || rows[person].1.is_empty());
            people.iter().for_each(|&person| rows[person].1.push(student.id.clone()));
            in_table = roster.lms.zip(people.first().map(|&person| &roster.people.all[person]));
        }
        let lms = student.owner().map(|owner| lms::of(owner.site)).or(in_table.map(|(lms, _)| lms));
        let Some(lms) = lms.filter(|lms| lms.facts().feedback_zip.is_some()) else { continue };
        site_return.feedback_site = lms.facts().site;
        let name = student.name.as_deref().unwrap_or(&student.id);
        match lms.feedback_folder(student.owner(), in_table.map(|(_, person)| person), name) {
            Some(folder) => drop(site_return.feedback_folders.insert(student.id.clone(), folder)),
            None => without_feedback.push(student.id.clone()),
        }
    }
    if !without_feedback.is_empty() {
        notices.push(format!(
            "The feedback zip has nothing for {}, because the download gives no number for their team. \
             Hand out their files from feedback/ yourself.",
            listed(&without_feedback)
        ));
    }
    if let Some((roster, sheet)) = &sheet {
        let absent = sheet.names.iter().zip(&sheet.rows).filter(|(_, (_, ids))| ids.is_empty());
        let absent: Vec<_> = absent.map(|(name, _)| name).collect();
        if !absent.is_empty() {
            notices.push(format!(
                "{} also lists {}, with no upload, so the sheet has no grade for them. \
                 To give the absent 0, name it as --roster.",
                roster.file_name(),
                listed(&absent)
            ));
        }
    }
    SiteReturn { sheet: sheet.map(|(_, sheet)| sheet), ..site_return }
}
