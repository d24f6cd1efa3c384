//! From bytes to a grid: lines, the part that each plays, their cells, and what the cells mean.

pub mod cells;
pub mod lines;
mod role;
pub mod row;
pub mod square;
pub mod typography;

pub use lines::{Line, Lines};
pub use role::{Role, looks_like_data};
pub use row::{Cells, Notation, counts_up};
