//! Finds a whole puzzle in one line, among ids, ratings, comments and its solution.

use itertools::Itertools;

use super::classify::{self, BLANKS, DELIMITERS, TRIMMINGS, is_digit_or_blank};
use super::cut::{characters, fields};
use super::symbols::{self, Spacing};
use super::table::counts_up;
use super::{Puzzle, ReadOptions};
use crate::puzzle::{Candidates, Cell, Grid, Size};

/// More cells than this cannot be one row of a grid, even with labels at both ends.
const WIDEST_ROW: usize = Size::MAX + 4;

/// Why a line that is meant as a puzzle is not one.
pub enum Fault {
    CellCount(usize),
    Other(String),
}

impl Fault {
    /// The fault as a phrase about `subject`, such as "line 2".
    pub fn describe(self, subject: &str) -> String {
        match self {
            Fault::Other(cause) => cause,
            Fault::CellCount(count) if count > Size::MAX.pow(2) => {
                let side = Size::MAX;
                format!("{subject} has {count} cells, and the largest grid is {side}×{side}")
            }
            Fault::CellCount(count) => {
                let sizes = (Size::MIN..=Size::MAX).filter_map(|side| Size::new(side).ok());
                let nearest = sizes.min_by_key(|size| size.cells().abs_diff(count));
                let is_near = |size: &Size| size.cells().abs_diff(count) <= size.side() / 2;
                let size = nearest.filter(is_near).unwrap_or(Size::CLASSIC);
                let limit = match (Size::MAX + 1..Size::MAX * 2).contains(&count) {
                    true => format!(", and the largest size is {}", Size::MAX),
                    false => String::new(),
                };
                let cells = size.cells();
                let count = super::cell_count(count);
                format!("{subject} has {count}, but a {size} puzzle has {cells}{limit}")
            }
        }
    }
}

type Reading = Result<Puzzle, Fault>;

/// The common case in bulk, read without a detour: 81 digits and dots, and at most a short note.
pub fn read_classic(text: &str) -> Option<Grid> {
    let (cells, rest) = text.as_bytes().split_at_checked(Size::CLASSIC.cells())?;
    if rest.len() >= 16 || rest.first().is_some_and(|byte| !byte.is_ascii_whitespace()) {
        return None;
    }
    let blank = if cells.contains(&b'.') { b'.' } else { b'0' };
    let is_cell = |byte: u8| (byte == blank) | (byte.wrapping_sub(b'1') < 9);
    if !cells.iter().fold(true, |all, &byte| all & is_cell(byte)) {
        return None;
    }
    let cell = |&byte: &u8| match byte {
        b'1'.. => Cell::Value(byte - b'0'),
        _ => Cell::Empty,
    };
    Grid::from_cells(cells.iter().map(cell).collect())
}

/// The puzzle in a line, or nothing if the line does not look like an attempt at one.
///
/// A line of 16 or 36 cells may be just a row of a larger grid, so its faults are not reported.
pub fn read(text: &str, options: ReadOptions) -> Option<Reading> {
    if text.trim_end().ends_with('|') && text.matches('|').count() > 2 {
        // However many candidates a framed row lists, it is no puzzle. A table may hold one.
        return packed(text, options);
    }
    let ways = [spaced, packed, grouped];
    let mut readings = ways.into_iter().filter_map(|way| way(text, options));
    let first = readings.next()?;
    Some(first.or_else(|fault| readings.find_map(Result::ok).ok_or(fault)))
}

/// The stretches of a line that could each be a puzzle with a character for each cell.
pub fn stretches(text: &str) -> Vec<&str> {
    let divides = |c: char| {
        matches!(c, ' ' | '|' | ':' | '=' | '#' | '%' | '/' | '&')
            || DELIMITERS.contains(&c)
            || TRIMMINGS.contains(&c)
    };
    text.split(divides).filter(|it| is_grid_like(it)).collect()
}

