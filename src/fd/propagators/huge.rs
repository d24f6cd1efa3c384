//! A formula that mentions an integer too large for a domain.

use super::prelude::*;

/// Narrows as if each huge integer could be any other of its sign. Once enough is known to
/// calculate, it overflows, and the store posts its goal again in exact arithmetic.
pub struct Huge<P>(pub P);

impl<P: Propagator> Propagator for Huge<P> {
    fn vars(&self) -> &[Var] {
        self.0.vars()
    }

    fn watch(&self) -> Watch {
        self.0.watch()
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        match self.0.is_calculation(space) {
            true => Err(Stop::Overflow),
            false => self.0.propagate(space),
        }
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        self.0.goal(terms)
    }

    fn relax(&self, domains: &Domains, relaxation: &mut Relaxation) {
        self.0.relax(domains, relaxation);
    }

    fn is_formula(&self) -> bool {
        true
    }

    fn is_calculation(&self, domains: &Domains) -> bool {
        self.0.is_calculation(domains)
    }
}
