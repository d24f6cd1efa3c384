//! The text between puzzles: titles, comments and rules, and whatever no other format took.

use super::common::role::looks_like_data;
use super::common::{Input, Line, Role, excerpt};
use crate::puzzle::{ReadError, Size};

pub fn read(line: &Line, input: &mut Input) {
    let (text, number) = (line.parsed().text.trim(), line.number);
    if line.parsed().role == Role::Prose {
        if stands_for_a_puzzle(line, input) {
            let shown = excerpt(text);
            let cause = format!("line {number} is not a puzzle: {shown} (a comment starts with #)");
            input.emit(Err(ReadError::at(number, cause)), Some(number));
        } else {
            if looks_like_data(text) {
                input.found.unused(&excerpt(text), number);
            }
            input.title = Some(title(text));
            input.has_titles = true;
        }
    }
    input.lines.consume(1);
}

pub fn title(text: &str) -> String {
    text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// Whether prose stands directly between two puzzles of one line, in a file that has no titles.
fn stands_for_a_puzzle(line: &Line, input: &mut Input) -> bool {
    let words: Vec<&str> = line.text.split_whitespace().take(3).collect();
    let is_numbered = matches!(words[..], [_, it] if title(it).parse::<u32>().is_ok());
    let is_heading = is_numbered || line.text.contains(':');
    if input.last_line != Some(line.number - 1) || input.has_titles || is_heading {
        return false;
    }
    let after = input.lines.from(1).take(Size::MIN).find(|it| it.parsed().role != Role::Prose);
    after.is_some_and(|line| line.parsed().puzzle.is_some())
}
