//! Constraints over integers: domains, propagators, and the queue that runs them to a fixpoint.
//!
//! A constrained Prolog variable carries the number of a variable in the [`Store`]. Binding it
//! narrows that variable's domain, and a domain that comes down to one value binds it in turn.

mod agenda;
mod binding;
mod comparison;
mod conflict;
mod creep;
mod domain;
mod expression;
mod fixpoint;
mod formula;
mod holes;
mod notation;
mod operation;
mod overflow;
mod propagator;
pub mod propagators;
mod ranking;
mod relaxation;
mod residual;
mod search;
mod slots;
mod space;
mod store;
mod sum;
mod sweep;
#[cfg(test)]
mod tests;
mod undo;
mod watchdog;

pub use comparison::Comparison;
pub use domain::Domain;
pub use fixpoint::Fixpoint;
pub use notation::{bound_term, domain_term, read_domain};
pub use search::{Branching, Cursor, Decision, Selection, Strategy};
pub use space::Var;
pub use store::{Store, small_integer};
pub use watchdog::Watchdog;
