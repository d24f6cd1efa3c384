//! How values are spelt: as numbers, or as one character each.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Size;

/// The order in which a range such as `0-F` runs.
const ORDER: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The spelling of a grid's values.
///
/// It is parsed from `numbers`, or from the symbols in order, with ranges: `0-F`, `1-9A-G`, `A-P`.
///
/// ```
/// let hex: gridlog::puzzle::Alphabet = "0-F".parse()?;
/// assert_eq!(hex.spell(11), "A");
/// assert_eq!(hex.value_of('0'), Some(1));
/// # Ok::<(), gridlog::puzzle::AlphabetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// ASCII letters and digits, the first of which stands for 1. None at all means numbers.
    symbols: [u8; Size::MAX],
    len: u8,
}

impl Alphabet {
    /// Decimal numbers from 1.
    pub const NUMBERS: Alphabet = Alphabet { symbols: [0; Size::MAX], len: 0 };

    /// An alphabet of one character a value: `1-9` and then letters, or from `0` for size 36.
    #[doc(hidden)]
    pub fn narrow(size: Size) -> Alphabet {
        Alphabet::starting_at('1', size)
            .or(Alphabet::starting_at('0', size))
            .unwrap_or(Alphabet::NUMBERS)
    }

    /// The run of digits and then letters that begins with `first`, if it is long enough.
    pub(super) fn starting_at(first: char, size: Size) -> Option<Alphabet> {
        let start = ORDER.find(first)?;
        ORDER.get(start..start + size.side()).map(Alphabet::of)
    }

    fn of(text: &str) -> Alphabet {
        let mut alphabet = Alphabet::NUMBERS;
        alphabet.symbols[..text.len()].copy_from_slice(text.as_bytes());
        alphabet.len = text.len() as u8;
        alphabet
    }

    pub(super) fn in_lower_case(mut self) -> Alphabet {
        self.symbols.make_ascii_lowercase();
        self
    }

    /// The symbols in order, which are none for numbers.
    pub(super) fn symbols(&self) -> &[u8] {
        &self.symbols[..self.len.into()]
    }

    /// The value that one character stands for, in either letter case.
    pub fn value_of(&self, symbol: char) -> Option<u8> {
        if *self == Alphabet::NUMBERS {
            return symbol.to_digit(10).filter(|&d| d > 0).map(|d| d as u8);
        }
        let matches = |&known: &u8| symbol.eq_ignore_ascii_case(&known.into());
        Some(self.symbols().iter().position(matches)? as u8 + 1)
    }

    /// How `value` is written. A value that has no symbol is written as a number.
    pub fn spell(&self, value: u8) -> String {
        match self.symbols().get(usize::from(value).wrapping_sub(1)) {
            Some(&symbol) => char::from(symbol).to_string(),
            None => value.to_string(),
        }
    }

    /// The number of characters in the longest value of a grid.
    #[doc(hidden)]
    pub fn width(&self, size: Size) -> usize {
        self.spell(size.side() as u8).len()
    }
}

impl Default for Alphabet {
    fn default() -> Alphabet {
        Alphabet::NUMBERS
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Alphabet, AlphabetError> {
        let range = text.split_once('-');
        match range.and_then(|(first, last)| Some((first, last.parse::<usize>().ok()?))) {
            Some(("1", _)) => return Ok(Alphabet::NUMBERS),
            Some(("0", last @ 10..Size::MAX)) => {
                return format!("0-{}", &ORDER[last..=last]).parse();
            }
            _ if text.eq_ignore_ascii_case("numbers") => return Ok(Alphabet::NUMBERS),
            _ => {}
        }
        let symbols = expand_ranges(&text.to_ascii_uppercase())?;
        if let Some(repeated) = symbols.chars().duplicates().next() {
            return Err(AlphabetError(format!("{repeated} is listed twice")));
        }
        Size::new(symbols.len()).map_err(|error| AlphabetError(error.to_string()))?;
        Ok(Alphabet::of(&symbols))
    }
}

fn expand_ranges(text: &str) -> Result<String, AlphabetError> {
    let place = |symbol: char| {
        ORDER
            .find(symbol)
            .ok_or_else(|| AlphabetError(format!("{symbol:?} is not a letter or a digit")))
    };
    let mut symbols = String::new();
    let mut rest = text.chars().filter(|c| !matches!(c, ',' | ' ')).peekable();
    while let Some(first) = rest.next() {
        let last = match rest.next_if_eq(&'-') {
            Some(dash) => rest.next().unwrap_or(dash),
            None => first,
        };
        let (from, to) = (place(first)?, place(last)?);
        if from > to {
            return Err(AlphabetError(format!("{first}-{last} runs backwards")));
        }
        symbols += &ORDER[from..=to];
    }
    Ok(symbols)
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = String::from_utf8_lossy(self.symbols()).to_ascii_uppercase();
        match symbols.as_bytes() {
            [] => f.write_str("numbers"),
            &[first, .., last] if ORDER.contains(&symbols) => {
                write!(f, "{}-{}", char::from(first), char::from(last))
            }
            _ => f.write_str(&symbols),
        }
    }
}

/// Why a text does not describe an [`Alphabet`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlphabetError(String);

impl fmt::Display for AlphabetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (try 0-F, 1-9A-G, A-P or numbers)", self.0)
    }
}

impl std::error::Error for AlphabetError {}
