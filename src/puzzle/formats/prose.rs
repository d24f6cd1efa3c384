//! The text between puzzles: titles, comments and rules, and whatever no other format took.

use super::found::{Found, excerpt, unused};
use super::text::lines::{LINE_LIMIT, too_long};
use super::text::{Line, Lines, Notation, Role, looks_like_data, square};
use super::triples::Triple;
use super::{Reader, fpuzzles};
use crate::puzzle::{ReadError, Size};

pub fn read(line: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    if line.role() != Role::Prose && !line.is_filled() {
        return Some(1);
    }
    let (text, number) = (line.plain().trim(), line.number);
    if let Some(why) = fpuzzles::empty_link(line) {
        found.remark(format!("line {number}: {why}"));
    } else if stands_for_a_puzzle(line, lines, found) {
        found.push_titled(Err(fault(line)), 1);
    } else {
        if is_data(line) {
            found.remark(unused(&excerpt(text), number));
        }
        (found.title, found.has_titles) = (Some(title(text)), true);
    }
    Some(1)
}

/// The error for a line that stands where a puzzle should.
fn fault(line: &Line) -> ReadError {
    let (cells, number) = (Notation::Characters.cells(line.plain()), line.number);
    let miscount = square::of_run(&cells, false, number, line.options).err();
    let shown = excerpt(line.plain().trim());
    let cause = format!("line {number} is not a puzzle: {shown} (a comment starts with #)");
    miscount.filter(|_| line.is_filled()).unwrap_or(ReadError::at(number, cause))
}

/// A number is a title, and a longer triple may be a date.
fn is_data(line: &Line) -> bool {
    let text = line.plain().trim();
    let is_triple = Triple::starts(text) && text.len() == "1/2/3".len();
    is_triple || looks_like_data(text) || line.is_filled() && text.parse::<u16>().is_err()
}

pub fn refuse_overlong(line: &Line, reader: &mut Reader) -> Option<usize> {
    let cause = || too_long(&format!("line {}", line.number), LINE_LIMIT);
    (line.text.len() > LINE_LIMIT).then(|| reader.found.push_titled(line.error(cause()), 1))
}

pub fn title(text: &str) -> String {
    text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// Whether a line is more likely a broken puzzle than a title, by its length or its neighbours.
fn stands_for_a_puzzle(line: &Line, lines: &mut Lines, found: &Found) -> bool {
    let follows_a_line = found.last_line == Some(line.number - 1);
    if line.is_filled() {
        let is_long = Notation::Characters.cells(line.plain()).len() > Size::MAX;
        let is_alone = line.is_first && lines.peek(1).is_none();
        return is_long || is_alone || follows_a_line && (is_data(line) || !found.has_titles);
    }
    let words: Vec<&str> = line.text.split_whitespace().take(3).collect();
    let is_numbered = matches!(words[..], [_, it] if title(it).parse::<u32>().is_ok());
    let is_heading = found.has_titles || is_numbered || line.text.contains(':');
    let is_puzzle = |it: &Line| it.puzzle().is_some_and(Result::is_ok) || it.text.starts_with('{');
    let mut below =
        lines.from(1).take(Size::MIN).take_while(|it| it.role() == Role::Prose || is_puzzle(it));
    follows_a_line && !is_heading && below.any(|it| is_puzzle(&it))
}
