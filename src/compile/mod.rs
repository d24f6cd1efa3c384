//! The compiler, from clauses to instructions for a register machine of the WAM family.
//!
//! `analyse` turns a clause into goals and patterns, `emit` turns those into instructions, and
//! `select` writes the code in front of a predicate's clauses that picks among them.

mod analyse;
mod assembler;
pub mod body;
mod emit;
mod guard;
mod instruction;
mod key;
mod primitive;
mod select;
mod shape;
mod variables;

pub use assembler::{Assembler, Label, Site};
pub use instruction::{
    Address, Cases, Instruction, Live, MAX_ARITY, NearSlot, PredicateId, Probe, REGISTERS, Slot,
};
pub use key::{Key, Place};
pub use primitive::{Comparison, InlineBuiltin, TypeTest};
pub use select::{Candidate, MAX_COMPILED_CLAUSES, select};

use crate::syntax::Span;
use crate::term::{Atom, Cell, Functor, Heap};

/// What the compiler asks of the program that a clause belongs to.
pub trait Linker {
    /// The predicate that a call in `module` refers to, whether or not it is defined yet.
    fn callee(&mut self, heap: &mut Heap, module: Atom, functor: Functor) -> PredicateId;

    /// Whether the user has a definition of their own in place of a builtin.
    fn is_overridden(&self, module: Atom, functor: Functor) -> bool;
}

/// A clause on the heap, with a body that `body::prepare` has accepted.
pub struct ClauseTerm<'a> {
    pub head: Cell,
    pub body: Cell,
    pub module: Atom,
    /// Where each of `body::goals` stands in the source. May be empty.
    pub spans: &'a [Span],
}

/// Appends a clause's code, and returns what `select` needs to know of it.
pub fn compile_clause(
    clause: &ClauseTerm,
    heap: &mut Heap,
    linker: &mut dyn Linker,
    code: &mut Assembler,
) -> Candidate {
    let shape = analyse::analyse(clause, heap, linker);
    let entry = code.here();
    let constants = emit::emit(&shape, code);
    Candidate::new(entry, constants, clause.head, &shape, heap)
}
