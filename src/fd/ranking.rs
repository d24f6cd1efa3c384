//! The open variables of a long labelling, kept in order so that a decision need not scan them.
//!
//! It learns from the trail what has changed, so narrowing and backtracking do no work for it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::space::Var;

/// The lower is decided first.
pub type Rank = (i64, i64);

pub struct Ranking {
    positions: FxHashMap<Var, usize>,
    /// For each position, unless its variable is fixed.
    ranks: Vec<Option<Rank>>,
    order: BTreeSet<(Rank, usize)>,
    /// The variables that have changed since it was made, each with its place on the trail.
    changes: Vec<(usize, Var)>,
    /// The height of the trail when it was made. It knows nothing of what lies below.
    pub floor: usize,
}

impl Ranking {
    pub fn new(vars: &[Var], floor: usize, rank: impl Fn(Var) -> Option<Rank>) -> Ranking {
        // Reversed, so that a variable that is listed twice has its first position.
        let positions: FxHashMap<Var, usize> =
            vars.iter().copied().zip(0..vars.len()).rev().collect();
        let ranks: Vec<_> = vars.iter().map(|&var| rank(var)).collect();
        let order = positions.values().filter_map(|&at| Some((ranks[at]?, at))).collect();
        Ranking { positions, ranks, order, changes: Vec::new(), floor }
    }

    /// Catches up: the trail has been undone down to `height`, and has gained `changed`.
    pub fn update(
        &mut self,
        height: usize,
        changed: impl Iterator<Item = (usize, Var)>,
        rank: impl Fn(Var) -> Option<Rank>,
    ) {
        while let Some((_, var)) = self.changes.pop_if(|change| change.0 >= height) {
            self.set(var, rank(var));
        }
        for (place, var) in changed {
            if self.positions.contains_key(&var) {
                self.changes.push((place, var));
                self.set(var, rank(var));
            }
        }
    }

    fn set(&mut self, var: Var, rank: Option<Rank>) {
        let position = self.positions[&var];
        let old = std::mem::replace(&mut self.ranks[position], rank);
        if old != rank {
            old.map(|old| self.order.remove(&(old, position)));
            self.order.extend(rank.map(|rank| (rank, position)));
        }
    }

    /// The position of the variable to decide.
    pub fn first(&self) -> Option<usize> {
        self.order.first().map(|&(_, position)| position)
    }
}
