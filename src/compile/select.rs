//! The code that picks among a predicate's clauses, making as few choice points as it can.
//!
//! Switches on the arguments narrow the clauses down. What is left is tried in order, with each
//! clause's leading test run before any choice point is made for it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Instruction::{self, *};
use super::shape::{Action, CutTo, Pattern, Shape, Test};
use super::{Assembler, Comparison, Key, Label, Place, PredicateId, Slot, SwitchTable, TypeTest};
use crate::term::{Cell, Heap};

/// A predicate with more clauses than this is searched like a dynamic one.
pub const MAX_COMPILED_CLAUSES: usize = 512;

/// More clauses than this are left to the hash indexes of `Scan`, if a switch cannot split them.
const LONGEST_CHAIN: usize = 32;

/// Switches look at this many leading arguments.
const SWITCHED_ARGUMENTS: usize = 6;

/// How many switches may succeed on the way to a clause. Each one can multiply the code.
const DEEPEST_SWITCH: usize = 3;

/// A compiled clause, with what is known of it before it runs.
pub struct Candidate {
    pub entry: Label,
    /// One for each of `Place::all`.
    keys: Vec<Option<Key>>,
    guard: Option<LeadingTest>,
    /// Whether passing the guard is all that it takes to reach a cut.
    commits: bool,
}

/// A clause's first goal, where that is a test of its arguments.
#[derive(Clone, Copy, PartialEq)]
enum LeadingTest {
    Slots(Comparison, Slot, Slot),
    Int(Comparison, Slot, i32),
    Type(TypeTest, Slot),
}

impl Candidate {
    pub(super) fn new(entry: Label, head: Cell, shape: &Shape, heap: &Heap) -> Candidate {
        let places = Place::all(shape.head.len().min(SWITCHED_ARGUMENTS));
        let keys =
            places.map(|place| place.key(heap.cells(), heap.arg(head, place.argument.into())));
        let variables = shape.head.iter().map(|arg| match *arg {
            Pattern::Variable(variable) => Some(variable),
            _ => None,
        });
        let always_matches =
            variables.clone().all(|v| v.is_some()) && variables.clone().all_unique();
        let second_goal = shape.body.get(1).map(|goal| &goal.action);
        Candidate {
            entry,
            keys: keys.collect(),
            guard: LeadingTest::of(shape),
            commits: always_matches && matches!(second_goal, Some(Action::Cut(CutTo::Neck))),
        }
    }
}

impl LeadingTest {
    fn of(shape: &Shape) -> Option<LeadingTest> {
        let argument = |pattern: &Pattern| {
            let is_same = |arg: &Pattern| match (arg, pattern) {
                (Pattern::Variable(one), Pattern::Variable(other)) => one == other,
                _ => false,
            };
            shape.head.iter().position(is_same).map(Slot::register)
        };
        match &shape.body.first()?.action {
            Action::Test(Test::Type(test, term)) => Some(LeadingTest::Type(*test, argument(term)?)),
            Action::Test(Test::Numbers(test, left, right)) => Some(match right.as_small_int() {
                Some(right) => LeadingTest::Int(*test, argument(left)?, right),
                None => LeadingTest::Slots(*test, argument(left)?, argument(right)?),
            }),
            _ => None,
        }
    }

    fn excludes(self, other: LeadingTest) -> bool {
        use LeadingTest::{Int, Slots};
        match (self, other) {
            (Slots(one, a, b), Slots(other, c, d)) if (a, b) == (c, d) => one.excludes(other),
            (Slots(one, a, b), Slots(other, c, d)) if (a, b) == (d, c) => {
                one.excludes(other.mirrored())
            }
            (Int(one, a, b), Int(other, c, d)) if (a, b) == (c, d) => one.excludes(other),
            _ => false,
        }
    }

    /// Jumps if the test is sure to come out as `expected`.
    fn jump(self, expected: bool, Label(target): Label) -> Instruction {
        let wanted = |test: Comparison| if expected { test } else { test.negated() };
        match self {
            LeadingTest::Slots(test, left, right) => Guard {
                test: wanted(test),
                left,
                right,
                target,
            },
            LeadingTest::Int(test, left, right) => GuardInt {
                test: wanted(test),
                left,
                right,
                target,
            },
            LeadingTest::Type(test, from) => GuardType {
                test,
                expected,
                from,
                target,
            },
        }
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
    selector.choose(&(0..clauses.len()).collect_vec(), 0, 0)
}

struct Selector<'a> {
    predicate: PredicateId,
    arity: usize,
    clauses: &'a [Candidate],
    places: Vec<Place>,
    chains: FxHashMap<Vec<usize>, Label>,
    code: &'a mut Assembler,
}

