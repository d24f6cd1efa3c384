//! What a drawing of a tree shows, whatever its format.
//!
//! As in textbooks, the way that a branch ends is a leaf of its own below the last goals.

use itertools::Itertools;

use super::lines::{self, Line};
use crate::report::counted;
use crate::tools::tree::{ClauseLabel, Node, NodeId, Status, Tree};

/// The key lists at most so many clauses.
const LONGEST_KEY: usize = 24;

/// The columns of a shape and of an edge's label, in a picture.
const SHAPE_WIDTH: usize = 40;
const LABEL_WIDTH: usize = 26;
pub const KEY_WIDTH: usize = 80;

pub struct Figure<'a> {
    /// In preorder, so each comes after its parent.
    pub shapes: Vec<Shape>,
    /// The clauses that the edges refer to by number, in the order of the program.
    pub key: Vec<&'a ClauseLabel>,
    /// How many more clauses there are than the key has room for.
    pub unlisted: usize,
}

#[derive(Default)]
pub struct Shape {
    pub parent: Option<usize>,
    /// Side searches come first.
    pub children: Vec<usize>,
    pub edge: Edge,
    pub kind: Kind,
    /// The goals, or the bindings of an answer.
    pub terms: Vec<String>,
    pub remark: Option<String>,
}

#[derive(Default)]
pub struct Edge {
    /// Whether it leads to a side search.
    pub is_side: bool,
    pub clause: Option<usize>,
    /// The branch that it takes, and its bindings.
    pub labels: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Goals,
    Success,
    Failure,
    Cut,
    More,
    /// Stands for the whole of a side search.
    Folded,
}

/// What is still to be made into a shape.
enum Part {
    Node(NodeId),
    SideSearch(NodeId),
    Folded(NodeId),
    Ending(NodeId),
}

impl Figure<'_> {
    pub fn of(tree: &Tree) -> Figure<'_> {
        let (mut shapes, mut clauses) = (Vec::<Shape>::new(), Vec::new());
        let mut pending = Vec::from_iter(tree.nodes.first().map(|_| (None, Part::Node(0))));
        while let Some((parent, part)) = pending.pop() {
            let index = shapes.len();
            let shape = match part {
                Part::Node(id) | Part::SideSearch(id) => {
                    let node = &tree.nodes[id];
                    clauses.extend(&node.clause);
                    pending.extend(parts_below(id, node).rev().map(|part| (Some(index), part)));
                    let is_side = matches!(part, Part::SideSearch(_));
                    Shape { edge: Edge { is_side, ..edge_to(node) }, ..shape_of(node) }
                }
                Part::Folded(id) => folded(tree, id),
                Part::Ending(id) => ending(&tree.nodes[id]),
            };
            shapes.push(Shape { parent, ..shape });
            if let Some(parent) = parent {
                shapes[parent].children.push(index);
            }
        }

        let mut key: Vec<&ClauseLabel> = clauses.into_iter().unique().collect();
        let unlisted = key.len().saturating_sub(LONGEST_KEY);
        key.truncate(LONGEST_KEY);
        key.sort_by_key(|&clause| (&clause.place, head_name(clause), clause.number));
        Figure { shapes, key, unlisted }
    }

    /// The key as the lines of a picture, with each clause after its number.
    pub fn key_lines(&self) -> impl Iterator<Item = Line> {
        let clauses = self.key.iter().map(|clause| format!("({}) {}", clause.number, clause.text));
        clauses.chain(self.key_remainder()).flat_map(|it| lines::for_picture(&[it], KEY_WIDTH))
    }

    /// The last line of a key that is not complete.
    pub fn key_remainder(&self) -> Option<String> {
        (self.unlisted > 0).then(|| format!("and {}", counted(self.unlisted, "more clause")))
    }
}

impl Shape {
    /// The word for the way that a branch ends. An answer's bindings speak for themselves.
    pub fn word(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Goals | Kind::Folded => None,
            Kind::Success => self.terms.is_empty().then_some("true"),
            Kind::Failure => Some("fail"),
            Kind::Cut => Some("cut"),
            Kind::More => Some("more"),
        }
    }

    /// Its word or its terms, as the lines of a picture.
    pub fn lines(&self) -> Vec<Line> {
        match self.word() {
            Some(word) => lines::for_picture(&[word], SHAPE_WIDTH),
            None => lines::for_picture(&self.terms, SHAPE_WIDTH),
        }
    }

    pub fn remark_lines(&self) -> Vec<Line> {
        lines::for_picture(self.remark.as_slice(), SHAPE_WIDTH)
    }
}

impl Edge {
    /// Its labels as the lines of a picture, where height is cheaper than width.
    pub fn lines(&self) -> Vec<Line> {
        match self.labels.len() {
            ..=3 => {
                self.labels.iter().flat_map(|l| lines::for_picture(&[l], LABEL_WIDTH)).collect()
            }
            _ => lines::for_picture(&self.labels, LABEL_WIDTH),
        }
    }

    pub fn is_bare(&self) -> bool {
        self.clause.is_none() && self.labels.is_empty()
    }
}

fn parts_below(id: NodeId, node: &Node) -> impl DoubleEndedIterator<Item = Part> {
    let side = if node.is_folded { Part::Folded } else { Part::SideSearch };
    let ends = !node.goals.is_empty() && node.status != Status::Open && node.children.is_empty();
    let sides = node.subtrees.iter().copied().map(side);
    let children = node.children.iter().copied().map(Part::Node);
    sides.chain(children).chain(ends.then_some(Part::Ending(id)))
}

fn edge_to(node: &Node) -> Edge {
    Edge {
        is_side: false,
        clause: node.clause.as_ref().map(|clause| clause.number),
        labels: node.branch.iter().chain(&node.bindings).cloned().collect(),
    }
}

fn shape_of(node: &Node) -> Shape {
    if node.goals.is_empty() {
        return ending(node);
    }
    let remark = node.input.as_ref().map(|input| format!("reading {input}"));
    Shape { terms: node.goals.clone(), remark, ..Shape::default() }
}

fn ending(node: &Node) -> Shape {
    let kind = match node.status {
        Status::Success => Kind::Success,
        Status::Failure => Kind::Failure,
        Status::Cut => Kind::Cut,
        Status::Open | Status::More => Kind::More,
    };
    Shape { kind, terms: node.answer.clone(), remark: node.note.clone(), ..Shape::default() }
}

fn folded(tree: &Tree, root: NodeId) -> Shape {
    let (mut nodes, mut answers, mut pending) = (0, 0, vec![(root, true)]);
    while let Some((id, is_own)) = pending.pop() {
        let node = &tree.nodes[id];
        nodes += 1;
        answers += usize::from(is_own && node.status == Status::Success);
        pending.extend(node.children.iter().map(|&child| (child, is_own)));
        pending.extend(node.subtrees.iter().map(|&side| (side, false)));
    }
    let remark = format!("folded: {}, {}", counted(nodes, "node"), counted(answers, "answer"));
    Shape {
        edge: Edge { is_side: true, ..Edge::default() },
        kind: Kind::Folded,
        terms: tree.nodes[root].goals.clone(),
        remark: Some(remark),
        ..Shape::default()
    }
}

/// Keeps together the clauses of a predicate that is in no file.
fn head_name(clause: &ClauseLabel) -> &str {
    clause.text.split(['(', ' ']).next().unwrap_or_default()
}
