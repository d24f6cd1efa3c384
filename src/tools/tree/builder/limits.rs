//! Where a tree is cut off, and what else must then be left undecided.

use super::{Branch, Builder};
use crate::compile::body;
use crate::machine::Machine;
use crate::term::{Cell, known};
use crate::tools::events::{Frame, Verdict};
use crate::tools::tree::{Node, NodeId, Status};

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub depth: usize,
    /// The same for goals that are variants, until the database changes.
    pub hash: u64,
    pub node: NodeId,
}

impl Builder {
    /// How many of its callers a goal is a variant of. One that has had an answer is a generator,
    /// and does not count.
    pub(super) fn repeats(&self, call: Call) -> usize {
        let (mut depth, mut count) = (call.depth, 0);
        for earlier in self.branches.iter().rev().filter_map(|branch| branch.call) {
            if earlier.depth < depth {
                depth = earlier.depth;
                let has_answered = self.exits.get(depth).is_some_and(|&at| at > earlier.node);
                count += usize::from(earlier.hash == call.hash && !has_answered);
            }
        }
        count
    }

    pub(super) fn check_limits(
        &mut self,
        m: &mut Machine,
        node: NodeId,
        branch: &Branch,
    ) -> Option<Verdict> {
        if self.tree.nodes.len() >= self.options.nodes {
            self.abandon(m, node, branch);
            return Some(self.stop(m));
        }
        (branch.depth > self.options.depth).then(|| self.abandon(m, node, branch))
    }

    /// Ends a branch, and gives up all that its outcome might have changed.
    pub(super) fn abandon(&mut self, m: &mut Machine, node: NodeId, branch: &Branch) -> Verdict {
        self.tree.nodes[node].status = Status::More;
        let mut inner = node;
        while let Some(outer) = self.tree.nodes[inner].parent {
            if self.tree.nodes[outer].subtrees.contains(&inner) {
                self.tree.add_child(Node {
                    parent: Some(outer),
                    status: Status::More,
                    ..Node::default()
                });
            }
            inner = outer;
        }
        let level = branch.doubt.min(branch.level);
        self.untried.drop_from(m, &mut self.tree, level, Status::More);
        Verdict::GiveUp(level)
    }

    /// Gives up a step that does not end.
    pub(super) fn leave_unfinished(&mut self, m: &mut Machine) -> Option<Verdict> {
        let branch = self.branches.last()?.clone();
        let leaf = self.tree.add_child(Node { parent: branch.step_node, ..Node::default() });
        self.hidden_events = 0;
        Some(self.abandon(m, leaf, &branch))
    }

    pub(super) fn stop(&mut self, m: &mut Machine) -> Verdict {
        self.is_stopped = true;
        self.untried.drop_from(m, &mut self.tree, 0, Status::More);
        Verdict::GiveUp(self.level)
    }
}

/// The level that a goal in a frame's clause may cut back to, if it is a cut or has one in it.
pub(super) fn cut_level(m: &Machine, goal: Cell, frame: Frame) -> Option<usize> {
    let mut pending = vec![goal];
    while let Some(goal) = pending.pop().map(|goal| m.heap.deref(goal)) {
        match m.heap.functor(goal).map(|functor| (functor.name, functor.arity)) {
            Some((known::CUT, 0)) => return Some(frame.level(&m.heap) + 1),
            Some((name, 2)) if body::is_connective(name) => pending.extend(m.heap.args(goal)),
            Some((known::COLON, 2)) => pending.push(m.heap.arg(goal, 1)),
            _ => {}
        }
    }
    None
}
