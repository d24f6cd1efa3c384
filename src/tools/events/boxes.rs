//! The life of a box, and the events on the way. These builtins are what observed code calls.

use super::body::Threads;
use super::frame::{self, Call, Mark};
use super::{Control, Event, Frame, Kind, Point, Ports, Scope, Verdict};
use super::{listeners, observer, rewrite};
use crate::compile::{MAX_ARITY, PredicateId, body};
use crate::load::{find_predicate, grammar};
use crate::machine::{BoxEnds, Builtin, Extension, Machine};
use crate::program::{Definition, Observation};
use crate::term::{Atom, Cell, Functor, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$listening'(+Root, +Change)", "Counts a listener in or out.", listening),
    Builtin::new("'$observed_entry'", "Boxes a call that had no box.", observed_entry),
    Builtin::new("'$box'(+Goal, +Run, +Callee, +Scope, +Site)", "Runs a goal in a box.", box_goal),
    Builtin::new("'$box_call'(+Call, +Module, +Scope, +Site)", "Boxes what call/N runs.", box_call),
    Builtin::new("'$box_decision'(+Goal, +Run)", "Boxes a decision of labelling.", box_decision),
    Builtin::new("'$try'", "Reports that a clause is tried.", try_clause),
    Builtin::new("'$enter'(+Scope)", "Reports that its head has matched.", enter),
    Builtin::new("'$reach'(+Control, +Scope, +Site)", "Reports a point in a body.", reach),
    Builtin::new("'$conflict'(+Conflict)", "Reports why a decision fails.", |m| {
        report(m, Event::Conflict(m.arg(0)))
    }),
    Builtin::new("'$answer'", "Reports an answer to a listener in Rust.", answer),
    Builtin::new("'$after_port'(+Frame, +Step, +Run)", "Goes on after an observer.", after_port),
    Builtin::new(
        "'$leave_frame'(+Frame, +Port, +Again)",
        "Makes a goal fail, or start afresh.",
        leave,
    ),
];

pub fn install(m: &mut Machine) {
    let callee = entry_predicate(m);
    let decide = m.heap.atoms.system_name("$decide");
    m.heap.atoms.pin(decide);
    m.set_box_ends(BoxEnds { exit, fail, exception, callee, decide });
}

fn entry_predicate(m: &mut Machine) -> PredicateId {
    let functor = m.heap.atoms.system_name("$observed_entry").with_arity(0);
    m.program.mention(&mut m.heap.atoms, known::SYSTEM, functor)
}

/// How many listeners are at work in the running query.
#[derive(Default)]
struct Listening {
    count: i64,
}

impl Extension for Listening {
    fn end_query(&mut self) {
        self.count = 0;
    }
}

fn listening(m: &mut Machine) -> Outcome {
    let (root, change) = (frame::argument(m)?, m.arg(1).as_int().unwrap_or(0));
    let count = &mut m.extensions.get::<Listening>().count;
    *count += change;
    m.is_tracing = *count > 0;
    match m.is_tracing || m.is_running_away() {
        true => observe_for(m, root.ports(&m.heap)),
        false => m.program.observe(None),
    }
    Ok(true)
}

/// From now on, the program's clauses are compiled with boxes.
pub fn start_observing(m: &mut Machine) {
    observe_for(m, Ports::CALL);
}

fn observe_for(m: &mut Machine, ports: Ports) {
    let reports_tries = m.program.reports_tries() || ports.contains(Ports::TRY);
    let id = entry_predicate(m);
    if let Definition::Builtin(entry) = m.program.predicate(id).definition {
        m.program.observe(Some(Observation { entry, rewrite: rewrite::clause, reports_tries }));
    }
}

/// The frame that is running. There is none inside an observer, or if nobody listens.
#[inline(always)]
fn current(m: &mut Machine) -> Option<Frame> {
    let current = m.current_box();
    if m.is_running_away() && current != known::OFF.into() {
        return Some(observer::runaway_frame(m, current));
    }
    Frame::of(&m.heap, current)
}

/// What a box does once an event has been heard.
#[derive(Clone, Copy)]
enum Step {
    Nothing,
    Run,
    Leave,
    Backtrack,
    EndOrRetry,
    Throw,
}

