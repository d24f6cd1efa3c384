//! What the tokens between brackets and commas mean: strings, variables and names.

use crate::puzzle::formats::nested::{Node, VARIABLE};
use crate::puzzle::formats::text::cells::plain;
use crate::puzzle::formats::text::typography::normalise;
use crate::puzzle::formats::triples::Triple;

/// Whether a token starts another item, as it may without a comma. In a list, a dot is a cell.
pub fn are_apart(item: &str, token: &str, in_list: bool) -> bool {
    let is_operand =
        |c: char| c.is_alphanumeric() || matches!(c, '_' | '"' | '\'') || c == '.' && in_list;
    item.ends_with(['"', '\'']) || item.ends_with(is_operand) && token.starts_with(is_operand)
}

pub fn leaf(key: String, text: String, line: usize, is_program: bool) -> Node {
    let text = if text.is_ascii() || text.starts_with('"') { text } else { normalise(&text) };
    match unquoted(&text) {
        Some(string) => Node::leaf(key, string, true, line),
        None if has_variable(&text, is_program) => {
            Node::leaf(key, VARIABLE.to_owned(), false, line)
        }
        None => Node::leaf(key, text, false, line),
    }
}

/// Whether an item is unknown, for a named variable in it. In JSON, a capital is a mistake.
fn has_variable(text: &str, is_program: bool) -> bool {
    let is_variable =
        |word: &str| word.starts_with(|c: char| c == '_' || c.is_uppercase() && is_program);
    text.bytes().any(|byte| byte >= b'A')
        && text.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_variable)
        && text != "_"
        && !plain(text).is_empty()
        && Triple::parse(text).is_none()
}

pub fn unquoted(token: &str) -> Option<String> {
    let inside = |quote| token.strip_prefix(quote)?.strip_suffix(quote);
    let text = inside('"').or(inside('\''))?;
    let unescaped = text.contains('\\').then(|| serde_json::from_str(token).ok()).flatten();
    Some(unescaped.unwrap_or_else(|| text.to_owned()))
}

/// `monday(…)` is monday, `puzzle(easy, …)` is easy, `problem(1, …)` is problem_1.
pub fn name(node: &Node) -> Option<String> {
    let is_atom = |text: &str| text.starts_with(char::is_lowercase);
    let name = if node.key.is_empty() && !node.is_string { &node.text } else { &node.key };
    match node.items.first().filter(|_| node.is_term && node.items.len() > 1) {
        Some(id) if id.text.parse::<u64>().is_ok() => Some(format!("{name}_{}", id.text)),
        Some(id) if id.text.len() < 40 && (id.is_string || is_atom(&id.text)) => {
            Some(id.text.clone())
        }
        _ => unquoted(name).or(is_atom(name).then(|| name.clone())),
    }
}
