//! `show_grid/2`, by which a program that passes new grids along says where it has got to.
//!
//! A listener hears of the call as of any other. The builtin itself only counts guesses.

use super::cells;
use crate::machine::{Builtin, Extension, Machine};
use crate::puzzle::terms::Shape;
use crate::puzzle::{Grid, Position};
use crate::term::{Cell, Outcome};
use crate::tools::events::{Event, Frame, Listener, Ports, Verdict};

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

/// A count of its own, because the machine's `guesses` are those of labelling alone.
#[derive(Default)]
pub struct ReportedGuesses(pub u64);

impl Extension for ReportedGuesses {}

/// A listener that keeps the reports, and has no use for the rest of the search.
#[derive(Default)]
pub struct Reports(pub Vec<Report>);

impl Listener for Reports {
    fn ports(&self) -> Ports {
        Ports::OTHER_CALL
    }

    fn hear(&mut self, m: &mut Machine, frame: Frame, _: Event) -> Outcome<Verdict> {
        frame.set_ports(&mut m.heap, self.ports());
        self.0.extend(Report::of(m, frame.goal(&m.heap)));
        Ok(Verdict::Proceed)
    }
}

impl Report {
    /// What a goal reports, if it is a call of `show_grid/2`.
    pub(super) fn of(m: &Machine, goal: Cell) -> Option<Report> {
        let name = m.heap.functor(goal)?.name;
        let [why, grid] =
            m.heap.unpack(goal, name).filter(|_| m.heap.atoms.text(name) == "show_grid")?;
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
    let is_guess = guess(m, m.arg(0)).is_some();
    m.extensions.get::<ReportedGuesses>().0 += u64::from(is_guess);
    Ok(true)
}