/// Tells the frame's listener, if it wants to know, and takes the step. An observer in Prolog
/// has to run first, and comes back through `after_port`.
#[inline(always)]
fn tell(m: &mut Machine, frame: Frame, event: Event, step: Step, operand: Cell) -> Option<Outcome> {
    if !frame.ports(&m.heap).has(event, frame.kind(&m.heap)) {
        return None;
    }
    let listener = frame.listener(&m.heap);
    if listener.as_int().is_none() {
        return Some(observer::tell(
            m,
            listener,
            frame,
            event,
            [Cell::size(step as usize), operand],
        ));
    }
    match listeners::tell(m, listener, frame, event) {
        Ok(Verdict::Proceed) => None,
        Ok(Verdict::GiveUp(level)) => Some(give_up(m, level)),
        Err(fault) => Some(Err(fault)),
    }
}

#[inline(always)]
fn tell_then(m: &mut Machine, frame: Frame, event: Event, step: Step, operand: Cell) -> Outcome {
    // A closure would not be inlined, and so would not know the step.
    match tell(m, frame, event, step, operand) {
        Some(outcome) => outcome,
        None => take(m, frame, step, operand),
    }
}

fn after_port(m: &mut Machine) -> Outcome {
    use Step::*;
    let (frame, [_, step, operand]) = (frame::argument(m)?, m.args());
    m.set_current_box(frame.term());
    take(m, frame, [Nothing, Run, Leave, Backtrack, EndOrRetry, Throw][step.address()], operand)
}

#[inline(always)]
fn take(m: &mut Machine, frame: Frame, step: Step, operand: Cell) -> Outcome {
    match step {
        Step::Nothing => Ok(true),
        Step::Run => run_qualified(m, operand),
        Step::Leave => {
            let parent = frame.parent(&m.heap).map_or(Cell::NIL, Frame::term);
            m.set_current_box(parent);
            match m.level() == frame.level(&m.heap) + 1 {
                true => m.cut(m.level() - 1),
                false => m.retry_as(redo, &[frame.term()]),
            }
            Ok(true)
        }
        Step::EndOrRetry if frame.has_mark(&m.heap, Mark::IsRetried) => {
            frame.clear_marks(&mut m.heap);
            open(m, frame, operand).unwrap_or_else(|| run_qualified(m, operand))
        }
        Step::Backtrack | Step::EndOrRetry => Ok(false),
        Step::Throw => Err(m.pass_on(operand, None)),
    }
}

/// Failing at once would lose the cleanup goals that the cut schedules.
fn give_up(m: &mut Machine, level: usize) -> Outcome {
    m.abandon_boxes(level.max(1));
    m.jump_to(known::FAIL, &[])
}

/// Opens the frame's box. `None` if `run`, which is `Module:Goal` unless it is for `user`,
/// can go ahead.
#[inline(always)]
fn open(m: &mut Machine, frame: Frame, run: Cell) -> Option<Outcome> {
    m.open_box(frame.term(), run);
    m.set_current_box(frame.term());
    tell(m, frame, Event::Call, Step::Run, run)
}

fn exit(m: &mut Machine) -> Outcome {
    tell_then(m, frame::argument(m)?, Event::Exit, Step::Leave, Cell::NIL)
}

fn redo(m: &mut Machine) -> Outcome {
    tell_then(m, frame::argument(m)?, Event::Redo, Step::Backtrack, Cell::NIL)
}

fn fail(m: &mut Machine) -> Outcome {
    let (frame, run) = (frame::argument(m)?, m.arg(1));
    match frame.has_mark(&m.heap, Mark::IsRetried) {
        true => take(m, frame, Step::EndOrRetry, run),
        false => tell_then(m, frame, Event::Fail, Step::EndOrRetry, run),
    }
}

fn exception(m: &mut Machine) -> Outcome {
    let ball = m.arg(1);
    tell_then(m, frame::argument(m)?, Event::Exception(ball), Step::Throw, ball)
}

