//! What the debugging tools need from Rust. The tools themselves are library modules.
//!
//! `rewrite` puts ports around the goals of a clause, and `ports` has the builtins on which
//! `ports.pl` builds the stream of events that every tool listens to.

mod brief;
mod place;
mod ports;
mod query;
mod rewrite;
mod runaway;
mod source;
mod tally;

pub use query::{is_debugging, note_failure, note_query, prepare_goal};

use crate::machine::{Builtin, Machine};

const TABLES: &[&[Builtin]] = &[
    super::diagnose::effects::TABLE,
    brief::TABLE,
    place::TABLE,
    ports::TABLE,
    query::TABLE,
    runaway::TABLE,
    source::TABLE,
    tally::TABLE,
];

pub fn install(m: &mut Machine) {
    for builtin in TABLES.iter().copied().flatten() {
        m.install(builtin);
    }
    m.limits.watch_runaway = Some(runaway::watch);
}
