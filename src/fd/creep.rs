//! Ending a propagation that only creeps.
//!
//! `X #< Y, Y #< X` moves the bounds by one at each run. Once a propagation is long, the runs of
//! each propagator are counted, and the busiest are refuted as linear inequalities if they can be.
//! If not, a bound that is creeping towards infinity is left where it has got to.

use rustc_hash::FxHashMap;

use super::Store;
use super::domain::{INF, SUP};
use super::space::{Narrowed, require};
use super::store::Id;
use crate::term::Heap;

/// A propagation of up to so many runs is not looked into.
const SHORT: usize = 4096;
/// A propagator that has run so often brings the first attempt to refute.
const FIRST_REVIEW: usize = 32;
/// After so many runs, a propagator no longer answers changes to infinite domains.
const MOST_UNBOUNDED_RUNS: usize = 1000;
/// The most that one attempt may cost, as it cannot pause.
const LARGEST_BUDGET: usize = 1 << 20;

/// The record of one propagation.
#[derive(Default)]
pub struct Creep {
    runs: usize,
    reviews: u32,
    tallies: FxHashMap<Id, Tally>,
}

#[derive(Default)]
struct Tally {
    runs: usize,
    /// At its last run.
    room: Room,
}

/// What a propagator's variables have left. It changes only a finite number of times.
#[derive(Clone, Copy, Default, PartialEq)]
struct Room {
    missing_bounds: usize,
    finite_values: u128,
}

impl Creep {
    /// Counts a run, and returns whether the propagation has become long.
    #[inline]
    pub fn count_run(&mut self) -> bool {
        self.runs += 1;
        self.runs > SHORT
    }

    #[inline]
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.runs) > SHORT {
            *self = Creep::default();
        }
    }
}

impl Store {
    /// Whether a propagator of a long propagation is worth running again.
    #[cold]
    pub(super) fn is_worth_running(&mut self, heap: &Heap, id: Id) -> Narrowed<bool> {
        let room = self.room(id);
        let creep = &mut self.agenda.creep;
        let tally = creep.tallies.entry(id).or_default();
        tally.runs += 1;
        let (runs, is_stuck) = (tally.runs, std::mem::replace(&mut tally.room, room) == room);
        if runs >= FIRST_REVIEW << (2 * creep.reviews) {
            creep.reviews += 1;
            let creep = &self.agenda.creep;
            let busiest = creep.tallies.iter().filter(|(_, tally)| tally.runs >= runs / 8);
            let budget = (4 * creep.runs).min(LARGEST_BUDGET);
            require(!self.refutes(heap, busiest.map(|(&id, _)| id), budget))?;
        }
        Ok(!(runs > MOST_UNBOUNDED_RUNS && room.missing_bounds > 0 && is_stuck))
    }

    fn room(&self, id: Id) -> Room {
        let mut room = Room::default();
        for &var in self.propagators[id as usize].vars() {
            let (min, max) = self.domains.bounds(var);
            match usize::from(min == INF) + usize::from(max == SUP) {
                0 => room.finite_values += u128::from(self.domains.size(var)),
                missing => room.missing_bounds += missing,
            }
        }
        room
    }
}
