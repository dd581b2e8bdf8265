//! `[[check]]`: points for something other than a case.

use serde::Deserialize;

use super::values::Amount;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub name: String,
    pub kind: CheckKind,
    pub points: Amount,
    #[serde(default)]
    pub forbid: Vec<String>,
    #[serde(default)]
    pub require: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckKind {
    Compiles,
    Warnings,
    Memory,
    Source,
}

impl Check {
    /// Why it cannot take effect as it is written.
    pub fn flaw(&self) -> Option<&'static str> {
        let rules = || self.forbid.iter().chain(&self.require);
        let is_name =
            |rule: &String| !rule.is_empty() && rule.chars().all(|c| c.is_alphanumeric() || "_.:/+".contains(c));
        match (self.kind, rules().next()) {
            _ if self.name.trim().is_empty() || self.name.contains('/') => Some("needs a name with no `/` in it"),
            (CheckKind::Source, None) => Some("needs `forbid` or `require`"),
            (CheckKind::Source, _) if !rules().all(is_name) => {
                Some("may name only keywords, functions, headers and modules, such as `goto`, `qsort` or `string.h`")
            }
            (CheckKind::Source, _) | (_, None) => None,
            _ => Some("can have `forbid` and `require` only with `kind = \"source\"`"),
        }
    }
}
