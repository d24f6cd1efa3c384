//! A body taken apart: its goals and constructs, each as it is written and with what follows it.

use rustc_hash::FxHashSet;

use crate::compile::body;
use crate::term::{Atom, Cell, Heap, known};

/// Ends the list of what follows a goal whose answers go back to a goal around it, as those
/// inside a negation or a condition do.
pub const CLOSED: Cell = Cell::atom(known::CURLY);

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Goal,
    Conjunction,
    Disjunction,
    /// `If -> Then`, or the same with `*->`.
    Implication,
    /// `Module:Body`.
    Qualified,
    /// A goal such as `\+` or `findall/3`, which searches by itself for the goals in it.
    Search,
}

pub struct Part {
    pub goal: Cell,
    /// The address of the cell that holds it.
    pub origin: usize,
    pub module: Atom,
    pub shape: Shape,
    /// Each part just inside it: which argument that is, and its index among the parts.
    pub inner: Vec<(usize, usize)>,
    /// The goal as it is written, which differs in a grammar rule. `true` if it is not.
    pub written: Cell,
    /// In a grammar rule, the list that it reads from.
    pub input: Option<Cell>,
    /// A list of what is written after it.
    pub rest: Cell,
}

/// The variables that the translation of a grammar has added to hold its lists.
pub type Threads = FxHashSet<Cell>;

/// The address of a new cell that holds `term`.
pub fn hold(heap: &mut Heap, term: Cell) -> usize {
    let address = heap.allocate(1);
    heap.set(address, term);
    address
}

/// The parts of the prepared body at `address`, each before those inside it.
pub fn parts(heap: &mut Heap, address: usize, module: Atom, threads: &Threads) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut pending = vec![(address, module, None)];
    while let Some((origin, module, holder)) = pending.pop() {
        let (goal, index) = (heap.deref(heap.get(origin)), parts.len());
        if let Some((outer, argument)) = holder {
            let outer: &mut Part = &mut parts[outer];
            outer.inner.push((argument, index));
        }
        let (shape, arguments) = shape_of(heap, goal);
        let inner_module = heap.args(goal).first().filter(|_| shape == Shape::Qualified);
        let inner_module = inner_module.and_then(|&it| heap.deref(it).as_atom()).unwrap_or(module);
        let first = heap.arg_addresses(goal).start;
        pending.extend(
            arguments.iter().rev().map(|&at| (first + at, inner_module, Some((index, at)))),
        );
        let (inner, written, input, rest) = (Vec::new(), goal, None, Cell::NIL);
        parts.push(Part { goal, origin, module, shape, inner, written, input, rest });
    }
    if !threads.is_empty() {
        (0..parts.len()).rev().for_each(|index| write_as_grammar(heap, &mut parts, index, threads));
    }
    (0..parts.len()).for_each(|index| hand_down_rest(heap, &mut parts, index));
    parts
}

/// What a goal is, and which of its arguments are bodies.
fn shape_of(heap: &mut Heap, goal: Cell) -> (Shape, Vec<usize>) {
    let Some(functor) = heap.functor(goal) else {
        return (Shape::Goal, Vec::new());
    };
    let searched: &[usize] = match (heap.atoms.text(functor.name), functor.arity) {
        (",", 2) => return (Shape::Conjunction, vec![0, 1]),
        (";" | "|", 2) => return (Shape::Disjunction, vec![0, 1]),
        ("->" | "*->", 2) => return (Shape::Implication, vec![0, 1]),
        (":", 2) if heap.arg(goal, 0).as_atom().is_some() && !heap.arg(goal, 1).is_var() => {
            return (Shape::Qualified, vec![1]);
        }
        ("\\+" | "not" | "once" | "ignore", 1) => &[0],
        ("forall", 2) => &[0, 1],
        ("findall", 3 | 4) => &[1],
        ("catch", 3) => &[0, 2],
        _ => &[],
    };
    let is_body = |&index: &usize| body::prepare(heap, heap.arg(goal, index)).is_ok();
    let bodies: Vec<usize> = searched.iter().copied().filter(is_body).collect();
    (if bodies.is_empty() { Shape::Goal } else { Shape::Search }, bodies)
}

fn hand_down_rest(heap: &mut Heap, parts: &mut [Part], index: usize) {
    let Part { shape, rest, ref inner, .. } = parts[index];
    for (argument, own) in inner.clone() {
        parts[own].rest = match (shape, argument) {
            (Shape::Conjunction, 0) => heap.cons(parts[parts[index].inner[1].1].written, rest),
            (Shape::Implication, 0) | (Shape::Search, _) => CLOSED,
            _ => rest,
        };
    }
}

/// Undoes the translation of a part, once that is done for those inside it.
fn write_as_grammar(heap: &mut Heap, parts: &mut [Part], index: usize, threads: &Threads) {
    let (goal, truth) = (parts[index].goal, Cell::from(true));
    let Some(functor) = heap.functor(goal) else {
        return;
    };
    let mut args: Vec<Cell> = heap.args(goal).iter().map(|&arg| heap.deref(arg)).collect();
    let inner = &parts[index].inner;
    let is_construct = match parts[index].shape {
        Shape::Goal => false,
        Shape::Search => functor.name == known::NOT_PROVABLE,
        _ => true,
    };
    (parts[index].written, parts[index].input) = match args[..] {
        _ if is_construct => {
            inner.iter().for_each(|&(argument, own)| args[argument] = parts[own].written);
            let written = match (parts[index].shape, &args[..]) {
                (Shape::Conjunction, &[only, other] | &[other, only]) if other == truth => only,
                _ => {
                    args.iter_mut().filter(|arg| **arg == truth).for_each(|arg| *arg = Cell::NIL);
                    heap.compound(functor.name, &args)
                }
            };
            (written, inner.iter().find_map(|&(_, own)| parts[own].input))
        }
        // This only passes the list on, after a cut or a goal in braces.
        [left, right] if functor.name == known::UNIFY && threads.contains(&right) => {
            (truth, threads.contains(&left).then_some(right))
        }
        [start, list] if functor.name == known::UNIFY && threads.contains(&start) => {
            let cells = std::iter::successors(heap.uncons(list), |&(_, rest)| heap.uncons(rest));
            let terminals: Vec<Cell> = cells.map(|(terminal, _)| terminal).collect();
            (heap.list(&terminals), Some(start))
        }
        [ref own @ .., start, _] if threads.contains(&start) => {
            (heap.compound(functor.name, own), Some(start))
        }
        _ if functor.name == known::CUT => (goal, None),
        _ => (heap.compound(known::CURLY, &[goal]), None),
    };
}
