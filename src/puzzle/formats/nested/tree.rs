//! Builds nested data from the brackets or tags of JSON, XML or a program, in bounded memory.
//!
//! A list is held until it closes, and is then searched for puzzles. One that outgrows any puzzle
//! is a collection, and its items are searched and let go as they come.

use super::keys;
use super::search::Search;
use super::shapes::as_whole;
use crate::puzzle::formats::found::{Found, excerpt, unused};
use crate::puzzle::{ReadError, Size};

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
    /// For each of the outer ones that has become a collection, whether its items are skipped.
    collections: Vec<bool>,
    /// The number of characters that the others hold.
    weight: usize,
    pub search: Search,
}

impl Tree {
    pub fn open(&mut self, node: Node) -> Result<(), ReadError> {
        if self.open.len() == DEPTH_LIMIT {
            self.forget_from(0);
            let cause = format!("the data is nested deeper than the limit of {DEPTH_LIMIT} levels");
            return Err(ReadError::at(node.line, cause));
        }
        self.open.push(node);
        Ok(())
    }

    /// Drops the nodes that have been open since `line`, after an error in them.
    pub fn forget_from(&mut self, line: usize) {
        if self.open.first().is_some_and(|node| node.line >= line) {
            self.open.clear();
            self.collections.clear();
        }
    }

    pub fn close(&mut self, found: &mut Found) {
        let Some(node) = self.open.pop() else { return };
        if self.open.len() < self.collections.len() {
            self.collections.pop();
        } else {
            self.add(node, found);
        }
    }

    pub fn add(&mut self, node: Node, found: &mut Found) {
        let is_held = self.open.len() > self.collections.len();
        let Some(parent) = self.open.last_mut().filter(|_| is_held) else {
            return self.release(&node, found);
        };
        self.weight += node.key.len() + node.text.len() + 2;
        parent.items.push(node);
        if self.weight > HEAVIEST_PUZZLE {
            self.let_go(found);
        }
    }

    /// Makes a collection of the outermost node that is held.
    fn let_go(&mut self, found: &mut Found) {
        let depth = self.collections.len();
        let items = std::mem::take(&mut self.open[depth].items);
        let mut is_skipped = self.skips(&self.open[depth], found);
        let whole = as_whole(&Vec::from_iter(&items), self.search.options);
        if !is_skipped && items.len() > Size::MAX && whole.is_some_and(|it| it.len() == 1) {
            let cause = format!("this list is longer than the largest grid, {0}×{0}", Size::MAX);
            found.push(Err(ReadError::at(self.open[depth].line, cause)));
            is_skipped = true;
        }
        self.collections.push(is_skipped);
        self.weight = 0;
        items.iter().for_each(|item| self.release(item, found));
    }

    fn release(&mut self, node: &Node, found: &mut Found) {
        self.weight = 0;
        if !self.skips(node, found) {
            self.search.report(node, self.open[..self.collections.len()].last(), found);
        }
    }

    /// The solutions in a collection come too late to be told from its puzzles by their content.
    fn skips(&self, node: &Node, found: &Found) -> bool {
        let is_solution = || found.count > 0 && keys::names_a_solution(&node.key);
        self.collections.last().is_some_and(|&is_skipped| is_skipped || is_solution())
    }
}
