//! Decides what the text of each cell means: a blank, a value or pencil marks, in which alphabet.

use super::excerpt;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Alphabet, Candidates, Cell, Grid, Puzzle, ReadError, ReadOptions, Size};

/// The characters that always stand for an empty cell. `0`, `x` and `o` may be values instead.
pub const BLANKS: [char; 5] = ['.', '_', '-', '*', '?'];
/// The signs that point at a candidate in a diagram, as in `1*2-3`.
const SIGNS: [char; 6] = ['*', '-', '+', '#', '^', '@'];

/// Whether the cells were written apart, so that they could have been numbers above 9.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Packed,
    Apart,
}

/// Reads the cells of a square grid, given in reading order. `line_of` says where each row is.
pub fn interpret(
    cells: &[&str],
    size: Size,
    spacing: Spacing,
    options: ReadOptions,
    line_of: impl Fn(usize) -> usize,
) -> Entry {
    let line = line_of(0);
    let spelling =
        Spelling::of(cells, size, spacing, options).map_err(|it| ReadError::at(line, it))?;
    let mut grid = Grid::new(size);
    for (position, text) in size.positions().zip(cells) {
        grid[position] = spelling.cell(text).ok_or_else(|| {
            let cause = format!("{position} holds {}, {}", excerpt(text), spelling.advice(text));
            ReadError::at(line_of(usize::from(position.row - 1)), cause)
        })?;
    }
    Ok(Puzzle { alphabet: spelling.alphabet, line, ..Puzzle::new(grid) })
}

/// Undoes what programs do to a cell: `3.0` and `3.000e+00` are 3, and `NA` is a blank.
pub fn plain(text: &str) -> String {
    let is_decorated =
        text.len() > 2 && [".0", "E+", "e+"].iter().any(|it| text.find(it) > Some(0));
    match is_decorated.then(|| text.parse::<f32>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 100.0 => number.to_string(),
        _ if names_nothing(text) => String::new(),
        // SadMan writes `u5` for a 5 that the player entered.
        _ if matches!(text.as_bytes(), [b'u', b'1'..=b'9']) => text[1..].to_owned(),
        _ => text.to_owned(),
    }
}

/// Whether a word is how R, Python or a database writes a missing value.
pub fn names_nothing(word: &str) -> bool {
    matches!(word, "NA" | "None" | "null" | "NULL" | "nil" | "NaN" | "nan" | "NAN")
}

/// Whether a character can be a cell in a grid of digits.
pub fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || BLANKS.contains(&character) || matches!(character, 'x' | 'X')
}

/// Whether a cell is empty in every alphabet.
pub fn is_blank(text: &str) -> bool {
    let is_filler = |blank| text.chars().all(|c| c == blank);
    text == "-1" || (text.len() <= 2 && BLANKS.into_iter().any(is_filler))
}

fn is_zero(text: &str) -> bool {
    matches!(text, "0" | "00")
}

fn is_cross(text: &str) -> bool {
    matches!(text, "x" | "X" | "xx" | "XX")
}

/// What a grid's cells contain, which is the evidence for its alphabet.
#[derive(Default)]
struct Census {
    /// Cells that are empty, other than by a zero.
    blanks: usize,
    zeros: usize,
    /// Cells of more than one character.
    lists: usize,
    /// Whether any digit other than zero occurs.
    has_digits: bool,
    has_letters: bool,
    has_capitals: bool,
}

impl Census {
    fn of(cells: &[&str]) -> Census {
        let mut census = Census::default();
        for &text in cells {
            if is_blank(text) || is_cross(text) {
                census.blanks += 1;
            } else if is_zero(text) {
                census.zeros += 1;
            } else {
                census.lists += usize::from(text.len() > 1);
                census.has_digits |= text.contains(|c| matches!(c, '1'..='9'));
                census.has_letters |= text.contains(|c: char| c.is_ascii_alphabetic());
                census.has_capitals |= text.contains(|c: char| c.is_ascii_uppercase());
            }
        }
        census
    }
}

fn numbers(cells: &[&str], census: &Census, size: Size) -> Result<Alphabet, String> {
    let side = size.side();
    let may_be_a_value = census.blanks > census.zeros && (1..=side).contains(&census.zeros);
    if may_be_a_value && !cells.contains(&side.to_string().as_str()) {
        return Err(format!(
            "0 may be a value or a blank here: give --symbols 0-{} or --symbols 1-{side}",
            side - 1
        ));
    }
    Ok(Alphabet::NUMBERS)
}

