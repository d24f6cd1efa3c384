//! Saying why a propagation failed.

use itertools::Itertools;

use super::Store;
use super::residual::Terms;
use super::space::Var;
use super::store::Id;
use crate::term::{Cell, Heap, known};

/// What went wrong. It holds no terms, so it outlasts the backtracking that must follow.
pub struct Conflict {
    propagator: Option<Id>,
    emptied: Option<Var>,
    /// The variables that were fixed on the way, in that order, with their values.
    forced: Vec<(Var, i64)>,
}

impl Store {
    /// The reason for the failure that has just happened. Backtracking forgets it.
    pub fn conflict(&self) -> Conflict {
        let forced = self.domains.fixed.iter().map(|&var| (var, self.domains.min(var))).collect();
        Conflict { propagator: self.agenda.failed, emptied: self.domains.emptied, forced }
    }

    /// Builds `conflict(Constraint, Emptied, Forced)`, once the failed step has been taken back.
    ///
    /// `Constraint` is a residual goal, `Emptied` a list of the one variable that lost its last
    /// value or of none, and `Forced` a list of `Var-Value`.
    pub fn conflict_term(&self, heap: &mut Heap, conflict: &Conflict) -> Cell {
        // What the failed step had itself made is gone.
        let is_open = |&var: &Var| self.has_variable(var) && !self.domains.is_fixed(var);
        let propagator = conflict.propagator.filter(|&id| self.has_propagator(id));
        let emptied = conflict.emptied.filter(is_open);

        let mut terms = Terms::new(self, heap);
        let goal = propagator
            .and_then(|id| self.propagators[id as usize].goal(&mut terms))
            .or_else(|| emptied.map(|var| terms.membership(var, &self.domains.domain(var))))
            .unwrap_or_else(|| terms.term("#=", &[Cell::int(0), Cell::int(1)]));
        let emptied = terms.list(emptied.as_slice());
        let forced = (conflict.forced.iter().filter(|(var, _)| is_open(var)))
            .map(|&(var, value)| [terms.var(var), Cell::int(value)])
            .unique_by(|[var, _]| *var)
            .collect_vec();

        let forced = forced.iter().map(|pair| heap.compound(known::MINUS, pair)).collect_vec();
        let module = heap.atom("clpfd");
        let parts = [heap.compound(known::COLON, &[module, goal]), emptied, heap.list(&forced)];
        heap.term("conflict", &parts)
    }
}
