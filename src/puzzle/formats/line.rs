//! A whole puzzle on one line, among ids, ratings, comments and its solution.
//!
//! ```text
//! line = (word | run)*
//! run  = cell (gap cell)* | stretch | group (gap group)*
//! ```
//!
//! The longest runs are the line's puzzles.

use std::borrow::Cow;
use std::iter;

use itertools::Itertools;

use super::found::{excerpt, unused};
use super::grid::counts_up;
use super::prose;
use super::text::cells::{self, BLANKS, is_blank, is_digit_or_blank};
use super::text::cut::{self, Cells, Cut};
use super::text::role::looks_like_data;
use super::text::{Line, Lines, Role, square};
use crate::puzzle::entry::Entry;
use crate::puzzle::{Candidates, Cell, Grid, Puzzle, ReadError, ReadOptions, Size};

/// More cells than this cannot be one row of a grid, even with labels at both ends.
const WIDEST_ROW: usize = Size::MAX + 4;
/// A 4×4 that has lost a cell.
const SHORTEST_RUN: usize = Size::MIN * Size::MIN - 1;

/// Some cells that follow each other: how many, and what they read as.
type Run = (usize, Entry);

pub fn detect(line: &Line, lines: &mut Lines) -> Option<(Entry, usize)> {
    if let Some(puzzle) = classic(&line.text, line.number, line.options) {
        return Some((Ok(puzzle), 1));
    }
    match line.parsed().puzzle.clone()? {
        Ok(puzzle) if line.role() == Role::Row && line.options.size.is_none() => {
            small_puzzle_or_row(puzzle, lines)
        }
        entry => Some((entry, 1)),
    }
}

/// The common case in bulk, read without a detour: 81 digits and dots, and at most a rating.
pub fn classic(text: &str, line: usize, options: ReadOptions) -> Option<Puzzle> {
    let (cells, rest) = text.split_at_checked(Size::CLASSIC.cells())?;
    let is_plain = options.symbols.is_none() && options.size.is_none_or(|it| it == Size::CLASSIC);
    let is_rating = rest.len() < 16 && rest.starts_with([' ', '\t']) && !looks_like_data(rest);
    let blank = if cells.contains('.') { b'.' } else { b'0' };
    let is_cell = |byte: u8| (byte == blank) | (byte.wrapping_sub(b'1') < 9);
    let are_cells = cells.bytes().fold(true, |all, byte| all & is_cell(byte));
    let is_classic = is_plain && are_cells && (rest.is_empty() || is_rating);
    is_classic.then(|| Puzzle { line, ..Puzzle::new(Grid::of_digits(cells)) })
}

/// A 4×4 or a 6×6 looks just like a row of a 16×16 or a 36×36, unless it repeats a value.
pub fn could_be_a_row(entry: &Entry) -> bool {
    entry.as_ref().is_ok_and(|Puzzle { grid, .. }| {
        grid.cells().len() <= Size::MAX && grid.values().map(|(_, value)| value).all_unique()
    })
}

/// Lets the lines below decide. Gives the entry and its number of lines, or nothing for a row.
fn small_puzzle_or_row(puzzle: Puzzle, lines: &mut Lines) -> Option<(Entry, usize)> {
    let (size, width) = (puzzle.grid.size(), puzzle.grid.cells().len());
    let is_wide =
        |it: &Line| matches!(it.role(), Role::Row | Role::Puzzle) && it.text.len() >= width;
    let below = lines.from(0).take(width * 2).filter(|it| is_wide(it)).take(width).collect_vec();
    let rows = below.iter().filter(|it| it.parsed().puzzle.is_none()).count();
    let puzzles = below.iter().filter(|it| it.role() == Role::Puzzle).count();
    if below.len() == width && rows + puzzles == 0 {
        let cause = format!(
            "these may be {width} puzzles of {size} or one of {width}×{width}: \
             give --size {} or --size {width}",
            size.side()
        );
        let height = below[width - 1].number + 1 - puzzle.line;
        return Some((Err(ReadError::at(puzzle.line, cause)), height));
    }
    let is_grid = (below.len() - puzzles) * 2 > width && rows > puzzles;
    (!is_grid).then_some((Ok(puzzle), 1))
}

