//! The ordered list of a predicate's clauses, and the hash indexes built over it on demand.

use std::collections::VecDeque;
use std::collections::hash_map::Entry as MapEntry;

use rustc_hash::FxHashMap;

use super::clause::Clauses;
use super::{Clause, ClauseId, End, Generation, Program};
use crate::compile::{Key, Place, PredicateId};
use crate::term::Cell;

/// A search through no more clauses than this is not worth a better index.
const SHORT: usize = 6;

/// How many bound arguments are compared before a clause counts as a match.
const FILTERS: usize = 4;

/// Past so many indexes, a predicate gets none for further combinations of its arguments.
const MOST_INDEXES: usize = 32;

/// Stands in a chain for a clause that has been freed.
const HOLE: ClauseId = ClauseId::MAX;

#[derive(Clone, Copy)]
struct Entry {
    order: i64,
    clause: ClauseId,
}

/// Some of a predicate's clauses, in order.
#[derive(Default)]
struct Chain {
    entries: VecDeque<Entry>,
    holes: usize,
    /// So many entries at the front are erased. It spares a queue from searching its past.
    erased_prefix: std::cell::Cell<usize>,
}

impl Chain {
    fn insert(&mut self, entry: Entry, end: End) {
        match end {
            End::Back => self.entries.push_back(entry),
            End::Front => {
                self.entries.push_front(entry);
                self.erased_prefix.set(0);
            }
        }
    }

    /// The position of the first entry that does not come before `order`.
    #[inline]
    fn position(&self, order: i64) -> usize {
        let first = self.entries.front().map_or(0, |entry| entry.order);
        let guess = order.saturating_sub(first).max(0) as usize;
        match self.entries.get(guess) {
            Some(entry) if entry.order == order => guess,
            _ => self.entries.partition_point(|entry| entry.order < order),
        }
    }

    fn remove(&mut self, order: i64) {
        let position = self.position(order);
        self.entries[position].clause = HOLE;
        self.holes += 1;
        let is_hole = |entry: Option<&Entry>| entry.is_some_and(|entry| entry.clause == HOLE);
        while is_hole(self.entries.front()) {
            self.entries.pop_front();
            self.holes -= 1;
            self.erased_prefix.set(self.erased_prefix.get().saturating_sub(1));
        }
        while is_hole(self.entries.back()) {
            self.entries.pop_back();
            self.holes -= 1;
        }
        if self.holes > self.entries.len() / 2 {
            self.entries.retain(|entry| entry.clause != HOLE);
            self.holes = 0;
            self.erased_prefix.set(0);
        }
        self.erased_prefix.set(self.erased_prefix.get().min(self.entries.len()));
    }

    /// The first acceptable entry after `after`, or for a new search, the first of all.
    #[inline(always)]
    fn find(&self, after: Option<Match>, clauses: &Clauses, filter: &Filter) -> Option<Match> {
        let mut position = match after {
            Some(Match { clause, position }) => match self.entries.get(position as usize) {
                Some(entry) if entry.clause == clause => position as usize + 1,
                _ => self.position(clauses.get(clause).order + 1),
            },
            None => self.skip_erased(clauses),
        };
        loop {
            let clause = self.entries.get(position)?.clause;
            if clause != HOLE && filter.accepts(clauses.get(clause)) {
                return Some(Match { clause, position: position as u32 });
            }
            position += 1;
        }
    }

    #[inline]
    fn skip_erased(&self, clauses: &Clauses) -> usize {
        let is_gone = |entry: &Entry| entry.clause == HOLE || clauses.get(entry.clause).is_erased();
        while self.entries.get(self.erased_prefix.get()).is_some_and(is_gone) {
            self.erased_prefix.set(self.erased_prefix.get() + 1);
        }
        self.erased_prefix.get()
    }
}

/// A clause that a search has found, and where in its chain it was then.
#[derive(Clone, Copy)]
pub struct Match {
    pub clause: ClauseId,
    pub position: u32,
}

/// What a clause must be like to be worth trying.
struct Filter {
    generation: Generation,
    keys: [(u8, Key); FILTERS],
    count: usize,
}

