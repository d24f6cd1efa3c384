//! Moves terms between Rust values and the heap.

use std::sync::Arc;

use indexmap::IndexSet;
use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Term;
use super::term::Identity;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fault, Functor, Heap, Number, Outcome, View, known};

#[derive(Default)]
pub struct Importer {
    pub variables: FxHashMap<usize, Cell>,
}

impl Importer {
    /// What is shared within `term` is shared on the heap too, so the cost is that of its parts.
    pub fn import(&mut self, heap: &mut Heap, term: &Term) -> Cell {
        let root = heap.allocate(1);
        let mut pending = vec![(root, term)];
        // Neighbouring compounds mostly share a name, which then needs no second look-up.
        let mut latest: (&str, Atom) = ("[]", known::NIL);
        let mut imported: FxHashMap<Identity, Cell> = FxHashMap::default();
        while let Some((address, term)) = pending.pop() {
            let identity = term.shared_identity();
            if let Some(&cell) = identity.and_then(|identity| imported.get(&identity)) {
                heap.set(address, cell);
                continue;
            }
            let cell = match term {
                Term::Var(number) => {
                    *self.variables.entry(*number).or_insert_with(|| heap.new_var())
                }
                Term::Atom(name) => heap.atom(name),
                Term::Int(value) => heap.integer(*value),
                Term::BigInt(value) => heap.number(&Number::from((**value).clone())),
                Term::Rational(parts) => rational(heap, parts),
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
            imported.extend(identity.map(|identity| (identity, cell)));
            heap.set(address, cell);
        }
        heap.get(root)
    }
}

/// With a denominator of zero it is no number, and becomes the expression that says so.
fn rational(heap: &mut Heap, (top, bottom): &(BigInt, BigInt)) -> Cell {
    if let Ok(ratio) = crate::huge::ratio(top, bottom, &|| Ok(())) {
        return heap.number(&ratio.into());
    }
    let top = heap.number(&top.clone().into());
    heap.term("rdiv", &[top, Cell::int(0)])
}

enum Step {
    Enter(Cell),
    /// Enters the tail of a list that is already known to have no end.
    EnterEndless(Cell),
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
    /// The strings and big integers met so far, of which there may be many references to one.
    boxed: FxHashMap<Cell, Term>,
    /// How many parts the terms exported so far have.
    parts: usize,
}

impl Exporter {
    /// A Rust value cannot contain itself, so a cycle is cut where it closes, with a variable.
    ///
    /// Lists cannot share their tails in Rust, so even a term that fits the heap may be refused.
    pub fn export(&mut self, m: &Machine, term: Cell) -> Outcome<Term> {
        let tree_room = m.heap.top() + 1;
        let room = (m.limits.memory() / size_of::<Term>()).saturating_sub(self.parts);
        let exported = (self.walk(&m.heap, term, tree_room, None))
            .or_else(|| self.walk(&m.heap, term, room.max(tree_room), Some(FxHashMap::default())));
        exported.ok_or_else(|| Fault::resource("memory").because("the term is too large to copy"))
    }

    /// The same for a term that has just been read, and so shares nothing.
    pub fn export_tree(heap: &Heap, term: Cell) -> Option<Term> {
        Exporter::default().walk(heap, term, heap.top() + 1, None)
    }

    fn variable(&mut self, cell: Cell) -> Term {
        Term::Var(self.variables.insert_full(cell).0)
    }

    /// Gives up on a term of more than `most` parts. `shared` holds the compounds met so far, with
    /// their terms once those are finished.
    fn walk(
        &mut self,
        heap: &Heap,
        term: Cell,
        most: usize,
        mut shared: Option<FxHashMap<Cell, Option<Term>>>,
    ) -> Option<Term> {
        let mut room = most;
        let mut steps = vec![Step::Enter(term)];
        let mut finished: Vec<Term> = Vec::new();
        while let Some(step) = steps.pop() {
            let (cell, term) = match step {
                Step::Enter(cell) | Step::EnterEndless(cell) => {
                    let cell = heap.deref(cell);
                    if !cell.is_compound() {
                        finished.push(self.leaf(heap, cell));
                    } else if let Some(met) = shared.as_ref().and_then(|shared| shared.get(&cell)) {
                        finished.push(met.clone().unwrap_or_else(|| self.variable(cell)));
                    } else {
                        shared.as_mut().map(|shared| shared.insert(cell, None));
                        let before = steps.len();
                        open(heap, cell, matches!(step, Step::EnterEndless(_)), &mut steps);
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
        self.parts += most - room;
        finished.pop()
    }

    fn leaf(&mut self, heap: &Heap, cell: Cell) -> Term {
        if let Some(term) = self.boxed.get(&cell) {
            return term.clone();
        }
        let term = match heap.view(cell) {
            View::Atom(known::NIL) => Term::List(Default::default()),
            View::Atom(name) => Term::Atom(heap.atoms.shared_text(name)),
            View::Number(Number::Int(value)) => Term::Int(value),
            View::Number(Number::Big(value)) => Term::BigInt(Arc::new(value)),
            View::Number(Number::Ratio(value)) => {
                Term::Rational(Arc::new((value.numerator, value.denominator)))
            }
            View::Number(Number::Float(value)) => Term::Float(value),
            View::String(text) => text.into(),
            View::Var | View::Compound(_) => self.variable(cell),
        };
        if let Term::String(_) | Term::BigInt(_) | Term::Rational(_) = term {
            self.boxed.insert(cell, term.clone());
        }
        term
    }
}

/// Adds the steps that make a compound or a list.
fn open(heap: &Heap, cell: Cell, is_endless: bool, steps: &mut Vec<Step>) {
    let (length, end) = if is_endless { (0, cell) } else { heap.skip_list(cell) };
    let first_part = steps.len() + 1;
    match (heap.functor(cell), heap.uncons(cell)) {
        (Some(functor), Some((head, tail))) if heap.uncons(end).is_some() => {
            steps.extend([
                Step::Compound(cell, functor),
                Step::Enter(head),
                Step::EnterEndless(tail),
            ]);
        }
        (Some(functor), None) => {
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
