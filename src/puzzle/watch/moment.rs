//! One step of a search or of an explanation, with all that a picture of it needs.

use super::Origin;
use crate::puzzle::{Grid, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Action {
    Start,
    /// Cells are filled or narrowed without a choice.
    Deduce,
    Guess(Position, u8),
    Backtrack,
    /// A technique is about to be applied. The grid is the one before it, which shows its pattern.
    Explain,
    Solved,
    /// The search has ended without a solution.
    Stopped,
}

/// The part that a value plays in a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Role {
    Undone,
    /// It followed from the guess.
    Forced,
    Clash,
    /// Its cell has no value left.
    Emptied,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub steps: u64,
    /// The guesses that stand.
    pub depth: u64,
    pub guesses: u64,
    pub backtracks: u64,
}

#[derive(Clone)]
pub struct Moment {
    pub action: Action,
    pub grid: Grid,
    pub counts: Counts,
    pub origin: Origin,
    /// What happens, and for a dead end, why.
    pub sentence: String,
    pub reason: String,
    /// A later mark on a cell hides an earlier one.
    pub marks: Vec<(Position, u8, Role)>,
    /// The cells of the constraint that is broken.
    pub broken: Vec<Position>,
    /// The cells that hold guesses.
    pub guessed: Vec<Position>,
}

impl Moment {
    pub fn new(action: Action, grid: &Grid, counts: Counts, sentence: String) -> Moment {
        Moment {
            action,
            grid: grid.clone(),
            counts,
            origin: Origin::default(),
            sentence,
            reason: String::new(),
            marks: Vec::new(),
            broken: Vec::new(),
            guessed: Vec::new(),
        }
    }
}
