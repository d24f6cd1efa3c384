//! Finds the puzzles in nested data, and says what it leaves unused beside them.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;

use super::shapes::{as_triples, as_whole, has_blanks, is_blank, triple};
use super::tree::Node;
use super::{clues, keys};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::found::{Found, excerpt, solves};
use crate::puzzle::formats::text::looks_like_data;
use crate::puzzle::formats::{fpuzzles, listed, read_embedded};
use crate::puzzle::{ReadError, ReadOptions};

/// The text of a program's named variable, which is a blank.
pub const VARIABLE: &str = "?";

/// How likely a key is to hold the puzzle of its record, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Puzzle(usize),
    Other,
    /// A key that should hold a puzzle, and does not.
    Broken(usize),
    Solution,
}

/// An item of a record, with the puzzles in it.
struct Part<'a> {
    rank: Rank,
    node: &'a Node,
    entries: Vec<Entry>,
}

impl<'a> Part<'a> {
    fn of(node: &'a Node, entries: Vec<Entry>) -> Part<'a> {
        let are_full = entries.iter().flatten().all(|puzzle| puzzle.grid.is_full());
        let rank = match keys::puzzle_rank(&node.key) {
            Some(rank) => Rank::Puzzle(rank),
            None if are_full && keys::names_a_solution(&node.key) => Rank::Solution,
            None => Rank::Other,
        };
        Part { rank, node, entries }
    }

    /// In `{"monday": …}`, the key is all the name that the puzzle has.
    fn name_by_key(&mut self) {
        let is_bare = self.node.items.iter().all(|item| item.key.is_empty());
        let has_name = self.entries.iter().flatten().any(|puzzle| puzzle.name.is_some());
        if self.rank == Rank::Other && is_bare && !has_name && self.node.key != "value" {
            name(&mut self.entries, Some(self.node.key.clone()));
        }
    }
}

#[derive(Default)]
pub struct Search {
    pub options: ReadOptions,
    /// Most of a program's lists are no puzzles, and are not meant to be.
    pub is_program: bool,
    /// What a program calls the puzzle that it is in the middle of.
    pub name: Option<String>,
    /// The puzzles so far in the outermost node, for placing an error within a long line.
    pub count: usize,
    /// Whether the outermost node comes in parts, so that its puzzles may be in another.
    pub is_partial: bool,
    /// The keys of settings that have had their note, which one in a file is enough for.
    noted: HashSet<String>,
}

impl Search {
    pub fn new(options: ReadOptions) -> Search {
        Search { options, ..Search::default() }
    }

    /// Passes on the puzzles of an outermost node.
    pub fn report(&mut self, node: &Node, found: &mut Found) {
        let mut entries = self.find(node);
        name(&mut entries, self.name.clone());
        if entries.is_empty() && !self.is_partial && self.is_data(node) {
            found.remark(node.unused());
        }
        let are_several = self.count + entries.len() > 1;
        for mut entry in entries {
            self.count += 1;
            if let Err(error) = &mut entry
                && are_several
                && error.line == Some(node.line)
            {
                error.cause = format!("puzzle {}: {}", self.count, error.cause);
            }
            found.push(entry);
        }
    }

    /// The tree bounds the depth of its nodes, and so this recursion.
    pub fn find(&mut self, node: &Node) -> Vec<Entry> {
        let mut entries = match node.items.is_empty() {
            true => self.in_string(node),
            false => self.in_record(node),
        };
        if self.is_program && !entries.is_empty() && !is_meant_as_puzzle(node) {
            let is_pattern = node.walk().any(|it| it.text == VARIABLE) && !has_values(node);
            entries.retain(|entry| entry.is_ok() && !is_pattern);
        }
        entries
    }

    /// Dates, ids and prose are strings too, so only a long run of cells counts as a broken puzzle.
    fn in_string(&self, node: &Node) -> Vec<Entry> {
        if !node.is_string || node.text.len() < 16 || keys::is_among(&node.key, &keys::NAMES) {
            return Vec::new();
        }
        let is_attempt =
            || node.text.matches(|c: char| c.is_ascii_digit() || c == '.').count() > 50;
        let mut entries = read_embedded(&node.text, node.line, self.options);
        entries.retain(|entry| entry.is_ok() || is_attempt());
        entries
    }

    /// Takes the puzzles under the likeliest key that has any, and notes the other data.
    fn in_record(&mut self, record: &Node) -> Vec<Entry> {
        if fpuzzles::is_one(record) {
            return vec![fpuzzles::read(record)];
        }
        // The arguments of a goal may be triples, but only a list has clues among them.
        if let Some(entry) = as_triples(&record.items, self.options, !record.is_term) {
            return vec![entry];
        }
        let Some((list, clues)) = clues::beside_a_grid(record) else {
            return self.among(&record.items.iter().collect_vec(), record);
        };
        let outer = self.options;
        self.options.size = listed::stated_size(&clues).or(outer.size);
        let others = record.items.iter().filter(|&item| !std::ptr::eq(item, list)).collect_vec();
        let mut entries = self.among(&others, record);
        self.options = outer;
        match &mut entries[..] {
            [Ok(puzzle)] => puzzle.clues.extend(clues.into_iter().filter(|it| it.size().is_none())),
            [Err(_)] => {}
            [] => return self.find(list),
            _ => entries.iter_mut().flatten().for_each(|it| it.add_note(&list.unused())),
        }
        entries
    }

