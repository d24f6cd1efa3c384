//! The variables and propagators of one engine.

use super::agenda::{Agenda, Cost};
use super::domain::{Domain, LIMIT};
use super::overflow::huge_domain;
use super::propagator::{Propagator, Watch};
use super::propagators::Membership;
use super::search::{Search, Weights};
use super::slots::{Slots, Vacant};
use super::space::{Domains, Narrowed, Space, Stop, Var};
use super::undo::Change;
use crate::term::{Cell, Fault, Heap, Outcome};

/// Rough costs in bytes, for the memory limit.
const VARIABLE_BYTES: usize = 200;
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
    /// The slot holds no propagator.
    Vacant,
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

    pub fn retain(&mut self, keep: impl Fn(&Id) -> bool) {
        for ids in &mut self.0 {
            ids.retain(&keep);
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// The constraint store. Every change to it is on the heap's trail.
#[derive(Default)]
pub struct Store {
    var_slots: Slots,
    pub(super) domains: Domains,
    /// Each variable's twin on the heap, or `[]` in a vacant slot.
    pub(super) cells: Vec<Cell>,
    pub(super) watchers: Vec<Watchers>,
    pub(super) weights: Weights,

    propagator_slots: Slots,
    pub(super) propagators: Vec<Box<dyn Propagator>>,
    pub(super) states: Vec<State>,
    /// How many variables and other items the propagators list between them.
    mentions: usize,

    pub(super) agenda: Agenda,
    pub(super) search: Search,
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
        Ok(self.add_variable(heap, term, Domain::ALL))
    }

    /// Like [`Store::var`], for a formula, which can hold an integer of any size.
    pub(super) fn operand(&mut self, heap: &mut Heap, term: Cell) -> Outcome<Var> {
        let term = heap.deref(term);
        match huge_domain(heap, term) {
            Some(domain) => Ok(self.add_variable(heap, term, domain)),
            None => self.var(heap, term),
        }
    }

    /// The variables for a list of variables and integers.
    pub fn vars(&mut self, heap: &mut Heap, list: Cell) -> Outcome<Vec<Var>> {
        let items = heap.list_items(list)?;
        items.iter().map(|&item| self.var(heap, item)).collect()
    }

    fn constant(&mut self, heap: &mut Heap, value: i64) -> Var {
        self.add_variable(heap, Cell::int(value), Domain::between(value, value))
    }

    /// A variable for an intermediate result. Its domain must have several values.
    pub(super) fn fresh(&mut self, heap: &mut Heap, domain: Domain) -> Var {
        let var = heap.new_var();
        self.add_variable(heap, var, domain)
    }

    pub(super) fn cell(&self, var: Var) -> Cell {
        self.cells[var.index()]
    }

    /// `twin` is a plain variable or an integer.
    fn add_variable(&mut self, heap: &mut Heap, mut twin: Cell, domain: Domain) -> Var {
        let var = Var(self.var_slots.take());
        if var.index() == self.cells.len() {
            self.resize_variables(var.index() + 1);
        }
        if twin.is_var() {
            twin = heap.set_constraint_handle(twin, var.0);
        }
        Change::NewVariable.record(&mut heap.trail, var.index(), 0);
        self.cells[var.index()] = twin;
        self.domains.reset(var, domain, heap.trail.stamp());
        var
    }

    fn resize_variables(&mut self, count: usize) {
        self.cells.resize(count, Cell::NIL);
        self.watchers.resize_with(count, Watchers::default);
        self.weights.resize(count);
        self.domains.resize(count);
    }

    pub(super) fn has_variable(&self, var: Var) -> bool {
        (self.cells.get(var.index())).is_some_and(|&cell| cell != Cell::NIL)
    }

    pub(super) fn free_variable(&mut self, var: Var) {
        self.cells[var.index()] = Cell::NIL;
        if self.var_slots.give_back(var.0) {
            self.resize_variables(var.index());
        }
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

    /// How many values a dereferenced variable has, if it is constrained to some from 0 to 63.
    #[inline]
    pub fn small_size(&self, heap: &Heap, var: Cell) -> Option<usize> {
        let word = self.domains.word(Var(heap.constraint_handle(var)?));
        (word != 0).then(|| word.count_ones() as usize)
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
        if let Some(side) = huge_domain(heap, term) {
            return Ok(!side.intersection(domain).is_empty());
        }
        let var = self.var(heap, term)?;
        let narrowed = self.space(heap).intersect(var, domain);
        if narrowed == Err(Stop::Overflow) {
            // Only values past the limit are left, so a propagator has to remember this.
            let truth = self.constant(heap, 1);
            self.post(heap, Membership::new(var, domain.clone(), truth));
        }
        Ok(narrowed != Err(Stop::Conflict))
    }

    /// Gives a variable or an integer a value. The heap hears of it at the fixpoint.
    pub(super) fn assign(&mut self, heap: &mut Heap, term: Cell, value: i64) -> Outcome {
        self.restrict(heap, heap.deref(term), &Domain::between(value, value))
    }

    #[inline]
    pub(super) fn space<'a>(&'a mut self, heap: &'a mut Heap) -> Space<'a> {
        self.agenda.open(&mut heap.trail);
        self.domains.space(&mut heap.trail, 0)
    }

    /// Every heap cell that the store holds, for the collector to mark and move.
    pub fn roots(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut()
    }

    /// An estimate of the memory in use.
    pub fn bytes(&self) -> usize {
        self.domains.saved_bytes()
            + self.var_slots.in_use() * VARIABLE_BYTES
            + self.propagator_slots.in_use() * PROPAGATOR_BYTES
            + self.mentions * WATCH_BYTES
    }
}

/// Propagators.
impl Store {
    /// Adds a constraint, and queues its first run.
    pub fn post(&mut self, heap: &mut Heap, propagator: impl Propagator + 'static) -> Id {
        self.post_boxed(heap, Box::new(propagator))
    }

    fn post_boxed(&mut self, heap: &mut Heap, propagator: Box<dyn Propagator>) -> Id {
        let id = self.propagator_slots.take();
        let index = id as usize;
        if index == self.propagators.len() {
            self.resize_propagators(index + 1);
        }
        let watch = propagator.watch();
        for var in propagator.vars() {
            self.watchers[var.index()].0[watch as usize].push(id);
        }
        Change::NewPropagator.record(&mut heap.trail, index, 0);
        self.mentions += propagator.vars().len() + propagator.extra_size();
        self.agenda.admit(&mut heap.trail, id, &*propagator);
        self.states[index] = State::Queued;
        self.domains.notes[index] = 0;
        self.propagators[index] = propagator;
        id
    }

    fn resize_propagators(&mut self, count: usize) {
        self.propagators.resize_with(count, || Box::new(Vacant));
        self.states.resize(count, State::Vacant);
        self.domains.notes.resize(count, 0);
        self.agenda.costs.resize(count, Cost::default());
    }

    pub(super) fn has_propagator(&self, id: Id) -> bool {
        (self.states.get(id as usize)).is_some_and(|&state| state != State::Vacant)
    }

    /// Takes back the posting of the newest propagator.
    pub(super) fn withdraw(&mut self, id: Id) {
        let propagator = &self.propagators[id as usize];
        let watch = propagator.watch();
        for var in propagator.vars() {
            self.watchers[var.index()].0[watch as usize].pop();
        }
        self.free_propagator(id);
    }

    /// No variable may still list it as a watcher.
    pub(super) fn free_propagator(&mut self, id: Id) {
        let propagator = std::mem::replace(&mut self.propagators[id as usize], Box::new(Vacant));
        self.mentions -= propagator.vars().len() + propagator.extra_size();
        self.states[id as usize] = State::Vacant;
        if self.propagator_slots.give_back(id) {
            self.resize_propagators(id as usize);
        }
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
        "a domain, or a constraint on a list, can only hold integers of magnitude below 2^60",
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
