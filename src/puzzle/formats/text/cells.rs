//! Decides what the text of each cell means: a blank, a value or pencil marks, in which alphabet.

use std::borrow::Cow;

use crate::puzzle::{Alphabet, Candidates, Cell, Size};

/// The characters that always stand for an empty cell. `0`, `x` and `o` may be values instead.
pub const BLANKS: [char; 5] = ['.', '_', '-', '*', '?'];
/// The signs that point at a candidate in a diagram, as in `1*2-3`.
const SIGNS: [char; 6] = ['*', '-', '+', '#', '^', '@'];

/// Undoes what programs do to a cell: `3.0` and `3.000e+00` are 3, and `NA` is a blank.
pub fn plain(text: &str) -> Cow<'_, str> {
    let is_decorated = (3..32).contains(&text.len())
        && [".0", "E+", "e+"].iter().any(|it| text.find(it) > Some(0));
    match is_decorated.then(|| text.parse::<f32>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 100.0 => {
            number.to_string().into()
        }
        _ if names_nothing(text) => "".into(),
        // SadMan writes `u5` for a 5 that the player entered.
        _ if matches!(text.as_bytes(), [b'u', b'1'..=b'9']) => text[1..].into(),
        _ => text.into(),
    }
}

/// Whether a word is how R, Python or a database writes a missing value.
pub fn names_nothing(word: &str) -> bool {
    matches!(word, "NA" | "None" | "null" | "NULL" | "nil" | "NaN" | "nan" | "NAN")
}

/// Whether a character can be a cell in a grid of digits.
pub fn is_digit_or_blank(character: char) -> bool {
    matches!(character, '0'..='9' | 'x' | 'X') || BLANKS.contains(&character)
}

/// Whether a cell is empty, unless its alphabet has 0 or X for a value.
pub fn is_blank(text: &str) -> bool {
    match *text.as_bytes() {
        [] | [b'-', b'1'] => true,
        [sign] => matches!(sign, b'0' | b'x' | b'X') || BLANKS.contains(&sign.into()),
        [first, second] => first == second && is_blank(&text[1..]),
        _ => false,
    }
}

/// What a grid's cells contain, which is the evidence for its alphabet.
struct Census {
    /// Cells that are empty, other than by a zero.
    blanks: usize,
    zeros: usize,
    /// Cells of more than one character.
    lists: usize,
    /// The text of all the cells that are not empty.
    text: String,
}

impl Census {
    fn of(cells: &[Cow<str>]) -> Census {
        let (blanks, filled): (Vec<&str>, _) =
            cells.iter().map(|it| &**it).partition(|it| is_blank(it));
        let zeros = blanks.iter().filter(|it| it.starts_with('0')).count();
        let lists = filled.iter().filter(|it| it.len() > 1).count();
        Census { blanks: blanks.len() - zeros, zeros, lists, text: filled.concat() }
    }

    fn has(&self, class: fn(&u8) -> bool) -> bool {
        self.text.as_bytes().iter().any(class)
    }

    /// Numbers count from 1, unless a few zeros stand among other blanks.
    fn numbers(&self, cells: &[Cow<str>], side: usize) -> Result<Alphabet, String> {
        let may_be_a_value = self.blanks > self.zeros && (1..=side).contains(&self.zeros);
        if may_be_a_value && !cells.contains(&side.to_string().into()) {
            let which = format!("give --symbols 0-{} or --symbols 1-{side}", side - 1);
            return Err(format!("0 may be a value or a blank here: {which}"));
        }
        Ok(Alphabet::NUMBERS)
    }

    /// Chooses among `A-P`, `0-F` and `1-9A-G`, or their like for other sizes.
    fn symbols(&self, cells: &[Cow<str>], size: Size) -> Result<Alphabet, String> {
        let run = |first| Alphabet::starting_at(first, size);
        let has_letters = self.has(u8::is_ascii_alphabetic);
        let has_digits = self.has(u8::is_ascii_digit);
        if let Some(letters) = run('A').filter(|_| has_letters && !has_digits) {
            return Ok(letters);
        } else if size.side() <= 9 || !has_letters && !has_digits {
            return self.numbers(cells, size.side());
        }
        let (Some(from_zero), Some(from_one)) = (run('0'), run('1')) else {
            return Ok(Alphabet::narrow(size));
        };
        let (text, last) = (cells.concat().to_uppercase(), from_one.spell(size.side() as u8));
        let which = format!("give --symbols {from_zero} or --symbols {from_one}");
        match (text.contains('0'), text.contains(&last)) {
            _ if self.zeros > size.side() => Ok(from_one),
            (true, false) => Ok(from_zero),
            (false, true) => Ok(from_one),
            (true, true) if self.blanks == 0 && self.lists == 0 => Ok(from_one),
            (true, true) => Err(format!("both 0 and {last} look like values: {which}")),
            (false, false) => Err(format!(
                "neither 0 nor {last} occurs, so the symbols can be read in two ways: {which}"
            )),
        }
    }
}