/// Chooses among `A-P`, `0-F` and `1-9A-G`, or their like for other sizes.
fn symbols(cells: &[&str], census: &Census, size: Size) -> Result<Alphabet, String> {
    let run = |first| Alphabet::starting_at(first, size);
    let occurs = |symbol: u8| {
        let mut bytes = cells.iter().flat_map(|text| text.bytes());
        bytes.any(|byte| byte.eq_ignore_ascii_case(&symbol))
    };
    if let Some(letters) = run('A').filter(|_| census.has_letters && !census.has_digits) {
        return Ok(letters);
    }
    if size.side() <= 9 {
        return numbers(cells, census, size);
    }
    if !census.has_letters && !census.has_digits {
        return Ok(Alphabet::NUMBERS);
    }
    let (Some(from_zero), Some(from_one)) = (run('0'), run('1')) else {
        return Ok(Alphabet::narrow(size));
    };
    let last = from_one.symbols()[size.side() - 1];
    let zero_is_blank = census.zeros > size.side();
    let which = format!("give --symbols {from_zero} or --symbols {from_one}");
    let shown = char::from(last);
    match (occurs(b'0'), occurs(last)) {
        _ if zero_is_blank => Ok(from_one),
        (true, false) => Ok(from_zero),
        (false, true) => Ok(from_one),
        (true, true) if census.blanks == 0 && census.lists == 0 => Ok(from_one),
        (true, true) => Err(format!("both 0 and {shown} look like values: {which}")),
        (false, false) => Err(format!(
            "neither 0 nor {shown} occurs, so the symbols can be read in two ways: {which}"
        )),
    }
}

struct Spelling {
    size: Size,
    alphabet: Alphabet,
    /// Whether `12` is twelve, rather than the candidates 1 and 2.
    are_numbers: bool,
    /// Whether a cell such as `12` or `-3` is more likely pencil marks than a typo.
    are_marks_likely: bool,
}

impl Spelling {
    fn of(
        cells: &[&str],
        size: Size,
        spacing: Spacing,
        options: ReadOptions,
    ) -> Result<Spelling, String> {
        if let Some(wanted) = options.size.filter(|&wanted| wanted != size) {
            return Err(format!("the grid is {size}, but --size is {}", wanted.side()));
        }
        let census = Census::of(cells);
        let are_numbers = size.side() > 9 && spacing == Spacing::Apart && !census.has_letters;
        let alphabet = match options.symbols.map(|it| (it, it.symbols().len())) {
            Some((alphabet, count)) if count == 0 || count == size.side() => alphabet,
            Some((_, count)) => Err(format!("the grid is {size}, but --symbols lists {count}"))?,
            None if are_numbers => numbers(cells, &census, size)?,
            None => symbols(cells, &census, size)?,
        };
        let has_no_blanks = census.blanks == 0 && (census.zeros == 0 || census.has_letters);
        let is_lower_case = census.has_letters && !census.has_capitals;
        Ok(Spelling {
            size,
            alphabet: if is_lower_case { alphabet.in_lower_case() } else { alphabet },
            are_numbers: are_numbers || (size.side() > 9 && alphabet == Alphabet::NUMBERS),
            are_marks_likely: has_no_blanks || census.lists > 2,
        })
    }

    fn cell(&self, text: &str) -> Option<Cell> {
        if let Some(value) = self.value(text) {
            return Some(Cell::Value(value));
        }
        // In a larger grid, a stray O may be a typo for the value 0.
        let has_digits = self.size.side() <= 9 && self.alphabet == Alphabet::NUMBERS;
        let is_ring = has_digits && matches!(text, "o" | "O");
        if is_blank(text) || is_zero(text) || is_cross(text) || is_ring {
            return Some(Cell::Empty);
        }
        if text == "∅" {
            return Some(Cell::Marks(Candidates::NONE));
        }
        let is_plain_list = text.contains(',') || (text.len() > 2 && !self.are_numbers);
        let has_list = self.are_marks_likely && (!self.are_numbers || text.contains(SIGNS));
        let candidates = self.marks(text).filter(|_| is_plain_list || has_list)?;
        Some(Cell::allowing(candidates, self.size))
    }

    fn marks(&self, text: &str) -> Option<Candidates> {
        let text = text.replace(SIGNS, "");
        let items: Vec<&str> = match self.are_numbers {
            true => text.split(',').collect(),
            false => text.split_inclusive(|_| true).collect(),
        };
        let mut candidates = Candidates::NONE;
        for item in items.into_iter().filter(|item| !matches!(*item, "" | ",")) {
            let value = self.value(item).filter(|&it| !candidates.contains(it))?;
            candidates = candidates.with(value);
        }
        (!candidates.is_empty()).then_some(candidates)
    }

    fn value(&self, text: &str) -> Option<u8> {
        let first = self.alphabet.symbols().first();
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_padded = first.is_none() && text.len() == 2 && text.starts_with('0');
        let value = match *text.as_bytes() {
            [symbol] => self.alphabet.value_of(symbol.into())?,
            [_, _] if is_number && (self.are_numbers || is_padded) => {
                text.parse::<u8>().ok()? + u8::from(first == Some(&b'0'))
            }
            _ => return None,
        };
        Candidates::all(self.size).contains(value).then_some(value)
    }

    fn advice(&self, text: &str) -> String {
        let (size, last) = (self.size, self.size.side() as u8);
        let (first, last) = (self.alphabet.spell(1), self.alphabet.spell(last));
        let hint = match text.contains(|c: char| c.is_ascii_alphabetic()) {
            true => " (--symbols names another alphabet)",
            false => "",
        };
        format!("but the values of this {size} grid run from {first} to {last}{hint}")
    }
}
