//! Puts each goal of a body in a box with ports. `ports.pl` defines the goals made here.

use rustc_hash::FxHashMap;

use super::place;
use crate::compile::body;
use crate::program::{Clause, Location, Program};
use crate::syntax::Span;
use crate::term::{Atom, Cell, Heap, known};

/// The body that a clause is compiled with while it is observed, and the spans of its goals.
pub fn clause(
    program: &Program,
    clause: &Clause,
    heap: &mut Heap,
    [head, body]: [Cell; 2],
) -> (Cell, Box<[Span]>) {
    let location = clause.source.as_ref().map(|source| source.location);
    let (variables, places) =
        (variable_names(clause, heap, [head, body]), goal_places(clause, heap, body));
    let here = place::to_term(heap, location);
    let entered = heap.term("$entered", &[here, variables]);
    if qualifier(heap, body).is_some_and(|module| heap.atoms.text(module) == "tabling") {
        // The clause that `table/1` puts in front of a predicate is the library's business.
        return (body, Box::default());
    }
    let module = program.predicate(clause.predicate).module;
    let boxed = add_ports(heap, body, module, &|goal| places.get(&goal).copied().or(location));
    let body = heap.compound(known::COMMA, &[entered, boxed.body]);

    // Errors must point at the user's goal, so each new goal takes the span of its original.
    let holder = hold(heap, body);
    let span = |address| {
        let own = boxed.places.get(&heap.deref(heap.get(address))).copied();
        own.or(location).map(|at| at.span).unwrap_or_default()
    };
    let spans = body::goals(heap, holder).into_iter().map(span).collect();
    (body, spans)
}

/// A list of `Name = Variable` for the variables that the source names.
pub fn variable_names(clause: &Clause, heap: &mut Heap, parts: [Cell; 2]) -> Cell {
    let Some(detail) = clause.source.as_ref().and_then(|own| own.detail.as_ref()) else {
        return Cell::NIL;
    };
    let whole = heap.compound(known::NECK, &parts);
    let named = detail.names.iter().zip(heap.variables(whole));
    let pairs: Vec<Cell> = named
        .filter(|(name, _)| &***name != "_")
        .map(|(name, variable)| {
            let name = heap.atom(name);
            heap.compound(known::UNIFY, &[name, variable])
        })
        .collect();
    heap.list(&pairs)
}

/// Where each goal of a clause's body was written, by the address of the cell that holds it.
/// A body of one goal is held at `WHOLE_BODY`.
pub fn goal_places(clause: &Clause, heap: &mut Heap, body: Cell) -> FxHashMap<usize, Location> {
    let Some(source) = &clause.source else {
        return FxHashMap::default();
    };
    let spans = source.detail.iter().flat_map(|detail| &detail.goals);
    let (holder, file) = (hold(heap, body), source.location.file);
    let addresses = body::goals(heap, holder).into_iter();
    addresses
        .map(|address| if address == holder { WHOLE_BODY } else { address })
        .zip(spans.map(|&span| Location { file, span }))
        .collect()
}

pub const WHOLE_BODY: usize = usize::MAX;

pub struct Boxed {
    pub body: Cell,
    places: FxHashMap<Cell, Location>,
}

/// Copies the control structure of a prepared body, with every goal in it boxed.
pub fn add_ports(
    heap: &mut Heap,
    body: Cell,
    module: Atom,
    place_of: &dyn Fn(usize) -> Option<Location>,
) -> Boxed {
    let root = hold(heap, body);
    let mut places = FxHashMap::default();
    // The address that a goal was read from, the one to write its box to, and its module.
    let mut pending = vec![(WHOLE_BODY, root, module)];
    while let Some((origin, address, module)) = pending.pop() {
        let goal = heap.deref(heap.get(address));
        let (inner, module) = inner_goals(heap, goal, module);
        let run = match heap.functor(goal) {
            Some(functor) if !inner.is_empty() => {
                let args = heap.args(goal).to_vec();
                heap.compound(functor.name, &args)
            }
            _ => goal,
        };
        let [from, to] = [goal, run].map(|term| heap.arg_addresses(term).start);
        for index in inner {
            let mut address = to + index;
            if let Some(condition) = condition_before(heap, goal, index) {
                let place = place_of(first_goal(heap, from));
                let place = place::to_term(heap, place);
                let report = heap.term("$else", &[condition, place]);
                let branch = heap.compound(known::COMMA, &[report, heap.get(address)]);
                heap.set(address, branch);
                address = heap.arg_addresses(branch).start + 1;
            }
            pending.push((from + index, address, module));
        }

        // A negation has no span of its own, and takes that of its first goal.
        let location = match heap.unpack::<1>(goal, known::NOT_PROVABLE) {
            Some(_) => place_of(first_goal(heap, from)),
            None => place_of(origin),
        };
        let boxed = box_goal(heap, [goal, run], module, location);
        places.extend(location.map(|location| (boxed, location)));
        heap.set(address, boxed);
    }
    let body = heap.get(root);
    Boxed { body, places }
}

