//! A small, fast, embeddable Prolog for teaching declarative solving.

mod fd;
mod io;
mod syntax;
mod term;

pub mod puzzle;
