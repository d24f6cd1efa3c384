//! The variables and propagators of one engine, and their ties to the heap.

use super::domain::{Domain, INF, LIMIT, SUP};
use super::fixpoint::Agenda;
use super::propagator::{Propagator, Watch};
use super::propagators::Alias;
use super::search::{Search, Weights};
use super::space::{Domains, Narrowed, Space, Stop, Var};
use super::undo::Change;
use crate::term::{BoxKind, Cell, Fault, Heap, Outcome};

/// Rough costs in bytes, for the memory limit.
const VARIABLE_BYTES: usize = 160;
const PROPAGATOR_BYTES: usize = 128;
const WATCH_BYTES: usize = 24;

/// A propagator's position in the store.
pub type Id = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Idle,
    Queued,
    /// Entailed, or replaced by a simpler form.
    Retired,
}

/// The propagators of one variable, oldest first, by what they watch.
#[derive(Default)]
pub struct Watchers([Vec<Id>; 3]);

impl Watchers {
    #[inline]
    pub fn of(&self, watch: Watch) -> &[Id] {
        &self.0[watch as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = Id> + '_ {
        self.0.iter().flatten().copied()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// The constraint store. Every change to it is on the heap's trail.
#[derive(Default)]
pub struct Store {
    pub(super) domains: Domains,
    /// Each variable's twin on the heap.
    pub(super) cells: Vec<Cell>,
    pub(super) watchers: Vec<Watchers>,
    pub(super) propagators: Vec<Box<dyn Propagator>>,
    pub(super) states: Vec<State>,
    pub(super) agenda: Agenda,
    pub(super) searches: Vec<Search>,
    pub(super) weights: Weights,
    /// How many variables the propagators and searches list between them.
    pub(super) mentions: usize,
}

/// Variables.
impl Store {
    /// The store's variable for a variable or an integer, made if there is none yet.
    pub fn var(&mut self, heap: &mut Heap, term: Cell) -> Outcome<Var> {
        let term = heap.deref(term);
        if let Some(handle) = heap.constraint_handle(term) {
            return Ok(Var(handle));
        }
        if !term.is_var() {
            let value = small_integer(heap, term)?;
            return Ok(self.constant(heap, value));
        }
        let cell = heap.set_constraint_handle(term, self.cells.len() as u32);
        Ok(self.push_variable(heap, cell, Domain::ALL))
    }

    /// The variables for a list of variables and integers.
    pub fn vars(&mut self, heap: &mut Heap, list: Cell) -> Outcome<Vec<Var>> {
        let items = heap.list_items(list)?;
        items.iter().map(|&item| self.var(heap, item)).collect()
    }

    pub(super) fn constant(&mut self, heap: &mut Heap, value: i64) -> Var {
        self.push_variable(heap, Cell::int(value), Domain::between(value, value))
    }

    /// A variable for an intermediate result. Its domain must have several values.
    pub(super) fn fresh(&mut self, heap: &mut Heap, domain: Domain) -> Var {
        let var = heap.new_var();
        let cell = heap.set_constraint_handle(var, self.cells.len() as u32);
        self.push_variable(heap, cell, domain)
    }

    pub(super) fn cell(&self, var: Var) -> Cell {
        self.cells[var.index()]
    }

    fn push_variable(&mut self, heap: &mut Heap, cell: Cell, domain: Domain) -> Var {
        Change::NewVariable.record(&mut heap.trail, 0, 0);
        self.cells.push(cell);
        self.watchers.push(Watchers::default());
        self.weights.push();
        self.domains.push(domain, heap.trail.stamp())
    }

    pub(super) fn pop_variable(&mut self) {
        self.cells.pop();
        self.watchers.pop();
        self.weights.pop();
        self.domains.pop();
    }

    /// The values that a dereferenced variable or integer may take.
    pub fn domain(&self, heap: &Heap, term: Cell) -> Outcome<Domain> {
        match heap.constraint_handle(term) {
            Some(handle) => Ok(self.domains.domain(Var(handle))),
            None if term.is_var() => Ok(Domain::ALL),
            None => small_integer(heap, term).map(|value| Domain::between(value, value)),
        }
    }

    /// The values of a constrained variable, if there are at most `limit`.
    pub fn values(&self, heap: &Heap, var: Cell, limit: usize) -> Option<Vec<i64>> {
        let var = Var(heap.constraint_handle(heap.deref(var))?);
        let domain = self.domains.domain(var);
        (domain.is_finite() && domain.size() <= limit as u64).then(|| domain.values().collect())
    }

    /// How many constraints still wait on a dereferenced term.
    pub fn degree(&self, heap: &Heap, term: Cell) -> usize {
        let handle = heap.constraint_handle(term);
        handle.map_or(0, |handle| self.live_watchers(Var(handle)).count())
    }

    /// Confines a dereferenced variable or integer to a domain.
    pub fn restrict(&mut self, heap: &mut Heap, term: Cell, domain: &Domain) -> Outcome {
        if let Some(value) = term.as_int() {
            return Ok(domain.contains(value));
        }
        if heap.is_integer(term) {
            return Ok(reaches(heap, (domain.min(), domain.max()), term));
        }
        let var = self.var(heap, term)?;
        verdict(self.space(heap).intersect(var, domain))
    }

    /// Gives a variable or an integer a value. The heap hears of it at the fixpoint.
    pub(super) fn assign(&mut self, heap: &mut Heap, term: Cell, value: i64) -> Outcome {
        self.restrict(heap, heap.deref(term), &Domain::between(value, value))
    }

    #[inline]
    pub(super) fn space<'a>(&'a mut self, heap: &'a mut Heap) -> Space<'a> {
        self.domains.space(&mut heap.trail, 0)
    }

    /// Every heap cell that the store holds, for the collector to mark and move.
    pub fn roots(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut()
    }

    /// An estimate of the memory in use.
    pub fn bytes(&self) -> usize {
        self.domains.bytes()
            + self.cells.len() * VARIABLE_BYTES
            + self.propagators.len() * PROPAGATOR_BYTES
            + self.mentions * WATCH_BYTES
    }
}

/// Propagators.
impl Store {
    /// Adds a constraint, and queues its first run.
    pub fn post(&mut self, heap: &mut Heap, propagator: impl Propagator + 'static) {
        self.post_boxed(heap, Box::new(propagator));
    }

    fn post_boxed(&mut self, heap: &mut Heap, propagator: Box<dyn Propagator>) {
        let id = self.propagators.len() as Id;
        let watch = propagator.watch();
        for var in propagator.vars() {
            self.watchers[var.index()].0[watch as usize].push(id);
        }
        Change::NewPropagator.record(&mut heap.trail, 0, 0);
        self.mentions += propagator.vars().len() + propagator.extra_size();
        self.agenda.admit(id, propagator.is_costly());
        self.states.push(State::Queued);
        self.domains.notes.push(0);
        self.propagators.push(propagator);
    }

    pub(super) fn pop_propagator(&mut self) {
        let Some(propagator) = self.propagators.pop() else {
            return;
        };
        let watch = propagator.watch();
        for var in propagator.vars() {
            self.watchers[var.index()].0[watch as usize].pop();
        }
        self.mentions -= propagator.vars().len() + propagator.extra_size();
        self.agenda.dismiss_newest();
        self.states.pop();
        self.domains.notes.pop();
    }

    pub(super) fn retire(&mut self, heap: &mut Heap, id: Id) {
        self.states[id as usize] = State::Retired;
        Change::Retirement.record(&mut heap.trail, id as usize, 0);
    }

    pub(super) fn live_watchers(&self, var: Var) -> impl Iterator<Item = Id> + '_ {
        let watchers = self.watchers[var.index()].all();
        watchers.filter(|&id| self.states[id as usize] != State::Retired)
    }
}

/// Bindings, in both directions.
impl Store {
    /// Hears that Prolog bound `var`, which has a constraint handle. Only queues propagation.
    pub fn bound(&mut self, heap: &mut Heap, var: Cell, value: Cell) -> Outcome {
        let Some(var) = heap.constraint_handle(var).map(Var) else {
            return Ok(true);
        };
        let value = heap.deref(value);
        if let Some(value) = value.as_int() {
            verdict(self.space(heap).fix(var, value))
        } else if value.is_var() {
            self.alias(heap, var, value);
            Ok(true)
        } else if heap.is_integer(value) {
            self.bound_to_big(heap, var, value)
        } else {
            Err(Fault::wrong_type("integer", value))
        }
    }

    fn alias(&mut self, heap: &mut Heap, var: Var, survivor: Cell) {
        let Some(other) = heap.constraint_handle(survivor).map(Var) else {
            heap.set_constraint_handle(survivor, var.0);
            return;
        };
        // A formula over both may now be decided, as `X #\= X` is.
        let relates_both = |&id: &Id| {
            let propagator = &self.propagators[id as usize];
            propagator.is_formula() && propagator.vars().contains(&other)
        };
        let stale: Vec<Id> = self.live_watchers(var).filter(relates_both).collect();
        self.restate_later(heap, stale);
        self.post(heap, Alias::new(var, other));
    }

    /// No domain can hold the value, so the variable's formulas are posted again without it.
    fn bound_to_big(&mut self, heap: &mut Heap, var: Var, value: Cell) -> Outcome {
        if !reaches(heap, self.domains.bounds(var), value) {
            return Ok(false);
        }
        let stale: Vec<Id> = self.live_watchers(var).collect();
        if !(stale.iter()).all(|&id| self.propagators[id as usize].is_formula()) {
            return Err(overflow());
        }
        self.restate_later(heap, stale);
        Ok(true)
    }

    /// Binds the twins of the variables that have become fixed.
    pub(super) fn bind_fixed(&mut self, heap: &mut Heap) {
        for &var in &self.domains.fixed {
            let cell = heap.deref(self.cells[var.index()]);
            let Some(handle) = heap.constraint_handle(cell) else {
                continue;
            };
            let value = Cell::int(self.domains.min(var));
            if handle == var.0 && heap.attributes(cell) == Cell::NIL {
                heap.assign(cell.address(), value);
            } else {
                heap.bind(cell, value);
            }
        }
        self.domains.fixed.clear();
    }
}

/// Whether a domain with these bounds holds an integer that is past the limit.
fn reaches(heap: &Heap, (min, max): (i64, i64), big: Cell) -> bool {
    match heap.box_kind(big) {
        Some(BoxKind::NegativeBig) => min == INF,
        _ => max == SUP,
    }
}

/// Reads a dereferenced integer that a domain can hold.
pub fn small_integer(heap: &Heap, term: Cell) -> Outcome<i64> {
    match term.as_int() {
        Some(value) if value.abs() <= LIMIT => Ok(value),
        _ if heap.is_integer(term) => Err(overflow()),
        _ => Err(Fault::expected("integer", term)),
    }
}

pub fn overflow() -> Fault {
    Fault::representation("clpfd_integer").because(
        "a constraint that still has unknowns can only hold integers of magnitude below 2^60",
    )
}

/// Turns a conflict into failure and an overflow into an error.
#[inline]
pub fn verdict<T>(narrowed: Narrowed<T>) -> Outcome {
    match narrowed {
        Ok(_) => Ok(true),
        Err(Stop::Conflict) => Ok(false),
        Err(Stop::Overflow) => Err(overflow()),
    }
}
