//! How cells and candidates are told apart, by colour or else by the signs around them.

/// The part that a cell plays on a [`Board`](super::Board).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Nothing special: `5`.
    #[default]
    Plain,
    /// Part of the puzzle: bold, or `[5]`.
    Given,
    /// Deduced or searched for: cyan, or `5`, or `(5)` among candidates.
    Found,
    /// Typed in by a player: green, or `{5}`.
    Entered,
    /// A choice that may be taken back: yellow, or `<5>`.
    Guess,
    /// Just taken back: red and struck out, or `~5~`.
    Undone,
    /// Part of a contradiction: white on red, or `!5!`.
    Conflict,
}

impl Style {
    /// The signs before and after a value.
    pub(super) fn signs(self) -> (char, char) {
        match self {
            Style::Plain | Style::Found => (' ', ' '),
            Style::Given => ('[', ']'),
            Style::Entered => ('{', '}'),
            Style::Guess => ('<', '>'),
            Style::Undone => ('~', '~'),
            Style::Conflict => ('!', '!'),
        }
    }

    pub(super) fn ink(self) -> Ink {
        Ink(match self {
            Style::Plain => "",
            Style::Given => "1",
            Style::Found => "36",
            Style::Entered => "1;32",
            Style::Guess => "1;33",
            Style::Undone => "9;31",
            Style::Conflict => "1;97;41",
        })
    }
}

/// The part that one candidate plays in a deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It belongs to the pattern: `*5`.
    Pattern,
    /// The deduction removes it: `-5`.
    Removed,
    /// The deduction makes it the cell's value: `+5`.
    Placed,
}

impl Mark {
    pub(super) fn sign(self) -> char {
        match self {
            Mark::Pattern => '*',
            Mark::Removed => '-',
            Mark::Placed => '+',
        }
    }

    pub(super) fn ink(self) -> Ink {
        Ink(match self {
            Mark::Pattern => "30;43",
            Mark::Removed => "97;41",
            Mark::Placed => "30;42",
        })
    }
}

/// The parameters of an ANSI colour sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink(&'static str);

impl Ink {
    pub(super) const NONE: Ink = Ink("");
    pub(super) const FAINT: Ink = Ink("2");
    pub(super) const CURSOR: Ink = Ink("7");

    pub(super) fn paint(self, text: &str) -> String {
        match self {
            Ink::NONE => text.to_owned(),
            Ink(code) => format!("\x1b[{code}m{text}\x1b[0m"),
        }
    }
}
