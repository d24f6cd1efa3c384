//! Linear expressions with exact coefficients, as they are while a constraint is being read.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::term::{Cell, Heap};

/// A constant plus multiples of variables on the heap.
#[derive(Default, PartialEq)]
pub struct Sum {
    pub terms: Vec<(Cell, BigInt)>,
    pub constant: BigInt,
}

impl Sum {
    pub fn of_var(var: Cell) -> Sum {
        Sum { terms: vec![(var, BigInt::one())], constant: BigInt::ZERO }
    }

    pub fn of_constant(constant: BigInt) -> Sum {
        let terms = Vec::new();
        Sum { terms, constant }
    }

    pub fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn plus(mut self, mut other: Sum) -> Sum {
        // Moving the shorter keeps a long chain quick, whichever way it nests.
        if other.terms.len() > 8 * self.terms.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.terms.append(&mut other.terms);
        self.constant += other.constant;
        self
    }

    pub fn minus(self, mut other: Sum) -> Sum {
        for number in other.numbers() {
            *number = -std::mem::take(number);
        }
        self.plus(other)
    }

    /// The factors and the constant.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut BigInt> {
        self.terms.iter_mut().map(|term| &mut term.1).chain([&mut self.constant])
    }

    /// The same sum with each variable at most once, and no factor of zero.
    pub fn simplified(mut self, heap: &Heap) -> Sum {
        const SCANNED: usize = 12;
        let mut positions = FxHashMap::default();
        let is_short = self.terms.len() <= SCANNED;
        for index in 0..self.terms.len() {
            let var = heap.deref(self.terms[index].0);
            self.terms[index].0 = var;
            let first = match is_short {
                true => self.terms.iter().position(|term| term.0 == var),
                false => Some(*positions.entry(var).or_insert(index)),
            };
            if let Some(first) = first.filter(|&first| first < index) {
                let factor = std::mem::take(&mut self.terms[index].1);
                self.terms[first].1 += factor;
            }
        }
        self.terms.retain(|(_, factor)| !factor.is_zero());
        self
    }
}
