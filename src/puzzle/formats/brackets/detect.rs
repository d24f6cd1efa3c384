//! Tells the lines of JSON or of a program from rows and titles, which may have brackets too.

use crate::puzzle::formats::text::role::looks_like_data;
use crate::puzzle::formats::text::typography::without_markup;
use crate::puzzle::formats::text::{Line, Lines, Role};
use crate::puzzle::formats::triples::Triple;

const OPENINGS: [&str; 6] = ["/*", ":- ", "?- ", "{\"", "{'", "[{"];
const SIGNS: [&str; 9] = ["[[", "{{", "[{", "([", "=[", "={", "=((", "/[", "):-"];

/// Whether a line shows by itself that it is code.
pub fn is_code(line: &Line) -> bool {
    let text = line.text.trim_start();
    let is_grid_in_quotes = text.starts_with('"') && text.contains("\\n");
    if is_grid_in_quotes || OPENINGS.iter().any(|it| text.starts_with(it)) {
        return true;
    }
    let is_other = text.starts_with(|c: char| "#%./".contains(c) || c.is_ascii_digit());
    if is_other || !text.bytes().any(|it| matches!(it, b'[' | b'{' | b'(')) {
        return text.starts_with(char::is_lowercase) && text.trim_end().ends_with(" :-");
    }
    let text = without_markup(text);
    let unquoted = text.split('"').step_by(2).flat_map(str::chars);
    let code: String = unquoted.filter(|c| !c.is_whitespace()).take(4096).collect();
    let is_goal = code.starts_with(char::is_lowercase) && code.contains('(');
    let has_lists = SIGNS.iter().any(|sign| code.contains(sign))
        || code.split('[').skip(1).any(Triple::starts)
        || is_goal && (code.contains("(_,") || code.contains(",["));
    match text.strip_prefix(['[', '{']) {
        Some(items) => has_lists || is_more_than_a_row(line, items, &code),
        None => (has_lists || goes_on(text, &code) && !is_cells(line)) && !has_a_puzzle(text),
    }
}

/// A row in brackets, or a tag such as `[Puzzle]`, is short and closes on its line.
fn is_more_than_a_row(line: &Line, items: &str, code: &str) -> bool {
    let opens_file = line.is_first && !items.starts_with(char::is_alphabetic);
    let has_strings = items.trim_start().starts_with('"') && line.role() != Role::Row;
    is_open(code) && (opens_file || code.ends_with(['[', '(', ',']))
        || has_strings
        || items.len() >= 4096
}

/// Whether a list or a call goes on below. Prose has parentheses too, but not right after a word.
fn goes_on(text: &str, code: &str) -> bool {
    let has_call = text.split('(').rev().skip(1).any(|it| it.ends_with(char::is_alphanumeric));
    is_open(code) && code.ends_with(['[', '(', ',']) && (has_call || code.contains(['[', '{', '=']))
}

fn is_open(code: &str) -> bool {
    code.matches(['[', '{', '(']).count() > code.matches([']', '}', ')']).count()
}

/// A puzzle of one line may have a list in its remarks.
fn has_a_puzzle(text: &str) -> bool {
    let mut words = text.split([' ', ',', ';', '\t']);
    words.any(|word| word.len() == 81 && !word.contains(['"', '\'', '[', '{', '(']))
}

/// A brace by itself may also open a block of C.
pub fn opens_object(line: &Line, lines: &mut Lines) -> bool {
    line.text.trim_start().starts_with('{')
        && line.parsed().text.trim() == "{"
        && lines.peek(1).is_some_and(|next| next.text.trim_start().starts_with(['"', '\'']))
}

fn is_cells(line: &Line) -> bool {
    matches!(line.role(), Role::Row | Role::Puzzle)
}

/// Whether a line belongs to the program above it, unlike a grid that is pasted among its clauses.
pub fn continues_program(line: &Line, is_in_arguments: bool) -> bool {
    let text = line.text.trim_start_matches(['>', ' ', '\t']);
    let has = |signs: &str| text.contains(|c| signs.contains(c));
    match line.role() {
        _ if is_in_arguments => !is_cells(line) || has(",/[]{}()\"'"),
        _ if Triple::starts(text) => false,
        Role::Row => has("=(<>\\"),
        Role::Puzzle => has("\"'"),
        Role::Prose if looks_like_data(text) => {
            has("([{\"'") || text.trim_end().ends_with([',', '.'])
        }
        _ => true,
    }
}
