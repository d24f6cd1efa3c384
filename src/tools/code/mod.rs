//! `vm_list/1`: the instructions that a predicate is compiled to, as text.

use std::fmt::Write;

use itertools::Itertools;

use crate::compile::Instruction::{self, *};
use crate::compile::{Address, Cases, Comparison, NearSlot, PredicateId, Probe, Slot};
use crate::load::{declarations, find_predicate};
use crate::machine::{Builtin, Effect, Machine};
use crate::program::Definition;
use crate::report::{predicate_name, quote};
use crate::term::{Cell, Fault, Outcome, Tag, known};

pub const TABLE: &[Builtin] = &[Builtin::new(
    "vm_list(+Indicator)",
    "Prints the instructions that the clauses of Name/Arity compile to.",
    vm_list,
)
.does(Effect::Output)];

/// Address zero is where the machine fails.
const FIRST: Address = 1;

fn vm_list(m: &mut Machine) -> Outcome {
    let [indicator] = m.args();
    let (module, functor) = declarations::indicator(m, m.context(), indicator)?;
    let id = find_predicate(m, module, functor);
    let id = id.ok_or_else(|| Fault::existence("procedure", indicator))?;
    if !m.program.is_compiled_whole(id) {
        let detail = match m.program.predicate(id).definition {
            Definition::Builtin(_) => "it is written in Rust",
            _ => "its clauses are searched one by one, as it is dynamic, empty or very large",
        };
        return Err(Fault::permission("list", "procedure", indicator).because(detail));
    }
    let (assembler, entry) = m.program.assemble(id, &mut m.heap);
    let entry = assembler.address(entry, FIRST);
    let mut text = format!("{} starts at {entry}\n", predicate_name(m, module, functor));
    for (address, instruction) in (FIRST..).zip(assembler.finish(FIRST).0) {
        let spelt = format!("{instruction:?}");
        let name = spelt.split(' ').next().unwrap_or_default();
        let line = format!("{address:>4}  {name:<12} {}", operands(m, &instruction));
        _ = writeln!(text, "{}", line.trim_end());
    }
    m.streams.write_output(&text)?;
    Ok(true)
}

