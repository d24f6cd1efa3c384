//! The program that a machine runs: modules, predicates, their clauses and their code.

mod chain;
mod clause;
mod code;
mod index;
mod link;
mod observe;
mod predicate;
mod source;

use rustc_hash::FxHashMap;

pub use chain::Match;
pub use clause::{Clause, ClauseId, Detail, End, Generation, Source};
pub use code::Code;
pub use index::Search;
pub use observe::Observation;
pub use predicate::{Definition, Effect, MetaArgument, Module, Predicate, Reader};
pub use source::{FileId, Location, SourceFile};

use crate::compile::{Address, Instruction, PredicateId};
use crate::term::{Atom, Atoms, Functor};

#[derive(Default)]
pub struct Program {
    pub code: Code,
    /// Where a call of each predicate goes. Apart from the rest, as every call reads it.
    entries: Vec<Address>,
    predicates: Vec<Predicate>,
    by_name: FxHashMap<(Atom, Functor), PredicateId>,
    pub modules: FxHashMap<Atom, Module>,
    pub files: Vec<SourceFile>,
    clauses: clause::Clauses,
    observing: observe::Observing,
    /// Counts changes to the clauses. A search sees those of the generation in which it began.
    pub generation: Generation,
    /// The generation in which an incremental predicate last changed.
    pub incremental_change: Generation,
}

impl Program {
    #[inline(always)]
    pub fn entry(&self, id: PredicateId) -> Address {
        self.entries[id.0 as usize]
    }

    #[inline(always)]
    pub fn entries(&self) -> &[Address] {
        &self.entries
    }

    #[inline]
    pub fn predicate(&self, id: PredicateId) -> &Predicate {
        &self.predicates[id.0 as usize]
    }

    #[inline]
    pub fn predicate_mut(&mut self, id: PredicateId) -> &mut Predicate {
        &mut self.predicates[id.0 as usize]
    }

    pub fn predicate_ids(&self) -> impl Iterator<Item = PredicateId> + use<> {
        (0..self.predicates.len() as u32).map(PredicateId)
    }

    /// The predicate of this name in this very module, if anything has mentioned it.
    #[inline]
    pub fn lookup(&self, module: Atom, functor: Functor) -> Option<PredicateId> {
        self.by_name.get(&(module, functor)).copied()
    }

    /// Like `lookup`, but makes an undefined predicate where there is none.
    #[inline]
    pub fn mention(&mut self, atoms: &mut Atoms, module: Atom, functor: Functor) -> PredicateId {
        self.lookup(module, functor).unwrap_or_else(|| self.create(atoms, module, functor))
    }

    fn create(&mut self, atoms: &mut Atoms, module: Atom, functor: Functor) -> PredicateId {
        atoms.pin(module);
        atoms.pin(functor.name);
        let predicate = PredicateId(self.predicates.len() as u32);
        let stub = self.code.add(Instruction::Prepare { predicate });
        self.entries.push(stub);
        self.predicates.push(Predicate::new(module, functor, stub));
        self.by_name.insert((module, functor), predicate);
        predicate
    }

    pub fn bytes(&self) -> usize {
        self.clauses.bytes + self.code.bytes() + size_of_val(&self.predicates[..])
    }
}
