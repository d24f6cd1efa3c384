//! Running propagators until none has anything left to do.

use super::propagator::{Status, Watch};
use super::residual::Terms;
use super::space::{Narrowed, Stop, Var, require};
use super::store::{Id, State, overflow};
use super::{Store, Watchdog};
use crate::term::{Heap, Outcome};

/// How much work is done between two pauses, in cheap runs. It adds up over any number of short
/// propagations, so a labelling pauses too.
const SLICE: u64 = 20_000;
/// How many cheap runs it counts as to post a formula again.
const RESTATING: u64 = 50;

/// How a round of propagation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixpoint {
    Reached,
    /// The caller must backtrack.
    Failed,
    /// There is more to do, once the caller has seen to its limits and called [`Store::resume`].
    Paused,
}

impl Store {
    /// Runs to the fixpoint, and binds on the heap the variables that became fixed.
    pub fn propagate(&mut self, heap: &mut Heap, watchdog: Watchdog) -> Outcome<Fixpoint> {
        if !self.agenda.is_open() {
            return Ok(Fixpoint::Reached);
        }
        self.agenda.open(&mut heap.trail);
        let fixpoint = self.run_agenda(heap, watchdog)?;
        if fixpoint == Fixpoint::Reached {
            #[cfg(debug_assertions)]
            self.check_fixpoint(heap);
            self.bind_fixed(heap);
            self.agenda.close();
        }
        Ok(fixpoint)
    }

    /// Allows another slice of work.
    pub fn resume(&mut self) {
        self.domains.effort = 0;
    }

    /// The heart of the solver.
    fn run_agenda(&mut self, heap: &mut Heap, watchdog: Watchdog) -> Outcome<Fixpoint> {
        while self.domains.effort < SLICE {
            let step = if let Some(id) = self.agenda.stale.pop() {
                require(self.restate(heap, watchdog, id)?).map_err(|stop| (stop, id))
            } else if let Some(&var) = self.domains.fixed.get(self.agenda.announced) {
                self.agenda.announced += 1;
                self.announce(heap, var)
            } else {
                self.wake_watchers();
                let Some(id) = self.agenda.dequeue() else {
                    return Ok(Fixpoint::Reached);
                };
                self.run(heap, id).map_err(|stop| (stop, id))
            };
            match step {
                Ok(()) => {}
                Err((Stop::Overflow, _)) => return Err(overflow()),
                Err((Stop::Conflict, id)) => {
                    self.weights.blame(self.propagators[id as usize].vars());
                    self.agenda.failed = Some(id);
                    return Ok(Fixpoint::Failed);
                }
            }
        }
        Ok(Fixpoint::Paused)
    }

    /// An error names the propagator that stopped.
    #[inline]
    fn announce(&mut self, heap: &mut Heap, var: Var) -> Result<(), (Stop, Id)> {
        for &id in self.watchers[var.index()].of(Watch::Value) {
            let state = &mut self.states[id as usize];
            if *state == State::Retired {
                continue;
            }
            self.domains.effort += u64::from(self.agenda.costs[id as usize].effort);
            let mut space = self.domains.space(&mut heap.trail, id as usize);
            match self.propagators[id as usize].react(&mut space, var) {
                Err(Stop::Conflict) => return Err((Stop::Conflict, id)),
                // A full run will meet the overflow again, and deal with it.
                Err(Stop::Overflow) if *state == State::Idle => {
                    *state = State::Queued;
                    self.agenda.enqueue(id);
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn wake_watchers(&mut self) {
        let mut wake = |ids: &[Id]| {
            for &id in ids {
                if self.states[id as usize] == State::Idle {
                    self.states[id as usize] = State::Queued;
                    self.agenda.enqueue(id);
                }
            }
        };
        for &(var, moved) in &self.domains.narrowed {
            let watchers = &self.watchers[var.index()];
            wake(watchers.of(Watch::Domain));
            if !watchers.of(Watch::Bounds).is_empty() && moved {
                wake(watchers.of(Watch::Bounds));
            }
        }
        self.domains.narrowed.clear();
    }

    #[inline]
    fn run(&mut self, heap: &mut Heap, id: Id) -> Narrowed {
        let index = id as usize;
        if self.states[index] == State::Retired {
            return Ok(());
        }
        self.states[index] = State::Idle;
        self.domains.effort += u64::from(self.agenda.costs[index].effort);
        if self.agenda.creep.count_run() && !self.is_worth_running(heap, id)? {
            return Ok(());
        }
        let mut space = self.domains.space(&mut heap.trail, index);
        match self.propagators[index].propagate(&mut space) {
            Err(Stop::Conflict) => return Err(Stop::Conflict),
            Err(Stop::Overflow) => self.survive_overflow(heap, id)?,
            Ok(Status::Active) => {}
            Ok(Status::Entailed) => self.retire(heap, id),
            Ok(Status::Settled) => {
                // While it counts as queued, its own changes pass it by.
                self.states[index] = State::Queued;
                self.wake_watchers();
                self.states[index] = State::Idle;
            }
        }
        Ok(())
    }

    /// Retires formulas, to be posted again with what is now known of their variables.
    pub(super) fn restate_later(&mut self, heap: &mut Heap, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            if self.states[id as usize] != State::Retired {
                self.agenda.open(&mut heap.trail);
                self.retire(heap, id);
                self.agenda.stale.push(id);
            }
        }
    }

    #[cold]
    fn restate(&mut self, heap: &mut Heap, watchdog: Watchdog, id: Id) -> Outcome {
        self.domains.effort += RESTATING;
        match self.propagators[id as usize].goal(&mut Terms::new(self, heap)) {
            Some(goal) => self.post_formula(heap, watchdog, goal),
            None => Ok(true),
        }
    }

    /// Panics if a propagator could still do something. Only small stores are checked, as the
    /// cost would otherwise grow with the square of their size. A propagator with an infinite
    /// domain may have overflowed, or have been stopped from creeping.
    #[cfg(debug_assertions)]
    fn check_fixpoint(&mut self, heap: &mut Heap) {
        const LARGEST_CHECKED: usize = 48;
        if self.propagators.len() > LARGEST_CHECKED || !heap.woken.is_empty() {
            return;
        }
        for (index, propagator) in self.propagators.iter_mut().enumerate() {
            let is_finite = |&var: &Var| self.domains.size(var) != u64::MAX;
            if self.states[index] != State::Retired && propagator.vars().iter().all(is_finite) {
                let status = propagator.propagate(&mut self.domains.space(&mut heap.trail, index));
                let is_quiet = status.is_ok() && self.domains.narrowed.is_empty();
                assert!(is_quiet, "propagator {index} was not at its fixpoint");
            }
        }
    }
}