fn operands(m: &mut Machine, instruction: &Instruction) -> String {
    let moves = |from: &[NearSlot], to: &[NearSlot]| {
        from.iter().zip(to).map(|(from, to)| format!("{} -> {}", from.slot(), to.slot())).join(", ")
    };
    match *instruction {
        Move { from, to } | Evaluate { from, to } => format!("{from} -> {to}"),
        TwoMoves { ref from, ref to } => moves(from, to),
        ThreeMoves { ref from, ref to } => moves(from, to),
        NewVar { to }
        | PutList { to, .. }
        | ArgVar { to }
        | ArgCompound { to, .. }
        | SaveBarrier { to } => format!("-> {to}"),
        NewVarTwice { to, also } => format!("-> {to}, {also}"),
        PutFloat { value, to } => format!("{value:?} -> {to}"),
        PutConstant { constant: cell, to } | PutStruct { header: cell, to, .. } => {
            format!("{} -> {to}", constant(m, cell))
        }
        PutRecord { ref record, to } => {
            let term = m.heap.load(record);
            format!("{} -> {to}", quote(m, term))
        }
        PutPair { head, tail, to } => format!("[{head}|{tail}] -> {to}"),
        Unify { left, right } => format!("{left} = {right}"),
        GetConstant { constant: cell, from } | GetStruct { header: cell, from, .. } => {
            format!("{from} = {}", constant(m, cell))
        }
        GetList { from, .. } | ArgValue { from } => from.to_string(),
        SplitList { from, head, tail } | MatchHead { from, head, tail } => {
            format!("{from} = [{head}|{tail}]")
        }
        ArgConstant { constant: cell } => constant(m, cell),
        Apply { function, from, to } => format!("{}({from}) -> {to}", m.heap.atoms.text(function)),
        Add { left, right, to } => format!("{left} + {right} -> {to}"),
        Subtract { left, right, to } => format!("{left} - {right} -> {to}"),
        Multiply { left, right, to } => format!("{left} * {right} -> {to}"),
        AddInt { left, right, to } => format!("{left} + {right} -> {to}"),
        Operate { operator, left, right, to } => {
            format!("{left} {} {right} -> {to}", m.heap.atoms.text(operator.name()))
        }
        OperateInt { operator, left, right, to } => {
            format!("{left} {} {right} -> {to}", m.heap.atoms.text(operator.name()))
        }
        Compare { test, left, right, otherwise }
        | CompareTerms { test, left, right, otherwise } => {
            format!("{left} {} {right}, else {}", sign(m, test), target(otherwise))
        }
        CompareInt { test, left, right, otherwise } => {
            format!("{left} {} {right}, else {}", sign(m, test), target(otherwise))
        }
        CheckType { test, from, otherwise } => {
            format!("{test:?} {from}, else {}", target(otherwise))
        }
        Inline { builtin, fresh, args } => {
            let functor = builtin.functor();
            let mut args = args.iter().zip(0..functor.arity).map(|(slot, at)| {
                if fresh >> at & 1 == 1 { format!("-> {slot}") } else { slot.to_string() }
            });
            format!("{}({})", m.heap.atoms.text(functor.name), args.join(", "))
        }
        Guard { test, left, right, holds, fails }
        | GuardTerms { test, left, right, holds, fails } => {
            format!("{} {} {}: {}", probe(left), sign(m, test), probe(right), fork(holds, fails))
        }
        GuardInt { test, left, right, holds, fails } => {
            format!("{} {} {right}: {}", probe(left), sign(m, test), fork(holds, fails))
        }
        GuardType { test, from, holds, fails } => {
            format!("{test:?} {}: {}", probe(from), fork(holds, fails))
        }
        Allocate { slots } => slots.to_string(),
        Call { predicate, .. } | Execute { predicate, .. } | Scan { predicate } => {
            name(m, predicate)
        }
        Cut { level, .. } | SoftCut { level } => level.to_string(),
        Try { level, alternative } => format!("-> {level}, else {alternative}"),
        Switch { argument, cases } | InnerSwitch { argument, cases } => {
            let Cases { list, unbound, .. } = cases;
            let register = Slot::register(argument.into());
            format!("{register}: [_|_] -> {}, unbound -> {}", target(list), target(unbound))
        }
        Case { key, target: to } => format!("{} -> {}", constant(m, key.cell()), target(to)),
        IfUnbound { argument, target } => format!("{}: {target}", Slot::register(argument.into())),
        Jump { target: to }
        | Qualify { target: to, .. }
        | TryClause { clause: to, .. }
        | RetryClause { clause: to }
        | LastClause { clause: to } => target(to),
        _ => String::new(),
    }
}

fn target(address: Address) -> String {
    if address < FIRST { "fail".to_owned() } else { address.to_string() }
}

fn fork(holds: Address, fails: Address) -> String {
    format!("{}, else {}", target(holds), target(fails))
}

fn probe(Probe { argument, part }: Probe) -> String {
    let register = Slot::register(argument.into());
    part.map_or(register.to_string(), |part| format!("arg({part}, {register})"))
}

fn sign(m: &Machine, test: Comparison) -> &str {
    m.heap.atoms.text(test.functor().name)
}

fn name(m: &Machine, id: PredicateId) -> String {
    predicate_name(m, known::USER, m.program.predicate(id).functor)
}

/// An atom, an integer or a functor. A key may also be the hash of something larger.
fn constant(m: &Machine, cell: Cell) -> String {
    match cell.tag() {
        Tag::Header => predicate_name(m, known::USER, cell.functor()),
        Tag::Atom | Tag::Int => quote(m, cell),
        _ => "(hash)".to_owned(),
    }
}
