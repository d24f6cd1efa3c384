//! Constraints over whole lists of variables.

use itertools::Itertools;

use crate::builtins::Builtin;
use crate::fd::propagators::{
    AllDifferent, AllDistinct, Cardinality, Circuit, Cumulative, Element, Lex, Rows, Table,
};
use crate::fd::{Var, small_integer};
use crate::machine::Machine;
use crate::term::{Cell, Heap, Outcome};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$fd_all_different'(+Vars)", "Posts all_different/1.", all_different),
    Builtin::new("'$fd_all_distinct'(+Vars)", "Posts all_distinct/1.", all_distinct),
    Builtin::new("'$fd_circuit'(+Vars)", "Posts circuit/1.", circuit),
    Builtin::new("'$fd_element'(?Index, +Items, ?Value)", "Posts element/3.", element),
    Builtin::new("'$fd_tuples'(+Tuples, +Rows)", "Posts tuples_in/2.", tuples),
    Builtin::new("'$fd_lex'(+Lesser, +Greater)", "Orders two lists of the same length.", lex),
    Builtin::new("'$fd_cardinality'(+Items, +Keys, +Counts)", "Counts each key.", cardinality),
    Builtin::new("'$fd_cumulative'(+Vars, +Limit)", "Vars are starts, durations, uses.", cumulative),
];

fn vars(m: &mut Machine, list: Cell) -> Outcome<Vec<Var>> {
    m.store.vars(&mut m.heap, list)
}

fn integers(heap: &Heap, list: Cell) -> Outcome<Vec<i64>> {
    let items = heap.list_items(list)?;
    items.iter().map(|&it| small_integer(heap, it)).collect()
}

/// Posts the cheap part of all three constraints below. `None` if a variable appears twice.
fn post_different(m: &mut Machine, is_part: bool) -> Outcome<Option<Vec<Var>>> {
    let [list] = m.args();
    let vars = vars(m, list)?;
    if vars.iter().sorted_unstable().dedup().count() < vars.len() {
        return Ok(None);
    }
    (m.store).post(&mut m.heap, AllDifferent::new(vars.clone(), is_part));
    Ok(Some(vars))
}

fn all_different(m: &mut Machine) -> Outcome {
    Ok(post_different(m, false)?.is_some() && m.propagate()?)
}

fn all_distinct(m: &mut Machine) -> Outcome {
    let Some(vars) = post_different(m, true)? else {
        return Ok(false);
    };
    m.store.post(&mut m.heap, AllDistinct::new(vars, false));
    m.propagate()
}

fn circuit(m: &mut Machine) -> Outcome {
    let Some(vars) = post_different(m, true)? else {
        return Ok(false);
    };
    m.store.post(&mut m.heap, Circuit(vars.clone()));
    m.store.post(&mut m.heap, AllDistinct::new(vars, true));
    m.propagate()
}

fn element(m: &mut Machine) -> Outcome {
    let [index, items, value] = m.args();
    let items = vars(m, items)?;
    let [index, value] = [index, value].map(|term| m.store.var(&mut m.heap, term));
    (m.store).post(&mut m.heap, Element::new(index?, &items, value?));
    m.propagate()
}

fn tuples(m: &mut Machine) -> Outcome {
    let [tuples, rows] = m.args();
    let rows = m.heap.list_items(rows)?;
    // Rows may share their cells on the heap, and here they cannot.
    let mut bytes = 0;
    let rows: Rows = (rows.iter())
        .map(|&row| {
            let row = integers(&m.heap, row)?;
            bytes += size_of_val(row.as_slice());
            m.reserve(bytes).map(|()| row)
        })
        .try_collect()?;
    for tuple in m.heap.list_items(tuples)? {
        m.reserve(rows.len() * size_of::<u32>() + m.heap.skip_list(tuple).0 * size_of::<Cell>())?;
        let vars = vars(m, tuple)?;
        m.store.post(&mut m.heap, Table::new(vars, rows.clone()));
    }
    m.propagate()
}

fn lex(m: &mut Machine) -> Outcome {
    let [lesser, greater] = m.args();
    let (lesser, greater) = (vars(m, lesser)?, vars(m, greater)?);
    if lesser.len() != greater.len() {
        return Ok(false);
    }
    m.store.post(&mut m.heap, Lex::new(&lesser, &greater));
    m.propagate()
}

fn cardinality(m: &mut Machine) -> Outcome {
    let [items, keys, counts] = m.args();
    let (items, keys, counts) = (vars(m, items)?, integers(&m.heap, keys)?, vars(m, counts)?);
    if keys.len() != counts.len() {
        return Ok(false);
    }
    (m.store).post(&mut m.heap, Cardinality::new(&items, keys, &counts));
    m.propagate()
}

fn cumulative(m: &mut Machine) -> Outcome {
    let [list, limit] = m.args();
    let cumulative = Cumulative::new(vars(m, list)?, small_integer(&m.heap, limit)?);
    m.store.post(&mut m.heap, cumulative);
    m.propagate()
}
