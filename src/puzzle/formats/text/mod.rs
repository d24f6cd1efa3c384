//! From bytes to a grid: lines, the part that each plays, their cells, and what the cells mean.

pub mod cells;
pub mod cut;
pub mod lines;
pub mod role;
pub mod square;
pub mod typography;

pub use lines::{Line, Lines};
pub use role::Role;