    fn among(&mut self, items: &[&Node], record: &Node) -> Vec<Entry> {
        let mut groups: IndexMap<&str, Vec<&Node>> = IndexMap::new();
        items.iter().for_each(|&item| groups.entry(&item.key).or_default().push(item));
        let parts = groups.values().flat_map(|group| self.parts(group)).collect_vec();
        let ranks = parts.iter().filter(|part| !part.entries.is_empty()).map(|part| part.rank);
        let best = ranks.min().filter(|&rank| rank != Rank::Solution || !self.is_partial);
        let (mut taken, left): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|it| Some(it.rank) == best && !it.entries.is_empty());
        // The keys of a puzzle and its solution may not say which is which.
        if let [one, other] = &taken[..]
            && let ([Ok(first)], [Ok(second)]) = (&one.entries[..], &other.entries[..])
            && one.node.key != other.node.key
            && (solves(&first.grid, &second.grid) || solves(&second.grid, &first.grid))
        {
            taken.remove(usize::from(second.grid.is_full()));
        }
        let mut entries = taken.into_iter().flat_map(|part| part.entries).collect_vec();
        name(&mut entries, record.member(&keys::NAMES).map(str::to_owned));
        if let Some(puzzle) = entries.iter_mut().flatten().next() {
            for Part { rank, node, entries } in left.iter().filter(|it| it.rank != Rank::Solution) {
                let has_puzzle = !matches!(rank, Rank::Broken(_)) && !entries.is_empty();
                if has_puzzle || clues::may_be_some(node) || self.is_data(node) {
                    puzzle.add_note(&node.unused());
                }
            }
        }
        entries
    }

    /// The puzzles in the items of a record that share a key. Together they may be the rows of one.
    fn parts<'a>(&mut self, group: &[&'a Node]) -> Vec<Part<'a>> {
        let is_list = group[0].key.is_empty() || group.len() > 1;
        if let Some(entries) = is_list.then(|| as_whole(group, self.options)).flatten() {
            return vec![Part::of(group[0], entries)];
        }
        let mut parts = group.iter().map(|node| Part::of(node, self.find(node))).collect_vec();
        // In a list of puzzles, whatever else stands there must keep its place.
        let count = parts.iter().filter(|part| !part.entries.is_empty()).count() + self.count;
        for part in parts.iter_mut().filter(|part| part.entries.is_empty()) {
            part.entries.extend(self.broken(part.node, count > 1));
            if let (Rank::Puzzle(rank), false) = (part.rank, is_list) {
                part.rank = Rank::Broken(rank);
            }
        }
        if !is_list {
            parts[0].name_by_key();
        }
        parts
    }

    /// The error for a node without puzzles, if its key or its place promises one.
    fn broken(&self, node: &Node, is_among_puzzles: bool) -> Option<Entry> {
        let cause = match (keys::puzzle_rank(&node.key), node.is_string) {
            _ if self.is_program => return None,
            (Some(_), true) if node.text.is_empty() => format!("{:?} is empty", node.key),
            (Some(_), true) => format!("{} is not a puzzle: {}", node.key, excerpt(&node.text)),
            (Some(..4), false) => format!("{} is not a puzzle", node.key),
            _ if is_among_puzzles && node.key.is_empty() => {
                format!("{} is not a puzzle", node.describe())
            }
            _ => return None,
        };
        let entry = read_embedded(&node.text, node.line, self.options).pop();
        Some(entry.unwrap_or(Err(ReadError::at(node.line, cause))))
    }

    /// Whether a node that is not used deserves a note.
    fn is_data(&mut self, node: &Node) -> bool {
        let texts = node.walk().flat_map(|it| it.text.split(|c: char| !c.is_ascii_digit()));
        let has_numbers = texts.filter(|digits| !digits.is_empty()).nth(2).is_some();
        let describes = keys::names_a_description(&node.key);
        match node.scalar() {
            _ if triple(node).is_some() => true,
            Some(text) if self.is_program => looks_like_data(text),
            Some("" | "false" | "null") => false,
            Some(_) if describes => false,
            Some(_) if node.key.is_empty() || has_numbers || self.noted.len() > 100 => true,
            Some(_) => self.noted.insert(node.key.clone()),
            None if self.is_program => {
                has_numbers && !describes && node.walk().all(|it| it.text != VARIABLE)
            }
            None => has_numbers || !describes,
        }
    }
}

fn name(entries: &mut [Entry], name: Option<String>) {
    if let ([Ok(puzzle)], Some(name)) = (entries, name.filter(|name| !name.is_empty())) {
        puzzle.name = Some(name);
    }
}

fn has_values(node: &Node) -> bool {
    node.walk().any(|it| it.text.contains(|c| matches!(c, '1'..='9')))
}

/// Blanks among values tell a puzzle from a program's own tables.
pub fn is_meant_as_puzzle(node: &Node) -> bool {
    let is_open = |text: &str| is_blank(text) || has_blanks(text);
    has_values(node)
        && node.walk().any(|it| it.scalar().is_some_and(is_open) || triple(it).is_some())
}
