//! Builds nested data from the brackets or tags of JSON, XML or a program, in bounded memory.
//!
//! A list is held until it closes, and is then searched for puzzles. One that outgrows any puzzle
//! is a collection, and is searched a part at a time.

use super::keys;
use super::search::Search;
use crate::puzzle::ReadError;
use crate::puzzle::formats::found::{Found, excerpt, unused};

const DEPTH_LIMIT: usize = 128;
/// More characters than the largest puzzle takes, with every candidate pencilled in.
const HEAVIEST_PUZZLE: usize = 1 << 18;

/// A piece of text, a list of nodes without keys, or a record of nodes with keys.
#[derive(Default)]
pub struct Node {
    pub key: String,
    pub line: usize,
    pub text: String,
    /// Whether the text was quoted, unlike a number or a word.
    pub is_string: bool,
    /// Whether the items stood in parentheses, as the arguments of a goal do.
    pub is_term: bool,
    pub items: Vec<Node>,
    /// The number of characters in its items, while it is open.
    pub weight: usize,
}

impl Node {
    pub fn leaf(key: String, text: String, is_string: bool, line: usize) -> Node {
        Node { key, line, text, is_string, ..Node::default() }
    }

    pub fn scalar(&self) -> Option<&str> {
        self.items.is_empty().then(|| self.text.trim())
    }

    pub fn member(&self, known: &[&str]) -> Option<&str> {
        self.items.iter().find(|item| keys::is_among(&item.key, known))?.scalar()
    }

    /// What to call it in a message.
    pub fn describe(&self) -> String {
        match self.walk().find(|it| !it.key.is_empty()) {
            Some(named) => excerpt(&named.key),
            None => self.scalar().map_or("a list".to_owned(), excerpt),
        }
    }

    /// The note that says that it was left out.
    pub fn unused(&self) -> String {
        unused(&self.describe(), self.line)
    }

    /// This node and all those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|it| stack.extend(it.items.iter().rev())))
    }
}

#[derive(Default)]
pub struct Tree {
    /// The nodes that are not yet closed, from the outermost.
    pub open: Vec<Node>,
    pub search: Search,
}

impl Tree {
    pub fn open(&mut self, node: Node) -> Result<(), ReadError> {
        if self.open.len() == DEPTH_LIMIT {
            self.open.clear();
            let cause = format!("the data is nested deeper than the limit of {DEPTH_LIMIT} levels");
            return Err(ReadError::at(node.line, cause));
        }
        self.open.push(node);
        Ok(())
    }

    pub fn close(&mut self, found: &mut Found) {
        if let Some(node) = self.open.pop() {
            self.add(node, found);
        }
    }

    pub fn add(&mut self, node: Node, found: &mut Found) {
        if self.open.last().is_some_and(|parent| parent.weight > HEAVIEST_PUZZLE) {
            self.let_go(found);
        }
        if let Some(parent) = self.open.last_mut() {
            parent.weight += node.weight + node.key.len() + node.text.len() + 2;
            parent.items.push(node);
        } else {
            self.search.report(&node, found);
            (self.search.count, self.search.is_partial) = (0, false);
        }
    }

    /// Searches all that is held, as if each open node closed here and opened again.
    fn let_go(&mut self, found: &mut Found) {
        let held = self.open.iter_mut().rev().map(|node| {
            let Node { line, is_term, .. } = *node;
            std::mem::replace(
                node,
                Node { key: node.key.clone(), line, is_term, ..Node::default() },
            )
        });
        let outermost = held.reduce(|inner, mut outer| {
            outer.items.push(inner);
            outer
        });
        self.search.is_partial = true;
        self.search.report(&outermost.unwrap_or_default(), found);
    }
}
