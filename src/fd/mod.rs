//! Constraints over integers: domains, propagators, and the queue that runs them to a fixpoint.
//!
//! A constrained Prolog variable carries the number of a variable in the [`Store`]. Binding it
//! narrows that variable's domain, and a domain that comes down to one value binds it in turn.

mod domain;
mod fixpoint;
mod formula;
mod notation;
mod propagator;
pub mod propagators;
mod residual;
mod search;
mod space;
mod store;
mod undo;

pub use fixpoint::Fixpoint;
pub use store::Store;
