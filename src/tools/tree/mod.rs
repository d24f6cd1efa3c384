//! Search trees: what they hold, and the formats in which they are drawn.

#![allow(dead_code, unused_imports)]

mod formats;
mod node;

pub use formats::Format;
pub use node::{ClauseLabel, Node, NodeId, Place, Status, Tree};