impl Filter {
    /// The argument in `indexed` has been seen to already.
    #[inline(always)]
    fn new(generation: Generation, heap: &[Cell], args: &[Cell], indexed: Option<Basis>) -> Filter {
        let mut filter = Filter { generation, keys: [(0, Key::LIST); FILTERS], count: 0 };
        for (argument, &arg) in (0..u8::MAX).zip(args) {
            if let Some(key) = Key::of(heap, arg)
                && !matches!(indexed, Some(Basis::One(place)) if place.argument == argument)
                && let Some(free) = filter.keys.get_mut(filter.count)
            {
                *free = (argument, key);
                filter.count += 1;
            }
        }
        filter
    }

    #[inline(always)]
    fn accepts(&self, clause: &Clause) -> bool {
        for &(argument, key) in &self.keys[..self.count] {
            if clause.key(Place { argument, deep: false }).is_some_and(|own| own != key) {
                return false;
            }
        }
        clause.is_visible(self.generation)
    }
}

/// Most keys of a large predicate have one clause, which needs no chain.
enum Bucket {
    One(Entry),
    Many(Box<Chain>),
}

/// What an index looks at.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    One(Place),
    /// The whole of the arguments that have their bit set, which tells `[1, 2]` from `[1, 3]`.
    Whole(u32),
}

impl Basis {
    #[inline]
    fn key(self, cells: &[Cell], args: &[Cell]) -> Option<Key> {
        match self {
            Basis::One(place) => place.key(cells, args[usize::from(place.argument)]),
            Basis::Whole(chosen) => {
                let chosen = (0..u32::BITS).zip(args).filter(|(at, _)| chosen >> at & 1 == 1);
                Key::whole(cells, chosen.map(|(_, &arg)| arg))
            }
        }
    }

    fn key_of(self, clause: &Clause) -> Option<Key> {
        let cells = clause.term.cells();
        self.key(cells, &cells[clause.argument_offset(0)..])
    }

    /// The ground arguments of a call, if together they say more than any one place does.
    fn whole(heap: &[Cell], args: &[Cell]) -> Option<Basis> {
        let (mut chosen, mut has_compound) = (0u32, false);
        for (at, &arg) in (0..u32::BITS).zip(args) {
            if !arg.is_var() && (!arg.is_compound() || Key::whole(heap, [arg]).is_some()) {
                chosen |= 1 << at;
                has_compound |= arg.is_compound();
            }
        }
        (has_compound || chosen.count_ones() > 1).then_some(Basis::Whole(chosen))
    }
}

struct Index {
    basis: Basis,
    buckets: FxHashMap<Key, Bucket>,
    /// The clauses with a variable in this place, which every key matches.
    unkeyed: Chain,
}

impl Index {
    fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        let entry = Entry { order: clause.order, clause: id };
        let Some(key) = self.basis.key_of(clause) else {
            return self.unkeyed.insert(entry, end);
        };
        let bucket = match self.buckets.entry(key) {
            MapEntry::Vacant(vacant) => {
                vacant.insert(Bucket::One(entry));
                return;
            }
            MapEntry::Occupied(occupied) => occupied.into_mut(),
        };
        if let Bucket::One(only) = *bucket {
            *bucket = Bucket::Many(Box::new(Chain { entries: [only].into(), ..Chain::default() }));
        }
        if let Bucket::Many(chain) = bucket {
            chain.insert(entry, end);
        }
    }

    fn remove(&mut self, clause: &Clause) {
        let Some(key) = self.basis.key_of(clause) else {
            return self.unkeyed.remove(clause.order);
        };
        if let Some(Bucket::Many(chain)) = self.buckets.get_mut(&key) {
            chain.remove(clause.order);
            if !chain.entries.is_empty() {
                return;
            }
        }
        self.buckets.remove(&key);
    }

    fn candidates(&self, key: Key) -> usize {
        self.unkeyed.entries.len()
            + self.buckets.get(&key).map_or(0, |bucket| match bucket {
                Bucket::One(_) => 1,
                Bucket::Many(chain) => chain.entries.len(),
            })
    }
}

#[derive(Default)]
pub(super) struct ClauseList {
    all: Chain,
    indexes: Vec<Index>,
    /// Clauses that are erased but still listed, as an older search may want them.
    pub erased: Vec<ClauseId>,
    pub live: usize,
    /// How many of the clauses are facts with no variables.
    ground: usize,
}

