//! The heap: where terms are built, inspected and bound.

use num_bigint::{BigInt, Sign};

use super::{
    Atom, Atoms, BoxKind, Cell, Functor, Number, OccursCheck, Ratio, Tag, Trail, Undo, keep_branch,
    known, seldom,
};

/// An attributed variable is three cells: itself, its attributes and its constraint handle.
pub const ATTRIBUTED_SIZE: usize = 3;

/// The heap grows by this many cells at least, so a small engine stays small.
const GROWTH: usize = 4096;

const FLOAT_HEADER: Cell = Cell::box_header(BoxKind::Float, size_of::<f64>());

/// A term seen from outside. A list cell is a compound with `Functor::LIST`.
#[derive(Clone, Debug, PartialEq)]
pub enum View<'a> {
    Var,
    Atom(Atom),
    Number(Number),
    String(&'a str),
    Compound(Functor),
}

/// The terms of one engine. A cell stays valid until the next call or backtrack.
#[derive(Default)]
pub struct Heap {
    cells: Vec<Cell>,
    top: usize,
    /// Cells below this are older than the newest choice point, so changing them is trailed.
    pub boundary: usize,
    pub trail: Trail,
    pub atoms: Atoms,
    /// Attributed variables that have been bound, each with its value, awaiting their hooks.
    /// A pair that starts with `[]` holds a goal that waits its turn among them.
    pub woken: Vec<(Cell, Cell)>,
    /// While this is on, bindings to compounds are queued in `woken` too, and checked there.
    pub occurs_check: OccursCheck,
    /// The work list of unification and comparison, kept to spare an allocation.
    pub(super) pairs: Vec<(Cell, Cell)>,
    /// The same for the variables that a copy has met.
    pub(super) forwarded: Vec<Cell>,
    /// The same for the cells of a record.
    pub(super) recorded: Vec<Cell>,
}

/// Storage.
impl Heap {
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// Drops every cell from `top` upwards.
    #[inline(always)]
    pub fn truncate(&mut self, top: usize) {
        debug_assert!(top <= self.top);
        self.top = top;
    }

    /// Claims `count` cells, which the caller must fill, and returns the first one's address.
    #[inline(always)]
    pub fn allocate(&mut self, count: usize) -> usize {
        let address = self.top;
        self.top += count;
        if self.top > self.cells.len() {
            self.grow();
        }
        address
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.cells.resize(self.top + GROWTH, Cell::NIL);
    }

    /// Returns to the system what lies more than `spare` cells above the top.
    pub fn release(&mut self, spare: usize) {
        if self.cells.len() > self.top + spare {
            self.cells.truncate(self.top + spare);
            self.cells.shrink_to_fit();
        }
    }

    #[inline(always)]
    pub fn get(&self, address: usize) -> Cell {
        debug_assert!(address < self.top);
        // SAFETY: an address comes from `allocate`, which grows the array to hold it. The top is
        // lowered only past cells that nothing live refers to, and the array never shrinks below it.
        unsafe { *self.cells.get_unchecked(address) }
    }

    /// Writes a cell without trailing it.
    #[inline(always)]
    pub fn set(&mut self, address: usize, cell: Cell) {
        debug_assert!(address < self.top);
        // SAFETY: as for `get`.
        unsafe { *self.cells.get_unchecked_mut(address) = cell }
    }

    /// Writes a cell so that backtracking restores it.
    #[inline(always)]
    pub fn assign(&mut self, address: usize, cell: Cell) {
        if address < self.boundary {
            let old = self.get(address);
            let address = address as u32;
            self.trail.push(Undo::Cell { address, old });
        }
        self.set(address, cell);
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.top]
    }

    #[inline(always)]
    pub fn cells_and_trail(&mut self) -> (&mut [Cell], &mut Trail) {
        (&mut self.cells, &mut self.trail)
    }

    pub fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells[..self.top]
    }
}

/// Building terms.
impl Heap {
    #[inline(always)]
    pub fn new_var(&mut self) -> Cell {
        let address = self.allocate(1);
        self.set(address, Cell::var(address));
        Cell::var(address)
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        Cell::atom(self.atoms.intern(text))
    }

    pub fn character(&mut self, character: char) -> Cell {
        Cell::atom(self.atoms.character(character))
    }

