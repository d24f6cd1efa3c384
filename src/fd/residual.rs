//! Turning the constraints that still wait back into goals.

use rustc_hash::FxHashSet;

use super::Store;
use super::domain::Domain;
use super::notation::domain_term;
use super::space::{Domains, Var};
use super::store::Id;
use crate::term::{Cell, Heap, known};

/// What a propagator builds its goal with.
pub struct Terms<'a> {
    pub heap: &'a mut Heap,
    pub domains: &'a Domains,
    cells: &'a [Cell],
}

impl<'a> Terms<'a> {
    pub fn new(store: &'a Store, heap: &'a mut Heap) -> Terms<'a> {
        Terms { heap, domains: &store.domains, cells: &store.cells }
    }

    /// The variable's value if it has one, and else its twin on the heap.
    pub fn var(&self, var: Var) -> Cell {
        match self.domains.value(var) {
            Some(value) => Cell::int(value),
            None => self.heap.deref(self.cells[var.index()]),
        }
    }

    pub fn list(&mut self, vars: &[Var]) -> Cell {
        let items: Vec<Cell> = vars.iter().map(|&var| self.var(var)).collect();
        self.heap.list(&items)
    }

    pub fn term(&mut self, name: &'static str, args: &[Cell]) -> Cell {
        self.heap.term(name, args)
    }

    /// Builds `Var in Domain`.
    pub fn membership(&mut self, var: Var, domain: &Domain) -> Cell {
        let args = [self.var(var), domain_term(self.heap, domain)];
        self.term("in", &args)
    }
}

impl Store {
    /// Goals that restore the domains of `vars` and all live constraints connected to them.
    pub fn residuals(&self, heap: &mut Heap, vars: &[Cell]) -> Vec<Cell> {
        let handle = |&var| heap.constraint_handle(heap.deref(var)).map(Var);
        let mut reached: Vec<Var> = vars.iter().filter_map(handle).collect();
        let mut seen_vars = FxHashSet::default();
        let mut seen_propagators: FxHashSet<Id> = FxHashSet::default();
        reached.retain(|&var| seen_vars.insert(var));

        let mut terms = Terms::new(self, heap);
        let mut goals = Vec::new();
        let mut next = 0;
        while let Some(&var) = reached.get(next) {
            next += 1;
            let domain = self.domains.domain(var);
            // Of aliased variables, the one whose handle survived speaks for all.
            let speaks = terms.heap.constraint_handle(terms.var(var)) == Some(var.0);
            if speaks && (domain != Domain::ALL || self.live_watchers(var).next().is_none()) {
                goals.push(terms.membership(var, &domain));
            }
            for id in self.live_watchers(var) {
                if seen_propagators.insert(id) {
                    let propagator = &self.propagators[id as usize];
                    if !propagator.is_part() {
                        goals.extend(propagator.goal(&mut terms));
                    }
                    let is_new = |&var: &Var| terms.var(var).is_var() && seen_vars.insert(var);
                    reached.extend(propagator.vars().iter().copied().filter(is_new));
                }
            }
        }
        let module = heap.atom("clpfd");
        let qualify = |goal| heap.compound(known::COLON, &[module, goal]);
        goals.into_iter().map(qualify).collect()
    }
}
