//! Tells what part a line of text can play: a puzzle, a row of one, a frame, a comment or prose.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{all_consuming, recognize, verify};
use nom::{IResult, Parser};

use super::cells::{BLANKS, is_digit_or_blank, names_nothing};
use super::cut::{self, DELIMITERS};
use super::lines::{LINE_LIMIT, Line};
use super::typography;
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::line;
use crate::puzzle::{Alphabet, ReadOptions, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Blank,
    Comment,
    /// Part of a frame.
    Rule,
    /// Nothing but this character and walls, as in `---|---|---`: a rule or an empty row.
    RuleOrRow(char),
    Row,
    /// A whole puzzle, or an attempt at one.
    Puzzle,
    Prose,
}

pub struct Parsed {
    /// The line in plain characters, without markup.
    pub text: String,
    pub role: Role,
    /// The line read as a whole puzzle. A row of a 16×16 may also be a whole 4×4.
    pub puzzle: Option<Entry>,
}

impl Parsed {
    pub fn of(line: &Line, options: ReadOptions) -> Parsed {
        let whole = typography::normalise(&line.text);
        let text = typography::without_markup(&whole).to_owned();
        let mut puzzle = None;
        let role = if whole.trim().is_empty() && whole.matches('\t').count() < 3 {
            Role::Blank
        } else if whole.len() > LINE_LIMIT || date(text.trim()).is_ok() {
            Role::Prose
        } else if comment(whole.trim()).is_ok() {
            Role::Comment
        } else if let Some(role) = frame(&text) {
            role
        } else {
            puzzle = line::parse(&whole, line.number, options);
            match puzzle.as_ref().is_none_or(line::could_be_a_row) {
                true if is_row(&text, options.symbols) && !names_a_cell(&text) => Role::Row,
                _ if puzzle.is_some() => Role::Puzzle,
                _ => Role::Prose,
            }
        };
        Parsed { text, role, puzzle }
    }
}

fn comment(text: &str) -> IResult<&str, &str> {
    let remark = |start| recognize((tag(start), alpha1));
    alt((tag("#"), tag("%"), tag("//"), tag("```"), remark("; "), remark("-- "))).parse(text)
}

/// A date in figures, which is made of the same characters as a row.
fn date(text: &str) -> IResult<&str, &str> {
    let digits = |fewest, most| take_while_m_n(fewest, most, |c: char| c.is_ascii_digit());
    let year = || verify(digits(4, 4), |year: &str| ("1900".."2100").contains(&year));
    let year_first = recognize((year(), one_of("-./"), digits(2, 2), one_of("-./"), digits(2, 2)));
    let year_last = recognize((digits(2, 2), one_of("-./"), digits(2, 2), one_of("-./"), year()));
    let slashed = recognize((digits(1, 2), char('/'), digits(1, 2), char('/'), digits(2, 4)));
    all_consuming(alt((year_first, year_last, slashed))).parse(text)
}

fn frame(text: &str) -> Option<Role> {
    if !text.chars().all(|c| " \t|!:.'*_-=+~#/\\".contains(c)) {
        return None;
    }
    match text.chars().filter(|&c| !" \t|!:".contains(c)).unique().collect_vec()[..] {
        [] | ['.'] => None,
        [fill @ ('-' | '_' | '*')] if !text.contains(':') => Some(Role::RuleOrRow(fill)),
        _ => Some(Role::Rule),
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_digit_or_blank(character)
}

/// Large grids have letters for values, so the work is in telling those from words.
fn is_row(text: &str, symbols: Option<Alphabet>) -> bool {
    let groups = cut::groups(text).filter(|it| !names_nothing(it)).collect_vec();
    let characters = || groups.iter().flat_map(|group| group.chars());
    let (count, dividers) = (characters().count(), text.matches(['|', '\t', ';', ',']).count());
    if count < Size::MIN && dividers < 3 || dividers > 2 * Size::MAX && !text.contains('|') {
        return false;
    }
    let is_word = |group: &&str| group.chars().map(is_letter).tuple_windows().any(|(a, b)| a && b);
    if !groups.iter().any(is_word) {
        let signs = characters().filter(|&c| !c.is_ascii_alphanumeric() && !BLANKS.contains(&c));
        return signs.count() * 2 <= count;
    }
    let is_spelt_in = |symbols: Alphabet| {
        count == symbols.symbols().len()
            && characters().all(|c| is_digit_or_blank(c) || symbols.value_of(c).is_some())
    };
    let is_plain = characters().all(|c| c.is_ascii() || c == '∅');
    symbols.is_some_and(is_spelt_in)
        || has_one_stray_word(text, &groups)
        || is_plain && (is_lettered_row(&groups) || is_lettered_pencil_marks(&groups))
}

/// A row of single cells in which one went wrong, as in `;;3;;#N/A;;;9;`.
fn has_one_stray_word(text: &str, groups: &[&str]) -> bool {
    let is_cell = |group: &&&str| group.len() <= 2 && group.chars().all(is_digit_or_blank);
    let cells = groups.iter().filter(is_cell).count();
    let is_wide = cells >= 8 || text.matches(DELIMITERS).count() >= 8;
    is_wide && cells >= 2 && groups.len() <= cells + 2
}

/// Even groups of early letters, as in `HD-- N-P- FL-K ----`. A large row may have one fault.
fn is_lettered_row(groups: &[&str]) -> bool {
    let groups = &groups[usize::from(groups.len() > 1 && groups[0].len() <= 2)..];
    let cells = groups.concat().to_ascii_uppercase();
    let letters = || cells.chars().filter(|&c| is_letter(c));
    // A row that has lost a cell is still a row, but a word such as ACED is not.
    let side = cells.len() + usize::from(letters().count() < cells.len());
    let is_late = |letter: &char| *letter as usize - 'A' as usize >= side;
    let faults = letters().filter(is_late).count() + letters().duplicates().count();
    let lengths = groups.iter().map(|group| group.len()).minmax().into_option();
    let tolerance = usize::from(cells.len() >= 12);
    faults <= tolerance && lengths.is_some_and(|(least, most)| most - least <= tolerance)
}

/// Many cells that each list their candidates in order, as in `3AF 7 12BC`.
fn is_lettered_pencil_marks(groups: &[&str]) -> bool {
    let is_ordered = |group: &&str| {
        group.to_ascii_uppercase().chars().filter(char::is_ascii_alphanumeric).is_sorted()
    };
    let has_label = groups.first().is_some_and(|it| it.parse::<u8>().is_ok());
    groups.len() >= Size::MIN && groups[usize::from(has_label)..].iter().all(is_ordered)
}

fn names_a_cell(text: &str) -> bool {
    let name = |word| -> IResult<_, _> { (digit1, one_of("cC"), digit1).parse(word) };
    text.split(['r', 'R']).skip(1).any(|after| name(after).is_ok())
}

/// Whether text is more than a title: it names a cell, lists numbers, or holds a run of cells.
pub fn looks_like_data(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphanumeric() && !".-:/".contains(c));
    let is_numeric = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "./".contains(c));
    let is_number =
        |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) && is_numeric(word);
    let is_run = |word: &str| {
        word.len() >= 8 && is_numeric(word) && (word.contains("..") || word.contains("00"))
    };
    words().filter(is_number).count() >= 3 || words().any(is_run) || names_a_cell(text)
}
