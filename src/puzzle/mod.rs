//! Puzzles as data: grids, the files that people keep them in, and pictures of them.
//!
//! Nothing here solves a puzzle. That is the job of the rule files.

mod alphabet;
mod board;
mod candidates;
mod check;
mod clue;
mod drawing;
mod entry;
mod formats;
mod grid;
mod load;
mod sheet;
mod size;
mod terms;
pub(crate) mod watch;
mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use board::{Board, Layout};
pub use candidates::Candidates;
pub use check::Violation;
pub use clue::Clue;
pub use drawing::Drawing;
pub use entry::{Puzzle, ReadError, ReadOptions};
pub use formats::{FPuzzles, Reader};
pub use grid::{Cell, Grid};
pub use sheet::{Sheet, SheetEntry};
pub use size::{Position, Size, SizeError, Unit};

pub(crate) use clue::listed;
pub(crate) use load::READ_PUZZLES;

// For the binary alone.
#[doc(hidden)]
pub use board::{Mark, Style};
