//! Terms kept off the heap, where backtracking and collection cannot touch them.

use rustc_hash::FxHashMap;

use super::{Atom, Atoms, Cell, Heap, Tag};

/// By so many cells a copy may outgrow the heap, which spares small terms the search for sharing.
const SLACK: usize = 4096;

/// A copy of a term: the root cell, then its parts, with addresses counted from the root.
///
/// The layout depends only on the term's shape, so two records of trees are equal exactly when
/// the terms are variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record(Box<[Cell]>);

impl Record {
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn bytes(&self) -> usize {
        size_of::<Record>() + size_of_val(self.cells())
    }

    /// A quick test: only in a cyclic or a shared term does a compound lie before its mention.
    pub fn may_be_cyclic(&self) -> bool {
        let mut cells = self.0.iter().enumerate();
        cells.any(|(position, cell)| cell.is_compound() && cell.address() <= position)
    }

    pub fn is_ground(&self) -> bool {
        !terms_and_headers(&self.0).any(Cell::is_var)
    }

    /// Whether the term has an internal name in it, and so must be kept from programs.
    pub fn has_internal_name(&self, atoms: &Atoms) -> bool {
        atoms_in(&self.0).any(|atom| atoms.is_internal(atom))
    }

    pub fn from_cells(cells: &[Cell]) -> Record {
        Record(cells.into())
    }
}

/// The cells but for the raw words of boxes.
fn terms_and_headers(mut cells: &[Cell]) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let &cell = cells.first()?;
        cells = &cells[1 + cell.raw_words()..];
        Some(cell)
    })
}

/// The atoms and the names of the compounds in a stretch of the heap, or in a record.
pub fn atoms_in(cells: &[Cell]) -> impl Iterator<Item = Atom> {
    terms_and_headers(cells).filter_map(|cell| {
        let is_functor = cell.is(Tag::Header) && cell.box_kind().is_none();
        cell.as_atom().or(is_functor.then(|| cell.functor().name))
    })
}

impl Heap {
    /// Copies a term off the heap, leaving attributes behind.
    pub fn record(&mut self, term: Cell) -> Record {
        // Shrinking a vector to fit would leave a scrap of memory behind each record.
        let mut cells = std::mem::take(&mut self.recorded);
        self.record_into(term, false, &mut cells);
        if cells.len() > SLACK {
            return Record(cells.into());
        }
        let record = Record::from_cells(&cells);
        cells.clear();
        self.recorded = cells;
        record
    }

    /// Appends a copy of a term to `cells`, with addresses counted from the start of `cells`.
    /// Returns whether it met a variable of the constraint store, whose handle is never copied.
    pub fn record_into(&mut self, term: Cell, attributes: bool, cells: &mut Vec<Cell>) -> bool {
        let start = cells.len();
        let mut copier =
            Copier { heap: self, cells, attributes, shared: None, met_constraints: false };
        if !copier.copy(term, start) {
            copier.shared = Some(FxHashMap::default());
            copier.copy(term, start);
        }
        copier.met_constraints
    }

    /// Puts a fresh copy of a record's term on the heap.
    #[inline]
    pub fn load(&mut self, record: &Record) -> Cell {
        let base = self.load_cells(record.cells());
        self.deref(self.get(base))
    }

    /// Copies recorded cells to the heap, and returns the address of the first.
    #[inline]
    pub fn load_cells(&mut self, cells: &[Cell]) -> usize {
        let base = self.allocate(cells.len());
        let mut raw_words = 0;
        for (copy, &cell) in self.cells_mut()[base..].iter_mut().zip(cells) {
            *copy = cell;
            if raw_words > 0 {
                raw_words -= 1;
            } else if cell.is_pointer() {
                *copy = cell.moved_by(base);
            } else {
                raw_words = cell.raw_words();
            }
        }
        base
    }
}

/// A breadth-first copy, which uses its own output as its queue.
struct Copier<'a> {
    heap: &'a mut Heap,
    cells: &'a mut Vec<Cell>,
    attributes: bool,
    /// The compounds already copied. Only kept once a copy has outgrown the heap, which takes
    /// a cycle or heavy sharing.
    shared: Option<FxHashMap<Cell, Cell>>,
    met_constraints: bool,
}

impl Copier<'_> {
    /// Returns false if it gave up for want of `shared`.
    fn copy(&mut self, term: Cell, start: usize) -> bool {
        let limit = match self.shared {
            None => start + self.heap.top() + SLACK,
            Some(_) => usize::MAX,
        };
        self.cells.truncate(start);
        self.cells.push(term);
        let mut scan = start;
        while scan < self.cells.len() && self.cells.len() <= limit {
            let cell = self.cells[scan];
            if cell.is_pointer() {
                self.cells[scan] = self.copy_cell(cell, scan);
            }
            scan += 1 + cell.raw_words();
        }
        while let Some(var) = self.heap.forwarded.pop() {
            self.heap.set(var.address(), var);
        }
        scan == self.cells.len()
    }

    /// The copy of `cell`, which is to stand at `position`. Its parts join the queue.
    #[inline]
    fn copy_cell(&mut self, cell: Cell, position: usize) -> Cell {
        let cell = self.heap.deref(cell);
        let end = self.cells.len();
        match cell.tag() {
            Tag::Atom | Tag::Int => cell,
            Tag::Header => self.copy_of_forwarded(cell),
            Tag::Attributed if self.attributes && self.heap.is_constrained(cell) => {
                self.met_constraints |= self.heap.constraint_handle(cell).is_some();
                // The scan will turn the first cell into the variable's reference to itself.
                self.cells.extend([cell, self.heap.attributes(cell), Cell::NIL]);
                self.forward(cell, Cell::pointer(Tag::Attributed, end))
            }
            Tag::Var | Tag::Attributed => self.forward(cell, Cell::var(position)),
            Tag::Boxed => {
                self.cells.extend_from_slice(self.heap.box_cells(cell));
                Cell::pointer(Tag::Boxed, end)
            }
            Tag::List | Tag::Struct => {
                let copy = Cell::pointer(cell.tag(), end);
                if let Some(shared) = &mut self.shared {
                    let earlier = *shared.entry(cell).or_insert(copy);
                    if earlier != copy {
                        return earlier;
                    }
                }
                if cell.is(Tag::Struct) {
                    self.cells.push(self.heap.get(cell.address()));
                }
                // Queue a forwarded variable by its address, or the scan would take it for a header.
                self.cells.extend(self.heap.arg_addresses(cell).map(|address| {
                    let arg = self.heap.get(address);
                    if arg.is(Tag::Header) { Cell::var(address) } else { arg }
                }));
                copy
            }
        }
    }

    /// Points a variable at its copy for now, through a cell that is tagged as a header.
    fn forward(&mut self, var: Cell, copy: Cell) -> Cell {
        self.heap.set(var.address(), Cell::pointer(Tag::Header, copy.bits() as usize));
        self.heap.forwarded.push(var);
        copy
    }

    fn copy_of_forwarded(&self, forwarding: Cell) -> Cell {
        Cell::from_bits(forwarding.address() as u64)
    }
}
