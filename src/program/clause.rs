//! Stored clauses, from their adding to their erasing and freeing.

use std::num::NonZero;

use super::{Definition, Location, Program};
use crate::compile::{Address, Key, Place, PredicateId};
use crate::syntax::Span;
use crate::term::{Cell, Functor, Heap, Record, Tag, known};

pub type ClauseId = u32;
pub type Generation = u64;

const ALIVE: Generation = Generation::MAX;

/// What a clause costs in its predicate's list and indexes.
const INDEX_BYTES: usize = 64;

/// Where a clause was read, and what the text said that the term does not.
pub struct Source {
    pub location: Location,
    pub detail: Option<Box<Detail>>,
}

pub struct Detail {
    /// One for each of `compile::body::goals`.
    pub goals: Box<[Span]>,
    /// One for each of `Heap::variables`, in the whole clause. Anonymous ones are `_`.
    pub names: Box<[Box<str>]>,
    /// Whether it was written with `-->`.
    pub is_grammar_rule: bool,
}

/// What a clause is, from the least to the most particular.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Rule,
    Fact,
    GroundFact,
    /// A fact of atoms and small integers.
    FlatFact,
}

/// A program may have millions, so the fields are chosen to leave no padding.
pub struct Clause {
    /// `Head :- Body` for a rule, and the head alone for a fact.
    pub term: Record,
    pub predicate: PredicateId,
    location: Location,
    has_location: bool,
    detail: Option<Box<Detail>>,
    pub born: Generation,
    died: Generation,
    /// Rises along the predicate's clauses.
    pub(super) order: i64,
    /// Where the head's arguments start in the record.
    arguments: u8,
    kind: Kind,
    /// The start of the clause's own code, once a scan has run it.
    pub(super) block: Option<NonZero<Address>>,
}

impl Clause {
    #[inline]
    pub fn is_rule(&self) -> bool {
        self.kind == Kind::Rule
    }

    /// Whether this is a fact with no variables.
    pub(super) fn is_ground(&self) -> bool {
        self.kind >= Kind::GroundFact
    }

    /// Whether this is a fact that unifies without being copied.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.kind == Kind::FlatFact
    }

    /// Where it was read, unless it was asserted.
    pub fn location(&self) -> Option<Location> {
        self.has_location.then_some(self.location)
    }

    pub fn is_erased(&self) -> bool {
        self.died != ALIVE
    }

    #[inline]
    pub(super) fn is_visible(&self, generation: Generation) -> bool {
        self.born <= generation && generation < self.died
    }

    /// Where an argument of the head lies in the record.
    #[inline]
    pub fn argument_offset(&self, index: usize) -> usize {
        self.arguments as usize + index
    }

    #[inline(always)]
    pub(super) fn key(&self, place: Place) -> Option<Key> {
        let cells = self.term.cells();
        place.key(cells, cells[self.argument_offset(place.argument.into())])
    }

    pub fn detail(&self) -> Option<&Detail> {
        self.detail.as_deref()
    }

    /// Puts a fresh copy on the heap, as its head and its body.
    pub fn load(&self, heap: &mut Heap) -> [Cell; 2] {
        let term = heap.load(&self.term);
        match self.is_rule() {
            true => [heap.arg(term, 0), heap.arg(term, 1)],
            false => [term, known::TRUE.into()],
        }
    }

    /// A list of `Name = Variable` for a copy, with the variables that the source names.
    pub fn name_list(&self, heap: &mut Heap, [head, body]: [Cell; 2]) -> Cell {
        let whole = heap.cons(head, body);
        let names = self.detail().into_iter().flat_map(|detail| &detail.names);
        let named = names.map(|name| &**name).zip(heap.variables(whole));
        heap.name_list(named.filter(|&(name, _)| name != "_"))
    }

    fn bytes(&self) -> usize {
        size_of::<Clause>() + INDEX_BYTES + self.term.bytes()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

/// Every clause of every predicate.
#[derive(Default)]
pub(super) struct Clauses {
    slots: Vec<Option<Clause>>,
    free: Vec<ClauseId>,
    pub bytes: usize,
}

impl Clauses {
    #[inline]
    pub fn get(&self, id: ClauseId) -> &Clause {
        self.slots[id as usize].as_ref().expect("a listed clause is stored")
    }

    pub fn get_mut(&mut self, id: ClauseId) -> &mut Clause {
        self.slots[id as usize].as_mut().expect("a listed clause is stored")
    }

    fn insert(&mut self, clause: Clause) -> ClauseId {
        self.bytes += clause.bytes();
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as ClauseId - 1
        });
        self.slots[id as usize] = Some(clause);
        id
    }

    fn remove(&mut self, id: ClauseId) -> Clause {
        let clause = self.slots[id as usize].take().expect("a listed clause is stored");
        self.bytes -= clause.bytes();
        self.free.push(id);
        clause
    }
}

