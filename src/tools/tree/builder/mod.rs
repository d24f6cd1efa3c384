//! Grows a search tree from the stream of events.
//!
//! A node is made whenever a goal is about to run, below the latest node of the branch that the
//! search is on.

mod branch;
mod limits;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::untried::{Untried, place};
use super::variables::{Texts, Variables, equation};
use super::{Node, NodeId, Status, Tree};
use crate::compile::body;
use crate::load;
use crate::machine::Machine;
use crate::program::Location;
use crate::term::{Atom, Cell, Outcome, known};
use crate::tools::events::{
    Control, Event, Frame, Kind, Listener, Point, Ports, Remaining, Scope, Verdict,
};
use branch::{Branch, Position};
use limits::{Call, cut_level};

/// A node shows no more goals than this.
const MOST_GOALS: usize = 24;

/// A step that shows nothing of itself is given up after so many events inside it.
const MOST_HIDDEN_EVENTS: usize = 5_000_000;

/// What is drawn, and how much.
pub struct Options {
    pub depth: usize,
    pub nodes: usize,
    pub answers: usize,
    /// A branch ends at a goal that is a variant of so many callers that have had no answer.
    pub repeats: usize,
    /// The names of the predicates that are one step, each perhaps with an arity.
    pub folded: Vec<(String, Option<u32>)>,
    pub shows_unmatched: bool,
}

impl Default for Options {
    /// No limits.
    fn default() -> Options {
        let [depth, nodes, answers, repeats] = [usize::MAX; 4];
        Options { depth, nodes, answers, repeats, folded: Vec::new(), shows_unmatched: false }
    }
}

/// The listener that grows a [`Tree`].
pub struct Builder {
    options: Options,
    tree: Tree,
    /// The node that the search has most recently reached.
    latest: NodeId,
    untried: Untried,
    /// The states on the way to the current one. The global variable has its index.
    branches: Vec<Branch>,
    global: Atom,
    query_names: Vec<String>,
    /// How many choice points there were before the search.
    level: usize,
    answers: usize,
    /// For each depth, how many nodes there were when a goal there last had an answer.
    exits: Vec<usize>,
    hidden_events: usize,
    /// The goals whose side searches an exception has just broken off. One of them may catch it.
    broken_off: Vec<NodeId>,
    is_stopped: bool,
}

impl Builder {
    /// A builder for a search of `goal` that is about to start. `names` lists `Name = Variable`.
    pub fn new(m: &mut Machine, goal: Cell, names: Cell, options: Options) -> Builder {
        let variables = Variables::of_query(&m.heap, goal, names);
        let mut builder = Builder {
            untried: Untried::new(options.shows_unmatched),
            options,
            tree: Tree { nodes: Vec::new() },
            latest: 0,
            branches: Vec::new(),
            global: m.heap.atoms.system_name("$tree"),
            query_names: variables.spellings(),
            level: m.level(),
            answers: 0,
            exits: Vec::new(),
            hidden_events: 0,
            broken_off: Vec::new(),
            is_stopped: false,
        };
        let (branch, query) =
            (Branch { doubt: usize::MAX, ..Branch::default() }, m.heap.list(&variables.cells));
        builder.save(m, Position { branch, variables, query, outer: Cell::NIL });
        builder
    }

    /// The tree so far.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The whole tree. Alternatives that are still open become leaves that say there is more.
    pub fn finish(mut self, m: &mut Machine) -> Tree {
        self.untried.drop_from(m, &mut self.tree, 0, Status::More);
        (0..self.tree.nodes.len()).for_each(|node| self.settle(node));
        self.tree
    }

    /// Marks a node that is done with as a failure, unless something came of it.
    fn settle(&mut self, id: NodeId) {
        let nodes = &mut self.tree.nodes;
        let is_unmatched = |&child: &NodeId| {
            nodes[child].status == Status::Failure && nodes[child].goals.is_empty()
        };
        if nodes
            .get(id)
            .is_some_and(|it| it.status == Status::Open && it.children.iter().all(is_unmatched))
        {
            nodes[id].status = Status::Failure;
        }
    }

