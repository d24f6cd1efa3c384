//! Builds nested data from the brackets or tags of JSON, XML or a program, in bounded memory.
//!
//! A list is held until it closes, and is then searched for puzzles. One that outgrows any puzzle
//! is a collection, and its items are searched and let go as they come.

use super::found::Found;
use super::search::Search;
use super::{excerpt, keys};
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
    pub items: Vec<Node>,
}

impl Node {
    pub fn leaf(key: String, text: String, is_string: bool, line: usize) -> Node {
        Node { key, line, text, is_string, items: Vec::new() }
    }

    pub fn scalar(&self) -> Option<&str> {
        self.items.is_empty().then(|| self.text.trim())
    }

    pub fn member(&self, keys: &[&str]) -> Option<&str> {
        let is_wanted = |item: &&Node| keys.iter().any(|key| key.eq_ignore_ascii_case(&item.key));
        self.items.iter().find(is_wanted)?.scalar()
    }

    /// What to call it in a message.
    pub fn describe(&self) -> String {
        match self.walk().find(|it| !it.key.is_empty()) {
            Some(named) => excerpt(&named.key),
            None => self.scalar().map_or("a list".to_owned(), excerpt),
        }
    }

    /// This node and all those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|it| stack.extend(it.items.iter().rev())))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Held,
    Collection,
    /// Reported as too long, or full of solutions.
    Skipped,
}

#[derive(Default)]
struct Open {
    node: Node,
    weight: usize,
    state: State,
}

#[derive(Default)]
pub struct Tree {
    open: Vec<Open>,
    pub search: Search,
}

impl Tree {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The nodes that are still open, from the outermost.
    pub fn unfinished(&self) -> impl Iterator<Item = &Node> {
        self.open.iter().map(|open| &open.node)
    }

    /// Forgets the nodes that are still open.
    pub fn clear(&mut self) {
        self.open.clear();
    }

    pub fn open(&mut self, key: String, line: usize) -> Result<(), ReadError> {
        if self.depth() == DEPTH_LIMIT {
            self.clear();
            let cause = format!("the data is nested deeper than the limit of {DEPTH_LIMIT} levels");
            return Err(ReadError::at(line, cause));
        }
        self.open.push(Open { node: Node { key, line, ..Node::default() }, ..Open::default() });
        Ok(())
    }

    pub fn close(&mut self, found: &mut Found) {
        if let Some(Open { node, weight, state: State::Held }) = self.open.pop() {
            self.attach(node, weight, found);
        }
    }

    /// Closes an element of XML, which is just its text if it has no attributes or children.
    pub fn close_with(&mut self, text: String, found: &mut Found) {
        let Some(Open { node, weight, .. }) = self.open.last_mut() else { return };
        *weight += text.len();
        if node.items.is_empty() && !text.is_empty() {
            (node.text, node.is_string) = (text, true);
        } else if !text.is_empty() {
            let text = Node::leaf("value".to_owned(), text, true, node.line);
            self.add(text, found);
        }
        self.close(found);
    }

    pub fn add(&mut self, leaf: Node, found: &mut Found) {
        let weight = leaf.text.len();
        self.attach(leaf, weight, found);
    }

    fn attach(&mut self, node: Node, weight: usize, found: &mut Found) {
        match self.open.last_mut() {
            None => self.search.report(&node, None, found),
            Some(parent) if parent.state == State::Held => {
                parent.weight += weight + node.key.len() + 2;
                parent.node.items.push(node);
                if parent.weight > HEAVIEST_PUZZLE {
                    self.let_go(found);
                }
            }
            Some(Open { state: State::Skipped, .. }) => {}
            Some(parent) => self.search.report(&node, Some(&parent.node), found),
        }
    }

    /// Makes collections of all the open nodes, so that their puzzles still come out in order.
    fn let_go(&mut self, found: &mut Found) {
        let (mut is_skipped, innermost) = (false, self.depth() - 1);
        for (depth, Open { node, state, .. }) in self.open.iter_mut().enumerate() {
            let items = std::mem::take(&mut node.items);
            is_skipped |= *state == State::Skipped;
            is_skipped |= depth > 0 && found.count > 0 && keys::names_a_solution(&node.key);
            if depth == innermost && !is_skipped && self.search.is_one_puzzle(&items) {
                let cause =
                    format!("this list is longer than the largest grid, {0}×{0}", Size::MAX);
                found.push(Err(ReadError::at(node.line, cause)));
                is_skipped = true;
            }
            *state = if is_skipped { State::Skipped } else { State::Collection };
            for item in items.iter().filter(|_| !is_skipped) {
                self.search.report(item, Some(node), found);
            }
        }
    }
}
