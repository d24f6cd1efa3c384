//! Decides what the text of each cell means: a blank, a value or pencil marks, in which alphabet.

use crate::puzzle::{Alphabet, Candidates, Cell, Size};

/// The characters that always stand for an empty cell. `0`, `x` and `o` may be values instead.
pub const BLANKS: [char; 5] = ['.', '_', '-', '*', '?'];
/// The signs that point at a candidate in a diagram, as in `1*2-3`.
pub const SIGNS: [char; 6] = ['*', '-', '+', '#', '^', '@'];
const NUMBERS: &str = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 \
    28 29 30 31 32 33 34 35 36";

/// Undoes what programs do to a cell: `3.0`, `3,0` and `3.000e+00` are 3, and `NA` is a blank.
pub fn plain(text: &str) -> &str {
    let is_decorated = || [".0", ",0", "E+", "e+"].iter().any(|it| text.find(it) > Some(0));
    let whole_number = || {
        let number: f32 = text.replace(',', ".").parse().ok()?;
        NUMBERS.split(' ').nth(number as usize).filter(|it| it.parse() == Ok(number))
    };
    match text.as_bytes() {
        b"NA" | b"None" | b"null" | b"NULL" | b"nil" | b"NaN" | b"nan" | b"NAN" => "",
        // SadMan writes `u5` for a 5 that the player entered.
        [b'u', b'1'..=b'9'] => &text[1..],
        [_, _, _, ..] if is_decorated() => whole_number().unwrap_or(text),
        _ => text,
    }
}

/// Whether a character can be a cell in a grid of digits.
pub fn is_digit_or_blank(character: char) -> bool {
    matches!(character, '0'..='9' | 'x' | 'X' | 'o' | 'O') || BLANKS.contains(&character)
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

/// In a larger grid, O is a value or a typo for the value 0.
fn is_blank_in(size: Size, text: &str) -> bool {
    is_blank(text) || size.side() <= 9 && matches!(text, "o" | "O")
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
        cells: &[&str],
        size: Size,
        are_apart: bool,
        symbols: Option<Alphabet>,
    ) -> Result<Spelling, String> {
        let (blanks, filled): (Vec<&str>, _) = cells.iter().partition(|it| is_blank_in(size, it));
        let zeros = blanks.iter().filter(|it| it.starts_with('0')).count();
        let blanks = blanks.len() - zeros;
        let lists = filled.iter().filter(|it| it.len() > 1).count();
        let has = |class: fn(&u8) -> bool| filled.iter().any(|it| it.as_bytes().iter().any(class));
        let (has_letters, has_digits) = (has(u8::is_ascii_alphabetic), has(u8::is_ascii_digit));
        let side = size.side();
        let are_numbers = side > 9 && are_apart && !has_letters;
        // Numbers count from 1, unless a few zeros stand among other blanks.
        let may_count_from_zero = blanks > zeros && (1..=side).contains(&zeros);

        let letters = Alphabet::starting_at('A', size).filter(|_| has_letters && !has_digits);
        let alphabet = match symbols.or(letters) {
            Some(given) if [0, side].contains(&given.symbols().len()) => given,
            Some(other) => {
                let count = other.symbols().len();
                return Err(format!("the grid is {size}, but --symbols lists {count}"));
            }
            None if side > 9 && !are_numbers && !filled.is_empty() => {
                digits_and_letters(cells, size, zeros > side, blanks + lists == 0)?
            }
            None if may_count_from_zero && !filled.contains(&&*side.to_string()) => {
                let which = format!("give --symbols 0-{} or --symbols 1-{side}", side - 1);
                return Err(format!("0 may be a value or a blank here: {which}"));
            }
            None => Alphabet::NUMBERS,
        };
        let is_lower_case = has_letters && !has(u8::is_ascii_uppercase);
        Ok(Spelling {
            size,
            alphabet: if is_lower_case { alphabet.in_lower_case() } else { alphabet },
            are_numbers: are_numbers || (side > 9 && alphabet == Alphabet::NUMBERS),
            are_marks_likely: blanks == 0 && (zeros == 0 || has_letters) || lists > 2,
        })
    }

    pub fn cell(&self, text: &str) -> Option<Cell> {
        match self.value(text) {
            Some(value) => Some(Cell::Value(value)),
            None if is_blank_in(self.size, text) => Some(Cell::Empty),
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

/// Chooses between `0-F` and `1-9A-G`, or their like for other sizes.
fn digits_and_letters(
    cells: &[&str],
    size: Size,
    are_zeros_many: bool,
    are_zeros_the_only_blanks: bool,
) -> Result<Alphabet, String> {
    let run = |first| Alphabet::starting_at(first, size);
    let Some((from_zero, from_one)) = run('0').zip(run('1')) else {
        return Ok(Alphabet::narrow(size));
    };
    let (text, last) = (cells.concat().to_uppercase(), from_one.spell(size.side() as u8));
    let which = format!("give --symbols {from_zero} or --symbols {from_one}");
    match (text.contains('0') && !are_zeros_many, text.contains(&last) || are_zeros_many) {
        (true, false) => Ok(from_zero),
        (false, true) => Ok(from_one),
        (true, true) if are_zeros_the_only_blanks => Ok(from_one),
        (true, true) => Err(format!("both 0 and {last} look like values: {which}")),
        (false, false) => Err(format!(
            "neither 0 nor {last} occurs, so the symbols can be read in two ways: {which}"
        )),
    }
}