impl Selector<'_> {
    /// Code for a group of clauses, which may switch on the places from `first_place` on.
    fn choose(&mut self, group: &[usize], first_place: usize, depth: usize) -> Label {
        match *group {
            [] => return Label::FAIL,
            [only] => return self.clauses[only].entry,
            _ => {}
        }
        let useful = (first_place..self.places.len()).find(|&place| self.splits(group, place));
        match useful {
            Some(place) if depth < DEEPEST_SWITCH => self.switch(group, place, depth),
            _ => self.chain(group),
        }
    }

    /// Whether a switch here tells clauses apart, at a fair cost in code.
    fn splits(&self, group: &[usize], place: usize) -> bool {
        let keys = group.iter().map(|&clause| self.clauses[clause].keys[place]);
        let shallow_keys = group
            .iter()
            .map(|&clause| self.clauses[clause].keys[place & !1]);
        let unkeyed = keys.clone().filter(Option::is_none).count();
        let distinct = keys.clone().flatten().unique().count();
        let adds_nothing =
            self.places[place].deep && distinct <= shallow_keys.flatten().unique().count();
        !keys.clone().all_equal() && !adds_nothing && distinct * unkeyed <= 3 * group.len()
    }

    fn switch(&mut self, group: &[usize], place: usize, depth: usize) -> Label {
        let clauses = self.clauses;
        let key_of = |clause: usize| clauses[clause].keys[place];
        let mut target = |key: Option<Key>| {
            let may_match = |&clause: &usize| key_of(clause).is_none() || key_of(clause) == key;
            let matching = group.iter().copied().filter(may_match).collect_vec();
            self.choose(&matching, place + 1, depth + 1).0
        };
        let keys = group.iter().filter_map(|&clause| key_of(clause)).unique();
        let rows = keys.map(|key| (key, target(Some(key)))).collect_vec();
        let other = target(None);
        let unbound = match group.len() {
            // An argument with no shallow key has no deep one either.
            ..=LONGEST_CHAIN => self.choose(group, (place | 1) + 1, depth),
            _ => self.chain(group),
        };
        let table = Box::new(SwitchTable::new(&rows, other, unbound.0));
        let (entry, list) = (self.code.here(), table.target(Key::LIST));
        self.code.push(match self.places[place] {
            Place {
                argument,
                deep: false,
            } => Switch {
                argument,
                list,
                table,
            },
            Place {
                argument,
                deep: true,
            } => DeepSwitch { argument, table },
        });
        entry
    }

    /// Code that tries each clause of a group in turn.
    fn chain(&mut self, group: &[usize]) -> Label {
        if let Some(&entry) = self.chains.get(group) {
            return entry;
        }
        let entry = self.code.here();
        self.chains.insert(group.to_vec(), entry);
        if group.len() > LONGEST_CHAIN {
            self.code.push(Scan {
                predicate: self.predicate,
            });
            return entry;
        }
        let clauses = self.clauses;
        let last = clauses[group[group.len() - 1]].entry;
        let mut has_choice_point = false;
        for (position, &clause) in group[..group.len() - 1].iter().enumerate() {
            let (candidate, later) = (&clauses[clause], &group[position + 1..]);
            let (clause, arity) = (candidate.entry.0, self.arity as u32);
            let guard = candidate.guard.filter(|_| !has_choice_point);
            let Some(guard) = guard else {
                self.code.push(match has_choice_point {
                    true => RetryClause { clause },
                    false => TryClause { clause, arity },
                });
                has_choice_point = true;
                continue;
            };
            let is_excluded =
                |&other: &usize| clauses[other].guard.is_some_and(|g| guard.excludes(g));
            if candidate.commits || later.iter().all(is_excluded) {
                self.code.push(guard.jump(true, candidate.entry));
            }
            // Backtracking drops the choice point, so that the rest starts afresh.
            let rest = if later.len() == 1 {
                last
            } else {
                self.code.label()
            };
            self.code.push(guard.jump(false, rest));
            self.code.push(TryClause { clause, arity });
            self.code.push(LastClause { clause: rest.0 });
            if rest != last {
                self.code.place(rest);
            }
        }
        if has_choice_point {
            self.code.push(LastClause { clause: last.0 });
        }
        entry
    }
}
