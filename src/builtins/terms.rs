//! Taking terms apart, building them, copying them and changing them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::args;
use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Cell, Fault, Functor, Outcome, Record, Tag, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso(
        "functor(?Term, ?Name, ?Arity)",
        "Term has this name and so many arguments.",
        functor,
    ),
    Builtin::iso("arg(?Index, +Term, ?Argument)", "Argument is at Index in Term, from 1.", arg),
    Builtin::iso("=..(?Term, ?List)", "List is the name of Term followed by its arguments.", univ),
    Builtin::iso("copy_term(+Term, -Copy)", "Copy is Term with fresh variables.", copy_term),
    Builtin::iso(
        "term_variables(@Term, -Variables)",
        "Lists the variables of Term.",
        term_variables,
    ),
    Builtin::new(
        "compound_name_arity(?Term, ?Name, ?Arity)",
        "Like functor/3, for compounds.",
        compound_name_arity,
    ),
    Builtin::new(
        "compound_name_arguments(?Term, ?Name, ?Arguments)",
        "Like =.., for compounds.",
        compound_name_arguments,
    ),
    Builtin::new("duplicate_term(+Term, -Copy)", "Copy shares no part with Term.", copy_term),
    Builtin::new("copy_term_nat(+Term, -Copy)", "Copies Term without attributes.", copy_plain),
    Builtin::new(
        "setarg(+Index, +Term, +Value)",
        "Replaces an argument until backtracking.",
        setarg,
    ),
    Builtin::new("nb_setarg(+Index, +Term, +Value)", "Replaces an argument for good.", nb_setarg)
        .does(Effect::Argument),
    Builtin::new(
        "numbervars(+Term, +Start, -End)",
        "Binds the variables to '$VAR'(N).",
        numbervars,
    ),
    Builtin::new(
        "term_hash(+Term, -Hash)",
        "Hashes a ground term. Otherwise Hash stays unbound.",
        term_hash,
    ),
];

fn functor(m: &mut Machine) -> Outcome {
    let [term, name, arity] = m.args();
    if !term.is_var() {
        let (own_name, own_arity) = m.heap.name_and_arity(term);
        return Ok(
            m.heap.unify(name, own_name) && m.heap.unify_constant(arity, Cell::size(own_arity))
        );
    }
    if name.is_var() || arity.is_var() {
        return Err(Fault::instantiation());
    }
    let count = args::size(&m.heap, arity)?;
    if count > Functor::MAX_ARITY {
        return Err(Fault::resource("memory"));
    }
    if count > 1024 {
        m.reserve(count * size_of::<Cell>())?;
    }
    let built = match name.as_atom() {
        Some(name) => m.heap.skeleton(name.with_arity(count)),
        None if name.is_compound() => return Err(Fault::wrong_type("atomic", name)),
        None if count == 0 => name,
        None => return Err(Fault::wrong_type("atom", name)),
    };
    m.heap.bind(term, built);
    Ok(true)
}

fn compound(term: Cell) -> Outcome<Cell> {
    if term.is_compound() { Ok(term) } else { Err(Fault::expected("compound", term)) }
}

/// Where the argument at an index lies, if the term has one there.
fn argument_address(m: &Machine, index: Cell, term: Cell) -> Outcome<Option<usize>> {
    let mut addresses = m.heap.arg_addresses(compound(term)?);
    Ok(args::size(&m.heap, index)?.checked_sub(1).and_then(|index| addresses.nth(index)))
}

fn arg(m: &mut Machine) -> Outcome {
    let [index, term, argument] = m.args();
    if index.is_var() {
        return each_arg(m, [index, compound(term)?, argument, Cell::int(0)]);
    }
    let address = argument_address(m, index, term)?;
    Ok(address.is_some_and(|address| m.heap.unify(argument, m.heap.get(address))))
}

fn each_arg(m: &mut Machine, [index, term, argument, passed]: [Cell; 4]) -> Outcome {
    let (value, position) = (m.heap.arg(term, passed.address()), passed.address() + 1);
    if position < m.heap.args(term).len() {
        m.retry_as(|m| each_arg(m, m.args()), &[index, term, argument, Cell::size(position)]);
    }
    Ok(m.unify(index, Cell::size(position)) && m.unify(argument, value))
}

fn univ(m: &mut Machine) -> Outcome {
    let [term, list] = m.args();
    if !term.is_var() {
        args::list_or_partial_list(&m.heap, list)?;
        let parts = [&[m.heap.name_and_arity(term).0], m.heap.args(term)].concat();
        let parts = m.heap.list(&parts);
        return Ok(m.unify(list, parts));
    }
    let built = match m.heap.list_items(list)?[..] {
        [] => return Err(Fault::domain("non_empty_list", list)),
        [name] if name.is_var() || name.is_compound() => {
            return Err(Fault::expected("atomic", name));
        }
        [name] => name,
        [name, ref rest @ ..] if rest.len() <= Functor::MAX_ARITY => {
            m.heap.compound(args::atom(name)?, rest)
        }
        _ => return Err(Fault::representation("max_arity")),
    };
    Ok(m.unify(term, built))
}

