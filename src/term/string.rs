//! Strings. In its box, a string's tallies of characters precede its text.

use super::{BoxKind, Cell, Heap};
use crate::value::text::{BLOCK, IndexedText, tallies};

impl Heap {
    pub fn string(&mut self, text: &str) -> Cell {
        self.boxed(BoxKind::String, &[bytemuck::cast_slice(&tallies(text)), text.as_bytes()])
    }

    pub fn as_string(&self, term: Cell) -> Option<&str> {
        str::from_utf8(self.indexed_string(term)?.bytes).ok()
    }

    /// The text of an atom or a string, in a time that does not depend on its length.
    #[inline]
    pub fn indexed_text(&self, term: Cell) -> Option<IndexedText<'_>> {
        match term.as_atom() {
            Some(atom) => Some(self.atoms.indexed_text(atom)),
            None => self.indexed_string(term),
        }
    }

    fn indexed_string(&self, term: Cell) -> Option<IndexedText<'_>> {
        const TALLY: usize = size_of::<u32>();
        let data = (self.box_kind(term)? == BoxKind::String).then(|| self.box_data(term))?;
        let (tallies, bytes) = data.split_at(data.len() / (BLOCK + TALLY) * TALLY);
        Some(IndexedText { bytes, tallies: bytemuck::cast_slice(tallies) })
    }
}
