//! Where a search is in the program. Running code carries only numbers, and the place, the names
//! and the goals that remain are worked out from those when a listener asks.

use itertools::Itertools;

use super::Frame;
use super::body::{self, CLOSED, Part, Threads, hold};
use crate::machine::Machine;
use crate::program::{Clause, ClauseId, Location};
use crate::term::{Cell, Heap, known};

/// One use of a clause: a term with the clause's reference, and then its variables.
#[derive(Clone, Copy)]
pub struct Scope(Cell);

impl Scope {
    #[inline]
    pub(super) fn of(heap: &Heap, term: Cell) -> Option<Scope> {
        let functor = heap.functor(term)?;
        (functor.name == known::SCOPE && functor.arity >= 2).then_some(Scope(term))
    }

    #[inline]
    pub(super) fn term(self) -> Cell {
        self.0
    }

    /// `None` once the clause has been erased.
    pub fn id(self, m: &Machine) -> Option<ClauseId> {
        let [id, born] = [0, 1].map(|index| m.heap.arg(self.0, index).as_int());
        m.program.stored(id? as ClauseId, born? as u64).and(Some(id? as ClauseId))
    }

    fn clause(self, m: &Machine) -> Option<&Clause> {
        Some(m.program.clause(self.id(m)?))
    }

    pub fn place(self, m: &Machine) -> Option<Location> {
        self.clause(m)?.location()
    }

    /// The variables that the source names, with their dereferenced values.
    pub fn names(self, m: &Machine) -> impl Iterator<Item = (&str, Cell)> {
        let names = self.clause(m).and_then(Clause::detail).into_iter().flat_map(|it| &it.names);
        let values = m.heap.args(self.0)[2..].iter().map(|&value| m.heap.deref(value));
        names.map(|name| &**name).zip(values).filter(|&(name, _)| name != "_")
    }

    /// The same as a list of `Name = Variable`.
    pub fn name_list(self, m: &mut Machine) -> Cell {
        let names = self.names(m).map(|(name, value)| (name.to_owned(), value)).collect_vec();
        m.heap.name_list(names)
    }

    /// A part of the clause's body, with the bindings that it has now.
    fn part(self, m: &mut Machine, index: usize) -> Option<Part> {
        let clause = m.program.clause(self.id(m)?);
        let [head, body] = clause.load(&mut m.heap);
        let whole = m.heap.cons(head, body);
        let variables = m.heap.variables(whole);
        let threads = match clause.detail() {
            Some(detail) if detail.is_grammar_rule => threads(&m.heap, whole, &detail.names),
            _ => Threads::default(),
        };
        let holder = hold(&mut m.heap, body);
        let part = body::parts(&mut m.heap, holder, known::USER, &threads).into_iter().nth(index);
        for (variable, address) in variables.into_iter().zip(m.heap.arg_addresses(self.0).skip(2)) {
            m.heap.set(variable.address(), m.heap.get(address));
        }
        part
    }
}

/// Like `_`, a variable that translation has added has no name, but it occurs more than once.
fn threads(heap: &Heap, rule: Cell, names: &[Box<str>]) -> Threads {
    let named = heap.occurrences(rule).into_iter().zip(names);
    named.filter(|&((_, count), name)| &**name == "_" && count > 1).map(|it| it.0.0).collect()
}

/// A part of a clause: its index among `body::parts`, and that of its span among the goals.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub part: usize,
    pub goal: usize,
}

impl Site {
    const BITS: u32 = 30;

    pub fn term(self) -> Cell {
        Cell::int((self.part as i64) << Site::BITS | self.goal as i64)
    }

    fn of(term: Cell) -> Option<Site> {
        let number = term.as_int()?;
        let goal = number & ((1 << Site::BITS) - 1);
        Some(Site { part: (number >> Site::BITS) as usize, goal: goal as usize })
    }
}

/// A goal or a construct in a running body.
#[derive(Clone, Copy)]
pub struct Point {
    pub(super) scope: Cell,
    /// A `Site` of that clause. In a body that was called from there, it is the term
    /// `'$site'(Written, Inputs, Rest, OuterSite)`.
    pub(super) site: Cell,
}

/// What is left to prove, as it is written.
#[derive(Default)]
pub struct Remaining {
    /// Each with the frame that a cut in it would commit.
    pub goals: Vec<(Cell, Frame)>,
    /// In a grammar, the list that the first of them reads from.
    pub input: Option<Cell>,
    /// Whether the first only passes that list on, and is not written.
    pub is_implicit: bool,
}

impl Point {
    pub(super) const NOWHERE: Point = Point { scope: Cell::NIL, site: Cell::NIL };

