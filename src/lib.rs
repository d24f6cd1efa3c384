//! A small, fast, embeddable Prolog for teaching declarative solving.

mod term;

pub mod puzzle;
