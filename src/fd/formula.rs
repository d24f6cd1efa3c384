//! Posting formulas: comparisons and memberships, joined by Boolean connectives.
//!
//! Each formula is posted with its truth, which is 0, 1 or a variable that is one of the two.

use rustc_hash::FxHashSet;

use super::Store;
use super::comparison::Comparison;
use super::domain::Domain;
use super::notation::{CycleGuard, read_domain, shape};
use super::propagator::Propagator;
use super::propagators::{Boolean, Connective, Huge, Membership};
use super::store::{Id, small_integer};
use super::watchdog::{Expense, Watchdog};
use crate::term::{Cell, Fault, Heap, Outcome};

pub const FALSE: Cell = Cell::int(0);
pub const TRUE: Cell = Cell::int(1);
const BOOLEAN: Domain = Domain::between(0, 1);
/// A rough cost of reading one part of a term.
const PART_BYTES: usize = 64;

/// The state of posting one formula.
pub struct Poster<'a> {
    pub store: &'a mut Store,
    pub heap: &'a mut Heap,
    guard: CycleGuard,
    pub watchdog: Watchdog<'a>,
    pub expense: Expense,
    /// Formulas still to be posted, each with its truth.
    pub pending: Vec<(Cell, Cell)>,
    /// Whether the comparison being read might be false.
    pub is_reified: bool,
    /// Truths that each make a part of that comparison undefined.
    pub flaws: Vec<Cell>,
    /// The operands of the parts of that comparison that are not linear.
    pub operands: Vec<Cell>,
    /// The propagator last installed for it.
    pub newest: Option<Id>,
}

impl Store {
    /// Posts a formula as true. Only queues propagation.
    pub fn post_formula(&mut self, heap: &mut Heap, watchdog: Watchdog, formula: Cell) -> Outcome {
        let mut poster = Poster::new(self, heap, watchdog, &[formula]);
        Ok(poster.post(formula, TRUE)? && poster.post_pending()?)
    }
}

