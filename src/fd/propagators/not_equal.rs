//! Two variables that differ, perhaps after an offset.

use super::prelude::*;

/// `x ≠ y + offset`, or `abs(x - y) ≠ offset`. Waits until one variable is fixed.
pub struct NotEqual {
    vars: [Var; 2],
    offset: i64,
    either_way: bool,
}

impl NotEqual {
    pub fn new(vars: [Var; 2], offset: i64, either_way: bool) -> NotEqual {
        NotEqual { vars, offset, either_way }
    }

    /// The other variable, with each value that it may not take.
    #[inline]
    fn ruled_out(&self, domains: &Domains, fixed: Var) -> impl Iterator<Item = (Var, i64)> + use<> {
        let [x, y] = self.vars;
        let (other, offset) = if fixed == y { (x, self.offset) } else { (y, -self.offset) };
        let value = domains.min(fixed);
        let mirrored = self.either_way.then_some((other, value - offset));
        mirrored.into_iter().chain([(other, value + offset)])
    }
}

impl Propagator for NotEqual {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Value
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        match self.vars.into_iter().find(|&var| space.is_fixed(var)) {
            Some(fixed) => self.react(space, fixed).map(|()| Status::Entailed),
            None => Ok(Status::Settled),
        }
    }

    fn react(&mut self, space: &mut Space, fixed: Var) -> Narrowed {
        self.ruled_out(space, fixed).try_for_each(|(other, value)| space.remove(other, value))
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let has_reacted = |&fixed: &Var| {
            let is_gone = |(other, value)| !terms.domains.contains(other, value);
            terms.domains.is_fixed(fixed) && self.ruled_out(terms.domains, fixed).all(is_gone)
        };
        if self.vars.iter().any(has_reacted) {
            return None;
        }
        let [x, y] = self.vars.map(|var| terms.var(var));
        let distance = Cell::int(self.offset.abs());
        let sides = match self.offset {
            _ if self.either_way => {
                let difference = terms.term("-", &[x, y]);
                [terms.term("abs", &[difference]), distance]
            }
            0 => [x, y],
            1.. => [x, terms.term("+", &[y, distance])],
            _ => [y, terms.term("+", &[x, distance])],
        };
        Some(terms.term("#\\=", &sides))
    }

    fn is_formula(&self) -> bool {
        true
    }
}
