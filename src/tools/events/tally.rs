//! The counters of `profile/1`, which backtracking leaves alone.

use rustc_hash::FxHashMap;

use crate::machine::{Builtin, Extension, Machine};
use crate::term::{Atom, Cell, Functor, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$tally'(+Module, +Goal, +Column)", "Counts a port.", tally),
    Builtin::new("'$take_tally'(-Rows)", "Reads the counts, and clears them.", take_tally),
];

#[derive(Default)]
struct Tally(FxHashMap<(Atom, Functor), [usize; 4]>);

impl Extension for Tally {
    fn end_query(&mut self) {
        self.0.clear();
    }
}

fn tally(m: &mut Machine) -> Outcome {
    let [module, goal, column] = m.args();
    let key = module.as_atom().zip(m.heap.functor(goal));
    let Some((key, column)) = key.zip(column.as_int()) else {
        return Ok(false);
    };
    let Tally(counts) = m.extensions.get();
    let row = counts.entry(key).or_insert_with(|| {
        m.heap.atoms.pin(key.0);
        m.heap.atoms.pin(key.1.name);
        [0; 4]
    });
    Ok(row.get_mut(column as usize).map(|count| *count += 1).is_some())
}

/// Each row is `Module:Name/Arity-Counts`.
fn take_tally(m: &mut Machine) -> Outcome {
    let Tally(counts) = std::mem::take(m.extensions.get());
    let rows: Vec<Cell> = counts
        .into_iter()
        .map(|((module, functor), counts)| {
            let indicator = m.heap.indicator(functor);
            let row = [m.qualified(module, indicator), m.heap.list(&counts.map(Cell::size))];
            m.heap.compound(known::MINUS, &row)
        })
        .collect();
    let rows = m.heap.list(&rows);
    Ok(m.unify(m.arg(0), rows))
}