fn compound_name_arity(m: &mut Machine) -> Outcome {
    if !m.arg(0).is_var() {
        compound(m.arg(0))?;
    }
    functor(m)
}

fn compound_name_arguments(m: &mut Machine) -> Outcome {
    let [term, name, arguments] = m.args();
    if !term.is_var() {
        compound(term)?;
    }
    let list = m.heap.cons(name, arguments);
    let univ = m.heap.atoms.intern("=..");
    m.jump_to(univ, &[term, list])
}

/// A copy of a term, with its attributes and constraints.
pub fn duplicate(m: &mut Machine, term: Cell) -> Outcome<Cell> {
    if !term.is_pointer() {
        return Ok(term);
    }
    let snapshot = m.snapshot(term);
    reserve_for(m, &snapshot)?;
    Ok(m.revive(&snapshot))
}

fn reserve_for(m: &Machine, record: &Record) -> Outcome<()> {
    if record.cells().len() > 1024 { m.reserve(record.bytes()) } else { Ok(()) }
}

fn copy_term(m: &mut Machine) -> Outcome {
    let copy = duplicate(m, m.arg(0))?;
    Ok(m.unify(m.arg(1), copy))
}

fn copy_plain(m: &mut Machine) -> Outcome {
    let record = m.heap.record(m.arg(0));
    reserve_for(m, &record)?;
    let copy = m.heap.load(&record);
    Ok(m.unify(m.arg(1), copy))
}

fn term_variables(m: &mut Machine) -> Outcome {
    let [term, list] = m.args();
    args::list_or_partial_list(&m.heap, list)?;
    let variables = m.heap.list(&m.heap.variables(term));
    Ok(m.unify(list, variables))
}

fn setarg(m: &mut Machine) -> Outcome {
    let [index, term, value] = m.args();
    let address = argument_address(m, index, term)?;
    Ok(address.map(|address| m.heap.assign(address, value)).is_some())
}

fn nb_setarg(m: &mut Machine) -> Outcome {
    let [index, term, value] = m.args();
    match argument_address(m, index, term)? {
        Some(address) => set_for_good(m, address, value).map(|()| true),
        None => Ok(false),
    }
}

/// Writes a copy of a value into a cell, so that backtracking undoes neither.
pub fn set_for_good(m: &mut Machine, address: usize, value: Cell) -> Outcome<()> {
    if !value.is_pointer() {
        m.heap.set(address, value);
        return Ok(());
    }
    let snapshot = m.snapshot(value);
    reserve_for(m, &snapshot)?;
    let copy = m.heap.load(&snapshot);
    if let Some([_, goals]) = m.heap.unpack(copy, known::CONSTRAINED) {
        keep_constraints(m, goals);
    }
    let copy = m.restore_constraints(copy);
    m.freeze_heap();
    m.heap.set(address, copy);
    Ok(())
}

/// Backtracking takes a copy's constraints out of the store, but leaves its attributes, so each of
/// its variables gets the goals as one: see `library/clpfd/kept_constraints.pl`.
fn keep_constraints(m: &mut Machine, goals: Cell) {
    let module = m.heap.atom("kept_constraints");
    for variable in m.heap.variables(goals) {
        let variable = m.heap.make_attributed(variable);
        let others = m.heap.attributes(variable);
        let attributes = m.heap.compound(known::ATTRIBUTE, &[module, goals, others]);
        m.heap.set(variable.address() + 1, attributes);
    }
}

fn numbervars(m: &mut Machine) -> Outcome {
    let [term, start, end] = m.args();
    let mut next = args::integer(&m.heap, start)?;
    for var in m.heap.variables(term) {
        if m.heap.is_constrained(var) {
            return Err(Fault::wrong_type("free_of_attvar", term));
        }
        let number = m.heap.integer(next);
        let name = m.heap.compound(known::NUMBERED_VAR, &[number]);
        m.heap.bind(var, name);
        next = next.saturating_add(1);
    }
    let next = m.heap.integer(next);
    Ok(m.unify(end, next))
}

/// Atoms are hashed by their text, since their numbers differ from run to run.
fn term_hash(m: &mut Machine) -> Outcome {
    let [term, result] = m.args();
    if !m.heap.is_ground(term) {
        return Ok(true);
    }
    let record = m.heap.record(term);
    let (mut hash, mut position) = (0, 0);
    while let Some(&cell) = record.cells().get(position) {
        let is_functor = cell.is(Tag::Header) && cell.box_kind().is_none();
        hash = match cell.as_atom().or(is_functor.then(|| cell.functor().name)) {
            Some(name) => FxBuildHasher.hash_one((hash, m.heap.atoms.text(name))),
            None => FxBuildHasher
                .hash_one((hash, &record.cells()[position..=position + cell.raw_words()])),
        };
        position += 1 + cell.raw_words();
    }
    // These are the top 24 bits of a hash that is as wide as a pointer.
    Ok(m.unify(result, Cell::int((hash >> (usize::BITS - 24)) as i64)))
}
