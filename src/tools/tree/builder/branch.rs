//! The state of the branch that the search is on. A global variable holds its cells and its
//! index, so backtracking finds the way back to an earlier one.

use super::Builder;
use super::limits::Call;
use crate::machine::Machine;
use crate::term::Cell;
use crate::tools::tree::variables::{Names, Variables};
use crate::tools::tree::{ClauseLabel, NodeId};

/// How the search stands on one branch.
#[derive(Clone, Default)]
pub(super) struct Branch {
    pub node: Option<NodeId>,
    pub depth: usize,
    /// What the edge to the next node is to say.
    pub clause: Option<ClauseLabel>,
    pub way: Option<&'static str>,
    /// Whether the next node starts a side search.
    pub is_opening: bool,
    /// The depth of the frame that is running as one step, so that nothing below it shows.
    pub step: Option<usize>,
    /// The node of that step, which is above any decisions that it has made.
    pub step_node: Option<NodeId>,
    /// How many choice points there were at the node.
    pub level: usize,
    /// If the branch were given up, nothing could be said of the choice points from this level up:
    /// it might have cut them, or its answers might have mattered to a goal around it.
    pub doubt: usize,
    /// The same for the goals around this side search alone.
    pub outer_doubt: Option<usize>,
    /// The node's goal, if that is the program's.
    pub call: Option<Call>,
    pub names: Names,
}

/// A branch with its cells.
pub(super) struct Position {
    pub branch: Branch,
    pub variables: Variables,
    /// The list of the query's variables.
    pub query: Cell,
    /// The saved position at the node whose side search this is, or `[]`.
    pub outer: Cell,
}

impl Builder {
    pub(super) fn save(&mut self, m: &mut Machine, position: Position) {
        let Position { branch, variables, query, outer } = position;
        let parts = [Cell::size(self.branches.len()), m.heap.list(&variables.cells), query, outer];
        self.branches.push(Branch { names: variables.names, ..branch });
        let saved = m.heap.compound(self.global, &parts);
        m.set_global(self.global, saved);
    }

    pub(super) fn load(&self, m: &Machine, saved: Cell) -> Option<Position> {
        let [index, cells, query, outer] = m.heap.unpack(saved, self.global)?;
        let mut branch = self.branches.get(index.address())?.clone();
        let (names, cells) = (std::mem::take(&mut branch.names), m.heap.list_items(cells).ok()?);
        Some(Position { branch, variables: Variables { names, cells }, query, outer })
    }
}