    /// The point of a part of the body that is called from this one.
    pub(super) fn inside(self, heap: &mut Heap, part: &Part) -> Point {
        let inputs = heap.list(part.input.as_slice());
        Point {
            site: heap.compound(known::SITE, &[part.written, inputs, part.rest, self.site]),
            ..self
        }
    }

    pub fn is_nowhere(self) -> bool {
        self.site == Cell::NIL
    }

    /// The point that the body around this one was called from. Its term is the older.
    fn outer(self, heap: &Heap) -> Option<Point> {
        let [.., site] = heap.unpack::<4>(self.site, known::SITE)?;
        (!site.is_pointer() || site.address() < self.site.address())
            .then_some(Point { site, ..self })
    }

    pub fn place(self, m: &Machine) -> Option<Location> {
        let outermost = std::iter::successors(Some(self), |point| point.outer(&m.heap)).last()?;
        let clause = Scope::of(&m.heap, self.scope)?.clause(m)?;
        let site = Site::of(outermost.site)?;
        let span = clause.detail().and_then(|detail| detail.goals.get(site.goal));
        let whole = clause.location()?;
        Some(span.map_or(whole, |&span| Location { span, ..whole }))
    }

    /// What is written here, the list that it reads, and the list of what follows it in its body.
    fn read(self, m: &mut Machine) -> Option<(Cell, Option<Cell>, Cell)> {
        if let Some([written, inputs, rest, _]) = m.heap.unpack(self.site, known::SITE) {
            return Some((written, m.heap.uncons(inputs).map(|(input, _)| input), rest));
        }
        let part = Scope::of(&m.heap, self.scope)?.part(m, Site::of(self.site)?.part)?;
        Some((m.heap.deref(part.written), part.input.map(|it| m.heap.deref(it)), part.rest))
    }

    /// The goal or the construct that is written here.
    pub fn written(self, m: &mut Machine) -> Option<Cell> {
        Some(self.read(m)?.0)
    }

    /// What is written here and all that follows, up to `most` goals. `frame` is running the body.
    pub fn remaining(mut self, m: &mut Machine, mut frame: Frame, most: usize) -> Remaining {
        let mut remaining = Remaining::default();
        let mut first = self.read(m);
        if let Some((written, input, _)) = first {
            remaining.is_implicit = written == true.into();
            remaining.input = input;
            remaining.goals.push((if remaining.is_implicit { Cell::NIL } else { written }, frame));
        }
        // A long chain of last calls has nothing to add, and must not take long to say so.
        let mut last_calls = Vec::new();
        for _ in 0..most * Point::CALLERS_PER_GOAL {
            let clause = Scope::of(&m.heap, self.scope).and_then(|scope| scope.id(m));
            let is_known = last_calls.contains(&(clause, self.site));
            let rest = first.take().or_else(|| (!is_known).then(|| self.read(m))?);
            let rest = rest.map_or(Cell::NIL, |it| it.2);
            if !is_known && m.heap.deref(rest) == Cell::NIL {
                last_calls.push((clause, self.site));
            }
            let mut pending = vec![rest];
            while let Some(next) = pending.pop().filter(|_| remaining.goals.len() < most) {
                let next = m.heap.deref(next);
                match m.heap.uncons(next).filter(|_| pending.is_empty()) {
                    Some((first, later)) => pending.extend([later, first]),
                    None if pending.is_empty() && next == CLOSED => return remaining,
                    None if pending.is_empty() || next == true.into() => {}
                    None => match m.heap.unpack(next, known::COMMA) {
                        Some([first, second]) => pending.extend([second, first]),
                        None => remaining.goals.push((next, frame)),
                    },
                }
            }
            let caller = frame.parent(&m.heap).map(|parent| (frame.point(&m.heap), parent));
            match self.outer(&m.heap).map(|outer| (outer, frame)).or(caller) {
                Some(onward) if remaining.goals.len() < most => (self, frame) = onward,
                _ => break,
            }
        }
        remaining
    }

    const CALLERS_PER_GOAL: usize = 16;
}

impl Frame {
    /// Its goal and all that is to be proved after it, up to `most` goals.
    pub fn remaining_goals(self, m: &mut Machine, most: usize) -> Remaining {
        let (point, parent) = (self.point(&m.heap), self.parent(&m.heap).unwrap_or(self));
        let mut remaining = point.remaining(m, parent, most);
        let own = (self.goal(&m.heap), parent);
        let is_call = |term| m.heap.functor(term).is_none_or(|it| it.name == known::CALL);
        match remaining.goals.first_mut().filter(|_| !point.is_nowhere()) {
            // What `call/N` has made of a closure says more than the call does.
            Some(first) if is_call(first.0) && remaining.input.is_none() => *first = own,
            Some(_) => {}
            None => remaining.goals.insert(0, own),
        }
        remaining
    }
}