    #[inline(always)]
    pub fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        let address = self.allocate(2);
        self.set(address, head);
        self.set(address + 1, tail);
        Cell::pointer(Tag::List, address)
    }

    /// Builds `name(args...)`, or the atom if there are no arguments.
    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        if args.is_empty() {
            return Cell::atom(name);
        }
        let (term, first) = self.allocate_compound(name.with_arity(args.len()));
        for (address, &arg) in (first..).zip(args) {
            self.set(address, arg);
        }
        term
    }

    /// Like `compound`, with a name from gridlog's own source, which may be an internal one.
    pub fn term(&mut self, name: &'static str, args: &[Cell]) -> Cell {
        let name = self.atoms.system_name(name);
        self.compound(name, args)
    }

    /// Builds a term whose arguments are all fresh variables.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        if functor.arity == 0 {
            return Cell::atom(functor.name);
        }
        let (term, first) = self.allocate_compound(functor);
        for address in first..self.top {
            self.set(address, Cell::var(address));
        }
        term
    }

    /// Returns the term and the address of its unfilled arguments. ISO's `'.'/2` is a list too.
    #[inline]
    fn allocate_compound(&mut self, functor: Functor) -> (Cell, usize) {
        if functor.arity == 2 && matches!(functor.name, known::LIST | known::DOT) {
            let address = self.allocate(2);
            return (Cell::pointer(Tag::List, address), address);
        }
        let address = self.allocate(1 + functor.arity as usize);
        self.set(address, Cell::header(functor));
        (Cell::pointer(Tag::Struct, address), address + 1)
    }

    /// Builds `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Cell {
        let arity = Cell::int(functor.arity.into());
        self.compound(known::SLASH, &[functor.name.into(), arity])
    }

    pub fn integer(&mut self, value: i64) -> Cell {
        Cell::try_int(value).unwrap_or_else(|| self.big(&value.into()))
    }

    #[inline]
    pub fn float(&mut self, value: f64) -> Cell {
        let address = self.allocate(2);
        self.set(address, FLOAT_HEADER);
        self.set(address + 1, Cell::from_bits(value.to_bits()));
        Cell::pointer(Tag::Boxed, address)
    }

    pub fn number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Int(value) => self.integer(*value),
            Number::Big(value) => self.big(value),
            Number::Ratio(value) => self.boxed(BoxKind::Ratio, &[&value.to_bytes()]),
            Number::Float(value) => self.float(*value),
        }
    }

    fn big(&mut self, value: &BigInt) -> Cell {
        let kind = match value.sign() {
            Sign::Minus => BoxKind::NegativeBig,
            _ => BoxKind::PositiveBig,
        };
        let digits = value.iter_u64_digits();
        let (term, words) = self.allocate_box(kind, digits.len() * size_of::<u64>());
        for (word, digit) in words.iter_mut().zip(digits) {
            *word = Cell::from_bits(digit);
        }
        term
    }

    pub(super) fn boxed(&mut self, kind: BoxKind, pieces: &[&[u8]]) -> Cell {
        let (term, words) = self.allocate_box(kind, pieces.iter().map(|piece| piece.len()).sum());
        // Zero padding lets equal boxes be compared as words.
        if let Some(last) = words.last_mut() {
            *last = Cell::from_bits(0);
        }
        let (bytes, mut filled) = (bytemuck::cast_slice_mut(words), 0);
        for piece in pieces {
            bytes[filled..][..piece.len()].copy_from_slice(piece);
            filled += piece.len();
        }
        term
    }

    fn allocate_box(&mut self, kind: BoxKind, bytes: usize) -> (Cell, &mut [Cell]) {
        let header = Cell::box_header(kind, bytes);
        let address = self.allocate(1 + header.raw_words());
        self.set(address, header);
        let words = &mut self.cells[address + 1..self.top];
        (Cell::pointer(Tag::Boxed, address), words)
    }
}

/// Inspecting terms. All but `deref` expect a dereferenced cell.
impl Heap {
    /// Follows bindings to a value or to an unbound variable.
    #[inline(always)]
    pub fn deref(&self, mut cell: Cell) -> Cell {
        while cell.is_var() {
            let next = self.get(cell.address());
            if next == cell {
                return cell;
            }
            keep_branch();
            if !next.is_var() {
                return next;
            }
            seldom();
            cell = next;
        }
        cell
    }

