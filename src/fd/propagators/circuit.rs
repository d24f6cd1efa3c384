//! Successors that form one tour.

use itertools::Itertools;

use super::components::components;
use super::prelude::*;

/// The variable at each position, counting from 1, names the next position of a single cycle.
///
/// Fails unless every position can reach every other, and stops a path from closing early.
/// An `AllDifferent` over the same variables must be posted with it.
pub struct Circuit(pub Vec<Var>);

impl Propagator for Circuit {
    fn vars(&self) -> &[Var] {
        &self.0
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let count = self.0.len();
        let mut successors: Vec<Vec<usize>> = Vec::with_capacity(count);
        for &var in &self.0 {
            space.keep_between(var, 1, count as i128)?;
            successors.push(
                space
                    .domain(var)
                    .values()
                    .map(|next| next as usize - 1)
                    .collect(),
            );
        }
        require(
            components(count, |node| &successors[node])
                .iter()
                .all_equal(),
        )?;

        let fixed_next = |node: usize| successors[node].iter().copied().exactly_one().ok();
        let mut begins_path = vec![true; count];
        for next in (0..count).filter_map(fixed_next) {
            begins_path[next] = false;
        }
        for start in (0..count).filter(|&node| begins_path[node]) {
            // The graph is connected, so a path with a beginning also has an end.
            let path = std::iter::successors(Some(start), |&node| fixed_next(node));
            if let Some((steps, end)) = path.enumerate().last()
                && steps + 1 < count
            {
                space.remove(self.0[end], start as i64 + 1)?;
            }
        }
        Ok(Status::Active)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let list = terms.list(&self.0);
        Some(terms.term("circuit", &[list]))
    }
}
