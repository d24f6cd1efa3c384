//! Indexing a list with a variable.

use super::prelude::*;
use super::support::Support;

/// The item at `index`, counting from 1, equals `value`. Domain consistent.
pub struct Element {
    /// The index, the value, and then the items.
    vars: Vec<Var>,
}

impl Element {
    pub fn new(index: Var, items: &[Var], value: Var) -> Element {
        let vars = [&[index, value], items].concat();
        Element { vars }
    }
}

impl Propagator for Element {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let (index, value, items) = (self.vars[0], self.vars[1], &self.vars[2..]);
        space.keep_between(index, 1, items.len() as i128)?;
        let mut support = Support::default();
        for position in space.min(index)..=space.max(index) {
            let item = items[position as usize - 1];
            if !space.contains(index, position) {
                continue;
            }
            if space.overlap(item, value) {
                support.add_domain(space, item);
            } else {
                space.remove(index, position)?;
            }
        }
        support.apply(space, value)?;
        let Some(position) = space.value(index) else {
            return Ok(Status::Active);
        };
        space.intersect_with(items[position as usize - 1], value)?;
        Ok(Status::entailed_if(space.is_fixed(value)))
    }

    fn relax(&self, domains: &Domains, relaxation: &mut Relaxation) {
        let position = domains.value(self.vars[0]).and_then(|it| usize::try_from(it - 1).ok());
        if let Some(&item) = position.and_then(|position| self.vars[2..].get(position)) {
            relaxation.equal(item, self.vars[1]);
        }
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let items = terms.list(&self.vars[2..]);
        let args = [terms.var(self.vars[0]), items, terms.var(self.vars[1])];
        Some(terms.term("element", &args))
    }
}
