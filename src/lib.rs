//! A small, fast, embeddable Prolog for teaching declarative solving.

mod fd;
mod term;

pub mod puzzle;
