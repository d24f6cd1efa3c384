//! The summaries of arguments by which clauses are indexed.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};

use crate::term::{Cell, Functor, Tag};

/// Terms with different keys cannot unify. Terms with the same key may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub const LIST: Key = Key(Cell::header(Functor::LIST).bits());

    /// The tag keeps a hash apart from the key of any constant or functor.
    fn hashed(value: impl Hash) -> Key {
        Key(FxBuildHasher.hash_one(value) << 3 | Tag::Boxed as u64)
    }

    /// The key of a term whose top cell, or else whose functor header, is this.
    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Key {
        Key(cell.bits())
    }

    pub fn cell(self) -> Cell {
        Cell::from_bits(self.0)
    }

    /// A small number that differs for most keys.
    #[inline(always)]
    pub fn scattered(self) -> usize {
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
    pub fn of_box(cells: &[Cell]) -> Key {
        Key::hashed(&cells[..=cells[0].raw_words()])
    }

    /// Like `of`, but for a compound the key of its first argument counts too.
    #[inline(never)]
    fn deep(cells: &[Cell], term: Cell) -> Option<Key> {
        let outer = Key::of(cells, term)?;
        if !term.is_compound() {
            return Some(outer);
        }
        let first = deref(cells, cells[term.address() + usize::from(term.is(Tag::Struct))]);
        Some(Key::hashed((outer, Key::of(cells, first)?)))
    }

    /// A key for several terms together, in which all their parts count, up to a limit. There is
    /// none if a variable is among those.
    pub fn whole(cells: &[Cell], terms: impl IntoIterator<Item = Cell>) -> Option<Key> {
        const MOST_PARTS: u32 = 2048;
        let mut hasher = FxHasher::default();
        for term in terms {
            hash_parts(cells, term, &mut hasher, &mut { MOST_PARTS })?;
        }
        Some(Key::hashed(hasher.finish()))
    }
}

fn deref(cells: &[Cell], mut term: Cell) -> Cell {
    while term.is_var() && cells[term.address()] != term {
        term = cells[term.address()];
    }
    term
}

/// It recurses, but only until its steps are used up.
fn hash_parts(
    cells: &[Cell],
    mut term: Cell,
    hasher: &mut FxHasher,
    steps: &mut u32,
) -> Option<()> {
    while *steps > 0 {
        *steps -= 1;
        term = deref(cells, term);
        let key = Key::of(cells, term)?;
        key.hash(hasher);
        if !term.is_compound() {
            break;
        }
        let first = term.address() + usize::from(term.is(Tag::Struct));
        let last = first + key.cell().functor().arity as usize - 1;
        for &argument in cells[first..last].iter().take(*steps as usize) {
            hash_parts(cells, argument, hasher, steps)?;
        }
        term = cells[last];
    }
    Some(())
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
        let count = 2 * arity.min(u8::MAX.into());
        (0..count).map(|at| Place { argument: (at / 2) as u8, deep: at % 2 == 1 })
    }

    /// The key of the dereferenced argument in this place.
    #[inline(always)]
    pub fn key(self, cells: &[Cell], argument: Cell) -> Option<Key> {
        if self.deep { Key::deep(cells, argument) } else { Key::of(cells, argument) }
    }
}
