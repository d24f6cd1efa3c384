//! What the store expects of a constraint.

use super::relaxation::Relaxation;
use super::residual::Terms;
use super::space::{Domains, Narrowed, Space, Var};
use crate::term::Cell;

/// The changes to its variables that a propagator wants to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// Coming down to one value. This calls `react` at once, ahead of both queues.
    Value,
    /// A new least or greatest value.
    Bounds,
    /// The loss of any value.
    Domain,
}

/// What a propagator knows after it has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Its own changes may let it do more, so they wake it like any others.
    Active,
    /// Running it again would change nothing.
    Settled,
    /// The constraint holds whichever of the remaining values are chosen.
    Entailed,
}

impl Status {
    pub fn entailed_if(entailed: bool) -> Status {
        if entailed { Status::Entailed } else { Status::Active }
    }
}

/// A constraint, as the procedure that removes the values it rules out.
///
/// The contract:
/// - It never removes a value that is part of a solution.
/// - Once all its variables are fixed, it reports a conflict unless they satisfy it.
/// - After a run, only a change that it watches can give it more to do. Debug builds check this.
/// - Backtracking does not restore its fields. They hold constants, scratch space, and hints that
///   are checked before use. What must be restored goes in [`Space::note`].
///
/// Each implementation says how much more it removes: its level of consistency.
pub trait Propagator: Send {
    /// The variables, the same ones every time, though not always in the same order.
    fn vars(&self) -> &[Var];

    fn watch(&self) -> Watch;

    /// Whether it should wait until the cheap propagators have nothing left to do.
    fn is_costly(&self) -> bool {
        false
    }

    /// Removes values. Runs once after posting, and then after the changes it watches.
    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status>;

    /// Answers the fixing of one variable, for a propagator that watches values.
    fn react(&mut self, space: &mut Space, _fixed: Var) -> Narrowed {
        self.propagate(space).map(drop)
    }

    /// A goal that posts the constraint again, unless nothing is left of it to say.
    fn goal(&self, terms: &mut Terms) -> Option<Cell>;

    /// Adds linear inequalities that it implies within the current domains. They are used to
    /// refute a cycle of constraints that would move each other's bounds in small steps.
    fn relax(&self, _domains: &Domains, _relaxation: &mut Relaxation) {}

    /// Whether it was posted as a part of another propagator, whose goal speaks for both.
    fn is_part(&self) -> bool {
        false
    }

    /// How many items it holds beside its variables, for the memory limit.
    fn extra_size(&self) -> usize {
        0
    }

    /// Whether its goal is a formula, which the store can itself post again in a simpler form.
    fn is_formula(&self) -> bool {
        false
    }

    /// Whether its goal now just computes one variable, as can be done for integers of any size.
    /// Posting the goal again must then leave less to do.
    fn is_calculation(&self, _domains: &Domains) -> bool {
        false
    }
}