impl<'a> Poster<'a> {
    /// `sources` are the terms about to be read, which might be cyclic.
    pub fn new(
        store: &'a mut Store,
        heap: &'a mut Heap,
        watchdog: Watchdog<'a>,
        sources: &[Cell],
    ) -> Poster<'a> {
        Poster {
            guard: CycleGuard::new(sources),
            store,
            heap,
            watchdog,
            expense: Expense::default(),
            pending: Vec::new(),
            is_reified: false,
            flaws: Vec::new(),
            operands: Vec::new(),
            newest: None,
        }
    }

    /// Accounts for reading one more part of the sources.
    #[inline]
    pub fn step(&mut self) -> Outcome<()> {
        self.guard.step(self.heap)?;
        self.spend(PART_BYTES, 0)
    }

    /// Adds a formula's propagator to the store.
    pub fn install(&mut self, propagator: impl Propagator + 'static) {
        self.newest =
            Some(match propagator.vars().iter().any(|&var| self.store.domains.is_huge(var)) {
                true => self.store.post(self.heap, Huge(propagator)),
                false => self.store.post(self.heap, propagator),
            });
    }

    pub fn post_pending(&mut self) -> Outcome {
        while let Some((formula, truth)) = self.pending.pop() {
            self.step()?;
            if !self.post(formula, truth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn post(&mut self, formula: Cell, truth: Cell) -> Outcome {
        let (formula, truth) = (self.heap.deref(formula), self.heap.deref(truth));
        if is_truth(formula) {
            return self.equate_truths(formula, truth);
        }
        if truth == TRUE
            && let Some((var, values)) = self.listed_values(formula)
        {
            return self.store.restrict(self.heap, var, &values);
        }
        let malformed = || {
            Fault::domain("clpfd_reifiable_expression", formula)
                .because("expected a comparison such as #=, a connective, in/2, a variable, 0 or 1")
        };
        let (name, arity) = shape(self.heap, formula).ok_or_else(malformed)?;
        let arg = |index| self.heap.arg(formula, index);
        match (name, arity) {
            ("#" | "?", 1) => self.pending.push((arg(0), truth)),
            ("#\\", 1) => return self.connect(Connective::Xor, [arg(0), TRUE], truth),
            ("#<==" | "#<=", 2) => {
                return self.connect(Connective::Implies, [arg(1), arg(0)], truth);
            }
            ("in", 2) => {
                let domain = read_domain(self.heap, arg(1))?;
                return self.post_membership(arg(0), domain, truth);
            }
            ("tuples_in", 2) => {
                let spelt_out = self.table_formula([arg(0), arg(1)], truth)?;
                self.pending.push((spelt_out, truth));
            }
            (_, 2) => {
                if let Ok(connective) = name.parse::<Connective>() {
                    return self.connect(connective, [arg(0), arg(1)], truth);
                }
                let comparison = Comparison::named(name).ok_or_else(malformed)?;
                return self.compare(comparison, arg(0), arg(1), truth);
            }
            _ => return Err(malformed()),
        }
        Ok(true)
    }

    /// `tuples_in/2` in comparisons and connectives, which can be reified.
    fn table_formula(&mut self, [tuples, rows]: [Cell; 2], truth: Cell) -> Outcome<Cell> {
        let lists = |list| -> Outcome<Vec<Vec<Cell>>> {
            self.heap.list_items(list)?.into_iter().map(|row| self.heap.list_items(row)).collect()
        };
        let (tuples, rows) = (lists(tuples)?, lists(rows)?);
        rows.iter().flatten().try_for_each(|&value| small_integer(self.heap, value).map(drop))?;
        let mut conditions = Vec::new();
        for tuple in &tuples {
            let rows = rows.iter().filter(|row| row.len() == tuple.len());
            let mut matches = Vec::new();
            for row in rows.clone() {
                self.spend(PART_BYTES * row.len(), 0)?;
                let pairs = tuple.iter().zip(row);
                let equal = pairs.map(|(&var, &value)| self.heap.term("#=", &[var, value]));
                let equal = equal.collect();
                matches.push(self.joined("#/\\", equal).unwrap_or(TRUE));
            }
            conditions.push(self.joined("#\\/", matches).unwrap_or(FALSE));
            // These follow, but give the variables their domains as soon as the table must hold.
            for (column, &var) in tuple.iter().enumerate().filter(|_| truth != FALSE) {
                let values = rows.clone().map(|row| row[column]).collect();
                if let Some(values) = self.joined("\\/", values) {
                    let membership = self.heap.term("in", &[var, values]);
                    self.pending.push((self.heap.term("#==>", &[truth, membership]), TRUE));
                }
            }
        }
        Ok(self.joined("#/\\", conditions).unwrap_or(TRUE))
    }

    fn joined(&mut self, operator: &'static str, parts: Vec<Cell>) -> Option<Cell> {
        parts.into_iter().reduce(|left, right| self.heap.term(operator, &[left, right]))
    }

    /// Reads `X #= 1 #\/ X #= 3 #\/ ...` as the domain that it is, so that X can be labelled.
    fn listed_values(&self, formula: Cell) -> Option<(Cell, Domain)> {
        let is_choice = |part| shape(self.heap, part) == Some(("#\\/", 2));
        if !is_choice(formula) {
            return None;
        }
        let (mut subject, mut values, mut parts) = (None, Vec::new(), vec![formula]);
        let mut choices = FxHashSet::default();
        while let Some(part) = parts.pop() {
            let sides = || [0, 1].map(|index| self.heap.arg(part, index));
            if is_choice(part) {
                // A part that is shared is read once.
                parts.extend(choices.insert(part).then(sides).into_iter().flatten());
                continue;
            }
            let (var, value) = match (shape(self.heap, part)? == ("#=", 2)).then(sides)? {
                [var, value] | [value, var] if var.is_var() => (var, value),
                _ => return None,
            };
            if *subject.get_or_insert(var) != var {
                return None;
            }
            values.push(i32::try_from(value.as_int()?).ok()?.into());
        }
        (!self.heap.is_cyclic(formula)).then_some((subject?, Domain::of_values(values)))
    }

    pub fn equate_truths(&mut self, one: Cell, other: Cell) -> Outcome {
        Ok(self.store.restrict(self.heap, one, &BOOLEAN)? && self.heap.unify(one, other))
    }

    /// A new variable that will be the truth of a formula.
    pub fn name_formula(&mut self, formula: Cell) -> Cell {
        let truth = self.new_truth();
        self.pending.push((formula, truth));
        truth
    }

    pub fn new_truth(&mut self) -> Cell {
        let var = self.store.fresh(self.heap, BOOLEAN);
        self.store.cell(var)
    }

    fn connect(
        &mut self,
        connective: Connective,
        [left, right]: [Cell; 2],
        truth: Cell,
    ) -> Outcome {
        match (connective, truth) {
            (Connective::And, TRUE) | (Connective::Or, FALSE) => {
                self.pending.extend([(right, truth), (left, truth)]);
            }
            (Connective::Xor, TRUE) if right == TRUE => self.pending.push((left, FALSE)),
            (Connective::Equivalent, TRUE) => {
                let (formula, other) = if is_truth(left) { (right, left) } else { (left, right) };
                let Some(truth) = self.truth_of(other)? else {
                    return Ok(false);
                };
                self.pending.push((formula, truth));
            }
            _ => {
                let (Some(left), Some(right)) = (self.truth_of(left)?, self.truth_of(right)?)
                else {
                    return Ok(false);
                };
                let [left, right, truth] =
                    [left, right, truth].map(|cell| self.store.var(self.heap, cell));
                let boolean = Boolean::new(connective, [left?, right?, truth?]);
                self.store.post(self.heap, boolean);
            }
        }
        Ok(true)
    }

    /// The truth of a formula. `None` for a variable that can be neither 0 nor 1.
    fn truth_of(&mut self, formula: Cell) -> Outcome<Option<Cell>> {
        let formula = self.heap.deref(formula);
        if !is_truth(formula) {
            return Ok(Some(self.name_formula(formula)));
        }
        Ok((self.store.restrict(self.heap, formula, &BOOLEAN)?).then_some(formula))
    }

    pub fn post_membership(&mut self, term: Cell, domain: Domain, truth: Cell) -> Outcome {
        match truth {
            TRUE => self.store.restrict(self.heap, term, &domain),
            FALSE => self.store.restrict(self.heap, term, &domain.complement()),
            _ if !term.is_var() => {
                let holds = self.store.restrict(self.heap, term, &domain)?;
                self.settle(holds, truth)
            }
            _ => {
                let var = self.store.var(self.heap, term)?;
                let truth = self.store.var(self.heap, truth)?;
                (self.store).post(self.heap, Membership::new(var, domain, truth));
                Ok(true)
            }
        }
    }

    /// Gives a formula's truth its known value.
    pub fn settle(&mut self, holds: bool, truth: Cell) -> Outcome {
        self.store.assign(self.heap, truth, holds.into())
    }
}

fn is_truth(term: Cell) -> bool {
    term.is_var() || term == FALSE || term == TRUE
}
