//! The board as a view of a search: it finds a running program's grid, and follows it.
//!
//! A [`Follower`] hears the events of the search and notices each change to the grid. A [`Search`]
//! turns those changes into guesses, deductions and backtracks, each of which is a [`Moment`].

mod cells;
mod dead_end;
mod follower;
mod moment;
mod origin;
mod reports;
mod search;

pub(crate) use cells::{GRID_CELLS, reported};
pub use follower::Follower;
pub use moment::{Action, Counts, Moment, Role};
pub use origin::{Origin, title};
pub use reports::{Report, ReportedGuesses, Reports, SHOW_GRID};
pub use search::Search;
