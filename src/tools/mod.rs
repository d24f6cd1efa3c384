//! The teaching tools, a folder each, with their Rust beside their Prolog.

pub mod analysis;
mod code;
pub mod diagnose;
mod edit;
pub mod events;
mod profile;
pub mod test;
mod trace;
pub mod tree;

use crate::machine::{Builtin, Machine};

const TABLES: &[&[Builtin]] = &[code::TABLE, edit::TABLE, profile::TABLE, tree::TABLE];

pub fn install(m: &mut Machine) {
    let tables = [TABLES, diagnose::TABLES, events::TABLES, test::TABLES, trace::TABLES]
        .into_iter()
        .flatten();
    tables.copied().flatten().for_each(|builtin| m.install(builtin));
    events::install(m);
    m.limits.watch_runaway = Some(diagnose::watch_runaway);
}

impl Machine {
    /// Unifies an argument of the running builtin with a string. Fails if there is none.
    pub(crate) fn unify_text(&mut self, index: usize, text: Option<String>) -> bool {
        let text = text.map(|text| self.heap.string(&text));
        text.is_some_and(|text| self.unify(self.arg(index), text))
    }
}
