//! A problem: its cases, groups, limits and programs.

mod case;
mod definition;
mod discover;
mod folder;
mod groups;
pub mod layout;
mod loose_names;
mod manifest;
mod program;
pub mod score_tree;
pub mod settings_text;
mod slips;
mod unused;
pub mod values;

pub use case::{Arguments, Case, CheckerScore, Expectations, Group, Invocation};
pub use definition::{Imported, Problem, Scoring};
pub use folder::{apply_settings, load_folder};
pub use manifest::{Convention, EarlyStop, MANIFEST, ManifestFile, StressSettings, find_manifest};
pub use program::{JudgeProgram, ProblemProgram, Validator, script_program};
pub use slips::{input_key, is_in_code_page, slips_in_case_files};
pub use unused::{PICTURES, STATEMENT_FOLDERS, apparent_role, note_of_unused_files};
