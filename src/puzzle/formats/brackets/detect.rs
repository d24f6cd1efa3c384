//! Tells the lines of JSON or of a program from rows and titles, which may have brackets too.

use crate::puzzle::formats::text::{Line, Lines, Role, looks_like_data, typography};
use crate::puzzle::formats::triples::Triple;

const OPENINGS: [&str; 6] = ["/*", ":- ", "?- ", "{\"", "{'", "[{"];
const SIGNS: [&str; 9] = ["[[", "{{", "[{", "([", "=[", "={", "=((", "/[", "):-"];

/// Whether a line shows by itself that it is code.
pub fn is_code(line: &Line) -> bool {
    let text = line.text.trim_start();
    let is_grid_in_quotes = text.starts_with(['"', '[']) && text.contains("\\n");
    if is_grid_in_quotes || OPENINGS.iter().any(|it| text.starts_with(it)) {
        return true;
    }
    let is_other = text.starts_with(|c: char| "#%./".contains(c) || c.is_ascii_digit());
    if is_other || !text.bytes().any(|it| matches!(it, b'[' | b'{' | b'(')) {
        return text.starts_with(char::is_lowercase) && text.trim_end().ends_with(" :-");
    }
    let text = typography::without_ending(typography::without_opening(text));
    let unquoted = text.split('"').step_by(2).flat_map(str::chars);
    let code: String = unquoted.filter(|c| !c.is_whitespace()).take(4096).collect();
    // A puzzle of one line may have a list in its remarks.
    let is_puzzle = |word: &str| word.len() == 81 && !word.contains(['"', '\'', '[', '{', '(']);
    let has_signs = has_lists(&code) || lists_strings(line, text) || goes_on(line, text, &code);
    has_signs && !text.split([' ', ',', ';', '\t']).any(is_puzzle)
}

/// Lists within lists, lists of triples, or a goal whose arguments are lists or blanks.
fn has_lists(code: &str) -> bool {
    let is_goal = code.starts_with(char::is_lowercase) && code.contains('(');
    SIGNS.iter().any(|sign| code.contains(sign))
        || code.split('[').skip(1).any(Triple::starts)
        || is_goal && (code.contains("(_,") || code.contains(",["))
}

/// `["..3..56.2", …]`, unlike the row `["5", "3", …]`.
fn lists_strings(line: &Line, text: &str) -> bool {
    let items = text.strip_prefix('[').unwrap_or_default();
    items.trim_start().starts_with(['"', '\'']) && line.role() != Role::Row
}

/// Whether a list or a call goes on below, unlike a row in brackets or a tag such as `[Puzzle]`.
fn goes_on(line: &Line, text: &str, code: &str) -> bool {
    let is_open = code.matches(['[', '{', '(']).count() > code.matches([']', '}', ')']).count();
    let awaits_item = code.ends_with(['[', '(', ',']) || code.len() >= 4096;
    // Prose has parentheses too, but not right after a word.
    let has_call = text.split('(').rev().skip(1).any(|it| it.ends_with(char::is_alphanumeric));
    let is_code = has_call || code.contains(['[', '{', '=']);
    match code.strip_prefix(['[', '{']) {
        _ if !is_open => false,
        Some(items) => awaits_item || line.is_first && !items.starts_with(char::is_alphabetic),
        None => awaits_item && is_code && line.role() == Role::Prose,
    }
}

/// A brace by itself may also open a block of C.
pub fn opens_object(line: &Line, lines: &mut Lines) -> bool {
    line.text.trim_start().starts_with('{')
        && line.plain().trim() == "{"
        && lines.peek(1).is_some_and(|next| next.text.trim_start().starts_with(['"', '\'']))
}

/// Whether a line belongs to the program above it, unlike a grid that is pasted among its clauses.
pub fn continues_program(line: &Line, is_in_arguments: bool) -> bool {
    let text = line.text.trim_start_matches(['>', ' ', '\t']);
    let has = |signs: &str| text.contains(|c| signs.contains(c));
    match line.role() {
        Role::Row | Role::Puzzle if is_in_arguments => has(",/[]{}()\"'"),
        _ if is_in_arguments => true,
        _ if Triple::starts(text) => false,
        Role::Row => has("=(<>\\"),
        Role::Puzzle => has("\"'"),
        Role::Prose if looks_like_data(text) => {
            has("([{\"'") || text.trim_end().ends_with([',', '.'])
        }
        _ => true,
    }
}
