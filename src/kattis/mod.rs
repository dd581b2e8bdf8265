//! Kattis problem packages, legacy and 2025-09 with its drafts. They are translated into the same problem as any other.

mod calibration;
mod check_labels;
mod check_validators;
mod constants;
mod data;
mod flags;
mod group_file;
mod groups;
mod labels;
mod listing;
mod metadata;
mod package;
mod programs;
mod submissions;
mod timing;
mod translate;
mod yaml;

pub use calibration::calibrate;
pub use check_labels::check_labels;
pub use check_validators::check_validators;
pub use package::Package;
pub use translate::{METADATA, is_package, load};
