//! Tells what part a line of text can play: a row of cells, a frame, a comment or prose.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{alpha1, anychar, char, digit1, one_of, space0};
use nom::combinator::{all_consuming, recognize, verify};
use nom::{IResult, Parser};

use crate::puzzle::Size;

/// The characters that always stand for an empty cell. `0` and `x` may be values instead.
pub const BLANKS: [char; 5] = ['.', '_', '-', '*', '?'];
/// The letters that stand for an empty cell in a grid of digits.
pub const RINGS: [char; 2] = ['o', 'O'];
/// The characters that stand between cells or boxes in a frame.
pub const WALLS: [char; 3] = ['|', '!', ':'];
/// The characters that stand between the fields of a table.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// The characters around a value that say how it was found, or that quote it.
pub const TRIMMINGS: [char; 13] =
    ['[', ']', '(', ')', '{', '}', '<', '>', '~', '\'', '"', '`', '▸'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Comment,
    /// Part of a frame.
    Rule,
    /// Nothing but this character and walls, as in `---|---|---`: a rule or an empty row.
    RuleOrRow(char),
    /// Cells, whether of one row or of a whole puzzle.
    Row,
    /// Anything else. A puzzle may still be somewhere in it.
    Prose,
}

/// The line in the few characters that the rest of the reader knows.
pub fn normalise(text: String) -> String {
    rings_as_dots(plain_characters(text))
}

/// Turns `oo3oo56o2` into `..3..56.2`, which cannot be taken for a word. Where O is a value, it
/// comes once in a row, or else among other letters.
fn rings_as_dots(text: String) -> String {
    let divides = |c: char| c == ' ' || c == '"' || WALLS.contains(&c) || DELIMITERS.contains(&c);
    let is_cells = |group: &str| {
        let mut characters = group.trim_end_matches(divides).chars();
        characters.all(|c| c.is_ascii_digit() || RINGS.contains(&c))
            && group.matches(RINGS).count() > 1
            && !group.contains('0')
    };
    if !text.contains(RINGS) {
        return text;
    }
    (text.split_inclusive(divides))
        .map(|group| if is_cells(group) { group.replace(RINGS, ".") } else { group.to_owned() })
        .collect()
}

/// Removes colour, and replaces typographic characters by their plain likenesses.
fn plain_characters(text: String) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    let mut plain = String::new();
    let mut rest = text.as_str();
    while let Some(character) = rest.chars().next() {
        if let Ok((after, _)) = colour_code(rest) {
            rest = after;
            continue;
        }
        rest = &rest[character.len_utf8()..];
        match character {
            '…' => plain += "...",
            '·' | '•' | '∙' | '⋅' | '・' | '□' | '○' | '◦' => plain.push('.'),
            '‐'..='―' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            '‘' | '’' | '“' | '”' => plain.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '─'..='╿' => plain.push('='),
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xFEE0) as u8)),
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\x1A' => {}
            '\t' => plain.push('\t'),
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}

fn colour_code(text: &str) -> IResult<&str, &str> {
    let parameters = take_while(|c: char| c.is_ascii_digit() || c == ';');
    recognize((tag("\x1B["), parameters, anychar)).parse(text)
}

/// The line without a remark at its end, a forum's `[code]` tags or a leading `Row 3:`.
pub fn without_remark(text: &str) -> &str {
    let text = without_markup(text);
    let starts = [" # ", "\t# ", " //", "\t//", " % ", "\t% ", " <-", "[/"];
    let end = starts.iter().filter_map(|start| text.find(start)).min();
    let text = &text[..end.unwrap_or(text.len())];
    let row_name = (tag_no_case("row"), space0, digit1, one_of(":=)"));
    let opening: IResult<_, _> = alt((tag_no_case("[code]"), recognize(row_name))).parse(text);
    opening.map_or(text, |(rest, _)| rest)
}

/// The line without the signs of a quoted mail, of an item in YAML, or of a row's end in LaTeX.
fn without_markup(text: &str) -> &str {
    let text = text.trim_start_matches("> ");
    let item = text.trim_start().strip_prefix("- ");
    let text = item.filter(|it| it.starts_with(['[', '"', '\''])).unwrap_or(text);
    let is_latex = text.trim_start().starts_with('|') && text.ends_with("|.");
    &text[..text.len() - usize::from(is_latex)]
}

pub fn kind(line: &str) -> Kind {
    let text = line.trim();
    if text.is_empty() && line.matches('\t').count() < 3 {
        return Kind::Blank;
    }
    if comment(text).is_ok() {
        return Kind::Comment;
    }
    let text = without_remark(line).trim();
    match frame(text) {
        Some(kind) => kind,
        None if date(text).is_err() && is_row(without_remark(line)) => Kind::Row,
        None => Kind::Prose,
    }
}

fn comment(text: &str) -> IResult<&str, &str> {
    let remark = |start| recognize((tag(start), alpha1));
    let (hash, percent, slashes, fence) = (tag("#"), tag("%"), tag("//"), tag("```"));
    alt((hash, percent, slashes, fence, remark("; "), remark("-- "))).parse(text)
}

