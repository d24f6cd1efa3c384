//! A tuple of variables that equals one row of a table.

use std::sync::Arc;

use super::prelude::*;
use super::support::Support;

pub type Rows = Arc<[Vec<i64>]>;

/// Domain consistent, by simple tabular reduction: rows that no longer fit are moved to the front
/// of `order`, and the note counts them, so backtracking revives them just by lowering the count.
pub struct Table {
    vars: Vec<Var>,
    rows: Rows,
    order: Vec<u32>,
}

impl Table {
    pub fn new(vars: Vec<Var>, rows: Rows) -> Table {
        let has_right_length = |&row: &u32| rows[row as usize].len() == vars.len();
        let order = (0..rows.len() as u32).filter(has_right_length).collect();
        Table { vars, rows, order }
    }

    /// Whether the domains allow a row. A variable that appears twice is tested for each alone.
    fn fits(&self, domains: &Domains, row: &[i64]) -> bool {
        (self.vars.iter().zip(row)).all(|(&var, &value)| domains.contains(var, value))
    }
}

impl Propagator for Table {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let mut supports = vec![Support::default(); self.vars.len()];
        let dead_before = space.note() as usize;
        let mut dead = dead_before;
        for place in dead_before..self.order.len() {
            let row = &self.rows[self.order[place] as usize];
            if self.fits(space, row) {
                for (support, &value) in supports.iter_mut().zip(row) {
                    support.add(value);
                }
            } else {
                self.order.swap(dead, place);
                dead += 1;
            }
        }
        require(dead < self.order.len())?;
        space.set_note(dead as u64);
        let is_last_choice = !space.has_two_open(&self.vars);
        for (support, &var) in supports.iter_mut().zip(&self.vars) {
            support.apply(space, var)?;
        }
        Ok(Status::entailed_if(is_last_choice))
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let mut rows = Vec::new();
        for row in self.rows.iter() {
            if row.len() == self.vars.len() && self.fits(terms.domains, row) {
                let values: Vec<Cell> = row.iter().map(|&value| Cell::int(value)).collect();
                rows.push(terms.heap.list(&values));
            }
        }
        let tuple = terms.list(&self.vars);
        let args = [terms.heap.list(&[tuple]), terms.heap.list(&rows)];
        Some(terms.term("tuples_in", &args))
    }

    fn extra_size(&self) -> usize {
        self.order.len()
    }
}
