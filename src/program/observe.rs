//! The second compilation, in which the clauses outside the library report what they do.

use rustc_hash::FxHashMap;

use super::{ClauseId, Program};
use crate::compile::{Instruction, PredicateId};
use crate::syntax::Span;
use crate::term::{Atoms, Cell, Heap};

/// Puts on the heap the head and the body that a clause is to be compiled with in their place,
/// and gives the spans of the goals.
pub type Rewrite = fn(&mut Program, ClauseId, &mut Heap) -> ([Cell; 2], Box<[Span]>);

/// How predicates are compiled while a debugger is watching.
pub struct Observation {
    /// The builtin that stands in for each observed predicate.
    pub entry: u32,
    pub rewrite: Rewrite,
    /// Whether a clause reports before its head is matched, which leaves a switch nothing to see.
    pub reports_tries: bool,
}

#[derive(Default)]
pub(super) struct Observing {
    observation: Option<Observation>,
    stand_ins: FxHashMap<PredicateId, PredicateId>,
}

impl Program {
    /// Starts or ends the observation. Code that is running goes on as it was compiled.
    pub fn observe(&mut self, observation: Option<Observation>) {
        let tries =
            |observation: &Option<Observation>| observation.as_ref().map(|it| it.reports_tries);
        if tries(&self.observing.observation) == tries(&observation) {
            return;
        }
        self.observing.observation = observation;
        for id in self.predicate_ids() {
            let predicate = self.predicate(id);
            if predicate.is_defined() && !predicate.is_library {
                self.invalidate_with_clauses(id);
            }
        }
    }

    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observing.observation.is_some()
    }

    pub fn reports_tries(&self) -> bool {
        self.observing.observation.as_ref().is_some_and(|observation| observation.reports_tries)
    }

    pub(super) fn observation_of(&self, id: PredicateId) -> Option<&Observation> {
        let observation = self.observing.observation.as_ref()?;
        (!self.predicate(id).is_library).then_some(observation)
    }

    /// Sends the calls of `id` to `other`, so that a change to a program can be tried out.
    pub fn stand_in(&mut self, id: PredicateId, other: PredicateId) {
        assert_eq!(self.predicate(id).arity(), self.predicate(other).arity());
        self.observing.stand_ins.insert(id, other);
        self.invalidate(id);
    }

    pub fn drop_stand_ins(&mut self) {
        for id in std::mem::take(&mut self.observing.stand_ins).into_keys() {
            self.invalidate(id);
        }
    }

    /// What a call of `id` does in place of running its clauses, for a debugger's sake.
    pub(super) fn diversion(&self, id: PredicateId) -> Option<Instruction> {
        if let Some(&target) = self.observing.stand_ins.get(&id) {
            return Some(self.forward(id, target));
        }
        let builtin = self.observation_of(id).filter(|_| self.predicate(id).is_program())?.entry;
        Some(Instruction::Builtin { builtin, predicate: id })
    }

    /// A nameless predicate that runs the clauses of `id` without going through its entry.
    /// `None` if its calls are not observed, or go to a stand-in.
    #[inline]
    pub fn inside(&mut self, heap: &mut Heap, id: PredicateId) -> Option<PredicateId> {
        let predicate = self.predicate(id);
        if !self.is_observed()
            || !predicate.is_program()
            || self.observing.stand_ins.contains_key(&id)
        {
            return None;
        }
        let is_compiled = predicate.block.is_some();
        let inside = predicate.inside.unwrap_or_else(|| self.create_inside(&mut heap.atoms, id));
        if !is_compiled && !self.reports_tries() && self.is_compiled_whole(id) {
            self.entries[inside.0 as usize] = self.compile_predicate(id, heap);
        }
        Some(inside)
    }

    #[cold]
    fn create_inside(&mut self, atoms: &mut Atoms, id: PredicateId) -> PredicateId {
        let (module, functor) = (self.predicate(id).module, self.predicate(id).functor);
        let inside = self.create(atoms, module, functor);
        self.by_name.insert((module, functor), id);
        self.code.replace(self.predicate(inside).stub, Instruction::Scan { predicate: id });
        self.predicate_mut(inside).is_inside = true;
        *self.predicate_mut(id).inside.insert(inside)
    }
}
