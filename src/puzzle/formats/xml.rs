//! OpenSudoku collections, and other XML that keeps a puzzle in an attribute or as text.

use std::io::Cursor;

use itertools::Itertools;
use quick_xml::escape::unescape;
use quick_xml::events::{Event, attributes::Attribute};

use super::Reader;
use super::found::Found;
use super::nested::{Node, Search, Tree};
use super::text::Line;
use super::text::lines::{DOCUMENT_LIMIT, too_long};
use crate::puzzle::ReadError;

pub struct Xml {
    events: quick_xml::Reader<Cursor<String>>,
    tree: Tree,
    line: usize,
}

/// Takes in the whole input if it starts with a tag, and then reads a tag or a text at a time.
pub fn read(line: &Line, Reader { lines, found, xml, .. }: &mut Reader) -> Option<usize> {
    if let Some(xml) = xml {
        let has_more = xml.take_in(found).map_err(|error| found.push(Err(error))) == Ok(true);
        return Some(usize::from(!has_more));
    }
    let tag = line.text.trim_start().strip_prefix('<').filter(|_| line.is_first)?;
    tag.strip_prefix(|c: char| matches!(c, '?' | '!') || c.is_alphabetic())?;
    // The last line stays unread until the document is.
    let mut text = line.text.clone();
    while let Some(next) = lines.peek(1) {
        text.extend(["\n", &next.text]);
        lines.consume(1);
        if text.len() > DOCUMENT_LIMIT {
            found.push(Err(ReadError::of_input(too_long("the XML", DOCUMENT_LIMIT))));
            lines.abandon();
            return Some(0);
        }
    }
    let mut events = quick_xml::Reader::from_reader(Cursor::new(text));
    events.config_mut().expand_empty_elements = true;
    let tree = Tree { open: Vec::new(), search: Search::new(line.options) };
    *xml = Some(Xml { events, tree, line: line.number });
    Some(0)
}

impl Xml {
    /// Returns whether there is more to read.
    fn take_in(&mut self, found: &mut Found) -> Result<bool, ReadError> {
        let (line, mut buffer) = (self.line, Vec::new());
        let bad = |what: &dyn std::fmt::Display| ReadError::at(line, format!("bad XML: {what}"));
        // An entity that XML does not define stays as it is written.
        let unescaped = |text: &str| unescape(text).unwrap_or(text.into()).into_owned();
        let event = self.events.read_event_into(&mut buffer).map_err(|it| bad(&it))?.into_owned();
        self.line += memchr::memchr_iter(b'\n', &buffer).count();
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
