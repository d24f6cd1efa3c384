//! Search trees: what they hold, and the formats in which they are drawn.

mod builder;
mod builtins;
mod formats;
mod node;
mod untried;
mod variables;

pub use builder::{Builder, Options};
pub(super) use builtins::TABLE;
pub use formats::wrap;
pub use node::{ClauseLabel, Node, NodeId, Place, Status, Tree};
