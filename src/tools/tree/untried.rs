//! The alternatives that the nodes on the current path have yet to try, and the leaves that they
//! become if they never are.

use itertools::Itertools;
use std::collections::VecDeque;

use super::{ClauseLabel, Node, NodeId, Place, Status, Tree};
use crate::load::clauses::{candidates, head_matches};
use crate::machine::Machine;
use crate::program::{ClauseId, Generation, Location};
use crate::report::Excerpt;
use crate::syntax::{self, clipped};
use crate::term::{Atom, Cell};
use crate::tools::events::brief;

/// More clauses than this share one leaf when they are dropped together.
const MOST_LEAVES: usize = 6;

const LONGEST_LABEL: usize = 120;

/// A clause as it was when its predicate was called.
struct Candidate {
    id: ClauseId,
    born: Generation,
    number: usize,
    matches: bool,
}

enum Alternatives {
    Clauses(VecDeque<Candidate>),
    /// What a leaf is to call them.
    Others(&'static str),
}

struct Choice {
    node: NodeId,
    /// That of the choice point that leads to them.
    level: usize,
    alternatives: Alternatives,
}

pub struct Untried {
    choices: Vec<Choice>,
    shows_unmatched: bool,
}

impl Untried {
    pub fn new(shows_unmatched: bool) -> Untried {
        Untried { choices: Vec::new(), shows_unmatched }
    }

    /// Matches a goal with every clause of its predicate, so that indexing makes no difference.
    pub fn add_clauses(
        &mut self,
        m: &mut Machine,
        node: NodeId,
        level: usize,
        (module, goal): (Atom, Cell),
    ) {
        let Some(predicate) = m.heap.functor(goal).and_then(|it| m.program.resolve(module, it))
        else {
            return;
        };
        let mut likely = candidates(m, predicate, goal).into_iter().peekable();
        let mut candidates = VecDeque::new();
        for (id, number) in m.program.clause_ids(predicate).zip(1..).collect_vec() {
            let matches = likely.next_if_eq(&id).is_some() && head_matches(m, id, goal);
            if matches || self.shows_unmatched {
                let born = m.program.clause(id).born;
                candidates.push_back(Candidate { id, born, number, matches });
            }
        }
        self.choices.push(Choice { node, level, alternatives: Alternatives::Clauses(candidates) });
    }

    pub fn add_others(&mut self, node: NodeId, level: usize, what: &'static str) {
        self.choices.push(Choice { node, level, alternatives: Alternatives::Others(what) });
    }

    /// Notes that backtracking has come back for what `add_others` left at a level.
    pub fn resume(&mut self, level: usize) {
        self.choices.retain(|choice| choice.level != level);
    }

    /// Notes that the head of a clause has matched the goal of a node, and returns its label.
    pub fn enter(
        &mut self,
        m: &mut Machine,
        tree: &mut Tree,
        node: NodeId,
        id: ClauseId,
    ) -> Option<ClauseLabel> {
        let choice = self.choices.iter_mut().rfind(|choice| choice.node == node)?;
        let Alternatives::Clauses(candidates) = &mut choice.alternatives else {
            return None;
        };
        let position = candidates.iter().position(|candidate| candidate.id == id)?;
        let passed = candidates.drain(..position).collect_vec();
        let own = candidates.pop_front()?;
        self.leave_unmatched(m, tree, node, passed);
        Some(label(m, &own))
    }

    /// Notes that a node has tried all its clauses. The rest did not match after all.
    pub fn exhaust(&mut self, m: &mut Machine, tree: &mut Tree, level: usize) {
        let is_own = |choice: &mut Choice| choice.level == level;
        if let Some(Choice { node, alternatives: Alternatives::Clauses(rest), .. }) =
            self.choices.pop_if(is_own)
        {
            self.leave_unmatched(m, tree, node, rest.into());
        }
    }

