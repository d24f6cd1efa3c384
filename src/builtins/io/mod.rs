//! Builtins for streams, files, and reading and writing terms.

mod args;
mod capture;
mod chars;
mod files;
pub mod format;
mod options;
mod properties;
mod read;
mod streams;
mod syntax;
mod write;

pub use files::read_file;

use crate::machine::Builtin;

pub const TABLES: &[&[Builtin]] = &[
    capture::BUILTINS,
    chars::BUILTINS,
    files::BUILTINS,
    format::BUILTINS,
    properties::BUILTINS,
    read::BUILTINS,
    streams::BUILTINS,
    syntax::BUILTINS,
    write::BUILTINS,
];
