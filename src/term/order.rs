//! The standard order of terms: variables, numbers, strings, atoms, compounds.

use std::cmp::Ordering;

use super::walk::{QUICK_STEPS, Revisits};
use super::{Cell, Heap, Number, Tag, View};

impl Heap {
    #[inline]
    pub fn compare(&mut self, left: Cell, right: Cell) -> Ordering {
        self.compare_within(left, right, &mut { QUICK_STEPS })
    }

    #[inline(always)]
    fn compare_within(&mut self, left: Cell, right: Cell, steps: &mut u32) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        match left.compare_ints(right) {
            Some(order) => order,
            None if left == right => Ordering::Equal,
            None => self.compare_quickly(left, right, steps),
        }
    }

    /// It recurses, but only until its steps are used up.
    fn compare_quickly(&mut self, left: Cell, right: Cell, steps: &mut u32) -> Ordering {
        let mut order = self.compare_tops(left, right);
        if order.is_ne() || !left.is_compound() {
            return order;
        }
        if *steps == 0 {
            return self.compare_compounds(left, right);
        }
        *steps -= 1;
        for (left, right) in self.arg_addresses(left).zip(self.arg_addresses(right)) {
            order = self.compare_within(self.get(left), self.get(right), steps);
            if order.is_ne() {
                break;
            }
        }
        order
    }

    /// Whether `==` holds, which is quicker to learn than the order.
    #[inline]
    pub fn identical(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        let may_be_copies = left.tag() == right.tag() && left.is_pointer() && !left.is_var();
        left == right || may_be_copies && self.compare(left, right).is_eq()
    }

    fn compare_compounds(&mut self, left: Cell, right: Cell) -> Ordering {
        let mut revisits = Revisits::new(self);
        self.pairs.clear();
        let mut next = Some((left, right));
        while let Some((left, right)) = next {
            let (left, right) = (self.deref(left), self.deref(right));
            if left != right {
                let order = self.compare_tops(left, right);
                if order.is_ne() {
                    return order;
                }
                if left.is_compound() && !revisits.is_repeat((left, right)) {
                    let addresses = self.arg_addresses(left).zip(self.arg_addresses(right));
                    for (left, right) in addresses.rev() {
                        self.pairs.push((self.get(left), self.get(right)));
                    }
                }
            }
            next = self.pairs.pop();
        }
        Ordering::Equal
    }

    /// Compares two terms without looking at their arguments.
    #[inline(always)]
    pub fn compare_tops(&self, left: Cell, right: Cell) -> Ordering {
        match (left.tag(), right.tag()) {
            (Tag::Int, Tag::Int) => left.as_int().cmp(&right.as_int()),
            (Tag::List, Tag::List) => Ordering::Equal,
            (Tag::Struct, Tag::Struct) if self.get(left.address()) == self.get(right.address()) => {
                Ordering::Equal
            }
            _ => self.compare_views(left, right),
        }
    }

    #[inline(never)]
    fn compare_views(&self, left: Cell, right: Cell) -> Ordering {
        if let (Some(left), Some(right)) = (self.atom_text(left), self.atom_text(right)) {
            return left.cmp(right);
        }
        match (self.view(left), self.view(right)) {
            (View::Var, View::Var) => left.address().cmp(&right.address()),
            (View::Number(left), View::Number(right)) => compare_numbers(&left, &right),
            (View::String(left), View::String(right)) => left.cmp(right),
            (View::Compound(left), View::Compound(right)) => {
                let names = || self.atoms.text(left.name).cmp(self.atoms.text(right.name));
                left.arity.cmp(&right.arity).then_with(names)
            }
            (left, right) => rank(&left).cmp(&rank(&right)),
        }
    }
}

fn rank(view: &View) -> u8 {
    match view {
        View::Var => 0,
        View::Number(_) => 1,
        View::String(_) => 2,
        View::Atom(_) => 3,
        View::Compound(_) => 4,
    }
}

/// By value, with NaN first, and a float before an integer of the same value.
fn compare_numbers(left: &Number, right: &Number) -> Ordering {
    let is_nan = |number: &Number| number.to_f64().is_nan();
    match (left.compare(right), left, right) {
        (None, ..) => is_nan(right).cmp(&is_nan(left)),
        (_, Number::Float(left), Number::Float(right)) => left.total_cmp(right),
        (Some(order), ..) => order.then(right.is_float().cmp(&left.is_float())),
    }
}
