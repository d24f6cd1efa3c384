//! What the tracer needs from Rust: the user's commands, and the clauses that a cut may remove.

mod clauses;
mod commands;

use crate::machine::Builtin;

pub(super) const TABLES: &[&[Builtin]] = &[clauses::TABLE, commands::TABLE];
