//! `show_grid/2`, by which a program that passes new grids along says where it has got to.

use super::cells;
use crate::machine::{Builtin, Extension, Machine};
use crate::puzzle::terms::Shape;
use crate::puzzle::{Grid, Position};
use crate::term::{Cell, Outcome};

pub static SHOW_GRID: Builtin = Builtin::new(
    "show_grid(+Why, +Cells)",
    "Reports a position to whoever is watching. Why is guess(X/Y/Value) or deduce, and Cells is a \
     list of X/Y/Value or of rows, where a value that is not yet known is a list of candidates.",
    show_grid,
);

/// A position that the rules have reported on their way.
#[derive(Clone, Debug)]
pub struct Report {
    /// The position.
    pub grid: Grid,
    /// The guess that led to it, unless it was deduced.
    pub guess: Option<(Position, u8)>,
}

#[derive(Default)]
pub struct Reports {
    pub guesses: u64,
    /// The reports that have yet to be taken. Reading them takes time, so by default none is kept.
    pub kept: Option<Vec<Report>>,
}

impl Extension for Reports {}

impl Report {
    pub(super) fn read(m: &Machine, [why, grid]: [Cell; 2]) -> Option<Report> {
        Some(Report { grid: cells::reported(m, grid)?, guess: guess(m, why) })
    }
}

fn guess(m: &Machine, why: Cell) -> Option<(Position, u8)> {
    let is_guess = m.heap.atoms.text(m.heap.functor(why)?.name) == "guess";
    let &[triple] = m.heap.args(why) else { return None };
    let (position, (_, value)) = (&m.heap, m.heap.deref(triple)).triple().filter(|_| is_guess)?;
    Some((position, value.as_int()?.try_into().ok()?))
}

fn show_grid(m: &mut Machine) -> Outcome {
    let is_wanted = m.extensions.get::<Reports>().kept.is_some();
    let report = is_wanted.then(|| Report::read(m, m.args())).flatten();
    let is_guess = guess(m, m.arg(0)).is_some();
    let Reports { guesses, kept } = m.extensions.get();
    *guesses += u64::from(is_guess);
    kept.as_mut().zip(report).into_iter().for_each(|(kept, report)| kept.push(report));
    Ok(true)
}