impl Program {
    #[inline]
    pub fn clause(&self, id: ClauseId) -> &Clause {
        self.clauses.get(id)
    }

    /// The clause that a reference names, unless it has been erased or is private.
    pub fn referenced(&self, id: ClauseId, born: Generation) -> Option<&Clause> {
        self.stored(id, born).filter(|clause| !clause.is_erased())
    }

    /// Like `referenced`, but an erased clause counts for as long as a search may still run it.
    pub fn stored(&self, id: ClauseId, born: Generation) -> Option<&Clause> {
        let clause = self.clauses.slots.get(id as usize)?.as_ref()?;
        let is_private = self.predicate(clause.predicate).is_private;
        (clause.born == born && !is_private).then_some(clause)
    }

    /// The clauses of a predicate as they are now, in order.
    pub fn clause_ids(&self, id: PredicateId) -> impl Iterator<Item = ClauseId> {
        let listed = self.predicate(id).clauses.ids();
        listed.filter(|&clause| !self.clause(clause).is_erased())
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.clauses.slots.iter().flatten().map(|clause| &clause.term)
    }

    /// Adds a clause whose body has been prepared.
    pub fn add_clause(
        &mut self,
        id: PredicateId,
        term: Record,
        source: Option<Source>,
        end: End,
    ) -> ClauseId {
        let cells = term.cells();
        let is_rule = cells.get(1) == Some(&Cell::header(RULE)) && cells[0].is(Tag::Struct);
        let head = cells[if is_rule { 2 } else { 0 }];
        // A record is laid out breadth first, so the head is among its first few cells.
        let arguments = if head.is_compound() { head.address() } else { 0 };
        let kind = if is_rule {
            Kind::Rule
        } else if !cells[1..].iter().any(|cell| cell.is_pointer()) {
            Kind::FlatFact
        } else if term.is_ground() {
            Kind::GroundFact
        } else {
            Kind::Fact
        };
        self.generation += 1;
        let predicate = &mut self.predicates[id.0 as usize];
        let clause = self.clauses.insert(Clause {
            predicate: id,
            location: source.as_ref().map(|source| source.location).unwrap_or_default(),
            has_location: source.is_some(),
            detail: source.and_then(|source| source.detail),
            born: self.generation,
            died: ALIVE,
            order: predicate.clauses.next_order(end),
            arguments: arguments as u8 + u8::from(head.is(Tag::Struct)),
            kind,
            block: None,
            term,
        });
        predicate.clauses.insert(clause, &self.clauses, end);
        self.note_change(id);
        clause
    }

    pub fn erase_all(&mut self, predicate: PredicateId) {
        self.clause_ids(predicate).collect::<Vec<_>>().into_iter().for_each(|id| self.erase(id));
    }

    /// Hides a clause from the searches that begin from now on.
    pub fn erase(&mut self, id: ClauseId) {
        let clause = self.clauses.get_mut(id);
        if clause.is_erased() {
            return;
        }
        self.generation += 1;
        clause.died = self.generation;
        let predicate = clause.predicate;
        let list = &mut self.predicate_mut(predicate).clauses;
        list.live -= 1;
        list.erased.push(id);
        self.note_change(predicate);
    }

    fn note_change(&mut self, id: PredicateId) {
        if self.predicate(id).is_incremental {
            self.incremental_change = self.generation;
        }
        if self.predicate(id).block.is_some() {
            debug_assert_eq!(self.predicate(id).definition, Definition::Static);
            self.invalidate(id);
        }
    }

    /// Frees the erased clauses that none of the predicate's readers can see.
    #[inline]
    pub fn tidy(&mut self, id: PredicateId) {
        let predicate = &mut self.predicates[id.0 as usize];
        while let Some(&erased) = predicate.clauses.erased.last() {
            let Clause { born, died, .. } = *self.clauses.get(erased);
            let span = predicate.readers.first().zip(predicate.readers.last());
            if span.is_some_and(|(oldest, newest)| {
                born <= newest.search.generation && oldest.search.generation < died
            }) {
                break;
            }
            predicate.clauses.erased.pop();
            let clause = self.clauses.remove(erased);
            predicate.clauses.remove(&clause);
            if let Some(block) = clause.block {
                self.code.retire(block.get());
            }
        }
    }
}

const RULE: Functor = known::NECK.with_arity(2);
