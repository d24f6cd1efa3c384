//! The primitives under `library(clpfd)`, which gives them their public names.

mod arithmetic;
mod domains;
mod globals;
mod labeling;

use super::Builtin;

pub const TABLES: &[&[Builtin]] =
    &[arithmetic::TABLE, domains::TABLE, globals::TABLE, labeling::TABLE];
