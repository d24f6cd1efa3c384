//! How the keys of f-puzzles are spelt as clues. What they mean is up to the rule files.

/// A part of an entry, which becomes an argument of its clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    /// If this is empty, the clue goes without the argument.
    OptionalValue,
    /// If this is empty, the entry says nothing yet.
    Value,
    Values,
    Cell,
    Cells,
    CloneCells,
    /// There is a clue for each of the entry's lines.
    Lines,
    Direction,
}

use Field::{Cell, Cells, CloneCells, Direction, Lines, OptionalValue, Value, Values};

impl Field {
    /// An unknown rule has those of these that its entry has, in this order.
    pub const ALL: [Field; 7] = [OptionalValue, Values, Cell, Cells, CloneCells, Lines, Direction];

    pub fn key(self) -> &'static str {
        match self {
            OptionalValue | Value => "value",
            Values => "values",
            Cell => "cell",
            Cells => "cells",
            CloneCells => "cloneCells",
            Lines => "lines",
            Direction => "direction",
        }
    }
}

/// The keys that are true or false, with their clues.
pub const SWITCHES: [(&str, &str); 6] = [
    ("diagonal-", "diagonal(falling)"),
    ("diagonal+", "diagonal(rising)"),
    ("antiknight", "anti_knight"),
    ("antiking", "anti_king"),
    ("disjointgroups", "disjoint_groups"),
    ("nonconsecutive", "non_consecutive"),
];

/// The keys that list entries, with the name and the arguments of their clues.
pub const LISTS: [(&str, &str, &[Field]); 19] = [
    ("extraregion", "extra_region", &[Cells]),
    ("killercage", "cage", &[OptionalValue, Cells]),
    ("littlekillersum", "little_killer", &[Value, Cell, Cells]),
    ("sandwichsum", "sandwich", &[Value, Cell]),
    ("arrow", "arrow", &[Cells, Lines]),
    ("thermometer", "thermo", &[Lines]),
    ("palindrome", "palindrome", &[Lines]),
    ("renban", "renban", &[Lines]),
    ("whispers", "whisper", &[OptionalValue, Lines]),
    ("betweenline", "between_line", &[Lines]),
    ("difference", "difference", &[OptionalValue, Cells]),
    ("ratio", "ratio", &[OptionalValue, Cells]),
    ("xv", "xv", &[Value, Cells]),
    ("odd", "odd", &[Cell]),
    ("even", "even", &[Cell]),
    ("minimum", "minimum", &[Cell]),
    ("maximum", "maximum", &[Cell]),
    ("quadruple", "quadruple", &[Values, Cells]),
    ("clone", "clone", &[Cells, CloneCells]),
];

/// The directions of a little killer, with their steps to the right and down.
pub const DIRECTIONS: [(&str, (i64, i64)); 4] =
    [("UL", (-1, -1)), ("UR", (1, -1)), ("DL", (-1, 1)), ("DR", (1, 1))];

/// These only draw, though the prose may give the drawing a meaning.
pub const DECORATIONS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// These cannot change the answer.
pub const SETTINGS: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
