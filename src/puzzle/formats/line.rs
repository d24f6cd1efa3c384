//! A whole puzzle on one line, among ids, ratings, comments and its solution.
//!
//! Its cells are set apart, packed into one token, or grouped a row to a token. Each of these
//! ways finds the runs of cells in the line, and one of the runs is then chosen.

use itertools::Itertools;

use super::common::cells::{self, BLANKS, Spacing, is_digit_or_blank};
use super::common::cut::{self, Cut, TRIMMINGS, characters};
use super::common::role::looks_like_data;
use super::common::typography::without_markup;
use super::common::{Input, Line, Role, excerpt, found, square};
use super::grid::counts_up;
use super::prose;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Candidates, Cell, Grid, Puzzle, ReadError, ReadOptions, Size};

/// More cells than this cannot be one row of a grid, even with labels at both ends.
const WIDEST_ROW: usize = Size::MAX + 4;

/// The entry that a line is, and the number of lines that it takes up.
pub fn detect(line: &Line, input: &mut Input) -> Option<(Entry, usize)> {
    if let Some(puzzle) = classic(&line.text, line.number, input.options) {
        return Some((Ok(puzzle), 1));
    }
    let entry = line.parsed().puzzle.clone()?;
    let found = match line.parsed().role == Role::Row && input.options.size.is_none() {
        true => small_puzzle_or_row(entry, input)?,
        false => (entry, 1),
    };
    let text = &line.parsed().text;
    let start = stretches(text).next().and_then(|it| text.find(it));
    let label = prose::title(&text[..start.unwrap_or(0)]);
    input.title = Some(label).filter(|it| !it.is_empty()).or(input.title.take());
    Some(found)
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
fn small_puzzle_or_row(entry: Entry, input: &mut Input) -> Option<(Entry, usize)> {
    let (line, size) = entry.as_ref().map(|it| (it.line, it.grid.size())).ok()?;
    let width = size.cells();
    let (mut either, mut puzzles, mut rows, mut rules) = (0, 0, 0, 0);
    for below in input.lines.from(0).take(width * 2) {
        match below.parsed() {
            it if it.role == Role::Row && it.puzzle.is_some() => either += 1,
            it if it.role == Role::Row && it.text.len() >= width => rows += 1,
            it if it.role == Role::Puzzle => puzzles += 1,
            it if matches!(it.role, Role::Rule | Role::RuleOrRow(_)) => rules += 1,
            _ => {}
        }
        if either + puzzles + rows == width {
            let (side, last) = (size.side(), below.number);
            if either == width && rules == 0 {
                let cause = format!(
                    "these may be {width} puzzles of {size} or one of {width}×{width}: \
                     give --size {side} or --size {width}"
                );
                return Some((Err(ReadError::at(line, cause)), last + 1 - line));
            }
            break;
        }
    }
    let is_grid = (either + rows) * 2 > width && (rows > puzzles || rules > 0 && puzzles == 0);
    (!is_grid).then_some((entry, 1))
}

/// The puzzle in a line, or nothing if the line does not look like an attempt at one.
///
/// A line of 16 or 36 cells may be just a row of a larger grid, so its faults are not reported.
pub fn parse(text: &str, line: usize, options: ReadOptions) -> Option<Entry> {
    // However many candidates a framed row lists, it is no puzzle. A table may hold one.
    let is_framed = text.trim_end().ends_with('|') && text.matches('|').count() > 2;
    let ways: &[Way] = if is_framed { &[packed] } else { &[apart, packed, grouped] };
    let ways = ways.iter().filter(|_| text.len() >= 15);
    let mut entry = first_sound(ways.filter_map(|way| way(text, line, options)))?;
    if let Ok(puzzle) = &mut entry
        && let Some(remark) = data_after_puzzle(without_markup(text))
    {
        puzzle.add_note(&found::unused(&excerpt(remark.trim()), line));
    }
    Some(entry)
}

/// Ratings are numbers too, so here it takes a cell's name or a list to be more than a remark.
fn data_after_puzzle(text: &str) -> Option<&str> {
    let sign = text.rfind(['r', 'R', '['])?;
    let remark = text.rsplit_once(stretches(text).last()?)?.1;
    (sign + remark.len() >= text.len() && looks_like_data(remark)).then_some(remark)
}

type Way = fn(&str, usize, ReadOptions) -> Option<Entry>;

/// The first puzzle, or else the first error.
fn first_sound(mut entries: impl Iterator<Item = Entry>) -> Option<Entry> {
    Some(entries.next()?.or_else(|error| entries.find_map(Result::ok).ok_or(error)))
}

/// The first puzzle among the runs of a line, passing over its solution and its later states.
fn choose(runs: impl Iterator<Item = Entry>) -> Option<Entry> {
    let (puzzles, errors): (Vec<_>, Vec<_>) = runs.partition_result();
    // The solution of a broken puzzle must not stand in for it.
    let Some(first) = puzzles.first().filter(|it| errors.is_empty() || !it.grid.is_full()) else {
        return errors.into_iter().next().map(Err);
    };
    let related = puzzles.iter().filter(|it| first.grid.extends(&it.grid));
    let mut chosen = related.min_by_key(|it| it.grid.values().count()).unwrap_or(first).clone();
    if !errors.is_empty() || !puzzles.iter().all(|other| other.grid.extends(&chosen.grid)) {
        chosen.add_note("the line holds several puzzles, and the first was read");
    }
    Some(Ok(chosen))
}

pub fn read_run(
    cells: &[impl AsRef<str>],
    spacing: Spacing,
    line: usize,
    options: ReadOptions,
) -> Entry {
    square::of_run(cells, spacing, options, format_args!("line {line}"), line)
}

/// The tokens of a line that could each be a puzzle with a character for each cell.
pub fn stretches(text: &str) -> impl Iterator<Item = &str> {
    cut::tokens(text, &['=', '#', '%', '/', '&']).filter(|it| is_grid_like(it))
}

fn is_grid_like(stretch: &str) -> bool {
    let length = stretch.len();
    let count = |test: fn(char) -> bool| stretch.chars().filter(|&c| test(c)).count();
    let is_rule = || count(|c| matches!(c, '-' | '*' | '_' | '+')) == length;
    let is_lettered = || length >= 81 && count(|c| c.is_ascii_alphanumeric()) * 5 > length;
    let has_many_blanks = || count(|c| BLANKS.contains(&c)) * 3 > length;
    length >= 14
        && !is_rule()
        && (count(is_digit_or_blank) * 10 >= length * 8 || is_lettered() || has_many_blanks())
}

/// `..3..56.2.4..9` and so on, alone or among other fields.
fn packed(text: &str, line: usize, options: ReadOptions) -> Option<Entry> {
    let stretches = stretches(text).collect_vec();
    let longest = stretches.iter().map(|stretch| stretch.len()).max()?;
    let is_open = |stretch: &&str| stretch.contains(BLANKS) || stretch.contains(['0', 'x', 'X']);
    // A checksum such as SHA-256 is an id, and so is a much shorter stretch.
    let is_digest = |it: &str| {
        let letters = it.matches(char::is_alphabetic).count();
        it.len() <= 64 && letters > 4 && it.chars().all(|c| c.is_ascii_hexdigit())
    };
    let long = stretches.iter().copied().filter(|stretch| stretch.len() * 2 > longest);
    // One without blanks is the solution, if there are others.
    let (open, full): (Vec<&str>, _) = long.partition(is_open);
    choose(if open.is_empty() { full } else { open }.iter().filter_map(|stretch| {
        let entry = read_stretch(stretch, line, options);
        (entry.is_ok() || longest > WIDEST_ROW && !is_digest(stretch)).then_some(entry)
    }))
}

fn read_stretch(stretch: &str, line: usize, options: ReadOptions) -> Entry {
    // HoDoKu writes + before a value that is not a given.
    let cells = characters(stretch).filter(|&cell| cell != "+").collect_vec();
    let marks = || pencil_marks(&cells).filter(|_| options.size.is_none_or(|it| it.side() == 9));
    let quick = classic(stretch, line, options);
    match quick.or_else(|| Some(Puzzle { line, ..Puzzle::new(marks()?) })) {
        Some(puzzle) => Ok(puzzle),
        None => read_run(&cells, Spacing::Packed, line, options),
    }
}

/// Nine characters for each cell of a 9×9, each of which is its own candidate or a blank.
fn pencil_marks(characters: &[&str]) -> Option<Grid> {
    let cell = |places: &[&str]| {
        let marks = (1..).zip(places).filter(|(_, place)| !matches!(**place, "." | "0"));
        let marks = marks.map(|(value, place)| place.parse().ok().filter(|&it: &u8| it == value));
        let marks = marks.collect::<Option<Candidates>>().filter(|it| !it.is_empty())?;
        Some(Cell::allowing(marks, Size::CLASSIC))
    };
    let cells = (characters.len() == 729).then(|| characters.chunks(9).map(cell))?;
    Grid::from_cells(cells.collect::<Option<_>>()?)
}

/// `0 0 3 0 0 5` or `,,3,,,5` and so on, perhaps between words or before its solution.
fn apart(text: &str, line: usize, options: ReadOptions) -> Option<Entry> {
    if text.matches([' ', '\t', '|', ';', ',']).count() < 15 {
        return None;
    }
    let text = without_markup(text).replace(TRIMMINGS, "");
    let cuts = ['\t', ';', ',', '|'].map(Cut::Fields).into_iter().chain([Cut::Words]);
    first_sound(cuts.filter(|cut| cut.suits(&text)).filter_map(|cut| {
        // A colon ends a label, as in `Puzzle 12: 0 0 3`.
        let parts = text.split(':').map(|part| cut.cells(part)).collect_vec();
        let runs = parts.iter().flat_map(|words| words.split(|word| !is_cell(word)));
        choose(runs.filter_map(|run| {
            let entry = || read_run(without_extras(run), Spacing::Apart, line, options);
            match run.len() > WIDEST_ROW {
                // A data set's header may number the cells.
                true => Some(entry()).filter(|it| it.is_ok() || !counts_up(&run[..WIDEST_ROW])),
                false => (parts == [run]).then(entry).filter(Result::is_ok),
            }
        }))
    }))
}

fn is_cell(word: &str) -> bool {
    let is_list = word.len() < 100 && word.contains(',') || word.len() <= 9;
    let is_rating = word.contains('.') && word.contains(|c: char| c.is_ascii_digit());
    word.len() == 1 && word != "#"
        || is_list && !is_rating && word.chars().all(|c| is_digit_or_blank(c) || c == ',')
}

/// Drops the solution after the cells, or the empty field after a last delimiter.
fn without_extras(cells: &[String]) -> &[String] {
    let is_square = |cells: &[String]| Size::with_cells(cells.len()).is_some();
    let is_full = |cells: &[String]| cells.iter().all(|it| !cells::is_blank(it) && it != "0");
    let (first, second) = cells.split_at(cells.len() / 2);
    match cells {
        [rest @ .., last] if last.is_empty() && is_square(rest) && !rest.contains(last) => rest,
        _ if first.len() == second.len() && is_square(first) && is_full(second) => first,
        _ => cells,
    }
}

/// `..3..56.2 .4..9...5` and so on: rows or boxes' worth of cells, set apart for the eye.
fn grouped(text: &str, line: usize, options: ReadOptions) -> Option<Entry> {
    let text = without_markup(text).replace("\\n", " ");
    let groups = cut::groups(&text).collect_vec();
    let lengths = groups.iter().map(|group| group.len()).filter(|&length| length >= 3).counts();
    let (length, count) = lengths.into_iter().max_by_key(|&(it, count)| (it * count, it))?;
    let is_part = |group: &&str| group.chars().all(is_digit_or_blank) || group.len() == length;
    let run = groups.split(|group| !is_part(group)).max_by_key(|run| run.len())?;
    let joined = run.concat();
    // Nine groups of nine that are all in order are a row of pencil marks.
    let is_marks = |group: &&str| group.as_bytes().is_sorted() && !group.contains(BLANKS);
    let are_marks = run.iter().all(is_marks) && !joined.contains('0');
    if count < 4 || count + 1 < run.len() || !is_grid_like(&joined) || are_marks {
        return None;
    }
    let is_attempt = joined.contains(['.', '0']) && joined.chars().all(is_digit_or_blank);
    match read_run(&characters(&joined).collect_vec(), Spacing::Packed, line, options) {
        Ok(puzzle) if run.iter().all(|group| group.len() == length) => Some(Ok(puzzle)),
        Ok(_) => Some(Err(ReadError::at(line, "the line's rows differ in length"))),
        Err(error) => (joined.len() > WIDEST_ROW && is_attempt).then_some(Err(error)),
    }
}
