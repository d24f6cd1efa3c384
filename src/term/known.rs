//! Atoms that every engine has, as constants that patterns can match.

use std::cmp::Ordering;

use super::{Atom, Cell};

macro_rules! known_atoms {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* }

        $(pub const $name: Atom = Atom(Position::$name as u32);)*

        pub(super) const TEXTS: &[&str] = &[$($text,)*];
    };
}

known_atoms! {
    NIL = "[]",
    LIST = "[|]",
    DOT = ".",
    CURLY = "{}",
    TRUE = "true",
    FALSE = "false",
    FAIL = "fail",
    COMMA = ",",
    SEMICOLON = ";",
    BAR = "|",
    ARROW = "->",
    SOFT_ARROW = "*->",
    NOT_PROVABLE = "\\+",
    CUT = "!",
    NECK = ":-",
    QUERY = "?-",
    GRAMMAR_NECK = "-->",
    MATCHING_NECK = "=>",
    COLON = ":",
    UNIFY = "=",
    NOT_UNIFIABLE = "\\=",
    COMPARE = "compare",
    FUNCTOR = "functor",
    ARG = "arg",
    IDENTICAL = "==",
    NOT_IDENTICAL = "\\==",
    BEFORE = "@<",
    AFTER = "@>",
    NOT_AFTER = "@=<",
    NOT_BEFORE = "@>=",
    IS = "is",
    LESS = "<",
    GREATER = ">",
    AT_MOST = "=<",
    AT_LEAST = ">=",
    EQUAL = "=:=",
    UNEQUAL = "=\\=",
    PLUS = "+",
    MINUS = "-",
    STAR = "*",
    SLASH = "/",
    DOUBLE_SLASH = "//",
    CARET = "^",
    MOD = "mod",
    REM = "rem",
    MIN = "min",
    MAX = "max",
    ABS = "abs",
    XOR = "xor",
    BIT_AND = "/\\",
    BIT_OR = "\\/",
    SHIFT_LEFT = "<<",
    SHIFT_RIGHT = ">>",
    CALL = "call",
    PHRASE = "phrase",
    ERROR = "error",
    CONTEXT = "context",
    USER = "user",
    SYSTEM = "system",
    END_OF_FILE = "end_of_file",
    NUMBERED_VAR = "$VAR",
    ATTRIBUTE = "att",
    FRAME = "$frame",
    SCOPE = "$scope",
    SITE = "$site",
    OFF = "off",
    UNSET = "$unset",
    TERM_EXPANSION = "term_expansion",
    GOAL_EXPANSION = "goal_expansion",
    RESIDUES = "$residues",
    CONSTRAINED = "$constrained",
    AND_THEN = "$and",
    OR_ELSE = "$or",
    IF_THEN_ELSE = "$if",
    SOFT_IF_THEN_ELSE = "$soft_if",
}

/// What `compare/3` calls an order.
#[inline(always)]
pub fn order(order: Ordering) -> Cell {
    Cell::atom([LESS, UNIFY, GREATER][(order as i8 + 1) as usize])
}

#[inline(always)]
pub fn is_order(term: Cell) -> bool {
    matches!(term.as_atom(), Some(LESS | UNIFY | GREATER))
}
