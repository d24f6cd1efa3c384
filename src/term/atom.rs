//! The atom table: each name is stored once and compared as a number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::known;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(pub(super) u32);

impl Atom {
    pub const fn with_arity(self, arity: usize) -> Functor {
        Functor {
            name: self,
            arity: arity as u32,
        }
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

struct Entry {
    text: Arc<str>,
    pinned: bool,
}

/// The atoms of one engine.
///
/// An atom that no term mentions is swept away at some later call. Rust code that keeps an atom
/// across calls, as the operator table does, must [`pin`](Atoms::pin) it.
pub struct Atoms {
    entries: Vec<Entry>,
    by_text: FxHashMap<Arc<str>, Atom>,
    free: Vec<Atom>,
    bytes: usize,
}

impl Default for Atoms {
    fn default() -> Atoms {
        let mut atoms = Atoms {
            entries: Vec::new(),
            by_text: FxHashMap::default(),
            free: Vec::new(),
            bytes: 0,
        };
        for text in known::TEXTS {
            atoms.pinned(text);
        }
        atoms
    }
}

impl Atoms {
    pub fn intern(&mut self, text: &str) -> Atom {
        if let Some(&atom) = self.by_text.get(text) {
            return atom;
        }
        let entry = Entry {
            text: text.into(),
            pinned: false,
        };
        let atom = self.free.pop().unwrap_or(Atom(self.entries.len() as u32));
        self.bytes += text.len() + ATOM_OVERHEAD;
        self.by_text.insert(entry.text.clone(), atom);
        match self.entries.get_mut(atom.index()) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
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
        &self.entries[atom.index()].text
    }

    /// The text as a handle that does not borrow the table.
    pub fn shared_text(&self, atom: Atom) -> Arc<str> {
        self.entries[atom.index()].text.clone()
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
        let vacant: Arc<str> = "".into();
        self.by_text.retain(|text, atom| {
            let entry = &mut self.entries[atom.index()];
            let keep = entry.pinned || used[atom.index()];
            if !keep {
                self.bytes -= text.len() + ATOM_OVERHEAD;
                self.free.push(*atom);
                entry.text = vacant.clone();
            }
            keep
        });
    }
}