/// Which arguments of a goal are goals that get boxes of their own, and their module.
fn inner_goals(heap: &mut Heap, goal: Cell, module: Atom) -> (Vec<usize>, Atom) {
    let Some(functor) = heap.functor(goal) else {
        return (Vec::new(), module);
    };
    if functor.arity == 2 && body::is_connective(functor.name) {
        return (vec![0, 1], module);
    }
    if let Some(inner) = qualifier(heap, goal) {
        return (vec![1], inner);
    }
    let indices: &[usize] = match (heap.atoms.text(functor.name), functor.arity) {
        ("\\+" | "not" | "once" | "ignore", 1) => &[0],
        ("forall", 2) => &[0, 1],
        ("findall", 3 | 4) => &[1],
        ("catch", 3) => &[0, 2],
        _ => &[],
    };
    let is_body = |&index: &usize| body::prepare(heap, heap.arg(goal, index)).is_ok();
    (indices.iter().copied().filter(is_body).collect(), module)
}

/// The condition that has failed if this argument of `goal` runs.
fn condition_before(heap: &Heap, goal: Cell, index: usize) -> Option<Cell> {
    let [first, _] = heap.unpack(goal, known::SEMICOLON).filter(|_| index == 1)?;
    let guarded = heap.unpack(first, known::ARROW);
    let [condition, _] = guarded.or(heap.unpack(first, known::SOFT_ARROW))?;
    Some(condition)
}

/// The address of the leftmost goal in the control construct at `address`.
fn first_goal(heap: &Heap, mut address: usize) -> usize {
    loop {
        let goal = heap.deref(heap.get(address));
        match heap.functor(goal).map(|own| (own.name, own.arity)) {
            Some((known::NOT_PROVABLE, 1)) => {}
            Some((name, 2)) if body::is_connective(name) => {}
            _ => return address,
        }
        address = heap.arg_addresses(goal).start;
    }
}

fn qualifier(heap: &Heap, goal: Cell) -> Option<Atom> {
    let [module, inner] = heap.unpack(goal, known::COLON)?;
    module.as_atom().filter(|_| !inner.is_var())
}

/// `goal` is what observers are shown, and `run` the same with boxes inside.
fn box_goal(
    heap: &mut Heap,
    [goal, run]: [Cell; 2],
    module: Atom,
    location: Option<Location>,
) -> Cell {
    let name = heap.functor(goal).map(|own| (own.name, own.arity));
    if matches!(name, Some((known::TRUE, 0)))
        || matches!(name, Some((name, 2)) if body::is_connective(name))
        || qualifier(heap, goal).is_some()
    {
        return run;
    }
    let place = place::to_term(heap, location);
    match name {
        Some((known::CUT, 0)) => {
            let report = heap.term("$cut", &[place]);
            heap.compound(known::COMMA, &[goal, report])
        }
        None | Some((known::CALL, 1..) | (known::COLON, 2)) => {
            heap.term("$box_call", &[goal, module.into(), place])
        }
        _ if run == goal => heap.term("$box", &[goal, module.into(), place]),
        _ => heap.term("$box", &[goal, run, module.into(), place]),
    }
}

/// The address of a new cell that holds `term`.
pub fn hold(heap: &mut Heap, term: Cell) -> usize {
    let address = heap.allocate(1);
    heap.set(address, term);
    address
}
