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
    // Prose has parentheses too, but not right after a word.
    let has_call = text.split('(').rev().skip(1).any(|it| it.ends_with(char::is_alphanumeric));
    let is_open = code.matches(['[', '{', '(']).count() > code.matches([']', '}', ')']).count()
        && (has_call || code.contains(['[', '{', '=']));
    let is_list = text.starts_with(['[', '{']);
    let is_goal = code.starts_with(char::is_lowercase) && code.contains('(');
    let has_triples = code.split('[').skip(1).any(Triple::starts);
    let is_code = SIGNS.iter().any(|sign| code.contains(sign))
        || has_triples
        || is_goal && (code.contains("(_,") || code.contains(",["))
        || is_open && code.ends_with(['[', '(', ',']) && (is_list || !is_cells(line))
        || is_open && is_list && line.is_first && !text[1..].starts_with(char::is_alphabetic)
        || is_list
            && (text.len() > 4096
                || text[1..].trim_start().starts_with('"') && line.role() != Role::Row);
    // A puzzle of one line may have a list in its remarks.
    let is_puzzle = |word: &str| word.len() == 81 && !word.contains(['"', '\'', '[', '{', '(']);
    is_code && (is_list || !text.split([' ', ',', ';', '\t']).any(is_puzzle))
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