impl ClauseList {
    pub fn ids(&self) -> impl Iterator<Item = ClauseId> {
        self.all.entries.iter().map(|entry| entry.clause).filter(|&clause| clause != HOLE)
    }

    pub fn next_order(&self, end: End) -> i64 {
        match end {
            End::Front => self.all.entries.front().map_or(0, |entry| entry.order - 1),
            End::Back => self.all.entries.back().map_or(0, |entry| entry.order + 1),
        }
    }

    pub fn insert(&mut self, id: ClauseId, clause: &Clause, end: End) {
        self.live += 1;
        self.ground += usize::from(clause.is_ground);
        self.all.insert(Entry { order: clause.order, clause: id }, end);
        self.indexes.iter_mut().for_each(|index| index.insert(id, clause, end));
    }

    pub fn remove(&mut self, clause: &Clause) {
        self.ground -= usize::from(clause.is_ground);
        self.all.remove(clause.order);
        self.indexes.iter_mut().for_each(|index| index.remove(clause));
    }

    /// The position of an index, which is built if need be.
    fn index_on(&mut self, basis: Basis, clauses: &Clauses) -> usize {
        let existing = self.indexes.iter().position(|index| index.basis == basis);
        existing.unwrap_or_else(|| {
            let mut index =
                Index { basis, buckets: FxHashMap::default(), unkeyed: Chain::default() };
            self.ids().for_each(|id| index.insert(id, clauses.get(id), End::Back));
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }
}

/// A search for the clauses that may match some arguments.
#[derive(Clone, Copy)]
pub struct Search {
    pub predicate: PredicateId,
    pub generation: Generation,
    index: Option<u16>,
}

impl Program {
    /// Picks the index that leaves the fewest clauses for these dereferenced arguments.
    pub fn search(&mut self, predicate: PredicateId, heap: &[Cell], args: &[Cell]) -> Search {
        let list = &mut self.predicates[predicate.0 as usize].clauses;
        let (mut best, mut fewest) = (None, list.all.entries.len());
        // The whole of the arguments is worth hashing only to choose among ground facts.
        let has_ground_facts = list.ground > SHORT && list.indexes.len() < MOST_INDEXES;
        let whole = std::iter::once_with(|| Basis::whole(heap, args)).flatten();
        let places = Place::all(args.len())
            .filter(|place| !place.deep || args[usize::from(place.argument)].is_compound());
        let mut bases = places.map(Basis::One).chain(whole.take(usize::from(has_ground_facts)));
        while fewest > SHORT
            && let Some(basis) = bases.next()
        {
            if let Some(key) = basis.key(heap, args) {
                let index = list.index_on(basis, &self.clauses);
                let candidates = list.indexes[index].candidates(key);
                if candidates < fewest {
                    (best, fewest) = (Some(index as u16), candidates);
                }
            }
        }
        Search { predicate, generation: self.generation, index: best }
    }

    /// The next clause after `after` whose head may unify with the dereferenced arguments.
    #[inline]
    pub fn next_match(
        &self,
        search: Search,
        heap: &[Cell],
        args: &[Cell],
        after: Option<Match>,
    ) -> Option<Match> {
        let list = &self.predicate(search.predicate).clauses;
        let index = search.index.map(|index| &list.indexes[usize::from(index)]);
        let filter = Filter::new(search.generation, heap, args, index.map(|index| index.basis));
        let Some(index) = index else {
            return list.all.find(after, &self.clauses, &filter);
        };
        let order = |found: Match| self.clause(found.clause).order;
        let key = index.basis.key(heap, args)?;
        let keyed = index.buckets.get(&key).and_then(|bucket| match *bucket {
            Bucket::One(Entry { order: own, clause }) => {
                let is_next = after.map(order) < Some(own) && filter.accepts(self.clause(clause));
                is_next.then_some(Match { clause, position: 0 })
            }
            Bucket::Many(ref chain) => chain.find(after, &self.clauses, &filter),
        });
        if index.unkeyed.entries.is_empty() {
            return keyed;
        }
        let unkeyed = index.unkeyed.find(after, &self.clauses, &filter);
        keyed.into_iter().chain(unkeyed).min_by_key(|&found| order(found))
    }
}
