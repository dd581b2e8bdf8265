//! The list of course sites.

use super::blackboard::Blackboard;
use super::brightspace::Brightspace;
use super::canvas::Canvas;
use super::interface::Lms;
use super::moodle::Moodle;
use super::upload::Site;

pub const ALL: [&dyn Lms; 4] = [&Moodle, &Blackboard, &Brightspace, &Canvas];

pub fn of(site: Site) -> &'static dyn Lms {
    match site {
        Site::Moodle => &Moodle,
        Site::Canvas => &Canvas,
        Site::Blackboard => &Blackboard,
        Site::Brightspace => &Brightspace,
    }
}
