//! Unification.

use std::ops::ControlFlow;

use super::walk::{QUICK_STEPS, Revisits};
use super::{Cell, Heap, Tag, Undo};

/// The flag `occurs_check`: what becomes of a binding that makes a term contain itself.
///
/// A mode that checks has the bit that marks an attributed variable, so one test finds both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OccursCheck {
    #[default]
    Off = 0,
    Fail = 0b01,
    Error = 0b11,
}

impl Heap {
    /// Whether a dereferenced term is a variable that takes any value with no questions asked.
    #[inline(always)]
    pub fn binds_freely(&self, term: Cell) -> bool {
        Cell::from_bits(term.bits() | self.occurs_check as u64).is(Tag::Var)
    }

    /// Whether a variable that has just been bound is a part of its own value.
    pub fn occurs_in_value(&mut self, var: Cell, value: Cell) -> bool {
        if self.occurs_check == OccursCheck::Off || !var.is_var() || !value.is_compound() {
            return false;
        }
        let content = self.get(var.address());
        self.set(var.address(), var);
        let search = self.each_var(value, |met| match met == var {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        self.set(var.address(), content);
        search.is_break()
    }

    /// Binds an unbound, dereferenced variable. An attributed one only queues its hooks.
    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        let address = var.address();
        self.set(address, value);
        if address < self.boundary {
            let address = address as u32;
            self.trail.push(Undo::Cell { address, old: var });
        }
        if (var.bits() as u8 | self.occurs_check as u8) & Tag::Attributed as u8 != 0 {
            self.wake(var, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn wake(&mut self, var: Cell, value: Cell) {
        if var.is(Tag::Attributed) || value.is_compound() {
            self.woken.push((var, value));
        }
    }

    /// Unifies two terms. A failure may leave bindings, which backtracking undoes.
    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        match self.unify_shallow(left, right) {
            Some(unified) => unified,
            None => self.unify_quickly(left, right, &mut { QUICK_STEPS }),
        }
    }

    /// Unifies a term with an atom or an immediate integer.
    #[inline(always)]
    pub fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.deref(term);
        if term.is_var() {
            self.bind(term, constant);
            return true;
        }
        term == constant
    }

    /// Settles every case that needs no look inside the terms.
    #[inline(always)]
    fn unify_shallow(&mut self, left: Cell, right: Cell) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        let (var, value) = match (left.is_var(), right.is_var()) {
            (false, false) if left.tag() == right.tag() && left.is_pointer() => return None,
            (false, false) => return Some(false),
            (true, true) if binds_first(right, left) => (right, left),
            (true, _) => (left, right),
            (false, true) => (right, left),
        };
        self.bind(var, value);
        Some(true)
    }

    /// Unifies two terms with the same tag. It recurses, but only until its steps are used up.
    #[inline(never)]
    fn unify_quickly(&mut self, mut left: Cell, mut right: Cell, steps: &mut u32) -> bool {
        loop {
            if *steps == 0 || left.is(Tag::Boxed) {
                return self.unify_deep(left, right);
            }
            *steps -= 1;
            let (mut at_left, mut at_right, mut count) = (left.address(), right.address(), 2);
            if left.is(Tag::Struct) {
                let header = self.get(at_left);
                if header != self.get(at_right) {
                    return false;
                }
                (at_left, at_right, count) = (at_left + 1, at_right + 1, header.functor().arity);
            }
            loop {
                (left, right) = (self.deref(self.get(at_left)), self.deref(self.get(at_right)));
                (at_left, at_right, count) = (at_left + 1, at_right + 1, count - 1);
                match self.unify_shallow(left, right) {
                    Some(unified) if !unified || count == 0 => return unified,
                    None if count == 0 => break,
                    None if !self.unify_quickly(left, right, steps) => return false,
                    _ => {}
                }
            }
        }
    }

    #[inline(never)]
    fn unify_deep(&mut self, mut left: Cell, mut right: Cell) -> bool {
        let mut revisits = Revisits::new(self);
        self.pairs.clear();
        loop {
            let is_unified = match left.tag() {
                Tag::Boxed => self.box_cells(left) == self.box_cells(right),
                Tag::Struct if self.get(left.address()) != self.get(right.address()) => false,
                _ => revisits.is_repeat((left, right)) || self.unify_args(left, right),
            };
            if !is_unified {
                return false;
            }
            match self.pairs.pop() {
                Some(pair) => (left, right) = pair,
                None => return true,
            }
        }
    }

    /// Unifies the arguments of two like compounds, leaving the deep pairs for later.
    #[inline(always)]
    fn unify_args(&mut self, left: Cell, right: Cell) -> bool {
        let first_pair = self.pairs.len();
        let right_start = right.address() + usize::from(right.is(Tag::Struct));
        for (offset, address) in self.arg_addresses(left).enumerate() {
            let left = self.deref(self.get(address));
            let right = self.deref(self.get(right_start + offset));
            match self.unify_shallow(left, right) {
                Some(true) => {}
                Some(false) => return false,
                None => self.pairs.push((left, right)),
            }
        }
        // Taking the last argument last keeps the work list short on long lists.
        self.pairs[first_pair..].reverse();
        true
    }

    /// Whether the tops of two dereferenced terms show that they cannot unify.
    #[inline(always)]
    pub fn clashes_at_top(&self, left: Cell, right: Cell) -> bool {
        if left == right || left.is_var() || right.is_var() {
            return false;
        }
        match (left.tag(), right.tag()) {
            (Tag::Struct, Tag::Struct) => self.get(left.address()) != self.get(right.address()),
            (Tag::List, Tag::List) | (Tag::Boxed, Tag::Boxed) => false,
            _ => true,
        }
    }

    /// Looks at the heap as it would be if two terms were unified. `None` if they cannot be.
    pub fn supposing<T>(
        &mut self,
        left: Cell,
        right: Cell,
        look: impl FnOnce(&Heap) -> T,
    ) -> Option<T> {
        let boundary = std::mem::replace(&mut self.boundary, usize::MAX);
        let (trailed, woken) = (self.trail.entries.len(), self.woken.len());
        let unifies = self.unify(left, right)
            && !(woken..self.woken.len()).any(|index| {
                let (var, value) = self.woken[index];
                self.occurs_in_value(var, value)
            });
        let seen = unifies.then(|| look(self));
        while self.trail.entries.len() > trailed {
            if let Some(Undo::Cell { address, old }) = self.trail.entries.pop() {
                self.set(address as usize, old);
            }
        }
        self.woken.truncate(woken);
        self.boundary = boundary;
        seen
    }

    /// Whether two dereferenced terms fail to unify. `None` if it is up to the hooks of attributes.
    #[inline(always)]
    pub fn differ(&mut self, left: Cell, right: Cell) -> Option<bool> {
        if !left.is_pointer() && !right.is_pointer() {
            return Some(left != right);
        }
        self.differ_inside(left, right)
    }

    #[inline(never)]
    fn differ_inside(&mut self, left: Cell, right: Cell) -> Option<bool> {
        let woken = self.woken.len();
        let has_hooks =
            |heap: &Heap| heap.woken[woken..].iter().any(|(var, _)| var.is(Tag::Attributed));
        match self.supposing(left, right, has_hooks) {
            Some(has_hooks) => (!has_hooks).then_some(false),
            None => Some(true),
        }
    }

    /// The bindings, as variable and value, that unifying two terms would make. Newest first.
    pub fn unifier(&mut self, left: Cell, right: Cell) -> Option<Vec<(Cell, Cell)>> {
        let trailed = self.trail.entries.len();
        self.supposing(left, right, |heap| {
            let made = heap.trail.entries[trailed..].iter().rev();
            let bindings = made.filter_map(|undo| match *undo {
                Undo::Cell { address, old } => Some((old, heap.get(address as usize))),
                Undo::Store { .. } => None,
            });
            bindings.collect()
        })
    }
}

/// Of two variables, a plain one is bound before an attributed one, and else the younger is.
#[inline(always)]
fn binds_first(var: Cell, other: Cell) -> bool {
    if var.tag() == other.tag() { var.address() > other.address() } else { var.is(Tag::Var) }
}
