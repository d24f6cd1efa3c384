//! Turns a clause into its shape, and works out which variables must live in the frame.
//!
//! A chunk is a stretch of a clause in which registers keep their values: it ends at a call, and
//! where backtracking comes back in. A variable that occurs in two chunks is permanent.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::shape::*;
use super::{ClauseTerm, Comparison, InlineBuiltin, Linker, MAX_ARITY, TypeTest, body};
use crate::syntax::Span;
use crate::term::{Atom, Cell, Functor, Heap, Tag, known};

/// A term with more cells than this is copied from a record, not built by instructions.
const LARGEST_PATTERN: usize = 120;

/// Control constructs nested deeper than this are left to the interpreter of `call/1`.
const DEEPEST_NESTING: usize = 40;

const FIRST_CHUNK: usize = 0;

pub fn analyse(clause: &ClauseTerm, heap: &mut Heap, linker: &mut dyn Linker) -> Shape {
    let mut analyser = Analyser {
        spans: spans_by_goal(clause, heap),
        heap,
        linker,
        numbers: FxHashMap::default(),
        usages: Vec::new(),
        chunks: Vec::new(),
        log: Vec::new(),
        branches: Vec::new(),
        chunk: FIRST_CHUNK,
        chunks_made: 0,
        barrier: None,
        widest: 0,
    };
    let head = analyser.arguments(clause.head);
    let scope = Scope { module: clause.module, condition: None, depth: 0 };
    let mut body = analyser.sequence(clause.body, scope);
    analyser.find_escapes(&mut body);
    Shape {
        head,
        body,
        variables: analyser.usages,
        barrier: analyser.barrier,
        widest: analyser.widest,
    }
}

fn spans_by_goal(clause: &ClauseTerm, heap: &mut Heap) -> FxHashMap<Cell, Span> {
    if clause.spans.is_empty() {
        return FxHashMap::default();
    }
    let address = heap.allocate(1);
    heap.set(address, clause.body);
    let goals = body::goals(heap, address).into_iter().map(|at| heap.deref(heap.get(at)));
    // Equal atoms share a key, and the first of them is to win.
    goals.zip(clause.spans.iter().copied()).rev().collect()
}

#[derive(Clone, Copy)]
struct Scope {
    module: Atom,
    /// The level of the innermost condition, to which a cut is local.
    condition: Option<Variable>,
    depth: usize,
}

struct Analyser<'a> {
    heap: &'a mut Heap,
    linker: &'a mut dyn Linker,
    spans: FxHashMap<Cell, Span>,
    numbers: FxHashMap<Cell, Variable>,
    usages: Vec<Usage>,
    /// The chunk in which each variable first occurs.
    chunks: Vec<usize>,
    /// Every occurrence of a variable, in order.
    log: Vec<Variable>,
    /// The part of the log that each branch covers, innermost first.
    branches: Vec<Range<usize>>,
    chunk: usize,
    chunks_made: usize,
    barrier: Option<Variable>,
    widest: usize,
}

