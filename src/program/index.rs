//! The ordered list of a predicate's clauses, and the hash indexes built over it on demand.

use std::collections::hash_map::Entry as MapEntry;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Entry, Filter, HOLE, Match};
use super::clause::Clauses;
use super::{Clause, ClauseId, End, Generation, Program};
use crate::compile::{Key, Place, PredicateId};
use crate::term::Cell;

/// A search through no more clauses than this is not worth a better index.
const SHORT: usize = 6;

/// Past so many indexes, a predicate gets none for further combinations of its arguments.
const MOST_INDEXES: usize = 32;

/// Most keys of a large predicate have one clause, which needs no chain.
#[derive(Clone, Copy)]
enum Bucket {
    One(ClauseId),
    /// A position in the index's `chains`.
    Many(u32),
}

/// What an index looks at.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    One(Place),
    /// The whole of the arguments that have their bit set, which tells `[1, 2]` from `[1, 3]`.
    Whole(u32),
}

impl Basis {
    #[inline(always)]
    fn key(self, cells: &[Cell], args: &[Cell]) -> Option<Key> {
        match self {
            Basis::One(place) => place.key(cells, args[usize::from(place.argument)]),
            Basis::Whole(chosen) => {
                let chosen = (0..u32::BITS).zip(args).filter(|(at, _)| chosen >> at & 1 == 1);
                Key::whole(cells, chosen.map(|(_, &arg)| arg))
            }
        }
    }

    /// The argument whose top this sees to, if it looks at one alone.
    fn argument(self) -> Option<u8> {
        if let Basis::One(place) = self { Some(place.argument) } else { None }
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
    chains: Vec<Chain>,
    vacant_chains: Vec<u32>,
    /// The clauses with a variable in this place, which every key matches.
    unkeyed: Chain,
}

impl Index {
    fn new(basis: Basis) -> Index {
        Index {
            basis,
            buckets: FxHashMap::default(),
            chains: Vec::new(),
            vacant_chains: Vec::new(),
            unkeyed: Chain::default(),
        }
    }

    fn insert(&mut self, id: ClauseId, clauses: &Clauses, end: End) {
        let entry = |clause| Entry { order: clauses.get(clause).order, clause };
        let Some(key) = self.basis.key_of(clauses.get(id)) else {
            return self.unkeyed.insert(entry(id), end);
        };
        let bucket = match self.buckets.entry(key) {
            MapEntry::Vacant(vacant) => {
                vacant.insert(Bucket::One(id));
                return;
            }
            MapEntry::Occupied(occupied) => occupied.into_mut(),
        };
        if let Bucket::One(only) = *bucket {
            let chain = self.vacant_chains.pop().unwrap_or_else(|| {
                self.chains.push(Chain::default());
                self.chains.len() as u32 - 1
            });
            self.chains[chain as usize].insert(entry(only), End::Back);
            *bucket = Bucket::Many(chain);
        }
        if let Bucket::Many(chain) = *bucket {
            self.chains[chain as usize].insert(entry(id), end);
        }
    }

    fn remove(&mut self, clause: &Clause) {
        let Some(key) = self.basis.key_of(clause) else {
            return self.unkeyed.remove(clause.order);
        };
        if let Some(&Bucket::Many(position)) = self.buckets.get(&key) {
            let chain = &mut self.chains[position as usize];
            chain.remove(clause.order);
            if !chain.entries.is_empty() {
                return;
            }
            *chain = Chain::default();
            self.vacant_chains.push(position);
        }
        self.buckets.remove(&key);
    }

