//! The teaching tools, a folder each, with their Rust beside their Prolog.

pub mod diagnose;
pub mod events;
pub mod test;
pub mod tree;
