//! The predicates that are written in Rust, a file a topic.
//!
//! A builtin is a function and a row in its file's `TABLE`.

mod args;
mod arithmetic;
mod attributes;
mod compare;
mod control;
mod database;
pub mod documentation;
mod fd;
mod flags;
mod globals;
mod halt;
mod io;
mod lists;
mod loading;
mod messages;
mod predicates;
mod system;
mod tables;
mod tabling;
mod terms;
mod text;
mod types;

pub use halt::has_halt_hooks;
pub use io::read_file;
pub use terms::set_for_good;

pub use io::format::argument_count as format_argument_count;

use crate::machine::{Builtin, Machine};

const TABLES: &[&[Builtin]] = &[
    arithmetic::TABLE,
    attributes::TABLE,
    compare::TABLE,
    control::TABLE,
    database::TABLE,
    documentation::TABLE,
    flags::TABLE,
    globals::TABLE,
    halt::TABLE,
    lists::TABLE,
    loading::TABLE,
    messages::TABLE,
    predicates::TABLE,
    system::TABLE,
    tables::TABLE,
    tabling::TABLE,
    terms::TABLE,
    types::TABLE,
];

pub fn install(m: &mut Machine) {
    let tables = [TABLES, fd::TABLES, io::TABLES, text::TABLES].into_iter().flatten();
    for builtin in tables.copied().flatten() {
        m.install(builtin);
    }
}
