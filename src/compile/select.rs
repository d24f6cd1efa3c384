//! The code that picks among a predicate's clauses, making as few choice points as it can.
//!
//! Switches on the arguments narrow the clauses down. What is left is tried in order, with each
//! clause's leading test run before any choice point is made for it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Instruction::*;
use super::guard::{Commit, Matched, Prospect};
use super::shape::Shape;
use super::{Address, Assembler, Cases, Key, Label, Place, PredicateId};
use crate::term::{Cell, Heap};

/// A predicate with more clauses than this is searched like a dynamic one.
pub const MAX_COMPILED_CLAUSES: usize = 512;

/// More clauses than this are left to the hash indexes of `Scan`, if a switch cannot split them.
const LONGEST_CHAIN: usize = 32;

/// Switches look at this many leading arguments.
const SWITCHED_ARGUMENTS: usize = 6;

/// How many switches may succeed on the way to a clause. Each one can multiply the code.
const DEEPEST_SWITCH: usize = 3;

/// So many keys are compared one by one. The processor predicts that, where it must wait for a hash.
const MOST_UNHASHED: usize = 4;

/// A compiled clause, with what is known of it before it runs.
pub struct Candidate {
    pub entry: Label,
    /// The arguments that it matches with constants first of all, each with the code after that.
    constants: Vec<(usize, Label)>,
    /// For each argument, its key and that of its first part.
    keys: Vec<Option<Key>>,
    prospect: Prospect,
}

impl Candidate {
    pub(super) fn new(
        entry: Label,
        constants: Vec<(usize, Label)>,
        head: Cell,
        shape: &Shape,
        heap: &Heap,
    ) -> Candidate {
        let key = |term: Cell| Key::of(heap.cells(), heap.deref(term));
        let keys = heap.args(head).iter().take(SWITCHED_ARGUMENTS).flat_map(|&arg| {
            [key(arg), heap.args(heap.deref(arg)).first().and_then(|&part| key(part))]
        });
        Candidate { entry, constants, keys: keys.collect(), prospect: Prospect::of(shape) }
    }

    /// Where to start, so as not to repeat what the switches have done.
    fn start(&self, matched: Matched) -> Label {
        let done = self.constants.iter().take_while(|&&(argument, _)| matched.has(argument));
        done.last().map_or(self.entry, |&(_, after)| after)
    }
}

/// Appends the code that chooses among `clauses`, and returns the predicate's entry.
pub fn select(
    predicate: PredicateId,
    arity: usize,
    clauses: &[Candidate],
    code: &mut Assembler,
) -> Label {
    let mut selector = Selector {
        predicate,
        arity,
        clauses,
        places: Place::all(arity.min(SWITCHED_ARGUMENTS)).collect(),
        chains: FxHashMap::default(),
        code,
    };
    selector.choose(&(0..clauses.len()).collect_vec(), 0, Path::default())
}

/// What the switches on the way to a group of clauses have found.
#[derive(Clone, Copy, Default)]
struct Path {
    depth: usize,
    matched: Matched,
}

struct Selector<'a> {
    predicate: PredicateId,
    arity: usize,
    clauses: &'a [Candidate],
    places: Vec<Place>,
    chains: FxHashMap<(Vec<usize>, Matched), Label>,
    code: &'a mut Assembler,
}

