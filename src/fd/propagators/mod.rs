//! The constraints, one to a file.

mod alias;

pub use alias::Alias;

/// What nearly every propagator needs.
mod prelude {
    pub use crate::fd::propagator::{Propagator, Status, Watch};
    pub use crate::fd::residual::Terms;
    pub use crate::fd::space::{Narrowed, Space, Var};
    pub use crate::term::Cell;
}