/// Variables and patterns.
impl Analyser<'_> {
    fn new_variable(&mut self, chunk: usize) -> Variable {
        self.usages.push(Usage::default());
        self.chunks.push(chunk);
        self.usages.len() - 1
    }

    fn occur(&mut self, variable: Variable) -> Variable {
        self.usages[variable].occurrences += 1;
        self.usages[variable].permanent |= self.chunks[variable] != self.chunk;
        self.log.push(variable);
        variable
    }

    fn variable(&mut self, var: Cell) -> Variable {
        let variable = match self.numbers.get(&var) {
            Some(&variable) => variable,
            None => self.new_variable(self.chunk),
        };
        self.numbers.insert(var, variable);
        self.occur(variable)
    }

    fn end_chunk(&mut self) {
        self.chunks_made += 1;
        self.chunk = self.chunks_made;
    }

    fn arguments(&mut self, term: Cell) -> Vec<Pattern> {
        let arity = self.heap.args(term).len();
        self.widest = self.widest.max(arity);
        (0..arity).map(|index| self.argument(term, index)).collect()
    }

    fn argument(&mut self, parent: Cell, index: usize) -> Pattern {
        let term = self.heap.arg(parent, index);
        if self.is_small(term, &mut { LARGEST_PATTERN }) {
            return self.small_pattern(term);
        }
        let vars = self.heap.variables(term);
        if vars.is_empty() {
            return Pattern::Ground(self.heap.record(term));
        }
        let parts = [&[term], &vars[..]].concat();
        let template = self.heap.compound(known::MINUS, &parts);
        let variables = vars.into_iter().map(|var| self.variable(var)).collect();
        Pattern::Template(self.heap.record(template), variables)
    }

    fn is_small(&self, term: Cell, room: &mut usize) -> bool {
        let args = self.heap.args(self.heap.deref(term));
        let Some(left) = room.checked_sub(args.len()) else {
            return false;
        };
        *room = left;
        args.iter().all(|&arg| self.is_small(arg, room))
    }

    fn small_pattern(&mut self, term: Cell) -> Pattern {
        if let Some(value) = self.heap.as_float(term) {
            return Pattern::Float(value);
        }
        match self.heap.functor(term) {
            _ if term.is_var() => Pattern::Variable(self.variable(term)),
            _ if term.is(Tag::Boxed) => Pattern::Ground(self.heap.record(term)),
            Some(functor) if functor.arity > 0 => {
                let indices = 0..functor.arity as usize;
                let args = indices.map(|index| self.small_pattern(self.heap.arg(term, index)));
                Pattern::Compound(functor, args.collect())
            }
            _ => Pattern::Constant(term),
        }
    }

    /// Fills in which variables escape from each branch, now that all occurrences are known.
    fn find_escapes(&mut self, body: &mut [Goal]) {
        let mut last_occurrence = vec![0; self.usages.len()];
        for (position, &variable) in self.log.iter().enumerate() {
            last_occurrence[variable] = position;
        }
        let mut escapes = self.branches.iter().map(|range| {
            let inside = self.log[range.clone()].iter().copied();
            inside.filter(|&variable| last_occurrence[variable] >= range.end).unique().collect()
        });
        assign_escapes(body, &mut escapes);
    }
}

fn assign_escapes(goals: &mut [Goal], escapes: &mut impl Iterator<Item = Vec<Variable>>) {
    for goal in goals {
        if let Action::Branch(branch) = &mut goal.action {
            for arm in &mut branch.arms {
                assign_escapes(&mut arm.condition, escapes);
                assign_escapes(&mut arm.body, escapes);
            }
            assign_escapes(&mut branch.last, escapes);
            branch.escaping = escapes.next().unwrap_or_default();
        }
    }
}

