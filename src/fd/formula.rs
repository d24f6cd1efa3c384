//! Posting formulas.

use super::Store;
use super::notation::{read_domain, shape};
use crate::term::{Cell, Fault, Heap, Outcome};

impl Store {
    /// Posts `Var in Domain`.
    pub fn post_formula(&mut self, heap: &mut Heap, formula: Cell) -> Outcome {
        if shape(heap, formula) != Some(("in", 2)) {
            return Err(Fault::domain("clpfd_reifiable_expression", formula));
        }
        let domain = read_domain(heap, heap.arg(formula, 1))?;
        self.restrict(heap, heap.arg(formula, 0), &domain)
    }
}
