//! The constraints, one to a file, and the few tools that they share.

mod absolute;
mod alias;
mod all_different;
mod all_distinct;
mod boolean;
mod cardinality;
mod circuit;
mod components;
mod cumulative;
mod element;
mod extremum;
mod function;
mod huge;
mod implied;
mod lex;
mod linear;
mod membership;
mod not_equal;
mod power;
mod product;
mod quotient;
mod reified;
mod remainder;
mod span;
mod support;
mod table;
mod wide_matching;

pub use alias::Alias;
pub use all_different::AllDifferent;
pub use all_distinct::AllDistinct;
pub use boolean::{Boolean, Connective};
pub use cardinality::Cardinality;
pub use circuit::Circuit;
pub use cumulative::Cumulative;
pub use element::Element;
pub use function::Function;
pub use huge::Huge;
pub use lex::Lex;
pub use linear::{Linear, Relation};
pub use membership::Membership;
pub use not_equal::NotEqual;
pub use reified::Reified;
pub use table::{Rows, Table};

/// What nearly every propagator needs.
mod prelude {
    pub use crate::fd::propagator::{Propagator, Status, Watch};
    pub use crate::fd::relaxation::Relaxation;
    pub use crate::fd::residual::Terms;
    pub use crate::fd::space::{Domains, Narrowed, Space, Stop, Var, require};
    pub use crate::term::Cell;
}