    pub fn view(&self, term: Cell) -> View<'_> {
        match term.tag() {
            Tag::Var | Tag::Attributed | Tag::Header => View::Var,
            Tag::Atom => View::Atom(Atom(term.address() as u32)),
            Tag::List => View::Compound(Functor::LIST),
            Tag::Struct => View::Compound(self.get(term.address()).functor()),
            Tag::Int | Tag::Boxed => match self.as_number(term) {
                Some(number) => View::Number(number),
                None => View::String(self.as_string(term).unwrap_or_default()),
            },
        }
    }

    /// The name and arity of an atom or a compound.
    #[inline]
    pub fn functor(&self, term: Cell) -> Option<Functor> {
        match term.tag() {
            Tag::Struct => Some(self.get(term.address()).functor()),
            Tag::List => Some(Functor::LIST),
            _ => Some(term.as_atom()?.with_arity(0)),
        }
    }

    #[inline(always)]
    pub fn has_functor(&self, term: Cell, functor: Functor) -> bool {
        match term.is(Tag::Struct) {
            true => self.get(term.address()) == Cell::header(functor),
            false => self.functor(term) == Some(functor),
        }
    }

    /// What `functor/3` says of a bound term.
    #[inline]
    pub fn name_and_arity(&self, term: Cell) -> (Cell, usize) {
        self.functor(term).map_or((term, 0), |own| (own.name.into(), own.arity as usize))
    }

    /// Where the arguments of a compound lie. Empty for any other term.
    #[inline]
    pub fn arg_addresses(&self, term: Cell) -> std::ops::Range<usize> {
        let address = term.address();
        match term.tag() {
            Tag::List => address..address + 2,
            Tag::Struct => address + 1..address + 1 + self.get(address).functor().arity as usize,
            _ => 0..0,
        }
    }

    /// The arguments of a compound, not yet dereferenced.
    #[inline]
    pub fn args(&self, term: Cell) -> &[Cell] {
        &self.cells[self.arg_addresses(term)]
    }

    /// The dereferenced argument of a compound, counting from zero.
    #[inline]
    pub fn arg(&self, term: Cell, index: usize) -> Cell {
        let addresses = self.arg_addresses(term);
        assert!(index < addresses.len());
        self.deref(self.get(addresses.start + index))
    }

    /// The dereferenced arguments of `term`, if it is `name` with `N` of them.
    #[inline]
    pub fn unpack<const N: usize>(&self, term: Cell, name: Atom) -> Option<[Cell; N]> {
        let first = term.address() + usize::from(term.is(Tag::Struct));
        (self.has_functor(term, name.with_arity(N)))
            .then(|| std::array::from_fn(|index| self.deref(self.get(first + index))))
    }

    #[inline]
    pub fn box_kind(&self, term: Cell) -> Option<BoxKind> {
        if term.is(Tag::Boxed) { self.get(term.address()).box_kind() } else { None }
    }

    /// The header and the raw words of a boxed term.
    pub fn box_cells(&self, term: Cell) -> &[Cell] {
        let address = term.address();
        &self.cells[address..=address + self.get(address).raw_words()]
    }

    pub(super) fn box_data(&self, term: Cell) -> &[u8] {
        let cells = self.box_cells(term);
        &bytemuck::cast_slice(&cells[1..])[..cells[0].box_bytes()]
    }

    #[inline]
    pub fn as_float(&self, term: Cell) -> Option<f64> {
        (term.is(Tag::Boxed) && self.get(term.address()) == FLOAT_HEADER)
            .then(|| f64::from_bits(self.get(term.address() + 1).bits()))
    }

    pub fn as_number(&self, term: Cell) -> Option<Number> {
        if let Some(value) = term.as_int() {
            return Some(Number::Int(value));
        }
        let sign = match self.box_kind(term)? {
            BoxKind::Float => return self.as_float(term).map(Number::Float),
            BoxKind::Ratio => return Ratio::from_bytes(self.box_data(term)).map(Number::from),
            BoxKind::String => return None,
            BoxKind::PositiveBig => Sign::Plus,
            BoxKind::NegativeBig => Sign::Minus,
        };
        let words = &self.box_cells(term)[1..];
        let magnitude = if cfg!(target_endian = "little") {
            BigInt::from_slice(sign, bytemuck::cast_slice(words))
        } else {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.bits().to_le_bytes()).collect();
            BigInt::from_bytes_le(sign, &bytes)
        };
        Some(magnitude.into())
    }

    pub fn atom_text(&self, term: Cell) -> Option<&str> {
        Some(self.atoms.text(term.as_atom()?))
    }

    pub fn is_integer(&self, term: Cell) -> bool {
        use BoxKind::{NegativeBig, PositiveBig};
        term.is(Tag::Int) || matches!(self.box_kind(term), Some(PositiveBig | NegativeBig))
    }

    pub fn is_number(&self, term: Cell) -> bool {
        term.is(Tag::Int) || self.box_kind(term).is_some_and(|kind| kind != BoxKind::String)
    }
}

/// Attributed variables. These take an unbound, dereferenced variable.
impl Heap {
    /// Gives a variable room for attributes, and returns it in that form.
    pub fn make_attributed(&mut self, var: Cell) -> Cell {
        if var.is(Tag::Attributed) {
            return var;
        }
        let address = self.allocate(ATTRIBUTED_SIZE);
        let attributed = Cell::pointer(Tag::Attributed, address);
        self.cells[address..self.top].copy_from_slice(&[attributed, Cell::NIL, Cell::NIL]);
        self.assign(var.address(), attributed);
        attributed
    }

    /// A chain of `att(Module, Value, Rest)` that ends in `[]`. Binding leaves it readable.
    pub fn attributes(&self, var: Cell) -> Cell {
        if var.is(Tag::Attributed) { self.deref(self.get(var.address() + 1)) } else { Cell::NIL }
    }

    /// The variable's number in the constraint store, if it has one. Binding leaves it readable.
    #[inline]
    pub fn constraint_handle(&self, var: Cell) -> Option<u32> {
        if var.is(Tag::Attributed) {
            Some(self.get(var.address() + 2).as_int()? as u32)
        } else {
            None
        }
    }

    /// Ties a variable to the constraint store, and returns it in its attributed form.
    pub fn set_constraint_handle(&mut self, var: Cell, handle: u32) -> Cell {
        let var = self.make_attributed(var);
        self.assign(var.address() + 2, Cell::int(handle.into()));
        var
    }
}
