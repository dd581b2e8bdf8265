//! The list of course sites.

use super::canvas::Canvas;
use super::interface::Lms;
use super::moodle::Moodle;
use super::upload::Site;

pub const ALL: [&dyn Lms; 2] = [&Moodle, &Canvas];

pub fn of(site: Site) -> &'static dyn Lms {
    match site {
        Site::Moodle => &Moodle,
        Site::Canvas => &Canvas,
    }
}