impl Selector<'_> {
    /// Code for a group of clauses, which may switch on the places from `first_place` on.
    fn choose(&mut self, group: &[usize], first_place: usize, path: Path) -> Label {
        match *group {
            [] => return Label::FAIL,
            [only] => return self.clauses[only].start(path.matched),
            [first, ..] if self.clauses[first].prospect.is_sure(path.matched) => {
                return self.clauses[first].start(path.matched);
            }
            // Whatever a switch could find, no choice point would be left.
            [first, _]
                if path.depth > 0 && self.clauses[first].prospect.cuts_after_test(path.matched) =>
            {
                return self.chain(group, path.matched);
            }
            _ => {}
        }
        let useful = (first_place..self.places.len()).find(|&at| self.is_useful(group, at, path));
        let Some(place) = useful.filter(|_| path.depth < DEEPEST_SWITCH) else {
            return self.chain(group, path.matched);
        };
        let switch = self.switch(group, place, path);
        let first @ Candidate { prospect, .. } = &self.clauses[group[0]];
        match (prospect.test(path.matched), prospect.commit(path.matched)) {
            // The usual call has its output unbound, and need not look further.
            (None, Some(Commit::IfUnbound(argument))) if path.depth > 0 => {
                let shortcut = self.code.here();
                self.code.push(IfUnbound { argument, target: first.start(path.matched).0 });
                self.code.push(Jump { target: switch.0 });
                shortcut
            }
            _ => switch,
        }
    }

    /// A look inside an argument has to follow a look at its top.
    fn is_useful(&self, group: &[usize], place: usize, path: Path) -> bool {
        let Place { argument, deep } = self.places[place];
        if deep {
            return path.matched.has(argument.into()) && self.splits(group, place);
        }
        self.splits(group, place) || self.is_uniform(group, place) && self.splits(group, place + 1)
    }

    fn is_uniform(&self, group: &[usize], place: usize) -> bool {
        group.iter().map(|&clause| self.clauses[clause].keys[place]).all_equal()
    }

    /// Whether a switch here tells clauses apart, at a fair cost in code.
    fn splits(&self, group: &[usize], place: usize) -> bool {
        let keys = group.iter().map(|&clause| self.clauses[clause].keys[place]);
        let unkeyed = keys.clone().filter(Option::is_none).count();
        let distinct = keys.flatten().unique().count();
        !self.is_uniform(group, place) && distinct * unkeyed <= 3 * group.len()
    }

    fn switch(&mut self, group: &[usize], place: usize, path: Path) -> Label {
        let clauses = self.clauses;
        let Place { argument, deep } = self.places[place];
        let onward = Path {
            depth: path.depth + usize::from(!self.is_uniform(group, place)),
            matched: path.matched.with(argument),
        };
        let key_of = |clause: usize| clauses[clause].keys[place];
        let mut target = |key: Option<Key>| {
            let may_match = |&clause: &usize| match key_of(clause) {
                None => {
                    deep || !key.is_some_and(|key| clauses[clause].prospect.refuses(argument, key))
                }
                own => own == key,
            };
            let matching = group.iter().copied().filter(may_match).collect_vec();
            self.choose(&matching, place + 1, onward).0
        };
        let keys = group.iter().filter_map(|&clause| key_of(clause)).unique();
        let cases = keys.map(|key| (key, target(Some(key)))).collect_vec();
        let other = target(None);
        let unbound = match group.len() {
            // An argument with no shallow key has no deep one either.
            ..=LONGEST_CHAIN => self.choose(group, (place | 1) + 1, path),
            _ => self.chain(group, path.matched),
        };
        let list = cases.iter().find(|case| case.0 == Key::LIST).map_or(other, |case| case.1);
        let (entry, (mask, rows)) = (self.code.here(), lay_out(&cases));
        let cases = Cases { list, unbound: unbound.0, mask };
        self.code.push(if deep {
            InnerSwitch { argument, cases }
        } else {
            Switch { argument, cases }
        });
        for row in rows {
            self.code
                .push(row.map_or(Jump { target: other }, |(key, target)| Case { key, target }));
        }
        entry
    }

    /// Code that tries each clause of a group in turn.
    fn chain(&mut self, group: &[usize], matched: Matched) -> Label {
        let key = (group.to_vec(), matched);
        if let Some(&entry) = self.chains.get(&key) {
            return entry;
        }
        let entry = self.code.here();
        self.chains.insert(key, entry);
        if group.len() > LONGEST_CHAIN {
            self.code.push(Scan { predicate: self.predicate });
            return entry;
        }
        let clauses = self.clauses;
        let mut rest = group;
        while let [first, later @ ..] = rest {
            let (entry, prospect) = (clauses[*first].start(matched), &clauses[*first].prospect);
            if prospect.test(matched).is_none() && prospect.commit(matched).is_none() {
                self.try_each(rest, matched);
                break;
            }
            if let [last] = later {
                self.try_guarded(entry, prospect, later, matched, clauses[*last].start(matched));
                break;
            }
            let otherwise = self.code.label();
            self.try_guarded(entry, prospect, later, matched, otherwise);
            self.code.place(otherwise);
            rest = later;
        }
        entry
    }

    /// One choice point serves for all of two or more clauses.
    fn try_each(&mut self, group: &[usize], matched: Matched) {
        for (position, &clause) in group.iter().enumerate() {
            let (clause, arity) = (self.clauses[clause].start(matched).0, self.arity as u32);
            self.code.push(match position {
                0 => TryClause { clause, arity },
                _ if position + 1 < group.len() => RetryClause { clause },
                _ => LastClause { clause },
            });
        }
    }

    /// Makes a choice point for a clause only if its guards leave the outcome open. Backtracking
    /// drops it, so that the `later` clauses start afresh at `otherwise`.
    fn try_guarded(
        &mut self,
        entry: Label,
        prospect: &Prospect,
        later: &[usize],
        matched: Matched,
        otherwise: Label,
    ) {
        let (test, clause) = (prospect.test(matched), entry.0);
        let is_excluded = |&other: &usize| {
            let both = test.zip(self.clauses[other].prospect.test(matched));
            both.is_some_and(|(own, other)| own.excludes(other))
        };
        let commit = match later.iter().all(is_excluded) {
            true => Some(Commit::Always),
            false => prospect.commit(matched),
        };
        let (passed, open) = (self.code.label(), self.code.label());
        match (test, commit) {
            (Some(test), None) => test.emit(open, otherwise, self.code),
            (Some(test), Some(Commit::Always)) => test.emit(entry, otherwise, self.code),
            (Some(test), Some(Commit::IfUnbound(_))) => {
                test.emit(passed, otherwise, self.code);
                self.code.push(Jump { target: open.0 });
            }
            (None, Some(Commit::Always)) => self.code.push(Jump { target: clause }),
            (None, _) => {}
        }
        self.code.place(passed);
        if let Some(Commit::IfUnbound(argument)) = commit {
            self.code.push(IfUnbound { argument, target: clause });
        }
        self.code.place(open);
        self.code.push(TryClause { clause, arity: self.arity as u32 });
        self.code.push(LastClause { clause: otherwise.0 });
    }
}

/// The mask and the rows of a switch: a hash table in which a search never wraps around.
fn lay_out(cases: &[(Key, Address)]) -> (u32, Vec<Option<(Key, Address)>>) {
    let size = if cases.len() > MOST_UNHASHED { (2 * cases.len()).next_power_of_two() } else { 1 };
    let mut rows = vec![None; size];
    for &case in cases.iter().filter(|case| case.0 != Key::LIST) {
        let start = case.0.scattered() & (size - 1);
        match rows[start..].iter_mut().find(|row| row.is_none()) {
            Some(vacant) => *vacant = Some(case),
            None => rows.push(Some(case)),
        }
    }
    if rows.last() != Some(&None) {
        rows.push(None);
    }
    (size as u32 - 1, rows)
}
