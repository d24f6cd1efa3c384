//! What the live board looks like: the grid, what has just happened, the goal and the keys.

use std::io;
use std::path::Path;

use crossterm::style::Stylize;
use gridlog::puzzle::{Board, Candidates, Cell, Grid, Layout, Position, Puzzle, Style};
use indicatif::HumanCount;
use itertools::Itertools;

use super::search::Search;
use crate::output::{counted, printable};
use crate::replay::{Action, Moment};
use crate::{screen, setup};

/// The lines under the board that every window gets.
const TEXT_LINES: usize = 3;

/// A window with fewer columns has no room for the count of guesses and the goal's place.
const NARROW: usize = 64;

/// One picture of the search.
pub struct Scene {
    puzzle: Puzzle,
    grid: Grid,
    styles: Vec<(Position, Style)>,
    has_marks: bool,
    caption: String,
    /// The depth, the guesses and the backtracks.
    counts: [String; 3],
    goal: String,
    /// The file and the line of the goal.
    place: String,
    pub is_last: bool,
}

impl Scene {
    fn new(search: &Search, caption: String) -> Scene {
        let guesses = search.guessed_cells().into_iter().map(|it| (it, Style::Guess));
        let undone = search.undone.map(|(position, _)| (position, Style::Undone));
        Scene {
            puzzle: search.puzzle().clone(),
            grid: search.grid().clone(),
            styles: guesses.chain(undone).collect(),
            has_marks: search.has_marks,
            caption,
            counts: [
                format!("depth {}", search.guesses.len()),
                format!("guesses {}", HumanCount(search.guess_count)),
                format!("backtracks {}", HumanCount(search.backtrack_count)),
            ],
            goal: String::new(),
            place: String::new(),
            is_last: false,
        }
    }

    pub fn start(search: &Search, title: &str) -> Scene {
        let givens = counted(search.grid().values().count() as u64, "given", "givens");
        Scene { goal: printable(title), ..Scene::new(search, format!("Start from {givens}.")) }
    }

    pub fn end(search: &Search, caption: &str) -> Scene {
        Scene { is_last: true, ..Scene::new(search, caption.to_owned()) }
    }

    pub fn of(search: &Search, moment: &Moment) -> Scene {
        let spell = |value| search.puzzle().alphabet.spell(value);
        let mut scene = Scene::new(search, String::new());
        scene.caption = match (&moment.action, search.undone) {
            (&Action::Guess(position, value), _) => format!("Try {} in {position}.", spell(value)),
            (Action::Backtrack { .. }, Some((position, value))) => {
                scene.grid[position] = Cell::Value(value);
                format!("Take back {} in {position}.", spell(value))
            }
            (Action::Backtrack { .. }, None) => "Go back.".to_owned(),
            _ => deduction(search),
        };
        scene.goal = printable(moment.goal);
        if let Some((file, line)) = moment.place {
            let name = Path::new(file).file_name().unwrap_or_default();
            scene.place = printable(&format!("{}:{line}", name.display()));
        }
        scene
    }

    /// The scene in a window of this many columns and lines, above the pace and the keys.
    pub fn render(
        &self,
        (columns, lines): (usize, usize),
        pace: &str,
        keys: &[(&str, &str)],
    ) -> String {
        let colour = setup::has_colour(&io::stdout());
        let room = lines.saturating_sub(TEXT_LINES);
        let picture = self.board(columns, room).colour(colour).to_string();
        let board_width = picture.lines().last().map_or(0, |it| it.chars().count());
        let width = columns.min(board_width.max(78));

        let key_line = screen::key_line(keys, width.saturating_sub(pace.len() + 2));
        let mut text = vec![
            spread(&self.caption, &self.counts.join("  "), width),
            spread(&self.goal, &self.place, width),
            format!("{key_line}  {pace}"),
        ];
        if width < NARROW {
            let [depth, _, backtracks] = &self.counts;
            text[0] = spread(&self.caption, depth, width);
            text[1] = spread(&self.goal, backtracks, width);
        }
        if picture.lines().count() + 2 <= room {
            text.splice(..0, [legend(colour), String::new()]);
        }
        let shown = picture.lines().take(room);
        shown.chain(text.iter().map(String::as_str)).join("\n")
    }

    fn board(&self, columns: usize, lines: usize) -> Board<'_> {
        let plain = Board::new(&self.grid).givens(&self.puzzle.grid).alphabet(self.puzzle.alphabet);
        let styled = (self.styles.iter()).fold(plain, |board, it| board.style(it.0, it.1));
        let layout = match self.has_marks {
            true => Layout::Candidates,
            false => Layout::Values,
        };
        let board = styled.layout(layout).fit(columns, lines);
        let (width, height) = board.extent();
        board.axes(width + 3 <= columns && height < lines)
    }
}

fn deduction(search: &Search) -> String {
    let (before, after) = (search.previous_grid(), search.grid());
    let changed = after.iter().filter(|it| before[it.0] != it.1).collect_vec();
    let filled = (changed.iter())
        .filter_map(|&(position, cell)| Some((position, cell.value()?)))
        .collect_vec();
    let emptied = (changed.iter()).find(|it| it.1 == Cell::Marks(Candidates::NONE));
    match (emptied, &filled[..]) {
        (Some((position, _)), _) => format!("No value is left for {position}."),
        (None, &[(position, value)]) => {
            format!("{position} is {}.", search.puzzle().alphabet.spell(value))
        }
        (None, []) => {
            let cells = counted(changed.len() as u64, "cell", "cells");
            format!("Candidates change in {cells}.")
        }
        (None, _) => format!("{} cells are filled.", filled.len()),
    }
}

/// One line with a text at each end. The left one is cut if they do not both fit.
fn spread(left: &str, right: &str, width: usize) -> String {
    let room = width.saturating_sub(right.chars().count() + 2);
    let mut left = left.to_owned();
    if left.chars().count() > room {
        left = left.chars().take(room.saturating_sub(1)).collect();
        left.push('…');
    }
    format!("{left:room$}  {right}")
}

fn legend(colour: bool) -> String {
    if !colour {
        return "[given]  <guess>  deduced  ~undone~".to_owned();
    }
    let words = [
        "given".bold(),
        "guess".dark_yellow().bold(),
        "deduced".dark_cyan(),
        "undone".dark_red().crossed_out(),
    ];
    words.iter().join("  ")
}
