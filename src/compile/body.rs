//! The control structure of a clause's body.

use crate::term::{Atom, Cell, Fault, Heap, Outcome, Tag, known};

/// Whether `name/2` joins two goals, and is transparent to a cut in them.
pub fn is_connective(name: Atom) -> bool {
    use known::{ARROW, BAR, COMMA, SEMICOLON, SOFT_ARROW};
    matches!(name, COMMA | SEMICOLON | BAR | ARROW | SOFT_ARROW)
}

/// The parts of a dereferenced control construct that are goals themselves.
fn parts(heap: &Heap, goal: Cell) -> std::ops::Range<usize> {
    let args = heap.arg_addresses(goal);
    match heap.functor(goal) {
        Some(functor) if functor.arity == 2 && is_connective(functor.name) => args,
        Some(functor) if functor == known::NOT_PROVABLE.with_arity(1) => args,
        Some(functor) if functor == known::COLON.with_arity(2) => {
            let is_qualified = heap.arg(goal, 0).is(Tag::Atom) && !heap.arg(goal, 1).is_var();
            if is_qualified { args.start + 1..args.end } else { 0..0 }
        }
        _ => 0..0,
    }
}

/// Checks that every goal in a body is callable, and wraps those that are variables in `call/1`,
/// so that a cut bound to one later stays local.
pub fn prepare(heap: &mut Heap, body: Cell) -> Outcome<Cell> {
    let body = heap.deref(body);
    let mut has_variable = false;
    let mut steps_left = heap.top() + 1_000_000;
    let mut pending = Vec::new();
    let mut next = Some(body);
    while let Some(goal) = next {
        let goal = heap.deref(goal);
        has_variable |= goal.is_var();
        if !goal.is_var() && heap.functor(goal).is_none() {
            return Err(Fault::wrong_type("callable", body));
        }
        steps_left =
            steps_left.checked_sub(1).ok_or_else(|| Fault::representation("acyclic_term"))?;
        pending.extend(parts(heap, goal).map(|address| heap.get(address)));
        next = pending.pop();
    }
    Ok(if has_variable { wrap_variables(heap, body) } else { body })
}

fn wrap_variables(heap: &mut Heap, body: Cell) -> Cell {
    let root = heap.allocate(1);
    heap.set(root, body);
    let mut pending = vec![root];
    while let Some(address) = pending.pop() {
        let goal = heap.deref(heap.get(address));
        if goal.is_var() {
            let call = heap.compound(known::CALL, &[goal]);
            heap.set(address, call);
        } else if let Some(functor) = heap.functor(goal)
            && !parts(heap, goal).is_empty()
        {
            let args = heap.args(goal).to_vec();
            let copy = heap.compound(functor.name, &args);
            heap.set(address, copy);
            pending.extend(parts(heap, copy));
        }
    }
    heap.get(root)
}

/// The addresses of the cells that hold the goals of a prepared body, from left to right.
/// `address` holds the body. The goals that `findall/3` and its like run are listed after them.
pub fn goals(heap: &Heap, address: usize) -> Vec<usize> {
    let mut found = Vec::new();
    let mut pending = vec![address];
    while let Some(address) = pending.pop() {
        let goal = heap.deref(heap.get(address));
        let mut inner = parts(heap, goal);
        if inner.is_empty() {
            found.push(address);
            inner = inline_arguments(heap, goal);
        }
        pending.extend(inner.rev());
    }
    found
}

/// The arguments that are goals, for the predicates that the compiler opens up.
pub(super) fn inline_arguments(heap: &Heap, goal: Cell) -> std::ops::Range<usize> {
    let args = heap.arg_addresses(goal);
    let name = heap.functor(goal).map(|functor| heap.atoms.text(functor.name));
    match (name, args.len()) {
        (Some("once" | "ignore" | "not"), 1) | (Some("forall"), 2) => args,
        (Some("findall"), 3) => args.start + 1..args.start + 2,
        _ => 0..0,
    }
}
