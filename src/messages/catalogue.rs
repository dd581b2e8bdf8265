//! The Fluent catalogue that holds the wording.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

const ENGLISH: &str = include_str!("en.ftl");

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("it is a language tag")]);
    // The marks that isolate right-to-left text would show as junk in a terminal.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(ENGLISH.into()).expect("the catalogue parses");
    bundle.add_resource(resource).expect("no id is used twice");
    bundle
});

/// Tests panic on a missing message or argument. A release shows what it can, because wording must not cost a grade.
pub fn format(id: &str, arguments: &FluentArgs) -> String {
    let pattern = BUNDLE.get_message(id).and_then(|message| message.value());
    let mut errors = Vec::new();
    let text = pattern.map(|pattern| BUNDLE.format_pattern(pattern, Some(arguments), &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "cannot word `{id}`: {errors:?}");
    text.map_or_else(|| id.to_owned(), Into::into)
}
