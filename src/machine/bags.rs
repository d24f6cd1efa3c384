//! Copies of terms that keep their constraints, and the bags in which `findall/3` gathers them.

use super::Machine;
use crate::term::{Cell, Outcome, Record, known};

/// A bag that has grown past this many cells is not kept for reuse.
const LARGEST_SPARE: usize = 1 << 14;

/// A large bag asks for memory each time that it has grown by so many bytes.
const RESERVED_AT_ONCE: usize = 1 << 10;

#[derive(Default)]
struct Bag {
    /// The copies, one after another.
    cells: Vec<Cell>,
    /// Where each copy starts.
    roots: Vec<usize>,
}

/// The open bags, innermost last, followed by empty ones that are kept for their memory.
#[derive(Default)]
pub(super) struct Bags {
    bags: Vec<Bag>,
    open: usize,
    bytes: usize,
}

impl Bag {
    fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.roots[..])
    }
}

impl Bags {
    pub fn depth(&self) -> usize {
        self.open
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn contents(&self) -> impl Iterator<Item = &[Cell]> {
        self.bags.iter().map(|bag| &bag.cells[..])
    }

    /// Closes the bags beyond the first `depth`.
    pub fn truncate(&mut self, depth: usize) {
        while self.open > depth {
            self.open -= 1;
            let bag = &mut self.bags[self.open];
            self.bytes -= bag.bytes();
            if bag.cells.len() > LARGEST_SPARE {
                *bag = Bag::default();
            }
            bag.cells.clear();
            bag.roots.clear();
        }
    }
}

impl Machine {
    /// Copies a term off the heap with its attributes and constraints, for `revive`.
    pub fn snapshot(&mut self, term: Cell) -> Record {
        let mut cells = Vec::new();
        self.snapshot_into(term, &mut cells);
        Record::from_cells(&cells)
    }

    /// The store is not copied. Goals that rebuild the constraints travel with the term instead.
    #[inline]
    pub fn snapshot_into(&mut self, term: Cell, cells: &mut Vec<Cell>) {
        let start = cells.len();
        if self.heap.record_into(term, true, cells) {
            cells.truncate(start);
            let vars = self.heap.attributed_variables(term);
            let goals = self.store.residuals(&mut self.heap, &vars);
            let goals = self.heap.list(&goals);
            let both = self.heap.compound(known::CONSTRAINED, &[term, goals]);
            self.heap.record_into(both, true, cells);
        }
    }

    /// Puts a snapshot back on the heap, and schedules its constraints to be posted.
    pub fn revive(&mut self, snapshot: &Record) -> Cell {
        let term = self.heap.load(snapshot);
        self.restore_constraints(term)
    }

    /// The rest of `revive`, for a snapshot that has been loaded.
    #[inline]
    pub fn restore_constraints(&mut self, term: Cell) -> Cell {
        let Some([term, goals]) = self.heap.unpack(term, known::CONSTRAINED) else {
            return term;
        };
        let post = self.heap.term("$call_each", &[goals]);
        self.schedule(post);
        term
    }

    pub fn open_bag(&mut self) {
        if self.bags.open == self.bags.bags.len() {
            self.bags.bags.push(Bag::default());
        }
        self.bags.open += 1;
    }

    pub fn add_to_bag(&mut self, term: Cell) -> Outcome<()> {
        let Some(index) = self.bags.open.checked_sub(1) else {
            return Ok(());
        };
        let mut bag = std::mem::take(&mut self.bags.bags[index]);
        let before = bag.bytes();
        bag.roots.push(bag.cells.len());
        self.snapshot_into(term, &mut bag.cells);
        self.bags.bytes += bag.bytes() - before;
        let is_due = bag.bytes() / RESERVED_AT_ONCE > before / RESERVED_AT_ONCE;
        let is_large = bag.cells.len() > LARGEST_SPARE && (is_due || self.is_running_away());
        self.bags.bags[index] = bag;
        // Closing the bag will take as much again on the heap.
        if is_large { self.reserve_for_answer(self.bags.bytes) } else { Ok(()) }
    }

    /// Closes the innermost bag, and returns its contents as a list that ends in `tail`.
    pub fn close_bag(&mut self, tail: Cell) -> Cell {
        let Some(index) = self.bags.open.checked_sub(1) else {
            return tail;
        };
        let bag = std::mem::take(&mut self.bags.bags[index]);
        let base = self.heap.load_cells(&bag.cells);
        let mut list = tail;
        for root in bag.roots.iter().rev() {
            let item = self.restore_constraints(self.heap.get(base + root));
            list = self.heap.cons(item, list);
        }
        self.bags.bags[index] = bag;
        self.bags.truncate(index);
        list
    }
}
