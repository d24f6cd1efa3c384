//! Puts each goal of a body in a box, and marks the points between them. The goals that are made
//! here are the builtins of `boxes`.

use rustc_hash::FxHashMap;

use super::body::{self, Part, Shape, Threads, hold};
use super::point::Site;
use super::{Control, Point};
use crate::compile::{MAX_ARITY, body::goals};
use crate::program::{ClauseId, Program};
use crate::syntax::Span;
use crate::term::{Atom, Cell, Heap, known};

/// What a clause is compiled as while it is observed, and the spans of its goals.
pub fn clause(program: &mut Program, id: ClauseId, heap: &mut Heap) -> ([Cell; 2], Box<[Span]>) {
    let clause = program.clause(id);
    let [head, body] = clause.load(heap);
    let predicate = program.predicate(clause.predicate);
    let (module, functor) = (predicate.module, predicate.functor);
    if heap.unpack(body, known::COLON).is_some_and(|[it, _]| heap.atom_text(it) == Some("tabling"))
    {
        // The clause that `table/1` puts in front of a predicate is the library's business.
        return ([head, body], Box::default());
    }
    let whole = heap.cons(head, body);
    let mut held = vec![Cell::int(id.into()), Cell::int(clause.born as i64)];
    held.extend(heap.variables(whole));
    let (scope, held) = (heap.new_var(), heap.compound(known::SCOPE, &held));
    let whole_span = clause.location().map(|location| location.span).unwrap_or_default();
    let written_spans = clause.detail().map(|detail| detail.goals.clone()).unwrap_or_default();

    let holder = hold(heap, body);
    let parts = body::parts(heap, holder, module, &Threads::default());
    let sites = sites(heap, holder, &parts);
    let points = sites.iter().map(|site| Point { scope, site: site.term() }).collect();
    let mut rewriter =
        Rewriter { program, heap, parts: &parts, points, origins: FxHashMap::default() };
    let boxed = rewriter.body();
    let origins = rewriter.origins;

    let (mut call, mut steps) = (head, Vec::new());
    if program.reports_tries() {
        // The head is matched by goals, so that the attempt can be told before it is made.
        call = heap.skeleton(functor);
        steps.push(heap.term("$try", &[]));
        for index in 0..functor.arity as usize {
            steps
                .push(heap.compound(known::UNIFY, &[heap.arg(call, index), heap.arg(head, index)]));
        }
    }
    steps.extend([heap.compound(known::UNIFY, &[scope, held]), heap.term("$enter", &[scope])]);
    let body = steps.into_iter().rfold(boxed, |rest, step| and(heap, step, rest));

    // Errors must point at the user's goal, so each new goal takes the span of its original.
    let holder = hold(heap, body);
    let span = |address| {
        let site = origins.get(&heap.deref(heap.get(address))).map(|&part| sites[part]);
        site.and_then(|site| written_spans.get(site.goal)).copied().unwrap_or(whole_span)
    };
    ([call, body], goals(heap, holder).into_iter().map(span).collect())
}

/// A construct has the place of its first goal, and a goal with no place that of the one around it.
fn sites(heap: &Heap, holder: usize, parts: &[Part]) -> Vec<Site> {
    let numbers: FxHashMap<usize, usize> = goals(heap, holder).into_iter().zip(0..).collect();
    let mut places: Vec<_> = parts.iter().map(|part| numbers.get(&part.origin).copied()).collect();
    for (index, part) in parts.iter().enumerate().rev() {
        places[index] = places[index].or_else(|| places[part.inner.first()?.1]);
    }
    for (index, part) in parts.iter().enumerate() {
        part.inner.iter().for_each(|&(_, inner)| places[inner] = places[inner].or(places[index]));
    }
    let site = |(part, goal): (usize, Option<usize>)| Site { part, goal: goal.unwrap_or(0) };
    places.into_iter().enumerate().map(site).collect()
}

/// The same for a prepared body that only exists at run time, and was called from `outer`.
pub fn called(
    program: &mut Program,
    heap: &mut Heap,
    (module, body): (Atom, Cell),
    threads: &Threads,
    outer: Point,
) -> Cell {
    let holder = hold(heap, body);
    let parts = body::parts(heap, holder, module, threads);
    let points = parts.iter().map(|part| outer.inside(heap, part)).collect();
    Rewriter { program, heap, parts: &parts, points, origins: FxHashMap::default() }.body()
}

