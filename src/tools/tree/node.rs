//! The data of a search tree. Terms are already text, so a tree outlives its query.

/// An SLD tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// The nodes in the order in which the search made them. The first is the root.
    pub nodes: Vec<Node>,
}

/// An index into [`Tree::nodes`].
pub type NodeId = usize;

/// A point of a search, with the edge that leads to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// The node that has this one among its children or its subtrees.
    pub parent: Option<NodeId>,
    /// The goals that remain, first to last. The last is `...` if some are left out. A success, a
    /// pruned branch and a clause whose head does not match have none.
    pub goals: Vec<String>,
    /// In a grammar, the list that is still to be read.
    pub input: Option<String>,
    /// How the branch ends here, if it does.
    pub status: Status,
    /// The clause on the edge from the parent.
    pub clause: Option<ClauseLabel>,
    /// The way that edge took, if it is no clause: `then`, `else`, or a decision of labelling.
    pub branch: Option<String>,
    /// What that edge did to variables, as in `X = [a|T]` or `Y in 1..3`.
    pub bindings: Vec<String>,
    /// A few words on how the branch ends, such as the violated constraint or the exception.
    pub note: Option<String>,
    /// At a success, the bindings of the query.
    pub answer: Vec<String>,
    /// Where the first goal is written.
    pub place: Option<Place>,
    /// The ways to go on from the first goal, in the order in which they are tried.
    pub children: Vec<NodeId>,
    /// The roots of the side searches that the first goal made: a negation, a condition, a findall.
    pub subtrees: Vec<NodeId>,
    /// Whether the subtrees are to be drawn folded.
    pub is_folded: bool,
}

/// How a branch ends at a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Status {
    /// It goes on in the children.
    #[default]
    Open,
    /// No goal remains.
    Success,
    /// The first goal fails. Any children are the clauses whose heads do not match it.
    Failure,
    /// A cut pruned this clause or branch before it was tried.
    Cut,
    /// A limit stopped the search here, or before it came here.
    More,
}

/// The clause that an edge used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClauseLabel {
    /// Its position in its predicate, from 1.
    pub number: usize,
    /// The clause as it is written, on one line.
    pub text: String,
    /// Where it is written, unless it was asserted.
    pub place: Option<Place>,
}

/// A line of a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{file}:{line}")]
pub struct Place {
    /// The file's name, without its folders.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}
