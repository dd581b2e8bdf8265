//! The `{{name}}` constants of problem.yaml.

use std::collections::BTreeMap;

use regex::bytes::{Captures, Regex};
use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    pub fn new<'a>(written: impl Iterator<Item = (&'a String, &'a Value)>) -> Self {
        let spell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut all = BTreeMap::new();
        for (name, value) in written {
            for (variant, value) in value.as_object().into_iter().flatten() {
                all.insert(format!("{name}.{variant}"), spell(value));
            }
            let plain = spell(value.get("value").unwrap_or(value));
            all.extend([(format!("{name}.value"), plain.clone()), (name.clone(), plain)]);
        }
        Self(all)
    }

    /// A name that is not defined stays as it is: `{{1}}` is also C.
    pub fn fill_in(&self, text: &[u8]) -> Vec<u8> {
        if self.0.is_empty() {
            return text.to_vec();
        }
        let sequence = Regex::new(r"\{\{([A-Za-z0-9_.]+)\}\}").expect("the pattern is valid");
        let value = |found: &Captures| {
            self.0.get(&*String::from_utf8_lossy(&found[1])).map_or(&found[0], String::as_bytes).to_vec()
        };
        sequence.replace_all(text, value).into_owned()
    }
}
