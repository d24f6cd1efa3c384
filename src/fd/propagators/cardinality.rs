//! How often each value occurs.

use super::prelude::*;
use crate::fd::domain::Domain;

/// Every item is one of the keys, and each key occurs as often as its count says.
///
/// Compares each count with the items that are or could be its key, and the sum of the counts
/// with the number of items. It does not reason about sets of keys.
pub struct Cardinality {
    /// The items, and then a count for each key.
    vars: Vec<Var>,
    keys: Vec<i64>,
    allowed: Domain,
}

impl Cardinality {
    /// The keys must differ.
    pub fn new(items: &[Var], keys: Vec<i64>, counts: &[Var]) -> Cardinality {
        Cardinality {
            vars: [items, counts].concat(),
            allowed: Domain::of_values(keys.iter().copied()),
            keys,
        }
    }

    fn items_and_counts(&self) -> (&[Var], &[Var]) {
        self.vars.split_at(self.vars.len() - self.keys.len())
    }
}

fn narrow_key(space: &mut Space, items: &[Var], key: i64, count: Var) -> Narrowed {
    let (mut certain, mut possible) = (0, 0);
    for &item in items {
        let has_key = space.contains(item, key);
        possible += i64::from(has_key);
        certain += i64::from(has_key & space.is_fixed(item));
    }
    space.keep_between(count, certain.into(), possible.into())?;
    let (needs_all, needs_none) = (space.min(count) == possible, space.max(count) == certain);
    if needs_all == needs_none {
        return Ok(());
    }
    for &item in items {
        if space.contains(item, key) && !space.is_fixed(item) {
            match needs_all {
                true => space.fix(item, key)?,
                false => space.remove(item, key)?,
            }
        }
    }
    Ok(())
}

impl Propagator for Cardinality {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let (items, counts) = self.items_and_counts();
        if space.note() == 0 {
            space.set_note(1);
            for &item in items {
                space.intersect(item, &self.allowed)?;
            }
        }
        // How far the least and the greatest sum of the counts are from the number of items.
        let (mut room, mut excess) = (items.len() as i64, -(items.len() as i64));
        for (&key, &count) in self.keys.iter().zip(counts) {
            narrow_key(space, items, key, count)?;
            room -= space.min(count);
            excess += space.max(count);
        }
        for &count in counts {
            let (min, max) = space.bounds(count);
            space.keep_between(count, (max - excess).into(), (min + room).into())?;
        }
        Ok(Status::Active)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let (items, counts) = self.items_and_counts();
        let pairs: Vec<Cell> = (self.keys.iter().zip(counts))
            .map(|(&key, &count)| terms.term("-", &[Cell::int(key), terms.var(count)]))
            .collect();
        let args = [terms.list(items), terms.heap.list(&pairs)];
        Some(terms.term("global_cardinality", &args))
    }
}
