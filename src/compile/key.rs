//! The summaries of arguments by which clauses are indexed.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::term::{Cell, Functor, Tag};

/// Terms with different keys cannot unify. Terms with the same key may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub const LIST: Key = Key(Cell::header(Functor::LIST).bits());

    /// The key of a term whose top cell, or else whose functor header, is this.
    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Key {
        Key(cell.bits())
    }

    /// A small number that differs for most keys.
    #[inline(always)]
    pub(super) fn scattered(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
    }

    /// The key of a dereferenced term that points into `cells`: the heap, or a record.
    /// A variable has none.
    #[inline(always)]
    pub fn of(cells: &[Cell], term: Cell) -> Option<Key> {
        if !term.is_pointer() {
            Some(Key(term.bits()))
        } else if term.is(Tag::Struct) {
            Some(Key(cells[term.address()].bits()))
        } else if term.is(Tag::List) {
            Some(Key::LIST)
        } else if term.is(Tag::Boxed) {
            Some(Key::of_box(&cells[term.address()..]))
        } else {
            None
        }
    }

    #[inline(never)]
    fn of_box(cells: &[Cell]) -> Key {
        Key(FxBuildHasher.hash_one(&cells[..=cells[0].raw_words()]))
    }

    /// Like `of`, but for a compound the key of its first argument counts too.
    #[inline(never)]
    fn deep(cells: &[Cell], term: Cell) -> Option<Key> {
        let outer = Key::of(cells, term)?;
        if !term.is_compound() {
            return Some(outer);
        }
        let mut first = cells[term.address() + usize::from(term.is(Tag::Struct))];
        while first.is_var() && cells[first.address()] != first {
            first = cells[first.address()];
        }
        Some(Key(FxBuildHasher.hash_one((outer, Key::of(cells, first)?))))
    }
}

/// What an index looks at. The deep form tells `[the|_]` from `[cat|_]` in a grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub argument: u8,
    pub deep: bool,
}

impl Place {
    /// Both forms of each argument, in the order in which indexes are tried.
    pub fn all(arity: usize) -> impl Iterator<Item = Place> + Clone {
        let arguments = (0..=u8::MAX).take(arity);
        arguments.flat_map(|argument| [false, true].map(|deep| Place { argument, deep }))
    }

    /// The key of the dereferenced argument in this place.
    #[inline(always)]
    pub fn key(self, cells: &[Cell], argument: Cell) -> Option<Key> {
        if self.deep {
            Key::deep(cells, argument)
        } else {
            Key::of(cells, argument)
        }
    }
}
