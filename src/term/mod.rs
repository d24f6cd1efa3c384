//! Terms: tagged cells on a heap, the trail that undoes bindings, and the operations on both.
//!
//! Nothing here recurses on a term's shape, and everything ends on cyclic terms.

mod atom;
mod cell;
mod fault;
mod heap;
pub mod huge;
pub mod known;
mod list;
mod long;
mod number;
mod order;
mod ratio;
mod record;
mod text;
mod trail;
mod unify;
mod walk;

pub use atom::{Atom, Atoms, Functor};
pub use cell::{BoxKind, Cell, Tag};
pub use fault::{Fault, Outcome, Patience};
pub use heap::{ATTRIBUTED_SIZE, Heap, View};
pub use number::Number;
pub use ratio::Ratio;
pub use record::{Record, atoms_in};
pub use text::IndexedText;
pub use trail::{Trail, Undo};
pub use unify::OccursCheck;
