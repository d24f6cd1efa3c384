//! The 64-bit tagged word that every term is made of.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};

use super::{Atom, Functor};

/// What the low three bits of a cell say about the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// The address of a variable. An unbound variable points to itself.
    Var = 0,
    /// Like `Var`, but the variable's attributes and constraint handle follow it.
    Attributed = 1,
    /// The address of a functor header, which the arguments follow.
    Struct = 2,
    /// The address of a head, which the tail follows.
    List = 3,
    /// The address of a box header, which raw words follow.
    Boxed = 4,
    Atom = 5,
    /// A signed integer of 61 bits.
    Int = 6,
    /// A functor header or a box header. Never a term in itself.
    Header = 7,
}

/// What the raw words after a box header hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxKind {
    Float = 1,
    PositiveBig = 2,
    NegativeBig = 3,
    String = 4,
    Ratio = 5,
}

const TAG_BITS: u32 = 3;
const TAG_MASK: u64 = 0b111;

/// A header keeps its box kind (zero for a functor) just above the tag, and its size above that.
const KIND_MASK: u64 = 0b111 << TAG_BITS;
const SIZE_SHIFT: u32 = 6;
const NAME_SHIFT: u32 = 32;

/// A term, or a part of one. Addresses are heap indices, so the heap may move as it grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(u64);

impl Cell {
    pub const MAX_INT: i64 = i64::MAX >> TAG_BITS;
    pub const MIN_INT: i64 = i64::MIN >> TAG_BITS;
    pub const NIL: Cell = Cell::atom(super::known::NIL);

    pub const fn pointer(tag: Tag, address: usize) -> Cell {
        Cell((address as u64) << TAG_BITS | tag as u64)
    }

    pub const fn var(address: usize) -> Cell {
        Cell::pointer(Tag::Var, address)
    }

    pub const fn atom(atom: Atom) -> Cell {
        Cell((atom.0 as u64) << TAG_BITS | Tag::Atom as u64)
    }

    /// An integer known to fit. `Heap::integer` takes any.
    pub const fn int(value: i64) -> Cell {
        debug_assert!(Cell::MIN_INT <= value && value <= Cell::MAX_INT);
        Cell((value << TAG_BITS) as u64 | Tag::Int as u64)
    }

    pub const fn try_int(value: i64) -> Option<Cell> {
        if Cell::MIN_INT <= value && value <= Cell::MAX_INT { Some(Cell::int(value)) } else { None }
    }

    /// A count or an index as an integer.
    pub const fn size(value: usize) -> Cell {
        Cell::int(value as i64)
    }

    pub const fn header(functor: Functor) -> Cell {
        let name = (functor.name.0 as u64) << NAME_SHIFT;
        Cell(name | (functor.arity as u64) << SIZE_SHIFT | Tag::Header as u64)
    }

    pub const fn box_header(kind: BoxKind, bytes: usize) -> Cell {
        Cell((bytes as u64) << SIZE_SHIFT | (kind as u64) << TAG_BITS | Tag::Header as u64)
    }

    pub const fn from_bits(bits: u64) -> Cell {
        Cell(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn tag(self) -> Tag {
        match self.0 & TAG_MASK {
            0 => Tag::Var,
            1 => Tag::Attributed,
            2 => Tag::Struct,
            3 => Tag::List,
            4 => Tag::Boxed,
            5 => Tag::Atom,
            6 => Tag::Int,
            _ => Tag::Header,
        }
    }

    pub const fn address(self) -> usize {
        (self.0 >> TAG_BITS) as usize
    }

    /// A pointer to what lies so many cells further on.
    pub const fn moved_by(self, cells: usize) -> Cell {
        Cell(self.0 + Cell::var(cells).0)
    }

    /// Whether this is a variable, plain or attributed. Dereference first to learn if it is bound.
    pub const fn is_var(self) -> bool {
        self.0 & 0b110 == 0
    }

    pub const fn is_compound(self) -> bool {
        self.0 & 0b110 == 0b010
    }

    pub const fn is_pointer(self) -> bool {
        self.0 & TAG_MASK <= Tag::Boxed as u64
    }

    pub const fn is(self, tag: Tag) -> bool {
        self.0 & TAG_MASK == tag as u64
    }

    pub const fn as_atom(self) -> Option<Atom> {
        if self.is(Tag::Atom) { Some(Atom(self.address() as u32)) } else { None }
    }

    /// The value of an immediate integer. Larger integers are boxed: see `Heap::view`.
    pub const fn as_int(self) -> Option<i64> {
        if self.is(Tag::Int) { Some(self.0 as i64 >> TAG_BITS) } else { None }
    }

    /// The order of two immediate integers, which their tags do not disturb.
    #[inline(always)]
    pub fn compare_ints(self, other: Cell) -> Option<Ordering> {
        (self.is(Tag::Int) && other.is(Tag::Int)).then(|| (self.0 as i64).cmp(&(other.0 as i64)))
    }

    /// The functor in a functor header.
    pub const fn functor(self) -> Functor {
        Functor { name: Atom((self.0 >> NAME_SHIFT) as u32), arity: self.0 as u32 >> SIZE_SHIFT }
    }

    /// The kind of a box header, or `None` for any other cell.
    pub const fn box_kind(self) -> Option<BoxKind> {
        if !self.is(Tag::Header) {
            return None;
        }
        match (self.0 & KIND_MASK) >> TAG_BITS {
            0 => None,
            1 => Some(BoxKind::Float),
            2 => Some(BoxKind::PositiveBig),
            3 => Some(BoxKind::NegativeBig),
            4 => Some(BoxKind::String),
            _ => Some(BoxKind::Ratio),
        }
    }

    /// The length of the data after a box header.
    pub const fn box_bytes(self) -> usize {
        (self.0 >> SIZE_SHIFT) as usize
    }

    /// How many raw words follow this cell, which a scan of the heap must step over.
    pub const fn raw_words(self) -> usize {
        if self.box_kind().is_some() { self.box_bytes().div_ceil(size_of::<Cell>()) } else { 0 }
    }
}

impl From<Atom> for Cell {
    fn from(atom: Atom) -> Cell {
        Cell::atom(atom)
    }
}

impl From<bool> for Cell {
    fn from(truth: bool) -> Cell {
        Cell::atom(if truth { super::known::TRUE } else { super::known::FALSE })
    }
}