fn and(heap: &mut Heap, first: Cell, second: Cell) -> Cell {
    heap.compound(known::COMMA, &[first, second])
}

struct Rewriter<'a> {
    program: &'a mut Program,
    heap: &'a mut Heap,
    parts: &'a [Part],
    /// One for each part.
    points: Vec<Point>,
    /// The part that each new box stands for.
    origins: FxHashMap<Cell, usize>,
}

impl Rewriter<'_> {
    fn body(&mut self) -> Cell {
        let mut done = vec![Cell::NIL; self.parts.len()];
        for index in (0..self.parts.len()).rev() {
            done[index] = self.part(index, &done);
        }
        done[0]
    }

    /// `done` has the parts inside this one.
    fn part(&mut self, index: usize, done: &[Cell]) -> Cell {
        let part = &self.parts[index];
        let mut args = self.heap.args(part.goal).to_vec();
        part.inner.iter().for_each(|&(argument, inner)| args[argument] = done[inner]);
        match part.shape {
            Shape::Goal => self.goal(index, part.goal),
            Shape::Conjunction | Shape::Qualified => self.rebuilt(index, &args),
            Shape::Implication => {
                let implication = self.implication(index, done);
                self.after(Control::If, index, implication)
            }
            Shape::Disjunction => {
                let first = part.inner[0].1;
                let (start, second) = match self.parts[first].shape {
                    Shape::Implication => {
                        args[0] = self.implication(first, done);
                        (Control::If, self.after(Control::Else, first, args[1]))
                    }
                    _ => (Control::Either, self.after(Control::Or, index, args[1])),
                };
                let disjunction = self.rebuilt(index, &[args[0], second]);
                self.after(start, index, disjunction)
            }
            Shape::Search => {
                for &(argument, inner) in &part.inner {
                    let solved = self.mark(Control::Solved, inner);
                    let search = and(self.heap, args[argument], solved);
                    args[argument] = self.after(Control::Open, inner, search);
                }
                let run = self.rebuilt(index, &args);
                self.goal(index, run)
            }
        }
    }

    fn implication(&mut self, index: usize, done: &[Cell]) -> Cell {
        let [condition, then] = [0, 1].map(|at| done[self.parts[index].inner[at].1]);
        let then = self.after(Control::Then, index, then);
        self.rebuilt(index, &[condition, then])
    }

    fn rebuilt(&mut self, index: usize, args: &[Cell]) -> Cell {
        let name = self.heap.functor(self.parts[index].goal).map_or(known::COMMA, |it| it.name);
        self.heap.compound(name, args)
    }

    fn mark(&mut self, control: Control, index: usize) -> Cell {
        let Point { scope, site } = self.points[index];
        self.heap.term("$reach", &[Cell::size(control as usize), scope, site])
    }

    fn after(&mut self, control: Control, index: usize, body: Cell) -> Cell {
        let mark = self.mark(control, index);
        and(self.heap, mark, body)
    }

    /// `run` is the goal with boxes inside it, if it has any.
    fn goal(&mut self, index: usize, run: Cell) -> Cell {
        let (Part { goal, module, .. }, Point { scope, site }) =
            (&self.parts[index], self.points[index]);
        let functor = self.heap.functor(*goal).filter(|it| it.arity as usize <= MAX_ARITY);
        let boxed = match functor.map(|functor| (functor, functor.name, functor.arity)) {
            Some((_, known::TRUE, 0)) => return run,
            Some((_, known::CUT, 0)) => {
                let mark = self.mark(Control::Cut, index);
                return and(self.heap, run, mark);
            }
            None | Some((_, known::CALL, 1..) | (_, known::COLON, 2)) => {
                self.heap.term("$box_call", &[run, (*module).into(), scope, site])
            }
            Some((functor, _, _)) => {
                let callee = self.program.mention(&mut self.heap.atoms, *module, functor);
                let run = if run == *goal { Cell::NIL } else { run };
                self.heap.term("$box", &[*goal, run, Cell::int(callee.0.into()), scope, site])
            }
        };
        self.origins.insert(boxed, index);
        boxed
    }
}
