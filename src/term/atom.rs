//! The atom table: each name is stored once and compared as a number.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::known;
use crate::value::text::{BLOCK, IndexedText, tallies};

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(pub(super) u32);

impl Atom {
    pub const fn with_arity(self, arity: usize) -> Functor {
        Functor { name: self, arity: arity as u32 }
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name with an arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Functor {
    pub name: Atom,
    pub arity: u32,
}

impl Functor {
    /// The most arguments that a header has room for.
    pub const MAX_ARITY: usize = (1 << 26) - 1;
    pub const LIST: Functor = known::LIST.with_arity(2);
}

/// What the table spends on an atom beside its text.
const ATOM_OVERHEAD: usize = 72;

/// The names of handles, which an answer shows and a user may type back in.
const HANDLES: [&str; 3] = ["$stream", "$stream_position", "$clause"];

#[derive(Default)]
struct Entry {
    /// None while the entry is on the free list.
    text: Option<Arc<str>>,
    pinned: bool,
    is_internal: bool,
}

/// The atoms of one engine.
///
/// An atom that no term mentions is swept away at some later call. Rust code that keeps an atom
/// across calls, as the operator table does, must [`pin`](Atoms::pin) it.
pub struct Atoms {
    entries: Vec<Entry>,
    /// Each atom with its hash, so that growing the table need not visit the texts.
    by_text: HashTable<(Atom, u32)>,
    /// The atoms of ASCII characters, which lists of characters need too often to hash.
    by_character: [Option<Atom>; 128],
    /// The tallies of characters, for the atoms that are long enough to have any.
    tallies: FxHashMap<Atom, Box<[u32]>>,
    free: Vec<Atom>,
    bytes: usize,
}

impl Default for Atoms {
    fn default() -> Atoms {
        let mut atoms = Atoms {
            entries: Vec::new(),
            by_text: HashTable::with_capacity(2048),
            by_character: [None; 128],
            tallies: FxHashMap::default(),
            free: Vec::new(),
            bytes: 0,
        };
        for text in known::TEXTS {
            let atom = atoms.system_name(text);
            atoms.pin(atom);
        }
        atoms
    }
}

impl Atoms {
    /// The atom that a program means by `text`.
    pub fn intern(&mut self, text: &str) -> Atom {
        self.find_or_add(text, false)
    }

    /// The atom that gridlog's own source means by `text`. A name such as `$catch` is internal:
    /// it is another atom than any that a program can spell, so no program can call it.
    pub fn system_name(&mut self, text: &str) -> Atom {
        let is_reserved = matches!(text.as_bytes(), [b'$', b'a'..=b'z', ..]);
        self.find_or_add(text, is_reserved && !HANDLES.contains(&text))
    }

    pub fn is_internal(&self, atom: Atom) -> bool {
        self.entries[atom.index()].is_internal
    }

    #[inline]
    fn find_or_add(&mut self, text: &str, is_internal: bool) -> Atom {
        let hash = FxBuildHasher.hash_one(text) as u32;
        let is_same = |&(atom, own): &(Atom, u32)| {
            own == hash && self.text(atom) == text && self.is_internal(atom) == is_internal
        };
        if let Some(&(atom, _)) = self.by_text.find(spread(hash), is_same) {
            return atom;
        }
        let entry = Entry { text: Some(text.into()), pinned: is_internal, is_internal };
        let atom = self.free.pop().unwrap_or(Atom(self.entries.len() as u32));
        self.bytes += text.len() + ATOM_OVERHEAD;
        self.by_text.insert_unique(spread(hash), (atom, hash), |row| spread(row.1));
        if text.len() >= BLOCK {
            self.tallies.insert(atom, tallies(text));
        }
        match self.entries.get_mut(atom.index()) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        atom
    }

    /// The atom that is spelt with one character.
    pub fn character(&mut self, character: char) -> Atom {
        if let Some(&Some(atom)) = self.by_character.get(character as usize) {
            return atom;
        }
        let atom = self.intern(character.encode_utf8(&mut [0; 4]));
        if character.is_ascii() {
            self.pin(atom);
            self.by_character[character as usize] = Some(atom);
        }
        atom
    }

    /// Interns an atom that is never swept.
    pub fn pinned(&mut self, text: &str) -> Atom {
        let atom = self.intern(text);
        self.pin(atom);
        atom
    }

    pub fn pin(&mut self, atom: Atom) {
        self.entries[atom.index()].pinned = true;
    }

    pub fn text(&self, atom: Atom) -> &str {
        self.entries[atom.index()].text.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(super) fn indexed_text(&self, atom: Atom) -> IndexedText<'_> {
        let bytes = self.text(atom).as_bytes();
        IndexedText { bytes, tallies: if bytes.len() < BLOCK { &[] } else { &self.tallies[&atom] } }
    }

    /// The text as a handle that does not borrow the table.
    pub fn shared_text(&self, atom: Atom) -> Arc<str> {
        self.entries[atom.index()].text.clone().unwrap_or_default()
    }

    /// One more than the highest index of any atom.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees the atoms that are neither pinned nor marked, by index, in `used`.
    pub fn sweep(&mut self, used: &[bool]) {
        // In the order of the entries, which is kinder to the cache than that of the hashes.
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if let Some(text) = entry.text.take_if(|_| !entry.pinned && !used[index]) {
                self.bytes -= text.len() + ATOM_OVERHEAD;
                self.free.push(Atom(index as u32));
            }
        }
        self.tallies.retain(|atom, _| self.entries[atom.index()].text.is_some());
        self.by_text.retain(|(atom, _)| self.entries[atom.index()].text.is_some());
    }
}

/// The table looks at both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