fn is_grid_like(stretch: &str) -> bool {
    let length = stretch.len();
    let count = |test: fn(char) -> bool| stretch.chars().filter(|&c| test(c)).count();
    let is_rule = || count(|c| matches!(c, '-' | '*' | '_' | '+')) == length;
    let is_lettered = || length >= 100 && count(|c| c.is_ascii_alphanumeric()) * 5 > length;
    let has_many_blanks = || count(|c| BLANKS.contains(&c)) * 3 > length;
    length >= 14
        && !is_rule()
        && (count(is_digit_or_blank) * 10 >= length * 8 || is_lettered() || has_many_blanks())
}

/// `..3..56.2.4..9` and so on, alone or among other fields.
fn packed(text: &str, options: ReadOptions) -> Option<Reading> {
    let stretches = stretches(text);
    let longest = stretches.iter().map(|stretch| stretch.len()).max()?;
    let is_open = |stretch: &&str| stretch.contains(BLANKS) || stretch.contains(['0', 'x', 'X']);
    // Much shorter stretches are ids, and one without blanks is the solution if there are others.
    let (open, full): (Vec<&str>, _) =
        (stretches.into_iter()).filter(|stretch| stretch.len() * 2 > longest).partition(is_open);
    let contenders = if open.is_empty() { full } else { open };
    let (puzzles, faults): (Vec<_>, Vec<_>) =
        (contenders.iter()).map(|stretch| read_stretch(stretch, options)).partition_result();
    let givens = |puzzle: &Puzzle| puzzle.grid.values().count();
    let Some(first) = puzzles.first() else {
        let is_attempt = longest > WIDEST_ROW && !contenders.iter().all(|it| is_digest(it));
        return faults.into_iter().next().filter(|_| is_attempt).map(Err);
    };
    let related = puzzles.iter().filter(|it| first.grid.extends(&it.grid));
    let mut chosen = related.min_by_key(|it| givens(it)).unwrap_or(first).clone();
    if !puzzles.iter().all(|other| other.grid.extends(&chosen.grid)) {
        chosen.note = Some("the line holds several puzzles, and the first was read".into());
    }
    Some(Ok(chosen))
}

/// A checksum such as SHA-256, which people use as an id.
fn is_digest(stretch: &str) -> bool {
    let letters = stretch.chars().filter(char::is_ascii_alphabetic).count();
    stretch.len() <= 64 && letters > 4 && stretch.chars().all(|c| c.is_ascii_hexdigit())
}

fn read_stretch(stretch: &str, options: ReadOptions) -> Reading {
    // HoDoKu writes + before a value that is not a given.
    let cells = characters(stretch).filter(|&cell| cell != "+").collect_vec();
    match pencil_marks(&cells).filter(|_| options.size.is_none_or(|it| it == Size::CLASSIC)) {
        Some(grid) => Ok(Puzzle::new(grid)),
        None => read_cells(&cells, Spacing::Packed, options),
    }
}

/// Nine characters for each cell of a 9×9, each of which is its own candidate or a blank.
fn pencil_marks(characters: &[&str]) -> Option<Grid> {
    let size = Size::CLASSIC;
    if characters.len() != size.cells() * size.side() {
        return None;
    }
    let cell = |places: &[&str]| {
        let mut candidates = Candidates::NONE;
        for (value, &place) in (1..).zip(places) {
            match place {
                "." | "0" => {}
                _ if place.parse() == Ok(value) => candidates = candidates.with(value),
                _ => return None,
            }
        }
        (!candidates.is_empty()).then(|| Cell::allowing(candidates, size))
    };
    Grid::from_cells(characters.chunks(size.side()).map(cell).collect::<Option<_>>()?)
}

