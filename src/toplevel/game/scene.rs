//! What the game looks like as text: a board, a message, and the keys.

use itertools::Itertools;

use super::{Report, State};
use crate::puzzle::{Board, Cell, Layout, Position, Puzzle, Style};
use crate::tools::tree::wrap;
use crate::toplevel::{Step, Window};

/// A position, with what is pointed out on it.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    /// The puzzle as it was given.
    pub puzzle: &'a Puzzle,
    /// The position.
    pub state: &'a State,
    /// The cell that the player is at.
    pub cursor: Option<Position>,
    /// Cells that look different for the moment.
    pub styles: &'a [(Position, Style)],
    /// A step whose candidates are marked.
    pub hint: Option<&'a Step>,
    /// What stands below the board.
    pub message: &'a str,
}

/// The guesses of rules that are finishing a game, as their reports tell them.
#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// How many have been made.
    pub count: u64,
    standing: Vec<(Position, u8)>,
    /// The last one that was taken back.
    undone: Option<Position>,
}

impl Guesses {
    /// Takes in the next report.
    pub fn follow(&mut self, &Report { ref grid, guess }: &Report) {
        let stands = |&(position, value): &(Position, u8)| grid[position] == Cell::Value(value);
        let standing = self.standing.iter().take_while(|it| stands(it)).count();
        if standing < self.standing.len() {
            self.undone = self.standing.last().map(|&(position, _)| position);
        }
        self.standing.truncate(standing);
        self.standing.extend(guess.filter(|&(position, _)| grid.size().contains(position)));
        self.count += u64::from(guess.is_some());
        self.undone.take_if(|position| grid[*position].value().is_some());
    }

    /// How many of them stand.
    pub fn depth(&self) -> usize {
        self.standing.len()
    }

    /// How to show their cells in a [`Scene`].
    pub fn styles(&self) -> Vec<(Position, Style)> {
        let standing = self.standing.iter().map(|&(position, _)| (position, Style::Guess));
        standing.chain(self.undone.map(|position| (position, Style::Undone))).collect()
    }
}

impl State {
    /// Its board, on which the player's entries stand out.
    pub fn board<'a>(&'a self, puzzle: &'a Puzzle) -> Board<'a> {
        let entered = |board: Board<'a>, &position| board.style(position, Style::Entered);
        self.entered.iter().fold(Board::of(puzzle, &self.grid), entered)
    }
}

impl Scene<'_> {
    /// The scene in a window, above a line of keys if there is room for that.
    pub fn render(&self, Window { columns, lines, colour }: Window, keys: String) -> String {
        let mut board = self.state.board(self.puzzle).colour(colour).axes(true);
        for &(position, style) in self.styles {
            board = board.style(position, style);
        }
        if let Some(position) = self.cursor {
            board = board.cursor(position);
        }
        if let Some(step) = self.hint {
            board = step.mark(board);
        }
        let wrapped = self.message.lines().flat_map(|line| wrap(&[line], columns));
        let mut text = wrapped.map(|line| line.text).collect_vec();
        // A long chain must leave room for the board.
        if text.len() > (lines / 2).max(2) {
            text.truncate((lines / 2).max(2) - 1);
            text.push("…".to_owned());
        }
        let room = lines.saturating_sub(text.len().max(2));
        let layouts = [Layout::Candidates, Layout::Listed].into_iter();
        let detailed =
            layouts.map(|layout| board.clone().layout(layout)).find(|it| it.fits(columns, room));
        let shows_candidates = detailed.is_some();
        let picture = detailed.unwrap_or_else(|| board.fit(columns, room)).to_string();

        if self.message.is_empty() {
            text = vec![if shows_candidates { String::new() } else { self.cursor_candidates() }];
        }
        let spare = lines.saturating_sub(picture.lines().count());
        if text.len() < spare.max(2) {
            text.push(keys);
        }
        let room = lines.saturating_sub(text.len());
        let shown = picture.lines().skip(self.scroll(picture.lines().count(), room));
        shown.take(room).chain(text.iter().map(String::as_str)).join("\n")
    }

    /// How many of the board's lines to leave out at the top, so that the cursor stays in view.
    fn scroll(&self, height: usize, room: usize) -> usize {
        let side = self.state.grid.size().side();
        let row = self.cursor.map_or(1, |position| usize::from(position.row));
        height.saturating_sub(room) * (row - 1) / (side - 1)
    }

    fn cursor_candidates(&self) -> String {
        match self.cursor.map(|position| (position, self.state.grid[position])) {
            Some((position, Cell::Marks(marks))) => {
                let mut values = marks.iter().map(|value| self.puzzle.alphabet.spell(value));
                format!("{position} may be {}", values.join(" "))
            }
            _ => String::new(),
        }
    }
}