/// The puzzle in a line, or nothing if the line does not look like an attempt at one.
///
/// `whole` is the line in plain characters, and `bare` is that without its markup.
pub fn parse(whole: &str, bare: &str, line: &Line) -> Option<Entry> {
    if whole.len() < SHORTEST_RUN {
        return None;
    }
    // However many candidates a framed row lists, it is no puzzle. A table may hold one.
    let is_framed = whole.trim_end().ends_with('|') && whole.matches('|').count() > 2;
    let cuts = ['\t', ';', ',', '|'].map(Cut::Fields).into_iter().chain([Cut::Words]);
    let gaps = bare.bytes().filter(|it| matches!(it, b' ' | b'\t' | b'|' | b';' | b','));
    let has_gaps = !is_framed && gaps.count() >= SHORTEST_RUN;
    let cuts = cuts.filter(|cut| has_gaps && cut.suits(bare));
    let ways = cuts.map(|cut| apart(cut, bare, line));
    let ways = ways.chain(iter::once_with(|| packed(&whole.replace("\\n", " "), is_framed, line)));
    let entry = ways.filter_map(choose).find_or_first(Result::is_ok)?;
    Some(entry.map(|puzzle| with_surroundings(puzzle, bare)))
}

/// Names a packed puzzle by the text before it, and notes any data after it.
fn with_surroundings(mut puzzle: Puzzle, text: &str) -> Puzzle {
    let mut stretches = tokens(text).filter(|token| is_grid_like(token));
    let Some(first) = stretches.next() else { return puzzle };
    let label = prose::title(text.split_once(first).unwrap_or_default().0);
    puzzle.name = Some(label).filter(|it| (1..=40).contains(&it.len()));
    // Ratings are numbers too, so it takes a cell's name or a list to be more than a remark.
    let remark = text.rsplit_once(stretches.last().unwrap_or(first)).unwrap_or_default().1;
    if remark.contains(['r', 'R', '[']) && looks_like_data(remark) {
        puzzle.add_note(&unused(&excerpt(remark.trim()), puzzle.line));
    }
    puzzle
}

/// The first puzzle among the runs of a line, passing over ids, its solution and its later states.
fn choose(runs: Vec<Run>) -> Option<Entry> {
    let longest = runs.iter().map(|run| run.0).max()?;
    let long = runs.into_iter().filter(|run| run.0 * 2 > longest).map(|run| run.1);
    let (mut puzzles, errors): (Vec<_>, Vec<_>) = long.partition_result();
    // The solution of a broken puzzle must not stand in for it.
    let Some(first) = puzzles.first().filter(|it| errors.is_empty() || !it.grid.is_full()) else {
        // A short run may be a row of a larger grid, so by itself it is not at fault.
        let is_at_fault = longest > WIDEST_ROW || !puzzles.is_empty();
        return errors.into_iter().next().filter(|_| is_at_fault).map(Err);
    };
    let earlier = puzzles.iter().positions(|it| first.grid.extends(&it.grid));
    let mut chosen =
        puzzles.remove(earlier.min_by_key(|&it| puzzles[it].grid.values().count()).unwrap_or(0));
    let has_broken_one = !errors.is_empty() && longest > WIDEST_ROW;
    if has_broken_one || !puzzles.iter().all(|other| other.grid.extends(&chosen.grid)) {
        chosen.add_note("the line holds several puzzles, and the first was read");
    }
    Some(Ok(chosen))
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    cut::pieces(text, |c| cut::divides(c) || matches!(c, '=' | '#' | '%' | '/' | '&'))
}

/// Whether text could be a puzzle with a character for each cell, unlike a word or a checksum.
pub fn is_grid_like(text: &str) -> bool {
    let length = text.len();
    let count = |test: fn(char) -> bool| text.bytes().filter(|&it| test(it.into())).count();
    let is_rule = text.chars().all(|c| matches!(c, '-' | '*' | '_' | '+'));
    let is_digest = length <= 64
        && text.chars().all(|c| c.is_ascii_hexdigit())
        && count(char::is_alphabetic) > 4;
    let is_lettered = length >= 81 && count(|c| c.is_ascii_alphanumeric()) * 5 > length;
    let has_cells = || {
        count(is_digit_or_blank) * 10 >= length * 8 || count(|c| BLANKS.contains(&c)) * 3 > length
    };
    length >= SHORTEST_RUN && !is_rule && !is_digest && (is_lettered || has_cells())
}

/// `..3..56.2.4..9...5`, or `..3..56.2 .4..9...5` in groups that are set apart for the eye.
fn packed(text: &str, is_framed: bool, line: &Line) -> Vec<Run> {
    let tokens = tokens(text).collect_vec();
    let are_alike = |a: &&str, b: &&str| {
        let tolerance = usize::from(is_digits_and_blanks(a) && is_digits_and_blanks(b));
        a.len().min(b.len()) >= 3 && a.len().abs_diff(b.len()) <= tolerance
    };
    let mut runs = Vec::new();
    for groups in tokens.chunk_by(are_alike) {
        if groups.len() < Size::MIN.max(groups[0].len() - 1) {
            runs.extend(groups.iter().filter_map(|token| stretch(token, line)));
        } else if !is_framed && !groups.iter().all(|group| is_one_cell(group)) {
            runs.extend(grouped(groups, line));
        }
    }
    runs
}