/// The cut takes away the observer's choice points too, so failing leads straight to the box.
fn leave(m: &mut Machine) -> Outcome {
    let [_, port, is_retried] = m.args();
    let frame = frame::argument(m)?;
    if is_retried == true.into() {
        frame.set_mark(&mut m.heap, Mark::IsRetried);
    }
    // At its fail port the box has gone already.
    if port == known::FAIL.into() { Ok(true) } else { give_up(m, frame.level(&m.heap) + 1) }
}

#[inline(always)]
fn report(m: &mut Machine, event: Event) -> Outcome {
    current(m).map_or(Ok(true), |frame| tell_then(m, frame, event, Step::Nothing, Cell::NIL))
}

fn answer(m: &mut Machine) -> Outcome {
    report(m, Event::Exit)
}

/// A search that began before the listening did may go on to a clause outside any box of its own.
#[inline(always)]
fn calling_frame(m: &mut Machine) -> Option<Frame> {
    current(m).filter(|frame| frame.kind(&m.heap) == Kind::Program)
}

fn try_clause(m: &mut Machine) -> Outcome {
    let Some(frame) = calling_frame(m) else {
        return Ok(true);
    };
    let is_first = !frame.has_mark(&m.heap, Mark::HasTriedClause);
    frame.set_mark(&mut m.heap, Mark::HasTriedClause);
    tell_then(m, frame, Event::Try { is_first }, Step::Nothing, Cell::NIL)
}

fn enter(m: &mut Machine) -> Outcome {
    let Some((frame, scope)) = calling_frame(m).zip(Scope::of(&m.heap, m.arg(0))) else {
        return Ok(true);
    };
    frame.enter(&mut m.heap, scope);
    tell_then(m, frame, Event::Enter(scope), Step::Nothing, Cell::NIL)
}

fn reach(m: &mut Machine) -> Outcome {
    let [control, scope, site] = m.args();
    let control = Control::from_repr(control.address());
    control.map_or(Ok(true), |control| report(m, Event::Control(control, Point { scope, site })))
}

/// Runs in place of an observed predicate when the library, or older code, calls it.
fn observed_entry(m: &mut Machine) -> Outcome {
    let functor = m.callee();
    let args: Vec<Cell> = (0..functor.arity as usize).map(|at| m.arg(at)).collect();
    let goal = m.heap.compound(functor.name, &args);
    let module = m.context();
    let called = m.program.mention(&mut m.heap.atoms, module, functor);
    run_in_box(m, called, [goal, Cell::NIL], Point::NOWHERE)
}

fn box_goal(m: &mut Machine) -> Outcome {
    let [goal, run, called, scope, site] = m.args();
    run_in_box(m, PredicateId(called.address() as u32), [goal, run], Point { scope, site })
}

/// `run` is the goal with boxes inside it, or `[]`.
#[inline(always)]
fn run_in_box(
    m: &mut Machine,
    called: PredicateId,
    [goal, run]: [Cell; 2],
    point: Point,
) -> Outcome {
    let predicate = m.program.predicate(called);
    let (context, functor) = (predicate.module, predicate.functor);
    let target = match predicate.definition {
        Definition::None => link(m, called),
        _ => m.program.follow(called),
    };
    let Some(parent) = current(m) else {
        return m.jump_past_entry(called, goal);
    };
    let target = m.program.predicate(target);
    let is_unwanted = !parent.ports(&m.heap).contains(Ports::BUILTINS)
        && matches!(target.definition, Definition::Builtin(_))
        && target.is_iso
        && run == Cell::NIL;
    let (kind, module) = match target.is_program() {
        true => (Kind::Program, target.module),
        false => (Kind::Library, context),
    };
    if context == known::USER && !point.is_nowhere() {
        m.note_user_site();
    }
    if is_unwanted {
        return m.jump_past_entry(called, goal);
    }
    let run = match kind {
        Kind::Library if functor.name == known::PHRASE => boxed_phrase(m, context, goal, point),
        Kind::Library if run != Cell::NIL => run,
        _ => goal,
    };
    let frame = parent.child(m, Call { goal, kind, module, point });
    let qualified = if context == known::USER { run } else { m.qualified(context, run) };
    match open(m, frame, qualified) {
        Some(outcome) => outcome,
        None if run == goal => m.jump_past_entry(called, goal),
        None => m.jump_in(context, run, &[]),
    }
}