/// How the cells of one grid are written.
pub struct Spelling {
    size: Size,
    pub alphabet: Alphabet,
    /// Whether `12` is twelve, rather than the candidates 1 and 2.
    are_numbers: bool,
    /// Whether a cell such as `12` or `-3` is more likely pencil marks than a typo.
    are_marks_likely: bool,
}

impl Spelling {
    /// Cells that `are_apart` could have been numbers above 9.
    pub fn of(
        cells: &[Cow<str>],
        size: Size,
        are_apart: bool,
        symbols: Option<Alphabet>,
    ) -> Result<Spelling, String> {
        let census = Census::of(cells);
        let has_letters = census.has(u8::is_ascii_alphabetic);
        let are_numbers = size.side() > 9 && are_apart && !has_letters;
        let alphabet = match symbols.map(|it| (it, it.symbols().len())) {
            Some((alphabet, count)) if count == 0 || count == size.side() => alphabet,
            Some((_, count)) => Err(format!("the grid is {size}, but --symbols lists {count}"))?,
            None if are_numbers => census.numbers(cells, size.side())?,
            None => census.symbols(cells, size)?,
        };
        let has_no_blanks = census.blanks == 0 && (census.zeros == 0 || has_letters);
        let is_lower_case = has_letters && !census.has(u8::is_ascii_uppercase);
        Ok(Spelling {
            size,
            alphabet: if is_lower_case { alphabet.in_lower_case() } else { alphabet },
            are_numbers: are_numbers || (size.side() > 9 && alphabet == Alphabet::NUMBERS),
            are_marks_likely: has_no_blanks || census.lists > 2,
        })
    }

    pub fn cell(&self, text: &str) -> Option<Cell> {
        // In a larger grid, a stray O may be a typo for the value 0.
        let is_ring = matches!(text, "o" | "O") && self.size.side() <= 9;
        match self.value(text) {
            Some(value) => Some(Cell::Value(value)),
            None if is_blank(text) => Some(Cell::Empty),
            None if is_ring && self.alphabet == Alphabet::NUMBERS => Some(Cell::Empty),
            None if text == "∅" => Some(Cell::Marks(Candidates::NONE)),
            None => Some(Cell::allowing(self.marks(text)?, self.size)),
        }
    }

    fn value(&self, text: &str) -> Option<u8> {
        let first = self.alphabet.symbols().first();
        let value = match *text.as_bytes() {
            [symbol] => self.alphabet.value_of(symbol.into())?,
            [tens @ b'0'..=b'9', _] if self.are_numbers || first.is_none() && tens == b'0' => {
                text.parse::<u8>().ok()? + u8::from(first == Some(&b'0'))
            }
            _ => return None,
        };
        Candidates::all(self.size).contains(value).then_some(value)
    }

    fn marks(&self, text: &str) -> Option<Candidates> {
        let is_plain_list = text.contains(',') || (text.len() > 2 && !self.are_numbers);
        let may_be_list = self.are_marks_likely && (!self.are_numbers || text.contains(SIGNS));
        let text = text.replace(SIGNS, "");
        let items = text.split_inclusive(|c| c == ',' || !self.are_numbers);
        let mut candidates = Candidates::NONE;
        for item in items.map(|it| it.trim_end_matches(',')).filter(|it| !it.is_empty()) {
            candidates = candidates.with(self.value(item).filter(|&it| !candidates.contains(it))?);
        }
        (!candidates.is_empty() && (is_plain_list || may_be_list)).then_some(candidates)
    }

    /// What to say of a cell that means nothing.
    pub fn advice(&self, text: &str) -> String {
        let size = self.size;
        let (first, last) = (self.alphabet.spell(1), self.alphabet.spell(size.side() as u8));
        let has_letter = text.contains(|c: char| c.is_ascii_alphabetic());
        let hint = if has_letter { " (--symbols names another alphabet)" } else { "" };
        format!("but the values of this {size} grid run from {first} to {last}{hint}")
    }
}