fn grouped(groups: &[&str], line: &Line) -> Option<Run> {
    let text = groups.concat();
    match stretch(&text, line)? {
        (length, Ok(_)) if !groups.iter().map(|group| group.len()).all_equal() => {
            Some((length, Err(ReadError::at(line.number, "the line's rows differ in length"))))
        }
        // Words may be of one length too, as in `c10,c11,c12`.
        (_, Err(_)) if !text.contains(BLANKS) && !is_digits_and_blanks(&text) => None,
        run => Some(run),
    }
}

fn is_digits_and_blanks(text: &str) -> bool {
    text.chars().all(is_digit_or_blank)
}

/// Pencil marks are in order, and `12.0` is a number.
fn is_one_cell(group: &str) -> bool {
    let is_marks = group.as_bytes().is_sorted() && !group.contains(BLANKS) && !group.contains('0');
    is_marks || cells::plain(group) != group
}

fn stretch(text: &str, line: &Line) -> Option<Run> {
    if let Some(puzzle) = classic(text, line.number, line.options) {
        return Some((text.len(), Ok(puzzle)));
    } else if !is_grid_like(text) {
        return None;
    }
    // HoDoKu writes + before a value that is not a given.
    let cells: Cells = cut::characters(text).filter(|cell| cell != "+").collect();
    let entry = match pencil_marks(&cells, line.options) {
        Some(grid) => Ok(Puzzle { line: line.number, ..Puzzle::new(grid) }),
        None => square::of_run(&cells, false, line.number, line.options),
    };
    Some((cells.len(), entry))
}

/// Nine characters for each cell of a 9×9, each of which is its own candidate or a blank.
fn pencil_marks(characters: &[Cow<str>], options: ReadOptions) -> Option<Grid> {
    let cell = |places: &[Cow<str>]| {
        let marks = (1..).zip(places).filter(|(_, place)| !is_blank(place));
        let marks = marks.map(|(value, place)| place.parse().ok().filter(|&it: &u8| it == value));
        let marks = marks.collect::<Option<Candidates>>().filter(|it| !it.is_empty())?;
        Some(Cell::allowing(marks, Size::CLASSIC))
    };
    let fits = characters.len() == 729 && options.size.is_none_or(|it| it == Size::CLASSIC);
    let cells = fits.then(|| characters.chunks(9).map(cell))?;
    Grid::from_cells(cells.collect::<Option<_>>()?)
}

/// `0 0 3 0 0 5` or `,,3,,,5` and so on, perhaps between words or before its solution.
fn apart(cut: Cut, text: &str, line: &Line) -> Vec<Run> {
    let text = text.replace('"', "");
    // A colon ends a label, as in `Puzzle 12: 0 0 3`.
    let parts = text.split(':').map(|part| cut.cells(part)).collect_vec();
    let runs = parts.iter().flat_map(|words| words.split(|word| !is_cell(word)));
    runs.filter(|&run| run.len() > WIDEST_ROW || parts == [run])
        .map(|run| (run, square::of_run(without_extras(run), true, line.number, line.options)))
        // A data set's header may number the cells.
        .filter(|(run, entry)| entry.is_ok() || !run.get(..WIDEST_ROW).is_none_or(counts_up))
        .map(|(run, entry)| (run.len(), entry))
        .collect()
}

fn is_cell(word: &str) -> bool {
    if word.len() <= 1 {
        return word != "#";
    }
    let is_list = word.len() <= 9 || word.len() < 100 && word.contains(',');
    let is_rating = word.contains('.') && word.contains(|c: char| c.is_ascii_digit());
    is_list && !is_rating && word.chars().all(|c| is_digit_or_blank(c) || c == ',')
}

/// Drops the solution after the cells, or the empty field after a last delimiter.
fn without_extras<'a>(cells: &'a [Cow<str>]) -> &'a [Cow<'a, str>] {
    let is_square = |cells: &[_]| Size::with_cells(cells.len()).is_some();
    let (first, second) = cells.split_at(cells.len() / 2);
    let has_solution = first.len() == second.len() && !second.iter().any(|it| is_blank(it));
    match cells {
        [rest @ .., last] if last.is_empty() && is_square(rest) && !rest.contains(last) => rest,
        _ if has_solution && is_square(first) => first,
        _ => cells,
    }
}
