//! The text between puzzles: titles, comments and rules, and whatever no other format took.

use super::found::{Found, excerpt, unused};
use super::fpuzzles;
use super::text::role::looks_like_data;
use super::text::{Line, Lines, Role};
use crate::puzzle::{ReadError, Size};

pub fn read(line: &Line, lines: &mut Lines, found: &mut Found) {
    let (text, number) = (line.parsed().text.trim(), line.number);
    if line.role() != Role::Prose {
        return;
    }
    if let Some(why) = fpuzzles::empty_link(line) {
        return found.remark(format!("line {number}: {why}"));
    }
    if found.last_line == Some(number - 1) && !found.has_titles && stands_for_a_puzzle(line, lines)
    {
        let shown = excerpt(text);
        let cause = format!("line {number} is not a puzzle: {shown} (a comment starts with #)");
        return found.push_titled(Err(ReadError::at(number, cause)), Some(number));
    }
    if looks_like_data(text) {
        found.remark(unused(&excerpt(text), number));
    }
    (found.title, found.has_titles) = (Some(title(text)), true);
}

pub fn title(text: &str) -> String {
    text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// Whether prose that follows a puzzle of one line is no heading, and has another directly below.
fn stands_for_a_puzzle(line: &Line, lines: &mut Lines) -> bool {
    let words: Vec<&str> = line.text.split_whitespace().take(3).collect();
    let is_numbered = matches!(words[..], [_, it] if title(it).parse::<u32>().is_ok());
    let is_puzzle = |it: &Line| it.parsed().puzzle.is_some() || it.text.starts_with('{');
    let mut below =
        lines.from(1).take(Size::MIN).take_while(|it| it.role() == Role::Prose || is_puzzle(it));
    !is_numbered && !line.text.contains(':') && below.any(|it| is_puzzle(&it))
}
