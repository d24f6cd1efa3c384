//! Puzzles as data: grids, the files that people keep them in, and pictures of them.
//!
//! Nothing here solves a puzzle. That is the job of the rule files.

mod alphabet;
mod board;
mod candidates;
mod check;
mod entry;
mod formats;
mod grid;
mod load;
mod size;
mod terms;
pub(crate) mod watch;
mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use board::{Board, Layout};
pub use candidates::Candidates;
pub use check::Violation;
pub use entry::{Puzzle, ReadError, ReadOptions};
pub use formats::Reader;
pub use grid::{Cell, Grid};
pub use size::{Position, Size, SizeError, Unit};

pub(crate) use load::READ_PUZZLES;

// For the binary alone.
#[doc(hidden)]
pub use board::{Mark, Style};
