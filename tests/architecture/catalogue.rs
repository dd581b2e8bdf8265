use std::collections::BTreeSet;

use regex::Regex;

use crate::sources;

fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn the_catalogue_has_exactly_the_messages_that_the_code_uses() {
    let (code, catalogue) = (sources("rs"), &sources("ftl")["messages/en.ftl"]);
    let users: String = code.values().chain(sources("html").values()).cloned().collect();
    let mut used = captures(r#"(?:message!|Message::new)\(\s*"([a-z0-9-]+)""#, &users);
    used.extend(captures(r"\{ ([a-z][a-z0-9-]*) \}", catalogue));

    let kinds = code["model/diagnostic.rs"].split("pub enum Kind {").nth(1).unwrap().split("#[serde(other)]").next();
    let capital = Regex::new("[A-Z]").unwrap();
    let hint = |kind: String| format!("hint{}", capital.replace_all(&kind, "-$0").to_lowercase());
    used.extend(captures(r"(?m)^    (\w+),$", kinds.unwrap()).into_iter().map(hint));

    let defined = captures(r"(?m)^([a-z][a-z0-9-]*) =", catalogue);
    let (missing, unused): (Vec<_>, Vec<_>) =
        (used.difference(&defined).collect(), defined.difference(&used).collect());
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:?}\nunused: {unused:?}");
}