/// Finds what a name leads to, as its first call would.
#[cold]
fn link(m: &mut Machine, called: PredicateId) -> PredicateId {
    let (module, functor) =
        (m.program.predicate(called).module, m.program.predicate(called).functor);
    let target = find_predicate(m, module, functor);
    target.inspect(|&target| m.program.link(&mut m.heap.atoms, module, target, false));
    target.unwrap_or(called)
}

fn run_qualified(m: &mut Machine, run: Cell) -> Outcome {
    let (module, goal) = m.strip_module(run, known::USER);
    match callee(m, module, goal) {
        Some(called) => m.jump_past_entry(called, goal),
        None => m.jump_in(module, goal, &[]),
    }
}

fn callee(m: &mut Machine, module: Atom, goal: Cell) -> Option<PredicateId> {
    let functor = m.heap.functor(goal).filter(|functor| functor.arity as usize <= MAX_ARITY)?;
    Some(m.program.mention(&mut m.heap.atoms, module, functor))
}

/// A goal that only exists at run time gets its boxes then. Errors are left to `call/N`.
fn box_call(m: &mut Machine) -> Outcome {
    let [call, context, scope, site] = m.args();
    let (context, point) = (context.as_atom().unwrap_or(known::USER), Point { scope, site });
    let is_call = m.heap.functor(call).is_some_and(|own| own.name == known::CALL);
    let (closure, extra) = match m.heap.args(call) {
        [closure, extra @ ..] if is_call => (*closure, extra.to_vec()),
        _ => (call, Vec::new()),
    };
    let (module, closure) = m.strip_module(closure, context);
    let is_callable =
        |it: &Functor| it.name != known::COLON && it.arity as usize + extra.len() <= MAX_ARITY;
    let Some(functor) = m.heap.functor(closure).filter(is_callable) else {
        return m.jump_in(context, known::CALL.into(), &[call]);
    };
    let args = [m.heap.args(closure), &extra].concat();
    let goal = m.heap.compound(functor.name, &args);
    let goal = body::prepare(&mut m.heap, goal)?;
    let boxed =
        rewrite::called(&mut m.program, &mut m.heap, (module, goal), &Threads::default(), point);
    m.jump_in(module, known::CALL.into(), &[boxed])
}

/// What runs a call of `phrase/2` or `phrase/3` with boxes inside. Errors are left to the call.
#[cold]
fn boxed_phrase(m: &mut Machine, context: Atom, goal: Cell, point: Point) -> Cell {
    let (grammar, lists) = match *m.heap.args(goal) {
        [grammar, list] => (grammar, [list, Cell::NIL]),
        [grammar, list, rest] => (grammar, [list, rest]),
        _ => return goal,
    };
    let (module, grammar) = m.strip_module(grammar, context);
    let is_list = |&list: &Cell| grammar::may_be_list(m.heap.deref(list));
    if grammar.is_var() || !lists.iter().all(is_list) {
        return goal;
    }
    let ends = [m.heap.new_var(), m.heap.new_var()];
    let body = grammar::translate_body(&mut m.heap, grammar, ends[0], ends[1]);
    let Ok(body) = body.and_then(|body| body::prepare(&mut m.heap, body)) else {
        return goal;
    };
    let is_added = |variable: &Cell| variable.address() >= ends[0].address();
    let threads = m.heap.variables(body).into_iter().filter(is_added).collect();
    let outer = Point { site: Cell::NIL, ..point };
    let boxed = rewrite::called(&mut m.program, &mut m.heap, (module, body), &threads, outer);
    ends.into_iter().zip(lists).for_each(|(end, list)| m.heap.set(end.address(), list));
    let boxed = m.qualified(module, boxed);
    m.heap.compound(known::CALL, &[boxed])
}

fn box_decision(m: &mut Machine) -> Outcome {
    let [goal, run] = m.args();
    let run = m.qualified(m.context(), run);
    let Some(parent) = current(m) else {
        return run_qualified(m, run);
    };
    let (module, point) = (m.heap.atoms.intern("clpfd"), Point::NOWHERE);
    let frame = parent.child(m, Call { goal, kind: Kind::Decision, module, point });
    open(m, frame, run).unwrap_or_else(|| run_qualified(m, run))
}
