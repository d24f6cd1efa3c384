//! What the game looks like: a board, a message, and the keys.

use std::io;

use gridlog::puzzle::{Board, Cell, Layout, Position, Puzzle, Style};
use gridlog::toplevel::Step;
use gridlog::toplevel::game::{Game, State};
use itertools::Itertools;

use crate::{screen, setup};

/// Everything on the screen.
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub state: &'a State,
    pub cursor: Option<Position>,
    /// Cells that look different for the moment.
    pub styles: &'a [(Position, Style)],
    pub hint: Option<&'a Step>,
    pub message: &'a str,
    /// Each key with what it does.
    pub keys: &'a [(&'a str, &'a str)],
}

fn board<'a>(puzzle: &'a Puzzle, state: &'a State) -> Board<'a> {
    let board = Board::of(puzzle, &state.grid).colour(setup::has_colour(&io::stdout()));
    let entered = |board: Board<'a>, &position| board.style(position, Style::Entered);
    state.entered.iter().fold(board, entered)
}

/// The board that is left behind when the game ends.
pub fn plain_board(game: &Game, state: &State) -> String {
    board(&game.puzzle, state).to_string()
}

impl Scene<'_> {
    /// The scene in a window of this many columns and lines. The text has two lines or more.
    pub fn render(&self, (columns, lines): (usize, usize)) -> String {
        let mut board = board(self.puzzle, self.state).axes(true);
        for &(position, style) in self.styles {
            board = board.style(position, style);
        }
        if let Some(position) = self.cursor {
            board = board.cursor(position);
        }
        if let Some(step) = self.hint {
            board = step.mark(board);
        }
        let mut text = self.message.lines().flat_map(|line| wrapped(line, columns)).collect_vec();
        // A long chain must leave room for the board.
        if text.len() > (lines / 2).max(2) {
            text.truncate((lines / 2).max(2) - 1);
            text.push("…".to_owned());
        }
        let room = lines.saturating_sub(text.len().max(2));
        let fits = |board: &Board| {
            let (width, height) = board.extent();
            width <= columns && height <= room
        };
        let layouts = [Layout::Candidates, Layout::Listed].into_iter();
        let detailed = layouts.map(|layout| board.clone().layout(layout)).find(fits);
        let shows_candidates = detailed.is_some();
        let picture = detailed.unwrap_or_else(|| board.fit(columns, room)).to_string();

        if self.message.is_empty() {
            text = vec![if shows_candidates { String::new() } else { self.cursor_candidates() }];
        }
        let spare = lines.saturating_sub(picture.lines().count());
        if text.len() < spare.max(2) {
            text.push(screen::key_line(self.keys, columns));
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

/// At least one line.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                *line += " ";
                *line += word;
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
