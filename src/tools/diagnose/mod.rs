//! What a diagnosis, and the report of an endless recursion, need from Rust.

mod effects;
mod runaway;
mod source;
mod suspect;
mod written;

use crate::machine::Builtin;

pub use runaway::watch as watch_runaway;
pub use suspect::{Fix, Suspect, take_suspects};

pub const TABLES: &[&[Builtin]] =
    &[effects::TABLE, runaway::TABLE, source::TABLE, suspect::TABLE, written::TABLE];