/// `0 0 3 0 0 5` or `,,3,,,5` and so on, perhaps between words or before its solution.
fn spaced(text: &str, options: ReadOptions) -> Option<Reading> {
    let text = classify::without_remark(text).replace(TRIMMINGS, "");
    let is_cell = |word: &str| {
        let is_symbol = word.len() == 1 && word != "#";
        let is_list = word.len() < 100 && word.contains(',') || word.len() <= 9;
        is_symbol || is_list && word.chars().all(|c| is_digit_or_blank(c) || c == ',')
    };
    let is_rating = |word: &str| word.contains('.') && word.contains(|c: char| c.is_ascii_digit());
    let longest_run = |words: Vec<String>| {
        let runs = words.split(|word| !is_cell(word) || is_rating(word));
        let run = runs.max_by_key(|run| run.len()).unwrap_or_default();
        (words.len() - run.len(), run.to_vec())
    };
    let by_spaces = text.split([' ', '\t', '|', ';']).filter(|it| !it.is_empty());
    let splits = (DELIMITERS.into_iter().chain(['|']))
        .filter(|&delimiter| text.matches(delimiter).count() >= 15)
        .map(|delimiter| fields(&text, delimiter))
        .chain([by_spaces.map(str::to_owned).collect()]);
    let mut fault = None;
    for (others, cells) in splits.map(longest_run).filter(|run| run.1.len() >= 16) {
        match read_cells(without_extras(&cells), Spacing::Apart, options) {
            Ok(puzzle) if others == 0 || cells.len() > WIDEST_ROW => return Some(Ok(puzzle)),
            // A data set's header may number the cells.
            Err(_) if counts_up(&cells.iter().take(WIDEST_ROW).collect_vec()) => {}
            Err(error) if cells.len() > WIDEST_ROW => fault = fault.or(Some(error)),
            _ => {}
        }
    }
    fault.map(Err)
}

/// Drops the solution after the cells, or the empty field after a last delimiter.
fn without_extras(cells: &[String]) -> &[String] {
    let is_square = |cells: &[String]| Size::with_cells(cells.len()).is_some();
    let is_filled = |cell: &String| !symbols::is_blank(cell) && cell != "0";
    let (first, second) = cells.split_at(cells.len() / 2);
    match cells {
        [rest @ .., last] if last.is_empty() && is_square(rest) && !rest.contains(last) => rest,
        _ if first.len() == second.len() && is_square(first) && second.iter().all(is_filled) => {
            first
        }
        _ => cells,
    }
}

/// `..3..56.2 .4..9...5` and so on: rows or boxes' worth of cells, set apart for the eye.
fn grouped(text: &str, options: ReadOptions) -> Option<Reading> {
    let text = classify::without_remark(text).replace("\\n", " ");
    let groups = classify::groups(&text).collect_vec();
    let length = groups.iter().map(|group| group.len()).counts();
    let (length, count) = length.into_iter().max_by_key(|&(it, n)| (it * n, it))?;
    let is_part = |group: &&str| group.chars().all(is_digit_or_blank) || group.len() == length;
    let runs = groups.split(|group| !is_part(group));
    let run = runs.max_by_key(|run| run.len())?;
    let joined = run.concat();
    let is_even = run.iter().all(|group| group.len() == length);
    if length < 3 || count < 4 || count + 1 < run.len() || !is_grid_like(&joined) {
        return None;
    }
    let cells = characters(&joined).collect_vec();
    // Nine groups of nine that are all in order are a row of pencil marks.
    let is_marks = || run.iter().all(|it| it.as_bytes().is_sorted() && !it.contains(BLANKS));
    let is_attempt = joined.contains(['.', '0']) && joined.chars().all(is_digit_or_blank);
    match read_cells(&cells, Spacing::Packed, options) {
        _ if is_marks() && !joined.contains('0') => None,
        Ok(puzzle) if is_even => Some(Ok(puzzle)),
        Ok(_) => Some(Err(Fault::Other("the line's rows differ in length".into()))),
        Err(fault) => (cells.len() > WIDEST_ROW && is_attempt).then_some(Err(fault)),
    }
}

fn read_cells(cells: &[impl AsRef<str>], spacing: Spacing, options: ReadOptions) -> Reading {
    match Size::with_cells(cells.len()) {
        Some(_) => symbols::interpret(cells, spacing, options).map_err(|it| Fault::Other(it.cause)),
        None => Err(Fault::CellCount(cells.len())),
    }
}
