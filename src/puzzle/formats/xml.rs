//! OpenSudoku collections, and other XML that keeps a puzzle in an attribute or as text.

use std::io::Cursor;

use itertools::Itertools;
use quick_xml::escape::unescape;
use quick_xml::events::{Event, attributes::Attribute};

use super::found::Found;
use super::nested::tree::{Node, Tree};
use super::text::lines::{DOCUMENT_LIMIT, too_long};
use super::text::{Line, Lines};
use crate::puzzle::ReadError;

pub struct Xml {
    events: quick_xml::Reader<Cursor<String>>,
    tree: Tree,
    line: usize,
}

/// Whether a line starts with a tag.
pub fn starts(line: &Line) -> bool {
    let starts_tag = |c: char| matches!(c, '?' | '!') || c.is_alphabetic();
    line.text.trim_start().strip_prefix('<').is_some_and(|it| it.starts_with(starts_tag))
}

impl Xml {
    /// Takes the whole input.
    pub fn open(first: &Line, lines: &mut Lines, found: &mut Found) -> Option<Xml> {
        let mut text = String::new();
        while let Some(line) = lines.peek(0) {
            if text.len() + line.text.len() > DOCUMENT_LIMIT {
                found.push(Err(ReadError::of_input(too_long("the XML", DOCUMENT_LIMIT))));
                lines.abandon();
                return None;
            }
            text.extend([&line.text, "\n"]);
            lines.consume(1);
        }
        let events = quick_xml::Reader::from_reader(Cursor::new(text));
        let mut xml = Xml { events, tree: Tree::default(), line: first.number };
        xml.events.config_mut().expand_empty_elements = true;
        xml.tree.search.options = first.options;
        Some(xml)
    }

    /// Reads the next tag or text. Returns whether there is more to read.
    pub fn read(&mut self, found: &mut Found) -> bool {
        let start = self.position();
        let has_more = self.take_in(found).map_err(|error| found.push(Err(error))) == Ok(true);
        let read = &self.events.get_ref().get_ref().as_bytes()[start..self.position()];
        self.line += memchr::memchr_iter(b'\n', read).count();
        has_more
    }

    pub fn unread_bytes(&self) -> usize {
        self.events.get_ref().get_ref().len() + 1 - self.position()
    }

    fn position(&self) -> usize {
        self.events.get_ref().position() as usize
    }

    fn take_in(&mut self, found: &mut Found) -> Result<bool, ReadError> {
        let (line, mut buffer) = (self.line, Vec::new());
        let bad = |what: &dyn std::fmt::Display| ReadError::at(line, format!("bad XML: {what}"));
        // An entity that XML does not define stays as it is written.
        let unescaped = |text: &str| unescape(text).unwrap_or(text.into()).into_owned();
        let event = self.events.read_event_into(&mut buffer).map_err(|it| bad(&it))?;
        match (event, self.tree.open.last_mut()) {
            (Event::Start(tag), _) => {
                let key = tag.local_name().as_ref().into();
                self.tree.open(Node { key, line, ..Node::default() })?;
                for attribute in tag.attributes() {
                    let Attribute { key, value } = attribute.map_err(|it| bad(&it))?;
                    let text = givens(&unescaped(&value)).unwrap_or_else(|| unescaped(&value));
                    self.tree.add(Node::leaf(key.as_ref().into(), text, true, line), found);
                }
            }
            (Event::End(_), Some(node)) => {
                // An element with neither attributes nor children is just its text.
                let text = std::mem::take(&mut node.text).trim().to_owned();
                if node.items.is_empty() {
                    (node.is_string, node.text) = (!text.is_empty(), text);
                } else if !text.is_empty() {
                    let value = Node::leaf("value".to_owned(), text, true, node.line);
                    self.tree.add(value, found);
                }
                self.tree.close(found);
            }
            (Event::Text(more), _) if more.trim().is_empty() => {}
            (Event::Text(more), Some(node)) => node.text += &more,
            (Event::Text(_), None) => return Err(bad(&"there is text outside the elements")),
            (Event::CData(more), Some(node)) => node.text += &more,
            (Event::GeneralRef(it), Some(node)) => node.text += &unescaped(&format!("&{};", &*it)),
            (Event::Eof, Some(_)) => return Err(bad(&"an element is never closed")),
            (Event::Eof, None) => return Ok(false),
            _ => {}
        }
        Ok(true)
    }
}

/// The givens of a game in progress: `version: 1`, then `value|notes|editable|` for each cell.
fn givens(data: &str) -> Option<String> {
    let (_version, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = cells.trim().trim_end_matches('|').split('|').collect_vec();
    let per_cell = Some(fields.len() / 81).filter(|&count| count >= 3)?;
    let cells = fields.chunks(per_cell);
    Some(cells.map(|cell| if cell.last() == Some(&"0") { cell[0] } else { "0" }).collect())
}
