//! The propagation that is waiting to be done.
//!
//! Whatever queues work opens the agenda, and that goes on the trail. A failure or an exception
//! at any point before the fixpoint therefore empties it, as part of backtracking.

use std::collections::VecDeque;

use super::Store;
use super::creep::Creep;
use super::propagator::Propagator;
use super::space::Var;
use super::store::{Id, State};
use super::undo::Change;
use crate::term::Trail;

/// How many cheap runs a costly one counts as.
const COSTLY_RUN: usize = 20;
/// How many variables a cheap run looks at.
const VARS_PER_RUN: usize = 8;

/// What the agenda needs to know of a propagator.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    is_costly: bool,
    /// A rough measure of one run, in cheap runs.
    pub effort: u32,
}

#[derive(Default)]
pub struct Agenda {
    /// The trail's stamp when it was last opened, or `None` at a fixpoint.
    opened: Option<u64>,
    /// How many of the fixed variables have been announced to their watchers.
    pub announced: usize,
    /// The cheap propagators, and then the costly ones.
    queues: [VecDeque<Id>; 2],
    pub costs: Vec<Cost>,
    /// Retired propagators whose goals are to be posted again.
    pub stale: Vec<Id>,
    /// The propagator that ran into a conflict.
    pub failed: Option<Id>,
    pub creep: Creep,
}

impl Agenda {
    #[inline]
    pub fn open(&mut self, trail: &mut Trail) {
        if self.opened != Some(trail.stamp()) {
            self.opened = Some(trail.stamp());
            Change::Agenda.record(trail, 0, 0);
        }
    }

    pub fn is_open(&self) -> bool {
        self.opened.is_some()
    }

    /// Both queues must be empty.
    #[inline]
    pub fn close(&mut self) {
        self.opened = None;
        self.announced = 0;
        self.creep.reset();
    }

    pub fn admit(&mut self, trail: &mut Trail, id: Id, propagator: &dyn Propagator) {
        let is_costly = propagator.is_costly();
        let runs = 1 + (propagator.vars().len() + propagator.extra_size()) / VARS_PER_RUN;
        let effort = if is_costly { runs * COSTLY_RUN } else { runs };
        self.costs[id as usize] = Cost { is_costly, effort: effort.try_into().unwrap_or(u32::MAX) };
        self.open(trail);
        self.enqueue(id);
    }

    #[inline]
    pub fn enqueue(&mut self, id: Id) {
        self.queues[usize::from(self.costs[id as usize].is_costly)].push_back(id);
    }

    #[inline]
    pub fn dequeue(&mut self) -> Option<Id> {
        let [cheap, costly] = &mut self.queues;
        cheap.pop_front().or_else(|| costly.pop_front())
    }

    /// The propagators that wait to be run or posted again.
    pub fn waiting(&self) -> impl Iterator<Item = Id> + '_ {
        self.queues.iter().flatten().chain(&self.stale).copied()
    }
}

impl Store {
    /// Takes back the opening of the agenda.
    pub(super) fn drop_agenda(&mut self) {
        if !self.agenda.is_open() {
            return;
        }
        while let Some(id) = self.agenda.dequeue() {
            if let Some(state @ State::Queued) = self.states.get_mut(id as usize) {
                *state = State::Idle;
            }
        }
        self.agenda.stale.clear();
        self.agenda.failed = None;
        self.agenda.close();
        self.domains.narrowed.clear();
        self.domains.fixed.clear();
        self.domains.emptied = None;
    }

    /// The variables that the waiting work starts from.
    pub(super) fn busy_vars(&self) -> impl Iterator<Item = Var> + '_ {
        let watched = self.agenda.waiting().flat_map(|id| self.propagators[id as usize].vars());
        let narrowed = self.domains.narrowed.iter().map(|(var, _)| var);
        watched.chain(narrowed).chain(&self.domains.fixed).copied()
    }
}
