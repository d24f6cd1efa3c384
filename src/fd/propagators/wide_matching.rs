//! The method of `all_distinct.rs`, for values of any size.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::components::{MOST_ARCS, components};
use super::prelude::*;

/// Removes the values that no matching of the open variables uses. `mates` is a hint.
pub fn narrow(space: &mut Space, vars: &[Var], mates: &mut [i64]) -> Narrowed {
    let open: Vec<usize> = (0..vars.len()).filter(|&at| !space.is_fixed(vars[at])).collect();
    // A variable with a value for everyone can always be matched last, so it needs no arrows.
    let (tight, roomy): (Vec<usize>, Vec<usize>) =
        (open.iter()).partition(|&&at| space.size(vars[at]) < open.len() as u64);
    if tight.iter().map(|&at| space.size(vars[at])).sum::<u64>() > MOST_ARCS {
        return Ok(());
    }

    let mut graph = Graph::default();
    for &position in &tight {
        graph.add(space.domain(vars[position]).values(), mates[position]);
    }
    for member in 0..tight.len() {
        if graph.mate[member].is_none() {
            graph.augment(member)?;
        }
    }

    let component = graph.components();
    for (member, &position) in tight.iter().enumerate() {
        let mate = graph.mate[member].ok_or(Stop::Conflict)?;
        mates[position] = graph.values[mate];
        for &value in &graph.options[member] {
            if component[value] != component[mate] {
                space.remove(vars[position], graph.values[value])?;
            }
        }
    }
    let spare = component[graph.values.len()];
    for (value, _) in (graph.values.iter().zip(component)).filter(|&(_, of)| of != spare) {
        for &position in &roomy {
            space.remove(vars[position], *value)?;
        }
    }
    Ok(())
}

/// Members and values, both numbered from zero.
#[derive(Default)]
struct Graph {
    values: Vec<i64>,
    numbers: FxHashMap<i64, usize>,
    options: Vec<Vec<usize>>,
    mate: Vec<Option<usize>>,
    owner: Vec<Option<usize>>,
}

impl Graph {
    fn add(&mut self, values: impl Iterator<Item = i64>, old_mate: i64) {
        let (mut options, mut mate) = (Vec::new(), None);
        for value in values {
            let number = *self.numbers.entry(value).or_insert(self.values.len());
            if number == self.values.len() {
                self.values.push(value);
                self.owner.push(None);
            }
            if value == old_mate && self.owner[number].is_none() {
                self.owner[number] = Some(self.options.len());
                mate = Some(number);
            }
            options.push(number);
        }
        self.options.push(options);
        self.mate.push(mate);
    }

    /// Finds a mate for a member, moving as few others as possible.
    fn augment(&mut self, member: usize) -> Narrowed {
        let mut wanted_by = vec![None; self.values.len()];
        let mut movers = VecDeque::from([member]);
        let mut vacant = None;
        while vacant.is_none() {
            let mover = movers.pop_front().ok_or(Stop::Conflict)?;
            for &value in &self.options[mover] {
                if wanted_by[value].is_none() {
                    wanted_by[value] = Some(mover);
                    match self.owner[value] {
                        Some(owner) => movers.push_back(owner),
                        None => vacant = Some(value),
                    }
                }
            }
        }
        while let Some(value) = vacant {
            self.owner[value] = wanted_by[value];
            vacant = wanted_by[value].and_then(|mover| self.mate[mover].replace(value));
        }
        Ok(())
    }

    /// The component of each value, and then that of the values that lead to a spare one.
    fn components(&self) -> Vec<usize> {
        // An extra node, which spare values lead to and which leads everywhere, joins those up.
        let extra = [self.values.len()];
        let everywhere: Vec<usize> = (0..self.values.len()).collect();
        components(self.values.len() + 1, |node| match self.owner.get(node) {
            Some(Some(member)) => &self.options[*member],
            Some(None) => &extra,
            None => &everywhere,
        })
    }
}
