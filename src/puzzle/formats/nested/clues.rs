//! The clues of a variant in nested data: terms in a program, and their texts in JSON.

use itertools::Itertools;

use super::search::VARIABLE;
use super::tree::Node;
use crate::Term;
use crate::puzzle::Clue;
use crate::puzzle::formats::listed;

/// The nodes of a program as clues, if they all are.
pub fn all_of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Option<Vec<Clue>> {
    let is_named = |node: &Node| {
        let name = if node.items.is_empty() { &node.text } else { &node.key };
        let is_term = node.is_term || node.items.is_empty() && node.key.is_empty();
        is_term && !node.is_string && name.starts_with(char::is_lowercase)
    };
    nodes.map(|node| is_named(node).then(|| source(node)?.parse().ok())?).collect()
}

/// The Prolog text that a node was made from. The tree bounds its depth, and so this recursion.
pub fn source(node: &Node) -> Option<String> {
    let items: Vec<String> = node.items.iter().map(source).collect::<Option<_>>()?;
    let (key, items) = (&node.key, items.join(","));
    Some(match &*node.text {
        text if node.is_string => Term::atom(text).to_string(),
        VARIABLE => return None,
        "" if node.is_term => format!("{key}({items})"),
        "" => format!("{key}[{items}]"),
        text if key.is_empty() => text.to_owned(),
        text => format!("{key}={text}"),
    })
}

/// Whether a node that was not taken for clues may have been meant as some. A count of them is not.
pub fn may_be_some(node: &Node) -> bool {
    let is_word = |it: &Node| it.text.starts_with(char::is_alphabetic) && it.text != "null";
    let lists_atoms =
        node.key.is_empty() && all_of(node.items.iter()).is_some_and(|it| !it.is_empty());
    lists_atoms || node.key == "clues" && node.walk().any(is_word)
}

/// The item of a record that lists clues for a grid beside it, and those clues.
pub fn beside_a_grid(record: &Node) -> Option<(&Node, Vec<Clue>)> {
    let lists = record.items.iter().enumerate().filter(|(_, item)| !item.items.is_empty());
    let found = lists.filter_map(|(index, list)| {
        let clues = if record.is_term {
            let clues = all_of(list.items.iter()).filter(|_| list.key.is_empty())?;
            // A list of atoms before the grid is more likely to describe it.
            let is_last = index + 1 == record.items.len();
            (is_last || listed::shows_a_puzzle(&[], &clues)).then_some(clues)?
        } else {
            let clue = |item: &Node| item.is_string.then(|| item.text.parse().ok())?;
            (list.key == "clues").then(|| list.items.iter().map(clue).collect::<Option<_>>())??
        };
        Some((list, clues))
    });
    found.exactly_one().ok().filter(|_| record.items.len() > 1)
}
