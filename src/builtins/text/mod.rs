//! Builtins for atoms, strings and characters.

pub mod args;
mod char_type;
mod convert;
mod parts;
mod words;

use crate::machine::Builtin;

pub const TABLES: &[&[Builtin]] =
    &[char_type::BUILTINS, convert::BUILTINS, parts::BUILTINS, words::BUILTINS];
