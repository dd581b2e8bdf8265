//! Course sites. Each is one module behind [`Lms`]: a download and a table come in, and grades go back.

mod blackboard;
mod brightspace;
mod canvas;
mod interface;
mod moodle;
mod sheet;
mod site_return;
mod sites;
mod upload;

pub use interface::{Lms, OutputFile};
pub use sheet::{Sheet, SheetChoice};
pub use site_return::{PastScores, SiteReturn};
pub use sites::{ALL, of};
pub use upload::{Listed, Owner, Owners, Site, UploadName};
