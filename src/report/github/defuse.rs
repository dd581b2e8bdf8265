//! Breaks up whatever the runner would read as a workflow command.

/// The runner obeys `::` at the start of a line, after any spaces, and the older `##[` anywhere.
pub fn defuse(text: &str) -> String {
    let lines = text.split_inclusive(['\n', '\r']);
    let break_up =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line.into() };
    lines.map(break_up).collect::<String>().replace("##[", "## [")
}

/// The same for a JSON document, whose meaning stays as it was. No line of one can start with `::`.
pub fn defuse_json(json: &str) -> String {
    json.replace("##[", "#\\u0023[")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ordinary_text_is_left_alone() {
        let text = "main.cpp:3: std::cout\n## [a]\r\n";
        assert_eq!(defuse(text), text);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_command_survives(text in "[:#\\[ \t\r\n\u{A0}\\\\a]{0,60}") {
            let safe = defuse(&text);
            prop_assert!(!safe.contains("##["));
            prop_assert!(!safe.split(['\n', '\r']).any(|line| line.trim_start().starts_with("::")));
            prop_assert_eq!(safe.replace(' ', ""), text.replace(' ', ""));

            let json = defuse_json(&serde_json::to_string(&text).unwrap());
            prop_assert!(!json.contains("##["));
            prop_assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
        }
    }
}
