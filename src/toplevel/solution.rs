//! An answer as a person is shown it: bindings, boards, constraints and notes.

use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;

use crate::engine::Description;
use crate::puzzle::{Board, Grid, Layout};
use crate::syntax::chars;
use crate::{Answer, Term};

/// One answer to a query. `Display` gives it as plain terms, without the full stop.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) answer: Answer,
    pub(super) description: Description,
    pub(super) may_have_more: bool,
}

/// An answer in parts, for a front end that draws it by itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parts<'a> {
    /// The variables that are bound. Those whose names start with `_` are left out.
    pub bindings: Vec<Binding<'a>>,
    /// The goals that must still hold, but for those that the boards stand for.
    pub constraints: Vec<&'a str>,
    /// The goals that are only about open cells of the boards.
    pub drawn_constraints: Vec<&'a str>,
}

/// A variable of the query, and its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding<'a> {
    /// The variable's name.
    pub name: &'a str,
    /// The value, with the program's operators and the query's variable names.
    pub text: &'a str,
    /// The value, if it is a whole grid. Its open cells have their candidates.
    pub grid: Option<Grid>,
}

/// The room that there is for boards of text.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Its width in characters.
    pub columns: usize,
    /// Its height.
    pub lines: usize,
    /// Whether it shows ANSI colours.
    pub colour: bool,
}

/// A remark that is no part of the answer. `Display` gives it as a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Finite-domain variables are still open.
    LabellingIsMissing,
    /// The query had no answer at all, and `why_not` can say why.
    TryWhyNot,
}

impl Solution {
    /// The values as terms.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether a further answer is possible.
    pub fn may_have_more(&self) -> bool {
        self.may_have_more
    }

    /// What to add if this is the last answer that is shown.
    pub fn notes(&self) -> Vec<Note> {
        Vec::from_iter(self.description.needs_labelling.then_some(Note::LabellingIsMissing))
    }

    /// Finds the values that are grids, and the constraints that their boards stand for.
    pub fn parts(&self) -> Parts<'_> {
        let answer = &self.answer;
        let bindings = self.description.bindings.iter().map(|(name, text)| Binding {
            name,
            text,
            grid: Grid::recognise(&answer[name], Some(answer)),
        });
        let bindings = bindings.collect_vec();
        let boards = bindings.iter().filter(|binding| binding.grid.is_some());
        let on_boards: HashSet<_> = boards.flat_map(|it| variables(&answer[it.name])).collect();
        let is_named = |number| answer.iter().any(|(_, value)| *value == Term::Var(number));
        let is_drawn = |goal| {
            !on_boards.is_empty()
                && variables(goal).all(|number| on_boards.contains(&number) && !is_named(number))
        };
        let mut parts = Parts { bindings, constraints: Vec::new(), drawn_constraints: Vec::new() };
        for (text, goal) in self.description.constraints.iter().zip(answer.constraints()) {
            match is_drawn(goal) {
                true => parts.drawn_constraints.push(text),
                false => parts.constraints.push(text),
            }
        }
        parts
    }

    /// The answer with each whole grid as a board, and without the full stop.
    pub fn with_boards(&self, window: Window) -> String {
        let Parts { bindings, constraints, drawn_constraints } = self.parts();
        let bindings = bindings.iter().map(|Binding { name, text, grid }| match grid {
            Some(grid) => format!("{name} =\n{}", board(grid, window).trim_end()),
            None => format!("{name} = {text}"),
        });
        let text = joined(bindings.chain(constraints.into_iter().map(str::to_owned)));
        match drawn_constraints.len() {
            0 => text,
            1 => format!("% The board stands for 1 constraint on its open cells.\n{text}"),
            count => {
                format!("% The board stands for {count} constraints on its open cells.\n{text}")
            }
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Description { bindings, constraints, .. } = &self.description;
        let bindings = bindings.iter().map(|(name, value)| format!("{name} = {value}"));
        formatter.write_str(&joined(bindings.chain(constraints.iter().cloned())))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Note::LabellingIsMissing => {
                "% Some variables are still open, because labelling is missing.\n\
                 % Constraints only rule values out. Add label/1 to search for the rest."
            }
            Note::TryWhyNot => "% Type `why_not.` to see why.",
        })
    }
}

/// Candidates are shown as keypads if the window has room for that, and otherwise as lists.
fn board(grid: &Grid, Window { columns, lines, colour }: Window) -> String {
    let board = Board::new(grid).colour(colour);
    let choices = [
        (Layout::Candidates, lines.saturating_sub(2)),
        (Layout::Listed, usize::MAX),
        (Layout::Candidates, usize::MAX),
    ];
    let detailed = choices.into_iter().find_map(|(layout, lines)| {
        let board = board.clone().layout(layout);
        (grid.has_marks() && board.fits(columns.saturating_sub(1), lines)).then_some(board)
    });
    let plain = || board.clone().fit(columns.saturating_sub(2), usize::MAX);
    detailed.unwrap_or_else(plain).to_string()
}

/// The numbers of the variables in a term.
fn variables(term: &Term) -> impl Iterator<Item = usize> {
    term.parts().filter_map(|part| if let Term::Var(number) = part { Some(*number) } else { None })
}

fn joined(mut parts: impl Iterator<Item = String>) -> String {
    let text = parts.join(",\n");
    if text.is_empty() { "true".to_owned() } else { text }
}

/// What ends the text of an answer. After a symbol, a full stop needs a space before it to be one.
pub fn full_stop(text: &str) -> &'static str {
    let is_frame_of_board = |last| matches!(last, '─'..='╿');
    if text.ends_with(|last| chars::is_symbol(last) && !is_frame_of_board(last)) {
        " ."
    } else {
        "."
    }
}
