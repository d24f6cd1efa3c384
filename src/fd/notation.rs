//! Domains as Prolog writes them: `1..3 \/ 7 \/ 9..sup`.

use rustc_hash::FxHashSet;

use super::domain::{Domain, INF, SUP};
use super::store::small_integer;
use crate::term::{Cell, Fault, Heap, Outcome};

/// The name and arity of a dereferenced atom or compound.
#[inline]
pub fn shape(heap: &Heap, term: Cell) -> Option<(&str, u32)> {
    let functor = heap.functor(term)?;
    Some((heap.atoms.text(functor.name), functor.arity))
}

/// Notices a walk that goes round a cyclic term.
pub struct CycleGuard {
    terms: [Cell; 2],
    steps: usize,
}

impl CycleGuard {
    /// Walks this short are not worth a check.
    const FREE_STEPS: usize = 10_000;

    /// Guards a walk of one term or two.
    pub fn new(terms: &[Cell]) -> CycleGuard {
        let terms = [terms[0], terms[terms.len() - 1]];
        CycleGuard { terms, steps: 0 }
    }

    #[inline]
    pub fn step(&mut self, heap: &Heap) -> Outcome<()> {
        self.steps += 1;
        if self.steps == CycleGuard::FREE_STEPS
            && let Some(&term) = self.terms.iter().find(|&&term| heap.is_cyclic(term))
        {
            return Err(Fault::wrong_type("acyclic_term", term));
        }
        Ok(())
    }
}

pub fn read_domain(heap: &Heap, term: Cell) -> Outcome<Domain> {
    let malformed = || {
        Fault::domain("clpfd_domain", term)
            .because("a domain is an integer, Low..High, or two domains joined by \\/")
    };
    let bound = |bound: Cell, infinity: &str, infinite: i64| match heap.atom_text(bound) {
        Some(text) if text == infinity => Ok(infinite),
        _ if bound.is_var() || heap.is_integer(bound) => small_integer(heap, bound),
        _ => Err(malformed()),
    };
    let mut unions = FxHashSet::default();
    let mut ranges = Vec::new();
    let mut pending = vec![heap.deref(term)];
    while let Some(part) = pending.pop() {
        match shape(heap, part) {
            // A part that is shared is read once.
            Some(("\\/", 2)) if !unions.insert(part) => {}
            Some(("\\/", 2)) => pending.extend([heap.arg(part, 0), heap.arg(part, 1)]),
            Some(("..", 2)) => {
                let low = bound(heap.arg(part, 0), "inf", INF)?;
                ranges.push((low, bound(heap.arg(part, 1), "sup", SUP)?));
            }
            None if part.is_var() || heap.is_integer(part) => {
                let value = small_integer(heap, part)?;
                ranges.push((value, value));
            }
            _ => return Err(malformed()),
        }
    }
    if !unions.is_empty() && heap.is_cyclic(term) {
        return Err(Fault::wrong_type("acyclic_term", term));
    }
    Ok(Domain::union_of(ranges))
}

pub fn bound_term(heap: &mut Heap, bound: i64) -> Cell {
    match bound {
        INF => heap.atom("inf"),
        SUP => heap.atom("sup"),
        _ => heap.integer(bound),
    }
}

pub fn domain_term(heap: &mut Heap, domain: &Domain) -> Cell {
    let interval = |heap: &mut Heap, low, high| {
        let bounds = [bound_term(heap, low), bound_term(heap, high)];
        heap.term("..", &bounds)
    };
    if domain.ranges().nth(1).is_none() {
        return interval(heap, domain.min(), domain.max());
    }
    let mut union = None;
    for (low, high) in domain.ranges() {
        let part = match low == high {
            true => Cell::int(low),
            false => interval(heap, low, high),
        };
        union = Some(union.map_or(part, |union| heap.term("\\/", &[union, part])));
    }
    union.unwrap_or(Cell::NIL)
}
