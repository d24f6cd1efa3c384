//! Building and reading Prolog lists.

use super::{Cell, Fault, Heap, Outcome, Tag};

impl Heap {
    /// A list of `Name = Value`.
    pub fn name_list(&mut self, named: impl IntoIterator<Item = (impl AsRef<str>, Cell)>) -> Cell {
        let pair = |(name, value): (_, Cell)| {
            let name = self.atom(AsRef::<str>::as_ref(&name));
            self.compound(super::known::UNIFY, &[name, value])
        };
        let pairs: Vec<Cell> = named.into_iter().map(pair).collect();
        self.list(&pairs)
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_with_tail(items, Cell::NIL)
    }

    pub fn list_with_tail(&mut self, items: &[Cell], tail: Cell) -> Cell {
        if items.is_empty() {
            return tail;
        }
        let start = self.allocate(2 * items.len());
        for (index, &item) in items.iter().enumerate() {
            let address = start + 2 * index;
            self.set(address, item);
            self.set(address + 1, Cell::pointer(Tag::List, address + 2));
        }
        self.set(self.top() - 1, tail);
        Cell::pointer(Tag::List, start)
    }

    /// A list with an item for each character of `text`.
    pub fn spell(&mut self, text: &str, item: impl Fn(&mut Heap, char) -> Cell) -> Cell {
        text.chars().rfold(Cell::NIL, |tail, character| {
            let head = item(self, character);
            self.cons(head, tail)
        })
    }

    /// The dereferenced head and tail of a list cell.
    #[inline]
    pub fn uncons(&self, list: Cell) -> Option<(Cell, Cell)> {
        list.is(Tag::List).then(|| {
            let address = list.address();
            (self.deref(self.get(address)), self.deref(self.get(address + 1)))
        })
    }

    /// Counts the list cells that `list` starts with, and returns what follows them.
    /// For a cyclic list, that is another list cell.
    pub fn skip_list(&self, list: Cell) -> (usize, Cell) {
        let mut rest = self.deref(list);
        let mut length = 0usize;
        // Brent's method: meeting the landmark again proves a cycle.
        let mut landmark = Cell::NIL;
        while rest.is(Tag::List) && rest != landmark {
            length += 1;
            if length.is_power_of_two() {
                landmark = rest;
            }
            rest = self.deref(self.get(rest.address() + 1));
        }
        (length, rest)
    }

    /// The length of a proper list, or ISO's error for anything else.
    pub fn list_length(&self, list: Cell) -> Outcome<usize> {
        let (length, end) = self.skip_list(list);
        if end.is_var() {
            return Err(Fault::instantiation());
        }
        if end != Cell::NIL {
            return Err(Fault::wrong_type("list", list));
        }
        Ok(length)
    }

    /// The dereferenced items of a proper list, with the same errors.
    pub fn list_items(&self, list: Cell) -> Outcome<Vec<Cell>> {
        let mut items = Vec::with_capacity(self.list_length(list)?);
        let mut rest = self.deref(list);
        while let Some((head, tail)) = self.uncons(rest) {
            items.push(head);
            rest = tail;
        }
        Ok(items)
    }
}
