//! What `why_not`, and the report of an endless recursion, need from Rust.

mod effects;
mod runaway;
mod source;

use crate::machine::Builtin;

pub use runaway::watch as watch_runaway;

pub const TABLES: &[&[Builtin]] = &[effects::TABLE, runaway::TABLE, source::TABLE];
