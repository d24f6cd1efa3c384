//! Tells what part a line of text can play: a puzzle, a row of one, a frame, a comment or prose.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{all_consuming, recognize, verify};
use nom::{IResult, Parser};

use super::cells::{is_digit_or_blank, plain};
use super::lines::{LINE_LIMIT, Line};
use super::{counts_up, row, typography};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::line;
use crate::puzzle::{Alphabet, Size};

/// More characters than a row of the largest grid takes, with every candidate pencilled in.
const LONGEST_ROW: usize = 4 * Size::MAX * Size::MAX;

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
    pub text: String,
    pub role: Role,
    pub is_filled: bool,
    pub puzzle: Option<Entry>,
}

impl Parsed {
    pub fn of(line: &Line) -> Parsed {
        let whole = typography::normalise(&line.text);
        let unquoted = typography::without_opening(&whole);
        let text = typography::without_ending(unquoted);
        let mut run = None;
        let role =
            if whole.trim_matches([' ', '\t', '>']).is_empty() && whole.matches('\t').count() < 3 {
                Role::Blank
            } else if whole.len() > LINE_LIMIT || date(text.trim_matches(row::divides)).is_ok() {
                Role::Prose
            } else if comment(whole.trim()).is_ok() {
                Role::Comment
            } else if let Some(role) = frame(text) {
                role
            } else {
                run = line::parse(unquoted, line);
                let could_be_a_row = run.as_ref().is_none_or(line::Run::could_be_a_row);
                match &run {
                    _ if could_be_a_row && is_row(text, line.options.symbols) => Role::Row,
                    Some(run) if run.entry.is_ok() || !could_be_a_row => Role::Puzzle,
                    _ => Role::Prose,
                }
            };
        let is_labels = || counts_up(text.split(row::divides).filter(|it| !it.is_empty()));
        let is_filled = role == Role::Row && line.has_data() && !is_labels();
        Parsed { text: text.to_owned(), role, is_filled, puzzle: run.map(|run| run.entry) }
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
    let fills = text.chars().filter(|c| !matches!(c, ' ' | '\t' | '|' | '!' | ':')).dedup();
    match fills.clone().take(2).collect_vec()[..] {
        [] | ['.'] => None,
        [fill @ ('-' | '_' | '*')] if !text.contains(':') => Some(Role::RuleOrRow(fill)),
        _ => { fills }.all(|c| ".'*_-=+~#/\\".contains(c)).then_some(Role::Rule),
    }
}

/// A row is a line without words.
fn is_row(text: &str, symbols: Option<Alphabet>) -> bool {
    let groups = text.split(row::parts).map(plain).filter(|it| !it.is_empty()).collect_vec();
    let (cells, delimiters) = (groups.concat(), text.matches(row::DELIMITERS).count());
    let is_word = |group: &&&str| {
        let has_letters =
            group.chars().map(char::is_alphabetic).tuple_windows().any(|(a, b)| a && b);
        has_letters && !group.chars().all(is_digit_or_blank)
    };
    let words = groups.iter().filter(is_word).count();
    // One cell among many may have gone wrong, as in `;;3;;#DIV/0!;;;9;`.
    let has_one_fault = words == 1 && groups.len() > 2 && groups.len().max(delimiters) >= 8;
    (cells.chars().count() >= Size::MIN || delimiters >= Size::MIN - 1)
        && (words == 0 || has_one_fault || are_letters_values(&groups, symbols))
        && !(text.len() > LONGEST_ROW || text.contains("==") || names_a_cell(text))
}

/// Values that do not repeat, as in `HD-- N-P- FL-K ----`, or lists in order, as in `3AF 7 12BC`.
fn are_letters_values(all: &[&str], symbols: Option<Alphabet>) -> bool {
    let has_label = all.len() > 1 && all[0].len() <= 2;
    let groups = &all[usize::from(has_label)..];
    let written = groups.concat();
    let cells = written.to_uppercase();
    let is_value = |letter: char| match symbols {
        Some(symbols) => symbols.value_of(letter).is_some(),
        None => letter as usize - ('A' as usize) < cells.len(),
    };
    let is_letter = |c: &char| c.is_alphabetic() && !is_digit_or_blank(*c);
    let letters = || cells.chars().filter(is_letter);
    let faults = letters().filter(|&it| !is_value(it)).count() + letters().duplicates().count();
    let is_list = |group: &&str| group.bytes().filter(u8::is_ascii_alphanumeric).is_sorted();
    let are_lists = all.len() >= Size::MIN && groups.iter().all(is_list);
    let is_of_one_case = written.chars().filter(is_letter).map(char::is_lowercase).all_equal();
    is_of_one_case && (are_lists || faults <= usize::from(cells.len() >= 12))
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
