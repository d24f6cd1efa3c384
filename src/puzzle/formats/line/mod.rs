//! A whole puzzle on one line, among ids, ratings, comments and its solution.

mod grammar;

use itertools::Itertools;

use super::found::{excerpt, unused};
use super::text::cells::{is_blank, is_digit_or_blank};
use super::text::{Line, Lines, Notation, Role, looks_like_data, square};
use super::{Reader, prose};
use crate::puzzle::entry::Entry;
use crate::puzzle::{Candidates, Cell, Grid, Puzzle, Size};
use grammar::{Piece, SHORTEST_RUN};

/// More cells than this cannot be one row of a grid, even with labels at both ends.
const WIDEST_ROW: usize = Size::MAX + 4;

/// Cells that follow each other, and what they read as.
pub struct Run {
    length: usize,
    pub entry: Entry,
}

impl Run {
    /// A 4×4 or a 6×6 looks just like a row of a 16×16 or a 36×36, unless it repeats a value.
    pub fn could_be_a_row(&self) -> bool {
        let mut values = self.entry.iter().flat_map(|it| it.grid.values().map(|(_, value)| value));
        self.length <= WIDEST_ROW && values.all_unique()
    }
}

pub fn read(line: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    let (entry, height) = match classic(line) {
        Some(puzzle) => (Ok(puzzle), 1),
        None if line.role() == Role::Row => small_puzzle(line, lines)?,
        None => (line.puzzle().filter(|_| line.role() == Role::Puzzle)?.clone(), 1),
    };
    Some(found.push_titled(entry, height))
}

/// The common case in bulk, read without a detour: 81 digits and dots, and at most a rating.
fn classic(&Line { ref text, number, options, .. }: &Line) -> Option<Puzzle> {
    let (cells, rest) = text.split_at_checked(Size::CLASSIC.cells())?;
    let is_plain = options.symbols.is_none() && options.size.is_none_or(|it| it == Size::CLASSIC);
    let is_rating = rest.len() < 16 && rest.starts_with([' ', '\t']) && !looks_like_data(rest);
    let blank = if cells.contains('.') { b'.' } else { b'0' };
    let are_cells = cells.bytes().all(|byte| byte == blank || matches!(byte, b'1'..=b'9'));
    let is_classic = is_plain && are_cells && (rest.is_empty() || is_rating);
    is_classic.then(|| Puzzle { line: number, ..Puzzle::new(Grid::of_digits(cells)) })
}

/// Lets the lines below tell a small puzzle from a row. Gives its entry and its number of lines.
fn small_puzzle(line: &Line, lines: &mut Lines) -> Option<(Entry, usize)> {
    let entry = line.puzzle()?;
    let size = entry.as_ref().ok().map(|puzzle| puzzle.grid.size());
    let width = size.map_or(SHORTEST_RUN, Size::cells);
    let is_wide = |it: &Line| match it.role() {
        Role::Row => it.puzzle().is_some() || Notation::Characters.cells(it.plain()).len() >= width,
        role => role == Role::Puzzle,
    };
    let below = lines.from(0).take(width * 2).filter(|it| is_wide(it)).take(width).collect_vec();
    let puzzles = below.iter().filter(|it| it.puzzle().is_some_and(Result::is_ok)).count();
    let are_rows_more = below.len() - puzzles > puzzles.max(1);
    let is_either = puzzles == width && below.iter().all(|it| it.role() == Role::Row);
    match size {
        Some(size) if line.options.size == Some(size) => Some((entry.clone(), 1)),
        Some(size) if is_either => {
            let which = format!("give --size {} or --size {width}", size.side());
            let either = format!("{width} puzzles of {size} or one of {width}×{width}");
            let cause = format!("these may be {either}: {which}");
            Some((line.error(cause), below[width - 1].number + 1 - line.number))
        }
        _ if are_rows_more => None,
        _ => Some((entry.clone(), 1)),
    }
}

/// The puzzle in a line of plain characters, or the attempt at one.
pub fn parse(text: &str, line: &Line) -> Option<Run> {
    let text = (text.len() >= SHORTEST_RUN).then(|| text.replace("\\n", " "))?;
    let (mut runs, mut remarks) = (Vec::new(), vec![String::new()]);
    for (text, piece) in grammar::pieces(&text) {
        let (Piece::Apart(cells) | Piece::Packed(cells)) = &piece else {
            *remarks.last_mut()? += text;
            continue;
        };
        // A solution may follow its puzzle without a break.
        let half = Size::with_cells(cells.len() / 2).filter(|_| cells.len() % 2 == 0);
        for cells in cells.chunks(half.map_or(cells.len(), Size::cells)) {
            let entry = match pencil_marks(cells, line) {
                Some(grid) => Ok(Puzzle { line: line.number, ..Puzzle::new(grid) }),
                None => square::of_run(
                    cells,
                    matches!(piece, Piece::Apart(_)),
                    line.number,
                    line.options,
                ),
            };
            runs.push(Run { length: cells.len(), entry });
        }
        remarks.push(String::new());
    }
    let mut run = choose(runs)?;
    if let Ok(puzzle) = &mut run.entry {
        puzzle.name = Some(prose::title(&remarks[0])).filter(|it| (1..=40).contains(&it.len()));
        if let Some(remark) = remarks.iter().find(|remark| is_data(remark, &puzzle.grid)) {
            puzzle.add_note(&unused(&excerpt(remark.trim()), line.number));
        }
    }
    Some(run)
}

fn is_data(remark: &str, grid: &Grid) -> bool {
    // Ratings are numbers too, so it takes a cell's name or a list to be more than a remark.
    let is_clue = remark.contains(['r', 'R', '[']) && looks_like_data(remark);
    // Many cells beside a small or a full grid may be what is left of the real puzzle.
    let many = if grid.is_full() { grid.cells().len() * 2 / 3 } else { grid.cells().len() * 5 };
    is_clue || remark.matches(is_digit_or_blank).count() > many
}

/// The first puzzle among the longest runs, passing over ids, its solution and its later states.
fn choose(mut runs: Vec<Run>) -> Option<Run> {
    let longest = runs.iter().map(|run| run.length).max()?;
    runs.retain(|run| run.length * 2 > longest);
    // The solution of a broken puzzle must not stand in for it.
    let rank = |run: &Run| run.entry.as_ref().map_or(1, |it| 2 * usize::from(it.grid.is_full()));
    let mut chosen = runs.remove(runs.iter().map(rank).position_min()?);
    if let Ok(puzzle) = &mut chosen.entry {
        let is_another = |run: &Run| match &run.entry {
            Ok(other) => !other.grid.extends(&puzzle.grid),
            Err(_) => run.length > WIDEST_ROW,
        };
        if runs.iter().any(is_another) {
            puzzle.add_note("the line holds several puzzles, and the first was read");
        }
    }
    Some(chosen)
}

/// Nine characters for each cell of a 9×9, each of which is its own candidate or a blank.
fn pencil_marks(characters: &[&str], line: &Line) -> Option<Grid> {
    let cell = |places: &[&str]| {
        let marks = (1..).zip(places).filter(|(_, place)| !is_blank(place));
        let marks = marks.map(|(value, place)| place.parse().ok().filter(|&it: &u8| it == value));
        let marks = marks.collect::<Option<Candidates>>().filter(|it| !it.is_empty())?;
        Some(Cell::allowing(marks, Size::CLASSIC))
    };
    let fits = characters.len() == 729 && line.options.size.is_none_or(|it| it == Size::CLASSIC);
    Grid::from_cells(fits.then(|| characters.chunks(9).map(cell))?.collect::<Option<_>>()?)
}
