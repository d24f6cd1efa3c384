//! Lays answers out.

use std::collections::HashSet;
use std::io;

use gridlog::puzzle::{Board, Grid, Layout};
use gridlog::{Answer, Description, Term};
use itertools::Itertools;

use crate::output::counted;
use crate::{screen, setup};

pub const LABELLING_NOTE: &str = "\
% Some variables are still open, because labelling is missing.
% Constraints only rule values out. Add label/1 to search for the rest.";

pub fn as_terms(description: &Description) -> String {
    let bindings = description.bindings.iter().map(|(name, value)| format!("{name} = {value}"));
    joined(bindings.chain(description.constraints.iter().cloned()))
}

/// The answer with each whole grid as a board, which stands for the constraints on its cells too.
pub fn with_boards(answer: &Answer, description: &Description) -> String {
    let mut parts = Vec::new();
    let (mut on_boards, mut elsewhere) = (HashSet::new(), HashSet::new());
    for (name, value) in &description.bindings {
        let term = &answer[name];
        match Grid::recognise(term, Some(answer)) {
            Some(grid) => {
                parts.push(format!("{name} =\n{}", board(&grid).trim_end()));
                on_boards.extend(variables(term));
            }
            None => parts.push(format!("{name} = {value}")),
        }
    }
    for (_, term) in answer.iter().filter(|it| matches!(it.1, Term::Var(_))) {
        elsewhere.extend(variables(term));
    }
    let is_drawn =
        |goal: &Term| variables(goal).all(|it| on_boards.contains(&it) && !elsewhere.contains(&it));
    let goals = description.constraints.iter().zip(answer.constraints());
    let (drawn, listed): (Vec<_>, Vec<_>) =
        goals.partition(|(_, goal)| !on_boards.is_empty() && is_drawn(goal));
    parts.extend(listed.into_iter().map(|(text, _)| text.clone()));
    let text = joined(parts.into_iter());
    if drawn.is_empty() {
        return text;
    }
    let count = counted(drawn.len() as u64, "constraint", "constraints");
    format!("% The board stands for {count} on its open cells.\n{text}")
}

/// Candidates are shown as keypads if the window has room for that, and otherwise as lists.
fn board(grid: &Grid) -> String {
    let (columns, lines) = screen::size();
    let board = Board::new(grid).colour(setup::has_colour(&io::stdout()));
    let choices = [
        (Layout::Candidates, lines.saturating_sub(2)),
        (Layout::Listed, usize::MAX),
        (Layout::Candidates, usize::MAX),
    ];
    let detailed = choices.into_iter().find_map(|(layout, lines)| {
        let board = board.clone().layout(layout);
        let (width, height) = board.extent();
        (grid.has_marks() && width < columns && height <= lines).then_some(board)
    });
    let plain = || board.clone().fit(columns.saturating_sub(2), usize::MAX);
    detailed.unwrap_or_else(plain).to_string()
}

/// The numbers of the variables in a term.
fn variables(term: &Term) -> impl Iterator<Item = usize> {
    let mut pending = vec![term];
    std::iter::from_fn(move || {
        loop {
            match pending.pop()? {
                Term::Var(number) => return Some(*number),
                Term::List(parts) | Term::Compound(_, parts) => pending.extend(parts.iter()),
                _ => {}
            }
        }
    })
}

fn joined(mut parts: impl Iterator<Item = String>) -> String {
    let text = parts.join(",\n");
    if text.is_empty() { "true".to_owned() } else { text }
}

/// After a symbol, a full stop needs a space before it to be one.
pub fn full_stop(text: &str) -> &'static str {
    if text.ends_with(|c| "+-*/\\^<>=~:.?@#&$".contains(c)) { " ." } else { "." }
}
