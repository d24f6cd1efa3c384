//! Terms: tagged cells on a heap, the trail that undoes bindings, and the operations on both.
//!
//! Nothing here recurses on a term's shape, and everything ends on cyclic terms.

mod atom;
mod cell;
mod fault;
mod heap;
mod hints;
pub mod known;
mod list;
mod order;
mod record;
mod string;
mod trail;
mod unify;
mod walk;

pub use atom::{Atom, Atoms, Functor};
pub use cell::{BoxKind, Cell, Tag};
pub use fault::{Deadline, Fault, Outcome};
pub use heap::{ATTRIBUTED_SIZE, Heap, View};
pub use hints::{keep_branch, push_quickly, seldom};
pub use record::{Record, atoms_in};
pub use trail::{Trail, Undo};
pub use unify::OccursCheck;

pub use crate::value::{Number, Ratio};