    /// How many clauses a search with this bucket has to go through.
    #[inline]
    fn candidates(&self, bucket: Option<Bucket>) -> usize {
        self.unkeyed.entries.len()
            + bucket.map_or(0, |bucket| match bucket {
                Bucket::One(_) => 1,
                Bucket::Many(chain) => self.chains[chain as usize].entries.len(),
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

    pub fn insert(&mut self, id: ClauseId, clauses: &Clauses, end: End) {
        let clause = clauses.get(id);
        self.live += 1;
        self.ground += usize::from(clause.is_ground());
        self.all.insert(Entry { order: clause.order, clause: id }, end);
        self.indexes.iter_mut().for_each(|index| index.insert(id, clauses, end));
    }

    pub fn remove(&mut self, clause: &Clause) {
        self.ground -= usize::from(clause.is_ground());
        self.all.remove(clause.order);
        self.indexes.iter_mut().for_each(|index| index.remove(clause));
    }

    /// Makes the index on `basis` the best one, if it leaves fewer clauses for these arguments.
    #[inline(always)]
    fn consider(
        &mut self,
        basis: Basis,
        clauses: &Clauses,
        heap: &[Cell],
        args: &[Cell],
        best: &mut Choice,
    ) {
        if let Some(key) = basis.key(heap, args) {
            let index = self.index_on(basis, clauses);
            let bucket = self.indexes[index].buckets.get(&key).copied();
            let candidates = self.indexes[index].candidates(bucket);
            if candidates < best.candidates {
                *best = Choice { index: Some(index as u16), bucket, candidates };
            }
        }
    }

    /// The position of an index, which is built if need be.
    fn index_on(&mut self, basis: Basis, clauses: &Clauses) -> usize {
        let existing = self.indexes.iter().position(|index| index.basis == basis);
        existing.unwrap_or_else(|| {
            let mut index = Index::new(basis);
            // A table that doubled on the way would need half as much again at its last step.
            index.buckets.reserve(self.live);
            self.ids().for_each(|id| index.insert(id, clauses, End::Back));
            index.buckets.shrink_to_fit();
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }
}

/// An index, or else the list of all clauses, with how many it leaves to try.
struct Choice {
    index: Option<u16>,
    bucket: Option<Bucket>,
    candidates: usize,
}

/// A search for the clauses that may match some arguments.
#[derive(Clone, Copy)]
pub struct Search {
    pub predicate: PredicateId,
    pub generation: Generation,
    index: Option<u16>,
    /// The clauses with the arguments' key. If they are all freed and their chain goes to another
    /// key, its clauses merely fail to unify.
    bucket: Option<Bucket>,
}

impl Program {
    /// Picks the index that leaves the fewest clauses for these dereferenced arguments.
    pub fn search(&mut self, predicate: PredicateId, heap: &[Cell], args: &[Cell]) -> Search {
        let list = &mut self.predicates[predicate.0 as usize].clauses;
        let mut best = Choice { index: None, bucket: None, candidates: list.all.entries.len() };
        for place in Place::all(args.len()) {
            if best.candidates <= SHORT {
                break;
            }
            let arg = args[usize::from(place.argument)];
            if !arg.is_var() && (!place.deep || arg.is_compound()) {
                list.consider(Basis::One(place), &self.clauses, heap, args, &mut best);
            }
        }
        // The whole of the arguments is worth hashing only to choose among ground facts.
        if best.candidates > SHORT
            && list.ground > SHORT
            && list.indexes.len() < MOST_INDEXES
            && let Some(basis) = Basis::whole(heap, args)
        {
            list.consider(basis, &self.clauses, heap, args, &mut best);
        }
        // A clause that the search cannot see may be freed while it goes on.
        let bucket = best.bucket.filter(|bucket| match *bucket {
            Bucket::One(clause) => !self.clauses.get(clause).is_erased(),
            Bucket::Many(_) => true,
        });
        Search { predicate, generation: self.generation, index: best.index, bucket }
    }

    /// The next clause after `after` whose head may unify with the dereferenced arguments.
    #[inline(always)]
    pub fn next_match(
        &self,
        search: Search,
        heap: &[Cell],
        args: &[Cell],
        after: Option<Match>,
    ) -> Option<Match> {
        let list = &self.predicate(search.predicate).clauses;
        let index = search.index.map(|index| &list.indexes[usize::from(index)]);
        let indexed = index.and_then(|index| index.basis.argument());
        let filter = Filter::new(search.generation, heap, args, indexed);
        let Some(index) = index else {
            return list.all.find(after, &self.clauses, &filter);
        };
        let order = |found: Match| self.clause(found.clause).order;
        let keyed = match search.bucket {
            None => None,
            Some(Bucket::One(clause)) => {
                let own = self.clause(clause);
                let is_next = after.map(order) < Some(own.order) && filter.accepts(own);
                is_next.then_some(Match { clause, position: 0 })
            }
            Some(Bucket::Many(chain)) => {
                index.chains[chain as usize].find(after, &self.clauses, &filter)
            }
        };
        if index.unkeyed.entries.is_empty() {
            return keyed;
        }
        let unkeyed = index.unkeyed.find(after, &self.clauses, &filter);
        keyed.into_iter().chain(unkeyed).min_by_key(|&found| order(found))
    }
}
