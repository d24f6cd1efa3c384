//! Lays answers out.

use gridlog::Description;
use itertools::Itertools;

pub fn as_terms(description: &Description) -> String {
    let bindings = description
        .bindings
        .iter()
        .map(|(name, value)| format!("{name} = {value}"));
    joined(bindings, description)
}

fn joined(bindings: impl Iterator<Item = String>, description: &Description) -> String {
    let text = bindings
        .chain(description.constraints.iter().cloned())
        .join(",\n");
    if text.is_empty() {
        "true".to_owned()
    } else {
        text
    }
}

/// After a symbol, a full stop needs a space before it to be one.
pub fn full_stop(text: &str) -> &'static str {
    if text.ends_with(|c| "+-*/\\^<>=~:.?@#&$".contains(c)) {
        " ."
    } else {
        "."
    }
}