    /// Makes leaves of the alternatives whose choice points, from `level` up, have gone.
    pub fn drop_from(&mut self, m: &mut Machine, tree: &mut Tree, level: usize, status: Status) {
        let dropped = self.choices.extract_if(.., |choice| choice.level >= level).collect_vec();
        for Choice { node, alternatives, .. } in dropped.into_iter().rev() {
            match alternatives {
                Alternatives::Clauses(candidates) => {
                    let (matching, others) = candidates.into_iter().partition(|it| it.matches);
                    add_leaves(m, tree, node, matching, Node { status, ..Node::default() });
                    self.leave_unmatched(m, tree, node, others);
                }
                Alternatives::Others(what) => {
                    let note = Some(what.to_owned());
                    tree.add_child(Node { parent: Some(node), status, note, ..Node::default() });
                }
            }
        }
    }

    fn leave_unmatched(
        &self,
        m: &mut Machine,
        tree: &mut Tree,
        node: NodeId,
        clauses: Vec<Candidate>,
    ) {
        if self.shows_unmatched {
            let note = Some("head does not match".to_owned());
            add_leaves(
                m,
                tree,
                node,
                clauses,
                Node { status: Status::Failure, note, ..Node::default() },
            );
        }
    }
}

fn add_leaves(
    m: &mut Machine,
    tree: &mut Tree,
    parent: NodeId,
    clauses: Vec<Candidate>,
    like: Node,
) {
    for (index, clause) in clauses.iter().take(MOST_LEAVES).enumerate() {
        let mut leaf =
            Node { parent: Some(parent), clause: Some(label(m, clause)), ..like.clone() };
        if index + 1 == MOST_LEAVES && clauses.len() > MOST_LEAVES {
            let others = format!("and {} more like it", clauses.len() - MOST_LEAVES);
            leaf.note = Some(leaf.note.into_iter().chain([others]).join(", "));
        }
        tree.add_child(leaf);
    }
}

fn label(m: &mut Machine, candidate: &Candidate) -> ClauseLabel {
    let number = candidate.number;
    let Some(clause) = m.program.stored(candidate.id, candidate.born) else {
        return ClauseLabel { number, text: "(retracted)".to_owned(), place: None };
    };
    let Some(location) = clause.location() else {
        let term = m.heap.load(&clause.term);
        let names = m.heap.variables(term).into_iter().zip((0..).map(syntax::variable_name));
        let text = brief::texts(m, &[term], names.collect(), LONGEST_LABEL).concat();
        return ClauseLabel { number, text, place: None };
    };
    let source =
        syntax::on_one_line(Excerpt::at(&m.program, location).source().unwrap_or_default());
    ClauseLabel { number, text: clipped(source, LONGEST_LABEL), place: Some(place(m, location)) }
}

pub fn place(m: &Machine, location: Location) -> Place {
    let excerpt = Excerpt::at(&m.program, location);
    Place { file: excerpt.file().to_owned(), line: excerpt.line }
}

impl Tree {
    /// Adds a node among the children of its parent, which stay in the order of their clauses.
    /// Alternatives that a commit prunes come after the one that it commits to.
    pub(super) fn add_child(&mut self, node: Node) -> NodeId {
        let (id, parent) = (self.nodes.len(), node.parent);
        let number = node.clause.as_ref().map_or(usize::MAX, |clause| clause.number);
        self.nodes.push(node);
        if let Some(parent) = parent {
            let is_earlier = |&child: &NodeId| match &self.nodes[child].clause {
                Some(clause) => clause.number <= number,
                None => self.nodes[child].status != Status::Cut,
            };
            let position = self.nodes[parent].children.partition_point(is_earlier);
            self.nodes[parent].children.insert(position, id);
        }
        id
    }

    pub(super) fn add_subtree(&mut self, owner: NodeId, root: Node) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(root);
        self.nodes[owner].subtrees.push(id);
        id
    }
}