/// A date in figures, which is made of the same characters as a row.
fn date(text: &str) -> IResult<&str, &str> {
    let digits = |fewest, most| take_while_m_n(fewest, most, |c: char| c.is_ascii_digit());
    let year = || verify(digits(4, 4), |year: &str| ("1900".."2100").contains(&year));
    let day = || digits(2, 2);
    let year_first = recognize((year(), one_of("-./"), day(), one_of("-./"), day()));
    let year_last = recognize((day(), one_of("-./"), day(), one_of("-./"), year()));
    let slashed = recognize((digits(1, 2), char('/'), digits(1, 2), char('/'), digits(2, 4)));
    all_consuming(alt((year_first, year_last, slashed))).parse(text)
}

fn frame(text: &str) -> Option<Kind> {
    let is_frame = |c: char| " \t|!:.'*_-=+~#/\\".contains(c);
    if !text.chars().all(is_frame) {
        return None;
    }
    let fills = text.chars().filter(|c| !" \t|!:".contains(*c));
    match fills.unique().collect_vec()[..] {
        [] | ['.'] => None,
        [fill @ ('-' | '_' | '*')] if !text.contains(':') => Some(Kind::RuleOrRow(fill)),
        _ => Some(Kind::Rule),
    }
}

/// Whether a character can be a cell in a grid of digits.
pub fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || BLANKS.contains(&character) || matches!(character, 'x' | 'X')
}

/// Whether a word is how R, Python or a database writes a missing value.
pub fn names_nothing(word: &str) -> bool {
    matches!(word, "NA" | "None" | "null" | "NULL" | "nil" | "NaN" | "nan")
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_digit_or_blank(character)
}

/// The stretches of a row between spaces, walls and delimiters.
pub fn groups(text: &str) -> impl Iterator<Item = &str> {
    let divides = |c: char| {
        matches!(c, ' ' | '/' | '+')
            || WALLS.contains(&c)
            || DELIMITERS.contains(&c)
            || TRIMMINGS.contains(&c)
    };
    text.split(divides).filter(|group| !group.is_empty())
}

/// Large grids have letters for values, so the work is in telling those from words.
fn is_row(text: &str) -> bool {
    let groups = groups(text).filter(|it| !names_nothing(it)).collect_vec();
    let characters = || groups.iter().flat_map(|group| group.chars());
    let count = characters().count();
    let dividers = text.matches(['|', '\t', ';', ',']).count();
    if count < 4 && dividers < 3 || dividers > 2 * Size::MAX && !text.contains('|') {
        return false;
    }
    let has_word = |group: &&str| {
        let mut pairs = group.chars().tuple_windows();
        pairs.any(|(first, second)| is_letter(first) && is_letter(second))
    };
    if !groups.iter().any(has_word) {
        let strays = characters().filter(|&c| !c.is_ascii_alphanumeric() && !BLANKS.contains(&c));
        return strays.count() * 2 <= count;
    }
    if has_one_stray_word(text, &groups) {
        return true;
    }
    if !characters().all(|c| c.is_ascii() || c == '∅') {
        return false;
    }
    is_lettered_row(&groups) || is_lettered_pencil_marks(&groups)
}

/// A row of single cells in which one went wrong, as in `;;3;;#N/A;;;9;`.
fn has_one_stray_word(text: &str, groups: &[&str]) -> bool {
    let is_cell = |group: &str| group.len() <= 2 && group.chars().all(is_digit_or_blank);
    let cells = groups.iter().filter(|group| is_cell(group)).count();
    let is_wide = cells >= 8 || text.matches(DELIMITERS).count() >= 8;
    is_wide && cells >= 2 && groups.len() <= cells + 2
}

/// Even groups of early letters, as in `HD-- N-P- FL-K ----`.
fn is_lettered_row(groups: &[&str]) -> bool {
    let groups = match groups {
        [label, rest @ ..] if label.len() <= 2 && !rest.is_empty() => rest,
        all => all,
    };
    let cells = groups.concat().to_ascii_uppercase();
    let letters = || cells.chars().filter(|&c| is_letter(c));
    // A row that has lost a cell is still a row, but a word such as ACED is not.
    let letter_count = cells.len() + usize::from(letters().count() < cells.len());
    let is_early = |letter: char| (letter as usize - 'A' as usize) < letter_count;
    let faults = letters().filter(|&c| !is_early(c)).count() + letters().duplicates().count();
    let (shortest, longest) =
        (groups.iter().map(|group| group.len())).minmax().into_option().unwrap_or_default();
    let is_large = cells.len() >= 12;
    longest - shortest <= usize::from(is_large) && faults <= usize::from(is_large)
}

/// Many cells that each list their candidates in order, as in `3AF 7 12BC`.
fn is_lettered_pencil_marks(groups: &[&str]) -> bool {
    let is_ordered = |group: &&str| {
        let symbols = group.chars().filter(char::is_ascii_alphanumeric);
        symbols.map(|c| c.to_ascii_uppercase()).is_sorted()
    };
    let has_label = groups.first().is_some_and(|it| it.parse::<u8>().is_ok());
    groups.len() >= 4 && groups[usize::from(has_label)..].iter().all(is_ordered)
}
