//! The answers of one table, packed end to end in the order in which they were found.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::term::Cell;

/// Up to so many answers are searched one by one, which spares most tables an index.
const FEW: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Answer,
    /// An answer that a better one has taken the place of.
    Replaced,
    /// A term that is only remembered.
    Note,
}

/// The cells of a key, and then those of the answer, unless the key is the answer.
struct Entry {
    start: u32,
    key_end: u32,
    role: Role,
}

impl Entry {
    fn key<'a>(&self, cells: &'a [Cell]) -> &'a [Cell] {
        &cells[self.start as usize..self.key_end as usize]
    }
}

/// Keys and answers are the cells of records, so variants are equal.
#[derive(Default)]
pub struct Answers {
    cells: Vec<Cell>,
    entries: Vec<Entry>,
    /// The entries that have not been replaced.
    by_key: HashTable<u32>,
}

pub fn hash(cells: &[Cell]) -> u64 {
    FxBuildHasher.hash_one(cells)
}

impl Answers {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cell>()
            + self.entries.capacity() * size_of::<Entry>()
            + self.by_key.allocation_size()
    }

    pub fn find(&self, key: &[Cell]) -> Option<usize> {
        let has_key = |entry: &Entry| entry.role != Role::Replaced && entry.key(&self.cells) == key;
        if self.by_key.is_empty() {
            return self.entries.iter().rposition(has_key);
        }
        let found = self.by_key.find(hash(key), |&index| has_key(&self.entries[index as usize]));
        found.map(|&index| index as usize)
    }

    /// Adds an entry for a key that has none. `answer` is empty if the key is the answer.
    pub fn push(&mut self, key: &[Cell], answer: &[Cell], role: Role) {
        let start = self.cells.len() as u32;
        self.cells.extend_from_slice(key);
        self.entries.push(Entry { start, key_end: self.cells.len() as u32, role });
        self.cells.extend_from_slice(answer);
        let Answers { cells, entries, by_key } = self;
        if entries.len() > FEW {
            let first = if by_key.is_empty() { 0 } else { entries.len() - 1 };
            let hash_of = |&index: &u32| hash(entries[index as usize].key(cells));
            for index in (first..entries.len()).filter(|&at| entries[at].role != Role::Replaced) {
                by_key.insert_unique(hash_of(&(index as u32)), index as u32, hash_of);
            }
        }
    }

    pub fn replace(&mut self, key: &[Cell], answer: &[Cell]) {
        let old = self.find(key);
        self.push(key, answer, Role::Answer);
        if let Some(old) = old {
            self.entries[old].role = Role::Replaced;
            if let Ok(listed) = self.by_key.find_entry(hash(key), |&index| index as usize == old) {
                listed.remove();
            }
        }
    }

    /// The index of the first answer that stands, from `index` on.
    pub fn next_from(&self, index: usize) -> Option<usize> {
        (index..self.entries.len()).find(|&at| self.entries[at].role == Role::Answer)
    }

    pub fn answer(&self, index: usize) -> &[Cell] {
        let entry = &self.entries[index];
        let end = self.entries.get(index + 1).map_or(self.cells.len(), |next| next.start as usize);
        match &self.cells[entry.key_end as usize..end] {
            [] => entry.key(&self.cells),
            answer => answer,
        }
    }

    /// Gives up what only a growing table needs.
    pub fn seal(&mut self) {
        self.by_key = HashTable::new();
        self.cells.shrink_to_fit();
        self.entries.shrink_to_fit();
    }
}
