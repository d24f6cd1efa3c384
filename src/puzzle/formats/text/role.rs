//! Tells what part a line of text can play: a puzzle, a row of one, a frame, a comment or prose.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{all_consuming, recognize, verify};
use nom::{IResult, Parser};

use super::cells::{BLANKS, is_digit_or_blank, names_nothing};
use super::cut;
use super::lines::{LINE_LIMIT, Line};
use super::typography;
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::line;
use crate::puzzle::{Alphabet, Size};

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
    pub fn of(line: &Line) -> Parsed {
        let whole = typography::normalise(&line.text);
        let text = typography::without_markup(&whole).to_owned();
        let mut puzzle = None;
        let role = if whole.trim_matches([' ', '\t', '>']).is_empty()
            && whole.matches('\t').count() < 3
        {
            Role::Blank
        } else if whole.len() > LINE_LIMIT || date(text.trim_matches(cut::divides)).is_ok() {
            Role::Prose
        } else if is_comment(whole.trim()) {
            Role::Comment
        } else if let Some(role) = frame(&text) {
            role
        } else {
            puzzle = line::parse(&whole, &text, line);
            match puzzle.as_ref().is_none_or(line::could_be_a_row) {
                true if is_row(&text, line.options.symbols) && !names_a_cell(&text) => Role::Row,
                _ if puzzle.is_some() => Role::Puzzle,
                _ => Role::Prose,
            }
        };
        Parsed { text, role, puzzle }
    }
}

fn is_comment(text: &str) -> bool {
    let remark = |start| recognize((tag::<_, _, ()>(start), alpha1));
    alt((tag("#"), tag("%"), tag("//"), tag("```"), remark("; "), remark("-- ")))
        .parse(text)
        .is_ok()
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
    let fills = text.chars().filter(|c| !matches!(c, ' ' | '\t' | '|' | '!' | ':')).dedup();
    if !fills.clone().all(|c| ".'*_-=+~#/\\".contains(c)) {
        return None;
    }
    match fills.take(2).collect_vec()[..] {
        [] | ['.'] => None,
        [fill @ ('-' | '_' | '*')] if !text.contains(':') => Some(Role::RuleOrRow(fill)),
        _ => Some(Role::Rule),
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_digit_or_blank(character)
}

/// A row is a line without words. Large grids have letters for values, which must not pass for any.
fn is_row(text: &str, symbols: Option<Alphabet>) -> bool {
    let groups = cut::groups(text).filter(|it| !names_nothing(it)).collect_vec();
    let (cells, dividers) = (groups.concat(), text.matches(['|', '\t', ';', ',']).count());
    let count = cells.chars().count();
    if count < Size::MIN && dividers < 3 || dividers > 2 * Size::MAX && !text.contains('|') {
        return false;
    }
    let is_word = |group: &&str| group.chars().map(is_letter).tuple_windows().any(|(a, b)| a && b);
    if !groups.iter().any(is_word) {
        let signs = cells.chars().filter(|c| !c.is_ascii_alphanumeric() && !BLANKS.contains(c));
        return signs.count() * 2 <= count;
    }
    let is_spelt_in = |symbols: Alphabet| {
        count == symbols.symbols().len()
            && cells.chars().all(|c| is_digit_or_blank(c) || symbols.value_of(c).is_some())
    };
    // One cell among many may have gone wrong, as in `;;3;;#N/A;;;9;`.
    let sound =
        groups.iter().filter(|it| it.len() <= 2 && it.chars().all(is_digit_or_blank)).count();
    let has_one_fault = sound.max(dividers) >= 8 && sound >= 2 && groups.len() <= sound + 2;
    has_one_fault || symbols.is_some_and(is_spelt_in) || is_lettered_row(&groups)
}

/// Values that do not repeat, as in `HD-- N-P- FL-K ----`, or lists in order, as in `3AF 7 12BC`.
fn is_lettered_row(groups: &[&str]) -> bool {
    let has_label = groups.len() > 1 && groups[0].len() <= 2;
    let parts = groups[usize::from(has_label)..].iter().map(|it| it.to_uppercase()).collect_vec();
    let cells = parts.concat();
    if !cells.chars().all(|c| c.is_ascii() || c == '∅') {
        return false;
    }
    let is_ordered = |part: &String| part.chars().filter(char::is_ascii_alphanumeric).is_sorted();
    let letters = || cells.chars().filter(|&c| is_letter(c));
    // A row that has lost a cell is still a row, but a word such as ACED is not.
    let side = cells.len() + usize::from(letters().count() < cells.len());
    let is_late = |letter: &char| *letter as usize - 'A' as usize >= side;
    let faults = letters().filter(is_late).count() + letters().duplicates().count();
    let tolerance = usize::from(cells.len() >= 12);
    let is_even = parts.iter().all(|part| part.len().abs_diff(parts[0].len()) <= tolerance);
    faults <= tolerance && is_even || groups.len() >= Size::MIN && parts.iter().all(is_ordered)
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
        let has_blanks = is_numeric(word) && (word.contains("..") || word.contains("00"));
        word.len() >= 8 && (has_blanks || word.trim_matches('.').contains(".."))
    };
    words().filter(is_number).count() >= 3 || words().any(is_run) || names_a_cell(text)
}
