//! Choosing the next decision of a labelling. The machine makes the choice points.

use super::Store;
use super::domain::{INF, SUP};
use super::space::{Domains, Var};
use super::store::verdict;
use super::undo::Change;
use crate::term::{Cell, Fault, Heap, Outcome};

/// Which variable to decide next. Ties go to the leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    Leftmost,
    /// The fewest values.
    FirstFail,
    /// The fewest values, and then the most constraints.
    MostConstrained,
    LeastMin,
    GreatestMax,
    /// The fewest values for the weight of recent conflicts that it had a part in.
    Weighted,
}

/// How to divide a variable's values between two branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branching {
    /// One value or the rest. The second branch selects a variable afresh.
    #[default]
    Step,
    /// One value or the rest. The second branch stays with the variable.
    Enumerate,
    /// One half or the other.
    Bisect,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Strategy {
    pub selection: Selection,
    pub branching: Branching,
    pub descending: bool,
}

/// A labelling in progress.
pub struct Search {
    vars: Vec<Var>,
    strategy: Strategy,
}

/// How far a labelling has come. Small enough for a choice point to hold.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub search: usize,
    /// The variables before this position are all fixed.
    pub start: usize,
}

/// A division of one variable's values into those up to `split` and those above it.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub position: usize,
    pub split: i64,
}

/// How much each variable has had to do with conflicts. Backtracking leaves this alone.
#[derive(Default)]
pub struct Weights {
    of_var: Vec<f32>,
    /// What the next conflict adds. It grows, so that old conflicts fade.
    increment: f32,
}

impl Weights {
    const GROWTH: f32 = 1.01;
    const RESCALE_AT: f32 = 1e15;

    pub fn push(&mut self) {
        self.of_var.push(0.0);
    }

    pub fn pop(&mut self) {
        self.of_var.pop();
    }

    pub fn blame(&mut self, vars: &[Var]) {
        for var in vars {
            self.of_var[var.index()] += self.increment;
        }
        self.increment *= Weights::GROWTH;
        if self.increment > Weights::RESCALE_AT {
            for weight in &mut self.of_var {
                *weight = (*weight / self.increment).max(1.0 / Weights::RESCALE_AT);
            }
            self.increment = 1.0;
        }
    }
}

impl Store {
    /// Begins to label dereferenced terms, which must be integers or have finite domains.
    /// `None` if they are all integers already.
    pub fn begin_search(
        &mut self,
        heap: &mut Heap,
        terms: &[Cell],
        strategy: Strategy,
    ) -> Outcome<Option<Cursor>> {
        let vars = self.finite_vars(heap, terms)?;
        if vars.is_empty() {
            return Ok(None);
        }
        if strategy.selection == Selection::Weighted {
            // Starting afresh keeps the order of answers independent of earlier searches.
            self.weights.increment = 1.0;
            for var in &vars {
                self.weights.of_var[var.index()] = self.watchers[var.index()].count().max(1) as f32;
            }
        }
        Change::NewSearch.record(&mut heap.trail, 0, 0);
        self.mentions += vars.len();
        self.searches.push(Search { vars, strategy });
        let search = self.searches.len() - 1;
        Ok(Some(Cursor { search, start: 0 }))
    }

    /// Whether a cursor points into a labelling that has not been taken back.
    pub fn is_searching(&self, cursor: Cursor) -> bool {
        let search = self.searches.get(cursor.search);
        search.is_some_and(|search| cursor.start < search.vars.len())
    }

    /// The variables among dereferenced terms that are fit for labelling.
    pub fn finite_vars(&self, heap: &Heap, terms: &[Cell]) -> Outcome<Vec<Var>> {
        let is_finite = |&var: &Var| self.domains.min(var) != INF && self.domains.max(var) != SUP;
        let mut vars = Vec::with_capacity(terms.len());
        for &term in terms {
            if term.is_var() {
                let var = heap.constraint_handle(term).map(Var).filter(is_finite);
                vars.push(var.ok_or_else(|| {
                    Fault::instantiation()
                        .because("labelling needs finite domains: give them with in/2 or ins/2")
                })?);
            } else if !heap.is_integer(term) {
                return Err(Fault::wrong_type("integer", term));
            }
        }
        Ok(vars)
    }

    pub(super) fn pop_search(&mut self) {
        self.mentions -= self.searches.pop().map_or(0, |search| search.vars.len());
    }

    /// The next decision, or `None` if every variable is fixed. `refuted` is the position of
    /// the variable whose first branch has just been given up, if any.
    pub fn decide(&self, cursor: &mut Cursor, refuted: Option<usize>) -> Option<Decision> {
        let Search { vars, strategy } = &self.searches[cursor.search];
        let is_open = |&var: &Var| !self.domains.is_fixed(var);
        cursor.start += vars[cursor.start..].iter().position(is_open)?;
        let position = refuted
            .filter(|_| strategy.branching == Branching::Enumerate)
            .filter(|&position| vars.get(position).is_some_and(is_open))
            .unwrap_or_else(|| {
                cursor.start + self.select(&vars[cursor.start..], strategy.selection)
            });
        let (min, max) = self.domains.bounds(vars[position]);
        let split = match strategy.branching {
            Branching::Bisect => ((min + max) / 2).min(max - 1),
            _ if strategy.descending => max - 1,
            _ => min,
        };
        Some(Decision { position, split })
    }

    /// The position of the variable to decide. The first of `vars` is open.
    fn select(&self, vars: &[Var], selection: Selection) -> usize {
        let domains = &self.domains;
        match selection {
            Selection::Leftmost => 0,
            Selection::FirstFail => least(domains, vars, |var| domains.size(var)),
            Selection::MostConstrained => least(domains, vars, |var| {
                let constraints = self.watchers[var.index()].count();
                (domains.size(var), std::cmp::Reverse(constraints))
            }),
            Selection::LeastMin => least(domains, vars, |var| domains.min(var)),
            Selection::GreatestMax => least(domains, vars, |var| -domains.max(var)),
            Selection::Weighted => least(domains, vars, |var| {
                domains.size(var) as f32 / self.weights.of_var[var.index()]
            }),
        }
    }

    /// Narrows to the first or the second branch of a decision. Only queues propagation.
    pub fn branch(
        &mut self,
        heap: &mut Heap,
        cursor: Cursor,
        decision: Decision,
        first: bool,
    ) -> Outcome {
        let search = &self.searches[cursor.search];
        let (var, split) = (search.vars[decision.position], i128::from(decision.split));
        verdict(if first == search.strategy.descending {
            self.space(heap).at_least(var, split + 1)
        } else {
            self.space(heap).at_most(var, split)
        })
    }
}

/// The position of the first open variable with the least key. The first of `vars` is open.
#[inline]
fn least<Key: PartialOrd>(domains: &Domains, vars: &[Var], key: impl Fn(Var) -> Key) -> usize {
    let mut best = (0, key(vars[0]));
    for (position, &var) in vars.iter().enumerate().skip(1) {
        if !domains.is_fixed(var) {
            let key = key(var);
            if key < best.1 {
                best = (position, key);
            }
        }
    }
    best.0
}
