//! Reads OpenSudoku collections, and other XML that keeps a puzzle in an attribute or as text.

use itertools::Itertools;
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

use super::{Entry, Puzzle, ReadError, ReadOptions, tree};

/// The parser recurses for each level.
const DEPTH_LIMIT: usize = 64;

pub fn starts(text: &str) -> bool {
    let after = text.strip_prefix('<').and_then(|rest| rest.chars().next());
    after.is_some_and(|c| matches!(c, '?' | '!') || c.is_alphabetic())
}

pub fn read(text: &str, options: ReadOptions) -> Vec<Entry> {
    if is_too_deep(text) {
        let cause = format!("the XML is nested more than {DEPTH_LIMIT} deep");
        return vec![Err(ReadError::of_input(cause))];
    }
    let skipped = text.len() - text.trim_start().len();
    let mut line = 1 + text[..skipped].matches('\n').count();
    let text = &text[skipped..];
    let parsing =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = match Document::parse_with_options(text, parsing) {
        Ok(document) => document,
        Err(error) => {
            let line = line + error.pos().row as usize - 1;
            return vec![Err(ReadError::at(line, format!("bad XML: {error}")))];
        }
    };
    let mut entries = Vec::new();
    let mut counted = 0;
    for element in document.descendants().filter(Node::is_element) {
        let start = element.range().start;
        line += text[counted..start].matches('\n').count();
        counted = start;
        for found in tree::find(&members(element), options) {
            entries.push(match found {
                Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
                Err(cause) => Err(ReadError::at(line, cause)),
            });
        }
    }
    entries
}

/// An upper bound, since a tag is taken to be open unless it plainly closes.
fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let skip = |end: &str| tag.split_once(end).map_or("", |(_, after)| after);
        rest = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => skip("-->"),
            [b'!', b'[', ..] => skip("]]>"),
            [b'?', ..] => skip("?>"),
            [b'!', ..] => tag,
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                tag
            }
            _ => {
                depth += usize::from(!closes_itself(tag));
                tag
            }
        };
        if depth > DEPTH_LIMIT {
            return true;
        }
    }
    false
}

fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    for (previous, character) in tag.chars().tuple_windows() {
        match character {
            '<' => break,
            '"' | '\'' if quote.is_none() => quote = Some(character),
            '>' if quote.is_none() => return previous == '/',
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    false
}

/// An element's attributes and content, as the object that JSON would have for them.
fn members(element: Node) -> Value {
    let mut members = Map::new();
    let tag = element.tag_name().name();
    if tree::names_a_solution(tag) {
        return Value::Null;
    }
    for attribute in element.attributes() {
        let value = saved_game(attribute.value()).unwrap_or_else(|| attribute.value().to_owned());
        members.insert(attribute.name().to_owned(), value.into());
    }
    let children = element.children().filter(Node::is_element).collect_vec();
    let is_row = |child: &Node| child.has_tag_name("row") || child.has_tag_name("tr");
    let content = match &children[..] {
        [] => element.text().map(|text| text.trim().into()),
        rows if rows.iter().all(is_row) => Some(rows.iter().map(|&it| row(it)).collect()),
        _ => None,
    };
    let content = content.filter(|content: &Value| content != "");
    members.extend(content.map(|content| ("value".to_owned(), content)));
    Value::Object(members)
}

/// A row as its text, or as the texts of its cells.
fn row(row: Node) -> Value {
    let text = |node: Node| Value::from(node.text().unwrap_or_default().trim());
    let cells = row.children().filter(Node::is_element).map(text).collect_vec();
    if cells.is_empty() { text(row) } else { cells.into() }
}

/// The givens of a game in progress: `version: 1`, then `value|notes|editable|` for each cell.
fn saved_game(data: &str) -> Option<String> {
    let (_version, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = cells.trim().trim_end_matches('|').split('|').collect_vec();
    let per_cell = Some(fields.len() / 81).filter(|&count| count >= 3)?;
    let given = |cell: &[&str]| match cell {
        [value, .., "0"] => value.to_string(),
        _ => "0".to_owned(),
    };
    Some(fields.chunks(per_cell).map(given).collect())
}