    /// `None` if there is nothing to say to the search.
    fn follow(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Option<Verdict> {
        let saved = m.global(self.global)?;
        self.branches.truncate(m.heap.unpack::<4>(saved, self.global)?[0].address() + 1);
        let (kind, depth, step) =
            (frame.kind(&m.heap), frame.depth(&m.heap), self.branches.last()?.step);
        let is_hidden = step.is_some_and(|step| match event {
            _ if kind == Kind::Decision => depth > step + 1,
            Event::Control(..) if kind == Kind::Program => true,
            _ => depth > step,
        });
        if is_hidden {
            self.hidden_events += 1;
            return (self.hidden_events > MOST_HIDDEN_EVENTS).then(|| self.leave_unfinished(m))?;
        }
        if let Event::Exit = event {
            self.exits.resize(self.exits.len().max(depth + 1), 0);
            self.exits[depth] = self.tree.nodes.len();
        }
        match event {
            Event::Call if kind == Kind::Decision => self.decide(m, frame, self.load(m, saved)?),
            Event::Exit if kind == Kind::Decision => self.narrow(m, frame, self.load(m, saved)?),
            Event::Conflict(conflict) => self.blame(m, conflict, self.load(m, saved)?),
            _ if kind == Kind::Decision => None,
            Event::Call => self.call(m, frame, self.load(m, saved)?),
            Event::Enter(scope) => self.enter(m, frame, scope, self.load(m, saved)?),
            Event::Control(control, point) => self.reach(m, frame, (control, point), saved),
            Event::Exit if kind == Kind::Root => self.answer(m, self.load(m, saved)?),
            Event::Exit if step == Some(depth) => self.end_step(m, frame, self.load(m, saved)?),
            Event::Redo => {
                self.untried.resume(m.level());
                None
            }
            Event::Fail => {
                self.untried.drop_from(m, &mut self.tree, m.level() + 2, Status::Cut);
                self.untried.exhaust(m, &mut self.tree, m.level() + 1);
                self.settle(self.latest);
                None
            }
            Event::Exception(ball) => self.throw(m, ball),
            Event::Exit | Event::Try { .. } => None,
        }
    }

    fn call(&mut self, m: &mut Machine, frame: Frame, mut at: Position) -> Option<Verdict> {
        let (goal, depth) = (frame.goal(&m.heap), frame.depth(&m.heap));
        let is_program = frame.kind(&m.heap) == Kind::Program;
        let remaining = frame.remaining_goals(m, MOST_GOALS + 1);
        if remaining.is_implicit && holds_at_once(m, goal) {
            return None;
        }
        let call = is_program.then(|| Call {
            depth,
            hash: FxBuildHasher.hash_one((m.heap.record(goal), m.program.generation)),
            node: self.tree.nodes.len(),
        });
        let is_repeated = call.is_some_and(|call| self.repeats(call) >= self.options.repeats);
        (at.branch.call, at.branch.level) = (call, frame.level(&m.heap));
        let node = self.grow(m, &mut at, remaining, frame.place(m));
        if is_repeated {
            self.tree.nodes[node].note = Some("the same call again".to_owned());
            return Some(self.abandon(m, node, &at.branch));
        }
        if let Some(verdict) = self.check_limits(m, node, &at.branch) {
            return Some(verdict);
        }
        let is_folded = self.is_folded(m, goal);
        self.tree.nodes[node].is_folded = is_folded && !is_program;
        if is_program && !is_folded && !is_tabled(m, frame) {
            self.untried.add_clauses(m, node, m.level(), (frame.module(&m.heap), goal));
        }
        // Each goal is one step, until a clause or a side search shows what is in it.
        let is_phrase = m.heap.functor(goal).is_some_and(|it| it.name == known::PHRASE);
        at.branch.step = (is_program || is_folded || !is_phrase).then_some(depth);
        self.save(m, at);
        None
    }

    fn is_folded(&self, m: &Machine, goal: Cell) -> bool {
        let Some(functor) = m.heap.functor(goal) else {
            return false;
        };
        let is_named = |(name, arity): &(String, Option<u32>)| {
            name == m.heap.atoms.text(functor.name) && arity.is_none_or(|it| it == functor.arity)
        };
        self.options.folded.iter().any(is_named)
    }

    fn enter(
        &mut self,
        m: &mut Machine,
        frame: Frame,
        scope: Scope,
        mut at: Position,
    ) -> Option<Verdict> {
        if !self.is_folded(m, frame.goal(&m.heap)) {
            let entered = at.branch.node.zip(scope.id(m));
            at.branch.clause =
                entered.and_then(|(node, id)| self.untried.enter(m, &mut self.tree, node, id));
            at.branch.step = None;
            at.variables.enter(m, scope);
            self.save(m, at);
        }
        None
    }

    fn end_step(&mut self, m: &mut Machine, frame: Frame, mut at: Position) -> Option<Verdict> {
        let node = at.branch.node?;
        let has_more = m.level() > frame.level(&m.heap) + 1;
        if has_more && self.tree.nodes[node].subtrees.is_empty() {
            // The choice point for its redo comes next.
            self.untried.add_others(at.branch.step_node?, m.level(), "further answers");
        }
        at.branch.step = None;
        self.save(m, at);
        None
    }

    fn reach(
        &mut self,
        m: &mut Machine,
        frame: Frame,
        (control, point): (Control, Point),
        saved: Cell,
    ) -> Option<Verdict> {
        let mut at = self.load(m, saved)?;
        if matches!(control, Control::Cut | Control::Either | Control::If) {
            let remaining = point.remaining(m, frame, MOST_GOALS + 1);
            (at.branch.call, at.branch.level) = (None, m.level());
            let node = self.grow(m, &mut at, remaining, point.place(m));
            if let Some(verdict) = self.check_limits(m, node, &at.branch) {
                return Some(verdict);
            }
        }
        match control {
            Control::Cut => {}
            Control::Either => {
                self.untried.add_others(at.branch.node?, m.level(), "the other branch")
            }
            Control::Or => self.untried.resume(m.level()),
            Control::If | Control::Open => {
                let arrow = m.heap.skeleton(known::ARROW.with_arity(2));
                self.tree.nodes[at.branch.node?].is_folded |=
                    control == Control::If && self.is_folded(m, arrow);
                at = self.open(m, at)?;
            }
            Control::Then | Control::Solved => {
                self.grow(m, &mut at, Remaining::default(), None);
                let mut outer = self.load(m, at.outer)?;
                outer.variables.adopt(at.variables);
                outer.branch.way = (control == Control::Then).then_some("then");
                at = outer;
            }
            Control::Else => {
                at = self.load(m, at.outer)?;
                at.branch.way = Some("else");
            }
        }
        self.save(m, at);
        None
    }

    /// Starts a side search at the latest node.
    fn open(&mut self, m: &mut Machine, at: Position) -> Option<Position> {
        self.save(m, at);
        let outer = m.global(self.global)?;
        let mut inner = Position { outer, ..self.load(m, outer)? };
        let branch = &mut inner.branch;
        branch.outer_doubt = Some(branch.doubt.min(branch.level));
        (branch.is_opening, branch.step, branch.way) = (true, None, None);
        Some(inner)
    }

    /// A decision of labelling leaves the goals as they are, and its edge says what it is.
    fn decide(&mut self, m: &mut Machine, frame: Frame, mut at: Position) -> Option<Verdict> {
        let labelling = frame.parent(&m.heap)?;
        let remaining = labelling.remaining_goals(m, MOST_GOALS + 1);
        let step_node = at.branch.step_node;
        (at.branch.call, at.branch.level) = (None, frame.level(&m.heap));
        let node = self.grow(m, &mut at, remaining, labelling.place(m));
        let decision = at.variables.describe(m, &[frame.goal(&m.heap)]).terms;
        self.tree.nodes[node].branch = Some(format!("try {}", decision.concat()));
        at.branch.step_node = step_node;
        let verdict = self.check_limits(m, node, &at.branch);
        self.save(m, at);
        verdict
    }

    /// What a decision has forced belongs on its own edge, and not on the next.
    fn narrow(&mut self, m: &mut Machine, frame: Frame, mut at: Position) -> Option<Verdict> {
        let remaining = frame.parent(&m.heap)?.remaining_goals(m, MOST_GOALS + 1);
        let Node { goals, input, mut bindings, .. } = describe(m, &mut at.variables, &remaining);
        let node = &mut self.tree.nodes[at.branch.node?];
        let decision = node.branch.as_ref()?;
        bindings.retain(|binding| decision.strip_prefix("try ") != Some(binding));
        (node.goals, node.input) = (goals, input);
        node.bindings.extend(bindings);
        self.save(m, at);
        None
    }

    fn blame(&mut self, m: &mut Machine, conflict: Cell, mut at: Position) -> Option<Verdict> {
        let (_, constraint) = m.strip_module(*m.heap.args(conflict).first()?, known::USER);
        let constraint = at.variables.describe(m, &[constraint]).terms.concat();
        self.tree.nodes[at.branch.node?].note = Some(format!("breaks {constraint}"));
        None
    }

    fn answer(&mut self, m: &mut Machine, mut at: Position) -> Option<Verdict> {
        let node = self.grow(m, &mut at, Remaining::default(), None);
        let values = m.heap.list_items(at.query).ok()?;
        let named = self.query_names.iter().zip(values);
        let equations: Vec<Cell> =
            named.map(|(name, value)| equation(&mut m.heap, name, value)).collect();
        let mut answer = at.variables.describe(m, &equations).terms;
        answer.retain(|line| line.split_once(" = ").is_none_or(|(name, value)| name != value));
        answer.extend(at.variables.constraints(m, at.query));
        self.tree.nodes[node].answer = answer;
        self.answers += 1;
        (self.answers >= self.options.answers).then(|| self.stop(m))
    }

    /// The ball passes every box on its way out, and the first is where it came from.
    fn throw(&mut self, m: &mut Machine, ball: Cell) -> Option<Verdict> {
        if m.heap
            .functor(ball)
            .is_some_and(|it| m.heap.atoms.text(it.name) == "inference_limit_exceeded")
        {
            self.untried.drop_from(m, &mut self.tree, m.level(), Status::More);
            self.tree.nodes.get_mut(self.latest)?.status = Status::More;
        } else if self.tree.nodes.get(self.latest)?.status == Status::Open {
            let shown = m.heap.unpack(ball, known::ERROR).map_or(ball, |[formal, _]| formal);
            let text = Variables::of_query(&m.heap, Cell::NIL, Cell::NIL).describe(m, &[shown]);
            let nodes = &mut self.tree.nodes;
            let path = std::iter::successors(Some(self.latest), |&id| nodes[id].parent);
            self.broken_off = path.skip(1).filter(|&id| nodes[id].children.is_empty()).collect();
            for &id in self.broken_off.iter().chain([&self.latest]) {
                nodes[id].note = Some(format!("throws {}", text.terms.concat()));
            }
            nodes[self.latest].status = Status::Failure;
        }
        None
    }

    /// Adds the next node of a branch. With no goals left, it is a success.
    fn grow(
        &mut self,
        m: &mut Machine,
        at: &mut Position,
        remaining: Remaining,
        location: Option<Location>,
    ) -> NodeId {
        let Position { branch, variables, .. } = at;
        for survivor in self.broken_off.drain(..).filter(|&id| Some(id) <= branch.node) {
            self.tree.nodes[survivor].note = None;
        }
        let cuts = remaining.goals.iter().filter_map(|&(goal, frame)| cut_level(m, goal, frame));
        let doubts = cuts.chain(branch.outer_doubt);
        let mut doubt = doubts.min().unwrap_or(usize::MAX);
        if remaining.goals.len() > MOST_GOALS {
            doubt = doubt.min(branch.doubt);
        }
        let node = Node {
            parent: branch.node,
            status: if remaining.goals.is_empty() { Status::Success } else { Status::Open },
            clause: branch.clause.take(),
            branch: branch.way.take().map(str::to_owned),
            place: location.map(|location| place(m, location)),
            ..describe(m, variables, &remaining)
        };
        self.latest = match branch.node.filter(|_| std::mem::take(&mut branch.is_opening)) {
            Some(owner) => self.tree.add_subtree(owner, node),
            None => self.tree.add_child(node),
        };
        (branch.node, branch.step_node) = (Some(self.latest), Some(self.latest));
        (branch.depth, branch.doubt, self.hidden_events) = (branch.depth + 1, doubt, 0);
        self.latest
    }
}

impl Listener for Builder {
    fn ports(&self) -> Ports {
        Ports::all() - Ports::TRY
    }

