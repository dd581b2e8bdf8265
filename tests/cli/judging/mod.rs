//! `dauber test`: verdicts, limits, languages, the early stop and the report.

mod cache;
mod early_stop;
mod languages;
mod limits;
mod quick_paths;
mod report;
mod verdicts;
