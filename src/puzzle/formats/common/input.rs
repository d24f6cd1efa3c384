//! What a format works on: the lines ahead, and what the lines behind have left.

use super::found::Found;
use super::keys;
use super::lines::Lines;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Grid, Puzzle, ReadOptions};

/// The sections of a SadMan file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 4] = ["State", "PencilMarks", "Colours", "Colors"];

pub struct Input<'a> {
    pub lines: Lines<'a>,
    pub options: ReadOptions,
    pub found: Found,
    /// Whether any line but a blank one has been read.
    pub has_begun: bool,
    /// What the next puzzle is called.
    pub title: Option<String>,
    pub has_titles: bool,
    /// The line of the last puzzle, if that stood on one line.
    pub last_line: Option<usize>,
    previous: Option<Grid>,
}

impl<'a> Input<'a> {
    pub fn new(lines: Lines<'a>) -> Input<'a> {
        Input {
            options: lines.options,
            lines,
            found: Found::default(),
            has_begun: false,
            title: None,
            has_titles: false,
            last_line: None,
            previous: None,
        }
    }

    /// Passes a puzzle on under its title, unless it is the last one's solution.
    ///
    /// One that is the whole of `line` is a solution only if its title says so, because answers
    /// must line up with their input.
    pub fn emit(&mut self, entry: Entry, line: Option<usize>) {
        self.last_line = line;
        let title = self.title.take();
        if let Some(previous) = &self.previous {
            if let Some(section) = title.as_deref().filter(|it| PROGRESS_SECTIONS.contains(it)) {
                let line = entry.map_or_else(|error| error.line.unwrap_or(1), |it| it.line);
                return self.found.unused(&format!("the section [{section}]"), line);
            }
            let may_be_solution = title.as_deref().map_or(line.is_none(), keys::names_a_solution);
            if may_be_solution && entry.as_ref().is_ok_and(|it| solves(&it.grid, previous)) {
                return;
            }
        }
        self.previous = entry.as_ref().ok().map(|puzzle| puzzle.grid.clone());
        let name = title.filter(|title| (1..=40).contains(&title.len()));
        self.found.push(entry.map(|puzzle| Puzzle { name, ..puzzle }));
    }
}

pub fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    solution.is_full() && !puzzle.is_full() && solution.extends(puzzle)
}
