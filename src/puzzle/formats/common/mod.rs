//! What the formats share.

pub mod cells;
pub mod clues;
pub mod cut;
pub mod found;
pub mod input;
pub mod keys;
pub mod lines;
pub mod role;
pub mod search;
pub mod shapes;
pub mod square;
pub mod tree;
pub mod typography;

pub use input::Input;
pub use lines::{Line, Lines};
pub use role::Role;

/// The start of `text`, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{:?}", shown + ellipsis)
}
