//! The builtins that compile to instructions, and need no call.

use std::cmp::Ordering;

use crate::term::{Atom, Cell, Functor, Heap, Tag, known};

/// A set of the orderings for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(u8);

/// Each comparison, with its name on numbers and its name on terms.
const COMPARISONS: [(Comparison, Atom, Atom); 6] = [
    (Comparison(0b001), known::LESS, known::BEFORE),
    (Comparison(0b010), known::EQUAL, known::IDENTICAL),
    (Comparison(0b100), known::GREATER, known::AFTER),
    (Comparison(0b011), known::AT_MOST, known::NOT_AFTER),
    (Comparison(0b110), known::AT_LEAST, known::NOT_BEFORE),
    (Comparison(0b101), known::UNEQUAL, known::NOT_IDENTICAL),
];

impl Comparison {
    pub const EQUAL: Comparison = Comparison(0b010);
    pub const UNEQUAL: Comparison = Comparison(0b101);

    pub fn of_numbers(name: Atom) -> Option<Comparison> {
        COMPARISONS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn of_terms(name: Atom) -> Option<Comparison> {
        COMPARISONS.iter().find(|row| row.2 == name).map(|row| row.0)
    }

    /// The arithmetic predicate that makes this comparison.
    pub fn functor(self) -> Functor {
        let row = COMPARISONS.iter().find(|row| row.0 == self);
        row.map_or(known::IS, |row| row.1).with_arity(2)
    }

    #[inline(always)]
    pub fn holds(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }

    /// NaN, which has no order, is unequal to everything.
    pub fn holds_partially(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Comparison::UNEQUAL, |order| self.holds(order))
    }

    /// The same test with its operands swapped.
    pub fn mirrored(self) -> Comparison {
        Comparison(self.0 & 0b010 | self.0 >> 2 | (self.0 & 1) << 2)
    }

    pub fn excludes(self, other: Comparison) -> bool {
        self.0 & other.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum TypeTest {
    Var,
    NonVar,
    Atom,
    Number,
    Integer,
    Float,
    Atomic,
    Compound,
    Callable,
}

impl TypeTest {
    /// Tests a dereferenced term.
    #[inline(always)]
    pub fn holds(self, heap: &Heap, term: Cell) -> bool {
        if term.is(Tag::Boxed) {
            return self.holds_for_box(heap, term);
        }
        let tags: u8 = match self {
            TypeTest::Var => tag_set(&[Tag::Var, Tag::Attributed]),
            TypeTest::NonVar => !tag_set(&[Tag::Var, Tag::Attributed]),
            TypeTest::Atom => tag_set(&[Tag::Atom]),
            TypeTest::Number | TypeTest::Integer => tag_set(&[Tag::Int]),
            TypeTest::Float => 0,
            TypeTest::Atomic => tag_set(&[Tag::Atom, Tag::Int]),
            TypeTest::Compound => tag_set(&[Tag::Struct, Tag::List]),
            TypeTest::Callable => tag_set(&[Tag::Atom, Tag::Struct, Tag::List]),
        };
        tags >> term.tag() as u8 & 1 == 1
    }

    #[inline(never)]
    fn holds_for_box(self, heap: &Heap, term: Cell) -> bool {
        match self {
            TypeTest::Number => heap.is_number(term),
            TypeTest::Integer => heap.is_integer(term),
            TypeTest::Float => heap.as_float(term).is_some(),
            _ => matches!(self, TypeTest::NonVar | TypeTest::Atomic),
        }
    }
}

#[inline(always)]
fn tag_set(tags: &[Tag]) -> u8 {
    tags.iter().fold(0, |set, &tag| set | 1 << tag as u8)
}

/// A builtin that may bind variables, and whose usual cases the machine runs inside a clause.
/// No program can redefine one, as all are ISO's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InlineBuiltin {
    Functor,
    Arg,
    Compare,
    NotUnifiable,
}

/// In the order of the variants.
const INLINE_BUILTINS: [(InlineBuiltin, Functor); 4] = [
    (InlineBuiltin::Functor, known::FUNCTOR.with_arity(3)),
    (InlineBuiltin::Arg, known::ARG.with_arity(3)),
    (InlineBuiltin::Compare, known::COMPARE.with_arity(3)),
    (InlineBuiltin::NotUnifiable, known::NOT_UNIFIABLE.with_arity(2)),
];

impl InlineBuiltin {
    pub fn of(functor: Functor) -> Option<InlineBuiltin> {
        INLINE_BUILTINS.iter().find(|row| row.1 == functor).map(|row| row.0)
    }

    pub fn functor(self) -> Functor {
        INLINE_BUILTINS[self as usize].1
    }
}