    fn hear(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Outcome<Verdict> {
        if self.is_stopped {
            return Ok(Verdict::Proceed);
        }
        if frame.kind(&m.heap) == Kind::Root {
            self.level = frame.level(&m.heap);
        } else if self.tree.nodes.is_empty() {
            self.level = frame.parent(&m.heap).unwrap_or(frame).level(&m.heap);
        }
        // Only a cut or an exception takes choice points away unannounced.
        if !matches!(
            event,
            Event::Fail
                | Event::Redo
                | Event::Try { .. }
                | Event::Enter(_)
                | Event::Exception(_)
                | Event::Control(Control::Or | Control::Cut, _)
        ) {
            self.untried.drop_from(m, &mut self.tree, m.level(), Status::Cut);
        }
        let verdict = self.follow(m, frame, event);
        // What a cut prunes comes after the cut's own node.
        if matches!(event, Event::Fail | Event::Exception(_) | Event::Control(Control::Cut, _)) {
            self.untried.drop_from(m, &mut self.tree, m.level(), Status::Cut);
        }
        Ok(verdict.unwrap_or(Verdict::Proceed))
    }

    fn bytes(&self) -> usize {
        const NODE_BYTES: usize = 1024;
        let names = self.branches.last().map_or(0, |branch| branch.names.bytes());
        NODE_BYTES * self.tree.nodes.len() + names * self.branches.len()
    }
}

/// A node with the goals that remain, and the bindings since the last one.
fn describe(m: &mut Machine, variables: &mut Variables, remaining: &Remaining) -> Node {
    let shown = remaining.goals.iter().take(MOST_GOALS).map(|goal| goal.0);
    let terms: Vec<Cell> = shown.chain(remaining.input).collect();
    let Texts { terms: mut goals, bindings } = variables.describe(m, &terms);
    let input = remaining.input.and_then(|_| goals.pop());
    for (text, &goal) in goals.iter_mut().zip(&terms) {
        if m.heap.functor(goal).is_some_and(|it| it.arity == 2 && body::is_connective(it.name)) {
            *text = format!("({text})");
        }
    }
    goals.extend((remaining.goals.len() > MOST_GOALS).then(|| "...".to_owned()));
    Node { goals, input, bindings, ..Node::default() }
}

/// Whether a unification is sure to succeed.
fn holds_at_once(m: &mut Machine, goal: Cell) -> bool {
    let sides = m.heap.unpack(goal, known::UNIFY);
    sides.is_some_and(|[left, right]| m.heap.supposing(left, right, |_| ()).is_some())
}

/// The clauses of a tabled predicate are under another name, and its answers come from its table.
fn is_tabled(m: &mut Machine, frame: Frame) -> bool {
    let functor = m.heap.functor(frame.goal(&m.heap));
    functor.is_some_and(|functor| load::is_wrapped(m, frame.module(&m.heap), functor))
}
