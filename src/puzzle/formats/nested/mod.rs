//! Records within records, from brackets, tags or CSV, and the one walk that finds their puzzles.

mod clues;
pub mod keys;
mod search;
mod shapes;
mod tree;

pub use search::{Search, VARIABLE, is_meant_as_puzzle};
pub use tree::{Node, Tree};
