//! The builtins behind `ports.pl`.

use super::{place, rewrite};
use crate::compile::{PredicateId, body};
use crate::load::{ensure_module, find_predicate};
use crate::machine::{Builtin, Extension, Machine};
use crate::program::{Definition, Observation};
use crate::term::{Atom, Cell, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$observers'(+Change)", "Counts an observer in or out.", observers),
    Builtin::new("'$current_frame'(-Frame)", "Finds the running frame.", current_frame),
    Builtin::new("'$observed_entry'", "Boxes a call that had no box.", observed_entry),
    Builtin::new("'$goal_kind'(+Goal, +Module, -Kind, -Home)", "Finds a definition.", goal_kind),
    Builtin::new("'$run_clauses'(+Goal, +Module)", "Runs a goal inside its box.", run_clauses),
    Builtin::new("'$box_call'(+Call, +Module, +Place)", "Boxes what call/N runs.", box_call),
];

/// How many observers are at work in the running query.
#[derive(Default)]
struct Observers(i64);

impl Extension for Observers {
    fn end_query(&mut self) {
        self.0 = 0;
    }
}

fn observers(m: &mut Machine) -> Outcome {
    let change = m.arg(0).as_int().unwrap_or(0);
    let Observers(count) = m.extensions.get();
    *count += change;
    m.is_tracing = *count > 0;
    match m.is_tracing || m.is_running_away() {
        true => start_observing(m),
        false => m.program.observe(None),
    }
    Ok(true)
}

pub fn start_observing(m: &mut Machine) {
    let name = m.heap.atoms.system_name("$observed_entry");
    let entry = m.program.lookup(known::SYSTEM, name.with_arity(0));
    if let Some(Definition::Builtin(entry)) = entry.map(|id| m.program.predicate(id).definition) {
        let rewrite = rewrite::clause;
        m.program.observe(Some(Observation { entry, rewrite }));
    }
}

/// The frame that is running, or `off` inside an observer, or `idle` if there is none. It is
/// wrapped in `runaway/1` once the machine has decided to stop the run.
fn current_frame(m: &mut Machine) -> Outcome {
    let holder = m.globals.get(&known::FRAME);
    let frame = holder.map_or(known::UNSET.into(), |&holder| m.heap.arg(holder, 0));
    let is_wanted = m.is_running_away() && m.heap.atom_text(frame) != Some("off");
    let frame = match frame.as_atom() {
        _ if is_wanted => m.heap.term("runaway", &[frame]),
        Some(known::UNSET) => m.heap.atom("idle"),
        _ => frame,
    };
    Ok(m.unify(m.arg(0), frame))
}

/// Runs in place of an observed predicate when the library, or older code, calls it.
fn observed_entry(m: &mut Machine) -> Outcome {
    let functor = m.callee();
    let args: Vec<Cell> = (0..functor.arity as usize).map(|at| m.arg(at)).collect();
    let goal = m.heap.compound(functor.name, &args);
    let (ports, name) = (m.heap.atoms.intern("ports"), m.heap.term("$box", &[]));
    let place = place::to_term(&mut m.heap, None);
    let module = m.context().into();
    ensure_module(m, ports);
    m.jump_in(ports, name, &[goal, module, place])
}

/// The predicate of a goal, if it is made of clauses from outside the library.
fn observed_predicate(m: &mut Machine, goal: Cell, module: Atom) -> Option<PredicateId> {
    let id = find_predicate(m, module, m.heap.functor(goal)?)?;
    let predicate = m.program.predicate(id);
    let has_clauses = matches!(predicate.definition, Definition::Static | Definition::Dynamic);
    (has_clauses && !m.program.is_library(predicate.module)).then_some(id)
}

fn goal_kind(m: &mut Machine) -> Outcome {
    let [goal, module, kind, home] = m.args();
    let found = observed_predicate(m, goal, module.as_atom().unwrap_or(known::USER));
    let (own_kind, own_home) = match found {
        Some(id) => ("program", m.program.predicate(id).module.into()),
        None => ("library", module),
    };
    let own_kind = m.heap.atom(own_kind);
    Ok(m.unify(kind, own_kind) && m.unify(home, own_home))
}

fn run_clauses(m: &mut Machine) -> Outcome {
    let (goal, module) = (m.arg(0), m.arg(1).as_atom().unwrap_or(known::USER));
    match observed_predicate(m, goal, module).filter(|&id| !m.program.has_stand_in(id)) {
        Some(id) => m.jump_past_entry(id, module, goal),
        None => m.jump_in(module, goal, &[]),
    }
}

/// A goal that only exists at run time gets its boxes then. Errors are left to `call/N`.
fn box_call(m: &mut Machine) -> Outcome {
    let [call, context, place] = m.args();
    let context = context.as_atom().unwrap_or(known::USER);
    let is_call = |name| m.heap.functor(call).is_some_and(|own| own.name == name);
    let (closure, extra) = match m.heap.args(call) {
        [closure, extra @ ..] if is_call(known::CALL) => (*closure, extra.to_vec()),
        _ => (call, Vec::new()),
    };
    let (module, closure) = m.strip_module(closure, context);
    let functor = m.heap.functor(closure);
    let Some(functor) = functor.filter(|functor| functor.name != known::COLON) else {
        return m.jump_in(context, known::CALL.into(), &[call]);
    };
    let args = [m.heap.args(closure), &extra].concat();
    let goal = m.heap.compound(functor.name, &args);
    let goal = body::prepare(&mut m.heap, goal)?;
    let location = place::from_term(m, place);
    let boxed = rewrite::add_ports(&mut m.heap, goal, module, &|_| location);
    m.jump_in(module, known::CALL.into(), &[boxed.body])
}
