//! Choosing the next decision of a labelling. The machine makes the choice points.

use super::Store;
use super::domain::{INF, SUP};
use super::ranking::{Rank, Ranking};
use super::space::{Domains, Var};
use super::store::verdict;
use crate::term::{Cell, Fault, Heap, Outcome};

/// So many variables are scanned for each decision sooner than they are kept in order.
const MOST_SCANNED: usize = 1000;

/// Putting variables in order costs about as much as so many scans.
const SCANS_PER_RANKING: u32 = 64;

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

/// The variables of the latest labelling, which are quicker to scan than its Prolog list.
#[derive(Default)]
pub struct Search {
    vars: Vec<Var>,
    strategy: Strategy,
    serial: usize,
    ranking: Option<Ranking>,
    /// How many decisions have been made for want of a ranking.
    scans: u32,
}

/// How far a labelling has come. Small enough for a choice point to hold.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// Tells whether the store still has this labelling's variables.
    pub serial: usize,
    /// The variables before this position are all fixed.
    pub start: usize,
    /// The height of the trail at the latest decision that led here.
    pub height: usize,
}

/// A division of a variable's values into those up to `split` and those above it.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub var: Cell,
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

    pub fn resize(&mut self, variables: usize) {
        self.of_var.resize(variables, 1.0);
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
    pub fn begin_search(&mut self, heap: &Heap, terms: &[Cell], how: Strategy) -> Outcome<Cursor> {
        let cursor = self.reload_search(heap, terms, how)?;
        if how.selection == Selection::Weighted {
            // Starting afresh keeps the order of answers independent of earlier searches.
            self.weights.increment = 1.0;
            for var in &self.search.vars {
                self.weights.of_var[var.index()] = self.watchers[var.index()].count().max(1) as f32;
            }
        }
        Ok(cursor)
    }

    /// Goes on with a labelling whose cursor is no longer current.
    pub fn reload_search(&mut self, heap: &Heap, terms: &[Cell], how: Strategy) -> Outcome<Cursor> {
        let serial = self.search.serial + 1;
        let vars = self.finite_vars(heap, terms)?;
        self.search = Search { vars, strategy: how, serial, ranking: None, scans: 0 };
        Ok(Cursor { serial, start: 0, height: 0 })
    }

    /// Whether no other labelling, and no collection, has come between.
    pub fn is_current(&self, cursor: Cursor) -> bool {
        cursor.serial == self.search.serial
    }

    pub(super) fn forget_search(&mut self) {
        self.search.vars.clear();
        self.search.ranking = None;
        self.search.serial += 1;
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

    /// The next decision, or `None` if every variable is fixed. `refuted` is the dereferenced
    /// variable whose first branch has just been given up, or any other term.
    pub fn decide(&mut self, heap: &Heap, cursor: &mut Cursor, refuted: Cell) -> Option<Decision> {
        if self.search.vars.len() > MOST_SCANNED {
            self.update_ranking(heap, cursor);
        }
        let Search { vars, strategy, ranking, .. } = &self.search;
        let is_open = |&var: &Var| !self.domains.is_fixed(var);
        cursor.start += vars.get(cursor.start..)?.iter().position(is_open)?;
        let var = match (heap.constraint_handle(refuted), ranking) {
            (Some(handle), _) if strategy.branching == Branching::Enumerate => Var(handle),
            (_, Some(ranking)) => vars[ranking.first()?],
            _ => vars[cursor.start + self.select(&vars[cursor.start..], strategy.selection)],
        };
        let (min, max) = self.domains.bounds(var);
        let split = match strategy.branching {
            Branching::Bisect => ((min + max) / 2).min(max - 1),
            _ if strategy.descending => max - 1,
            _ => min,
        };
        let var = heap.deref(self.cell(var));
        Some(Decision { var, split })
    }

    /// Weights change without a trace on the trail, so they cannot be ranked.
    #[inline(never)]
    fn update_ranking(&mut self, heap: &Heap, cursor: &mut Cursor) {
        if matches!(self.search.strategy.selection, Selection::Leftmost | Selection::Weighted) {
            return;
        }
        let trail = &heap.trail.entries;
        let height = std::mem::replace(&mut cursor.height, trail.len());
        self.search.ranking = match self.search.ranking.take().filter(|it| it.floor <= height) {
            Some(mut ranking) => {
                let changed =
                    trail.iter().enumerate().skip(height).flat_map(|(place, &undo)| {
                        self.touched_by(undo).map(move |var| (place, var))
                    });
                ranking.update(height, changed, |var| self.rank(var));
                Some(ranking)
            }
            None => {
                self.search.scans = (self.search.scans + 1) % SCANS_PER_RANKING;
                (self.search.scans == 0)
                    .then(|| Ranking::new(&self.search.vars, trail.len(), |var| self.rank(var)))
            }
        };
    }

    /// Orders open variables as `select` does.
    fn rank(&self, var: Var) -> Option<Rank> {
        let domains = &self.domains;
        (!domains.is_fixed(var)).then(|| match self.search.strategy.selection {
            Selection::LeastMin => (domains.min(var), 0),
            Selection::GreatestMax => (-domains.max(var), 0),
            Selection::MostConstrained => {
                (domains.size(var) as i64, -(self.watchers[var.index()].count() as i64))
            }
            _ => (domains.size(var) as i64, 0),
        })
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
    pub fn branch(&mut self, heap: &mut Heap, decision: Decision, first: bool) -> Outcome {
        let (var, split) = (self.var(heap, decision.var)?, i128::from(decision.split));
        let Search { vars, strategy, ranking, .. } = &self.search;
        let has_scanned = strategy.selection != Selection::Leftmost && ranking.is_none();
        self.domains.effort += 1 + if has_scanned { vars.len() as u64 / 8 } else { 0 };
        verdict(if first == self.search.strategy.descending {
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
