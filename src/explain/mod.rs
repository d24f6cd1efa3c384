//! What the debugging tools need from Rust. The tools themselves are library modules.
//!
//! `rewrite` puts ports around the goals of a clause, and `ports` has the builtins on which
//! `library/ports.pl` builds the stream of events that every tool listens to.

mod place;
mod ports;
mod rewrite;

use crate::machine::Machine;

pub fn install(m: &mut Machine) {
    for builtin in [place::TABLE, ports::TABLE].into_iter().flatten() {
        m.install(builtin);
    }
}