/// Goals.
impl Analyser<'_> {
    fn sequence(&mut self, body: Cell, scope: Scope) -> Vec<Goal> {
        let mut goals = Vec::new();
        let mut pending = vec![(body, scope.module, None)];
        while let Some((term, module, outer_span)) = pending.pop() {
            let term = self.heap.deref(term);
            let span = self.spans.get(&term).copied().or(outer_span);
            if let Some([first, second]) = self.heap.unpack(term, known::COMMA) {
                pending.extend([(second, module, span), (first, module, span)]);
            } else if let Some([inner, goal]) = self.heap.unpack(term, known::COLON)
                && let Some(inner) = inner.as_atom()
                && !goal.is_var()
            {
                pending.push((goal, inner, span));
            } else if let Some(expansion) = self.expand(term, module) {
                pending.push((expansion, module, span));
            } else {
                let action = self.action(term, Scope { module, ..scope });
                goals.push(Goal { action, span });
            }
        }
        goals
    }

    /// Rewrites negation, `findall/3` and their like as if-then-else, to spare a call of `call/1`.
    fn expand(&mut self, goal: Cell, module: Atom) -> Option<Cell> {
        let heap = &mut *self.heap;
        let [truth, fail] = [known::TRUE, known::FAIL].map(Cell::atom);
        if let Some([inner]) = heap.unpack(goal, known::NOT_PROVABLE) {
            let then = heap.compound(known::ARROW, &[inner, fail]);
            return Some(heap.compound(known::SEMICOLON, &[then, truth]));
        }
        let addresses = body::inline_arguments(heap, goal);
        let functor = heap.functor(goal)?;
        if addresses.is_empty() || self.linker.is_overridden(module, functor) {
            return None;
        }
        let inner = addresses.map(|address| body::prepare(heap, heap.get(address)).ok());
        let inner: Vec<Cell> = inner.collect::<Option<_>>()?;
        let not = |heap: &mut Heap, goal| heap.compound(known::NOT_PROVABLE, &[goal]);
        let and = |heap: &mut Heap, first, second| heap.compound(known::COMMA, &[first, second]);
        Some(match &*heap.atoms.shared_text(functor.name) {
            "not" => not(heap, inner[0]),
            "once" => heap.compound(known::ARROW, &[inner[0], truth]),
            "ignore" => {
                let then = heap.compound(known::ARROW, &[inner[0], truth]);
                heap.compound(known::SEMICOLON, &[then, truth])
            }
            "forall" => {
                let exception = not(heap, inner[1]);
                let counterexample = and(heap, inner[0], exception);
                not(heap, counterexample)
            }
            _ => {
                let [template, results] = [0, 2].map(|index| heap.arg(goal, index));
                let open = heap.term("$bag_open", &[]);
                let add = heap.term("$bag_add", &[template]);
                let close = heap.term("$bag_close", &[results, Cell::NIL]);
                let search = and(heap, inner[0], add);
                let exhaust = not(heap, search);
                let finish = and(heap, exhaust, close);
                and(heap, open, finish)
            }
        })
    }

    fn action(&mut self, goal: Cell, scope: Scope) -> Action {
        let functor = self.heap.functor(goal);
        let Some(functor) = functor.filter(|functor| functor.arity as usize <= MAX_ARITY) else {
            let call = self.heap.compound(known::CALL, &[goal]);
            return self.action(call, scope);
        };
        match (functor.name, functor.arity) {
            (known::TRUE, 0) => Action::True,
            (known::FAIL | known::FALSE, 0) => Action::Fail,
            (known::CUT, 0) if self.chunk == FIRST_CHUNK && scope.condition.is_none() => {
                Action::Cut(CutTo::Neck)
            }
            (known::CUT, 0) => Action::Cut(self.cut_target(scope)),
            (known::UNIFY, 2) => Action::Unify(self.argument(goal, 0), self.argument(goal, 1)),
            (known::IS, 2) => Action::Is(self.argument(goal, 0), self.argument(goal, 1)),
            (name, 2) if body::is_connective(name) && scope.depth < DEEPEST_NESTING => {
                self.branch(goal, Scope { depth: scope.depth + 1, ..scope })
            }
            (name, 2) if body::is_connective(name) => self.interpreted(goal, scope),
            _ => match (self.test(goal, functor), self.inline_builtin(goal, functor)) {
                (Some(test), _) => Action::Test(test),
                (_, Some(builtin)) => Action::Inline(builtin, self.arguments(goal)),
                _ => {
                    let args = self.arguments(goal);
                    self.call(scope.module, functor, args)
                }
            },
        }
    }

    /// An `arg/3` whose index is a new variable will have many answers, which a call gives sooner.
    fn inline_builtin(&self, goal: Cell, functor: Functor) -> Option<InlineBuiltin> {
        let builtin = InlineBuiltin::of(functor)?;
        let first = self.heap.arg(goal, 0);
        let is_new = first.is_var() && !self.numbers.contains_key(&first);
        (builtin != InlineBuiltin::Arg || !is_new).then_some(builtin)
    }

    fn call(&mut self, module: Atom, functor: Functor, args: Vec<Pattern>) -> Action {
        for (register, arg) in args.iter().enumerate() {
            if let Pattern::Variable(variable) = *arg {
                self.usages[variable].passed_in.get_or_insert(register);
            }
        }
        self.widest = self.widest.max(args.len());
        self.end_chunk();
        Action::Call(self.linker.callee(self.heap, module, functor), args)
    }

    fn test(&mut self, goal: Cell, functor: Functor) -> Option<Test> {
        if functor.arity == 1 {
            let test = self.heap.atoms.text(functor.name).parse::<TypeTest>().ok()?;
            Some(Test::Type(test, self.argument(goal, 0)))
        } else if functor.arity != 2 {
            None
        } else if let Some(test) = Comparison::of_numbers(functor.name) {
            Some(Test::Numbers(test, self.argument(goal, 0), self.argument(goal, 1)))
        } else {
            let test = Comparison::of_terms(functor.name)?;
            Some(Test::Terms(test, self.argument(goal, 0), self.argument(goal, 1)))
        }
    }

    fn cut_target(&mut self, scope: Scope) -> CutTo {
        if let Some(level) = scope.condition {
            return CutTo::Inside(self.occur(level));
        }
        let barrier = match self.barrier {
            Some(barrier) => barrier,
            None => self.new_variable(FIRST_CHUNK),
        };
        self.barrier = Some(barrier);
        CutTo::Level(self.occur(barrier))
    }

    fn interpreted(&mut self, goal: Cell, scope: Scope) -> Action {
        let holder = self.heap.compound(known::CALL, &[goal]);
        let level = match self.cut_target(scope) {
            CutTo::Inside(level) => {
                let sum = vec![Pattern::Variable(level), Pattern::Constant(Cell::int(1))];
                Pattern::Compound(known::PLUS.with_arity(2), sum)
            }
            _ => Pattern::Variable(self.barrier.unwrap_or_default()),
        };
        let args = vec![self.argument(holder, 0), Pattern::Constant(scope.module.into()), level];
        let functor = self.heap.atoms.system_name("$interpret").with_arity(3);
        self.call(known::SYSTEM, functor, args)
    }

    /// Follows a chain such as `( A -> B ; C ; D )` along its right-hand side.
    fn branch(&mut self, goal: Cell, scope: Scope) -> Action {
        let (first_chunk, first_occurrence) = (self.chunk, self.log.len());
        let mut keeps_registers = true;
        let mut arms = Vec::new();
        let mut rest = goal;
        while let Some([first, second]) = self.alternatives(rest) {
            let chunk = self.chunk;
            let arm = self.arm(first, scope);
            keeps_registers &= self.chunk == first_chunk;
            match arm.kind {
                ArmKind::Tested => self.chunk = chunk,
                _ => self.end_chunk(),
            }
            arms.push(arm);
            rest = second;
        }
        let last = self.sequence(rest, scope);
        if !keeps_registers || self.chunk != first_chunk {
            self.end_chunk();
        }
        self.branches.push(first_occurrence..self.log.len());
        Action::Branch(Branch { arms, last, escaping: Vec::new() })
    }

    fn alternatives(&self, goal: Cell) -> Option<[Cell; 2]> {
        match self.heap.functor(goal).filter(|functor| functor.arity == 2)?.name {
            name @ (known::SEMICOLON | known::BAR) => self.heap.unpack(goal, name),
            known::ARROW | known::SOFT_ARROW => Some([goal, known::FAIL.into()]),
            _ => None,
        }
    }

    fn arm(&mut self, goal: Cell, scope: Scope) -> Arm {
        let committed = self.heap.unpack(goal, known::ARROW);
        let Some([condition, body]) = committed.or(self.heap.unpack(goal, known::SOFT_ARROW))
        else {
            let body = self.sequence(goal, scope);
            return Arm { kind: ArmKind::Open, condition: Vec::new(), body };
        };
        let level = self.new_variable(self.chunk);
        let condition = self.sequence(condition, Scope { condition: Some(level), ..scope });
        let kind = if condition.iter().all(|goal| matches!(goal.action, Action::Test(_))) {
            ArmKind::Tested
        } else if committed.is_some() {
            ArmKind::Committed(self.occur(level))
        } else {
            ArmKind::Soft(self.occur(level))
        };
        Arm { kind, condition, body: self.sequence(body, scope) }
    }
}
