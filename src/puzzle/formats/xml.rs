//! OpenSudoku collections, and other XML that keeps a puzzle in an attribute or as text.

use std::io::Cursor;

use itertools::Itertools;
use quick_xml::escape::unescape;
use quick_xml::events::{Event, attributes::Attribute};

use super::common::lines::{self, DOCUMENT_LIMIT};
use super::common::tree::{Node, Tree};
use super::common::{Input, Line};
use crate::puzzle::ReadError;

#[derive(Default)]
pub struct Xml {
    /// The whole file, while it is being read.
    events: Option<quick_xml::Reader<Cursor<String>>>,
    tree: Tree,
    line: usize,
    /// The text so far of each element that is open.
    texts: Vec<String>,
}

/// Whether a line starts with a tag.
pub fn starts(line: &Line) -> bool {
    let starts_tag = |c: char| matches!(c, '?' | '!') || c.is_alphabetic();
    line.text.trim_start().strip_prefix('<').is_some_and(|it| it.starts_with(starts_tag))
}

impl Xml {
    /// Takes the whole input.
    pub fn open(&mut self, first: &Line, input: &mut Input) {
        let mut text = String::new();
        while let Some(line) = input.lines.peek(0) {
            if text.len() + line.text.len() > DOCUMENT_LIMIT {
                let cause = lines::too_long("the XML", DOCUMENT_LIMIT);
                input.found.push(Err(ReadError::of_input(cause)));
                return input.lines.abandon();
            }
            text.extend([&line.text, "\n"]);
            input.lines.consume(1);
        }
        let events = self.events.insert(quick_xml::Reader::from_reader(Cursor::new(text)));
        events.config_mut().expand_empty_elements = true;
        (self.line, self.tree.search.options) = (first.number, input.options);
    }

    /// Reads the next tag or text. Returns false if there is no XML left.
    pub fn resume(&mut self, input: &mut Input) -> bool {
        let Some(mut events) = self.events.take() else { return false };
        let (start, mut buffer) = (events.get_ref().position() as usize, Vec::new());
        let event = events.read_event_into(&mut buffer);
        let is_last = matches!(event, Ok(Event::Eof));
        match event.map_err(|it| self.bad(it)).and_then(|event| self.take_in(event, input)) {
            Err(error) => input.found.push(Err(error)),
            Ok(()) if is_last => {}
            Ok(()) => {
                let read = &events.get_ref().get_ref().as_bytes()[start..];
                let read = &read[..events.get_ref().position() as usize - start];
                self.line += read.iter().filter(|&&byte| byte == b'\n').count();
                self.events = Some(events);
            }
        }
        true
    }

    pub fn unread_bytes(&self) -> usize {
        let text = self.events.as_ref().map(quick_xml::Reader::get_ref);
        text.map_or(0, |text| text.get_ref().len() + 1 - text.position() as usize)
    }

    fn take_in(&mut self, event: Event, input: &mut Input) -> Result<(), ReadError> {
        // An entity that XML does not define stays as it is written.
        let unescaped = |text: &str| unescape(text).unwrap_or(text.into()).into_owned();
        match (event, self.texts.last_mut()) {
            (Event::Start(tag), _) => {
                self.tree.open(tag.local_name().as_ref().into(), self.line)?;
                self.texts.push(String::new());
                for attribute in tag.attributes() {
                    let Attribute { key, value } = attribute.map_err(|it| self.bad(it))?;
                    let text = givens(&unescaped(&value)).unwrap_or_else(|| unescaped(&value));
                    let leaf = Node::leaf(key.as_ref().into(), text, true, self.line);
                    self.tree.add(leaf, &mut input.found);
                }
            }
            (Event::End(_), _) => {
                let text = self.texts.pop().unwrap_or_default();
                self.tree.close_with(text.trim().to_owned(), &mut input.found);
            }
            (Event::Text(more), Some(text)) if !more.trim().is_empty() => *text += &more,
            (Event::CData(more), Some(text)) => *text += &more,
            (Event::GeneralRef(name), Some(text)) => *text += &unescaped(&format!("&{};", &*name)),
            (Event::Text(more), None) if !more.trim_ascii().is_empty() => {
                return Err(self.bad("there is text outside the elements"));
            }
            (Event::Eof, Some(_)) => return Err(self.bad("an element is never closed")),
            _ => {}
        }
        Ok(())
    }

    fn bad(&self, what: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, format!("bad XML: {what}"))
    }
}

/// The givens of a game in progress: `version: 1`, then `value|notes|editable|` for each cell.
fn givens(data: &str) -> Option<String> {
    let (_version, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = cells.trim().trim_end_matches('|').split('|').collect_vec();
    let per_cell = Some(fields.len() / 81).filter(|&count| count >= 3)?;
    Some(
        fields
            .chunks(per_cell)
            .map(|it| if it.last() == Some(&"0") { it[0] } else { "0" })
            .collect(),
    )
}
