//! Nested data, whether from brackets or from tags, and the one walk that finds its puzzles.

mod clues;
pub mod keys;
pub mod search;
mod shapes;
pub mod tree;
