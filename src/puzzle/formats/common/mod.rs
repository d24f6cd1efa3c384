//! What the formats share.

pub mod cells;
pub mod found;
pub mod input;
pub mod keys;
pub mod lines;
pub mod role;
pub mod search;
pub mod shapes;
pub mod tree;
pub mod typography;

/// The start of `text`, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{:?}", shown + ellipsis)
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
