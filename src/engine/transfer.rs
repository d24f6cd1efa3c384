//! Moves terms between Rust values and the heap.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Term;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Functor, Heap, Number, View, known};

#[derive(Default)]
pub struct Importer {
    pub variables: FxHashMap<usize, Cell>,
}

impl Importer {
    pub fn import(&mut self, heap: &mut Heap, term: &Term) -> Cell {
        let root = heap.allocate(1);
        let mut pending = vec![(root, term)];
        // Neighbouring compounds mostly share a name, which then needs no second look-up.
        let mut latest: (&str, Atom) = ("[]", known::NIL);
        while let Some((address, term)) = pending.pop() {
            let cell = match term {
                Term::Var(number) => {
                    *self.variables.entry(*number).or_insert_with(|| heap.new_var())
                }
                Term::Atom(name) => heap.atom(name),
                Term::Int(value) => heap.integer(*value),
                Term::BigInt(value) => heap.number(&Number::from((**value).clone())),
                Term::Float(value) => heap.float(*value),
                Term::String(text) => heap.string(text),
                Term::List(items) => {
                    let list = heap.list(&vec![Cell::NIL; items.len()]);
                    let heads = items.iter().enumerate();
                    pending.extend(
                        heads.map(|(index, item)| (list.address() + 2 * index, item)).rev(),
                    );
                    list
                }
                Term::Compound(name, args) => {
                    if latest.0 != &**name {
                        latest = (name, heap.atoms.intern(name));
                    }
                    let compound =
                        heap.skeleton(latest.1.with_arity(args.len().min(Functor::MAX_ARITY)));
                    pending.extend(heap.arg_addresses(compound).zip(args.iter()).rev());
                    compound
                }
            };
            heap.set(address, cell);
        }
        heap.get(root)
    }
}

enum Step {
    Enter(Cell),
    /// Makes the term for this cell from so many finished ones.
    List(Cell, usize),
    /// The last of the finished terms is the tail.
    PartialList(Cell, usize),
    Compound(Cell, Functor),
}

/// Numbers variables in the order in which it meets them.
#[derive(Default)]
pub struct Exporter {
    pub variables: IndexSet<Cell, FxBuildHasher>,
}

impl Exporter {
    /// A Rust value cannot contain itself, so a cycle is cut where it closes, with a variable.
    pub fn export(&mut self, m: &Machine, term: Cell) -> Term {
        let as_tree = self.walk(&m.heap, term, None);
        as_tree
            .or_else(|| self.walk(&m.heap, term, Some(FxHashMap::default())))
            .unwrap_or(Term::Var(0))
    }

    fn variable(&mut self, cell: Cell) -> Term {
        Term::Var(self.variables.insert_full(cell).0)
    }

    /// `shared` holds the compounds met so far, with their terms once those are finished.
    /// Without it, the walk gives up on a term that is too large to be a tree.
    fn walk(
        &mut self,
        heap: &Heap,
        term: Cell,
        mut shared: Option<FxHashMap<Cell, Option<Term>>>,
    ) -> Option<Term> {
        let mut room = if shared.is_some() { usize::MAX } else { heap.top() + 1 };
        let mut steps = vec![Step::Enter(term)];
        let mut finished: Vec<Term> = Vec::new();
        while let Some(step) = steps.pop() {
            let (cell, term) = match step {
                Step::Enter(cell) => {
                    let cell = heap.deref(cell);
                    if !cell.is_compound() {
                        finished.push(self.leaf(heap, cell));
                    } else if let Some(met) = shared.as_ref().and_then(|shared| shared.get(&cell)) {
                        finished.push(met.clone().unwrap_or_else(|| self.variable(cell)));
                    } else {
                        shared.as_mut().map(|shared| shared.insert(cell, None));
                        let before = steps.len();
                        open(heap, cell, &mut steps);
                        room = room.checked_sub(steps.len() - before - 1)?;
                    }
                    continue;
                }
                Step::List(cell, count) => {
                    (cell, Term::List(finished.drain(finished.len() - count..).collect()))
                }
                Step::PartialList(cell, count) => {
                    let parts = finished.drain(finished.len() - count..).rev();
                    (cell, parts.reduce(|tail, head| Term::compound("[|]", [head, tail]))?)
                }
                Step::Compound(cell, functor) => {
                    let args = finished.drain(finished.len() - functor.arity as usize..).collect();
                    (cell, Term::Compound(heap.atoms.shared_text(functor.name), args))
                }
            };
            shared.as_mut().map(|shared| shared.insert(cell, Some(term.clone())));
            finished.push(term);
        }
        finished.pop()
    }

    fn leaf(&mut self, heap: &Heap, cell: Cell) -> Term {
        match heap.view(cell) {
            View::Atom(known::NIL) => Term::List(Default::default()),
            View::Atom(name) => Term::Atom(heap.atoms.shared_text(name)),
            View::Number(Number::Int(value)) => Term::Int(value),
            View::Number(Number::Big(value)) => Term::BigInt(Arc::new(value)),
            View::Number(Number::Float(value)) => Term::Float(value),
            View::String(text) => text.into(),
            View::Var | View::Compound(_) => self.variable(cell),
        }
    }
}

/// Adds the steps that make a compound or a list.
fn open(heap: &Heap, cell: Cell, steps: &mut Vec<Step>) {
    let (length, end) = heap.skip_list(cell);
    let first_part = steps.len() + 1;
    match heap.functor(cell) {
        Some(functor) if length == 0 || heap.uncons(end).is_some() => {
            steps.push(Step::Compound(cell, functor));
            steps.extend(heap.args(cell).iter().map(|&arg| Step::Enter(arg)));
        }
        _ => {
            let is_proper = end == Cell::NIL;
            steps.push(if is_proper {
                Step::List(cell, length)
            } else {
                Step::PartialList(cell, length + 1)
            });
            let cells = std::iter::successors(heap.uncons(cell), |&(_, tail)| heap.uncons(tail));
            steps.extend(cells.map(|(head, _)| Step::Enter(head)));
            steps.extend((!is_proper).then_some(Step::Enter(end)));
        }
    }
    steps[first_part..].reverse();
}
