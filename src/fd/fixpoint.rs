//! Running propagators until none has anything left to do.

use super::Store;
use super::propagator::{Status, Watch};
use super::residual::Terms;
use super::space::{Stop, Var};
use super::store::{Id, State, overflow};
use crate::term::{Heap, Outcome};

/// How much work is done between two pauses, in cheap runs. It adds up over any number of short
/// propagations, so a labelling pauses too.
const SLICE: u64 = 50_000;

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
    pub fn propagate(&mut self, heap: &mut Heap) -> Outcome<Fixpoint> {
        if !self.agenda.is_open() {
            return Ok(Fixpoint::Reached);
        }
        self.agenda.open(&mut heap.trail);
        let fixpoint = self.run_agenda(heap)?;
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
        self.effort = 0;
    }

    fn run_agenda(&mut self, heap: &mut Heap) -> Outcome<Fixpoint> {
        while let Some(id) = self.agenda.stale.pop() {
            if !self.restate(heap, id)? {
                return Ok(Fixpoint::Failed);
            }
        }
        match self.run_propagators(heap) {
            Ok(fixpoint) => Ok(fixpoint),
            Err((Stop::Conflict, id)) => {
                self.weights.blame(self.propagators[id as usize].vars());
                self.agenda.failed = Some(id);
                Ok(Fixpoint::Failed)
            }
            Err((Stop::Overflow, id)) => {
                if !self.propagators[id as usize].is_calculation(&self.domains) {
                    return Err(overflow());
                }
                self.restate_later(heap, [id]);
                Ok(Fixpoint::Paused)
            }
        }
    }

    /// The heart of the solver. An error names the propagator that stopped it.
    fn run_propagators(&mut self, heap: &mut Heap) -> Result<Fixpoint, (Stop, Id)> {
        while self.effort < SLICE {
            if let Some(&var) = self.domains.fixed.get(self.agenda.announced) {
                self.announce(heap, var)?;
                self.agenda.announced += 1;
                continue;
            }
            self.wake_watchers();
            let Some(id) = self.agenda.dequeue() else {
                return Ok(Fixpoint::Reached);
            };
            self.effort += u64::from(self.agenda.costs[id as usize].effort);
            self.run(heap, id).map_err(|stop| (stop, id))?;
        }
        Ok(Fixpoint::Paused)
    }

    #[inline]
    fn announce(&mut self, heap: &mut Heap, var: Var) -> Result<(), (Stop, Id)> {
        for &id in self.watchers[var.index()].of(Watch::Value) {
            if self.states[id as usize] != State::Retired {
                self.effort += u64::from(self.agenda.costs[id as usize].effort);
                let mut space = self.domains.space(&mut heap.trail, id as usize);
                let reaction = self.propagators[id as usize].react(&mut space, var);
                reaction.map_err(|stop| (stop, id))?;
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
    fn run(&mut self, heap: &mut Heap, id: Id) -> Result<(), Stop> {
        let index = id as usize;
        if self.states[index] == State::Retired {
            return Ok(());
        }
        self.states[index] = State::Idle;
        let mut space = self.domains.space(&mut heap.trail, index);
        match self.propagators[index].propagate(&mut space)? {
            Status::Active => {}
            Status::Entailed => self.retire(heap, id),
            Status::Settled => {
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

    fn restate(&mut self, heap: &mut Heap, id: Id) -> Outcome {
        match self.propagators[id as usize].goal(&mut Terms::new(self, heap)) {
            Some(goal) => self.post_formula(heap, goal),
            None => Ok(true),
        }
    }

    /// Panics if a propagator could still do something. Only small stores are checked, as the
    /// cost would otherwise grow with the square of their size.
    #[cfg(debug_assertions)]
    fn check_fixpoint(&mut self, heap: &mut Heap) {
        const LARGEST_CHECKED: usize = 48;
        if self.propagators.len() > LARGEST_CHECKED || !heap.woken.is_empty() {
            return;
        }
        for (index, propagator) in self.propagators.iter_mut().enumerate() {
            if self.states[index] != State::Retired {
                let status = propagator.propagate(&mut self.domains.space(&mut heap.trail, index));
                let is_quiet = status.is_ok() && self.domains.narrowed.is_empty();
                assert!(is_quiet, "propagator {index} was not at its fixpoint");
            }
        }
    }
}
