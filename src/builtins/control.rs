//! Calling, cutting, throwing and stopping. See also `library/boot/control.pl`.

use std::time::Duration;

use super::args;
use crate::compile::body;
use crate::machine::{Abort, Alarm, Builtin, Effect, Machine, Trigger};
use crate::term::{Atom, Cell, Fault, Number, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("true", "Succeeds.", |_| Ok(true)),
    Builtin::iso("fail", "Fails.", |_| Ok(false)),
    Builtin::iso("false", "Fails.", |_| Ok(false)),
    Builtin::iso("!", "Drops the choices made since the current predicate was called.", |_| {
        Ok(true)
    }),
    Builtin::iso("','(:First, :Second)", "Both goals hold.", construct),
    Builtin::iso(
        ";(:Either, :Or)",
        "One goal holds or the other. After ->, the else part.",
        construct,
    ),
    Builtin::iso("'|'(:Either, :Or)", "The same as ;.", construct),
    Builtin::iso("->(:If, :Then)", "Runs Then for the first answer of If.", construct),
    Builtin::iso("*->(:If, :Then)", "Runs Then for every answer of If.", construct),
    Builtin::iso("call(:Goal)", "Runs Goal. A cut inside it stays local.", call::<0>),
    Builtin::iso("call(:Goal, ?A)", "Runs Goal with one more argument.", call::<1>),
    Builtin::iso("call(:Goal, ?A, ?B)", "Runs Goal with two more arguments.", call::<2>),
    Builtin::iso("call(:Goal, ?A, ?B, ?C)", "Runs Goal with three more arguments.", call::<3>),
    Builtin::iso("call(:Goal, ?A, ?B, ?C, ?D)", "Runs Goal with four more arguments.", call::<4>),
    Builtin::iso("call(:G, ?A, ?B, ?C, ?D, ?E)", "Runs G with five more arguments.", call::<5>),
    Builtin::iso("call(:G, ?A, ?B, ?C, ?D, ?E, ?F)", "Runs G with six more arguments.", call::<6>),
    Builtin::iso("call(:G, ?A, ?B, ?C, ?D, ?E, ?F, ?H)", "Runs G with seven more.", call::<7>),
    Builtin::new("call(:G, ?A, ?B, ?C, ?D, ?E, ?F, ?H, ?I)", "Runs G with eight more.", call::<8>),
    Builtin::iso("throw(+Ball)", "Throws Ball to the nearest catch/3 that wants it.", throw),
    Builtin::new("abort", "Ends the query.", |m| Err(m.abort(Abort::Interrupt)))
        .does(Effect::Other),
    Builtin::new("'$interpret'(+Body, +Module, +Cut)", "Runs a prepared body.", interpret),
    Builtin::new("'$level'(-Level)", "Counts the choice points.", level),
    Builtin::new("'$catch'(-State)", "Starts a catch/3.", |m| Ok(m.push_catch(m.arg(0)))),
    Builtin::new("'$protect'(-State, :Cleanup)", "Starts a setup_call_cleanup/3.", protect),
    Builtin::new("'$release'(+Level)", "Drops a choice point if it is the newest.", release),
    Builtin::new("'$pass_on'(+Ball, ?Target)", "Throws a caught ball again.", pass_on),
    Builtin::new("'$bag_open'", "Starts a findall/3.", bag_open),
    Builtin::new("'$bag_add'(+Term)", "Keeps a copy, and fails.", |m| {
        m.add_to_bag(m.arg(0)).map(|()| false)
    }),
    Builtin::new("'$bag_close'(-List, ?Tail)", "Ends a findall/3.", bag_close),
    Builtin::new("'$alarm'(+When, +Ball)", "Throws Ball when a limit is reached.", alarm),
    Builtin::new(
        "'$cancel_alarms'(+Level)",
        "Drops the alarms set from this level up.",
        cancel_alarms,
    ),
];

fn call<const EXTRA: usize>(m: &mut Machine) -> Outcome {
    let extra: [Cell; EXTRA] = std::array::from_fn(|index| m.arg(index + 1));
    m.jump_in(m.context(), m.arg(0), &extra)
}

/// A control construct that has been reached through `call/N`.
fn construct(m: &mut Machine) -> Outcome {
    let goal = m.heap.compound(m.callee().name, &m.args::<2>());
    let goal = body::prepare(&mut m.heap, goal)?;
    run_body(m, m.context(), goal, Cell::size(m.level()))
}

fn interpret(m: &mut Machine) -> Outcome {
    let [goal, module, cut] = m.args();
    // A condition is opaque to cut, so its level is taken here.
    let cut = if cut.as_atom().is_some() { Cell::size(m.level()) } else { cut };
    run_body(m, args::atom(module)?, goal, cut)
}

#[inline]
fn run_body(m: &mut Machine, module: Atom, goal: Cell, cut: Cell) -> Outcome {
    let (module, goal) = m.strip_module(goal, module);
    if goal == known::CUT.into() {
        if let Number::Int(level @ 1..) = m.evaluate(cut)? {
            m.cut(level as usize);
        }
        return Ok(true);
    }
    let connective = m.heap.functor(goal).filter(|functor| functor.arity == 2);
    let Some(name) =
        connective.map(|functor| functor.name).filter(|&name| body::is_connective(name))
    else {
        return m.jump_in(module, goal, &[]);
    };
    let (first, second, module) = (m.heap.arg(goal, 0), m.heap.arg(goal, 1), module.into());
    let (guarded, otherwise) = match name {
        known::COMMA => return m.jump_to(known::AND_THEN, &[first, second, module, cut]),
        known::SEMICOLON | known::BAR => (first, second),
        _ => (goal, known::FAIL.into()),
    };
    if let Some([condition, then]) = m.heap.unpack(guarded, known::ARROW) {
        m.jump_to(known::IF_THEN_ELSE, &[condition, then, otherwise, module, cut])
    } else if let Some([condition, then]) = m.heap.unpack(guarded, known::SOFT_ARROW) {
        m.jump_to(known::SOFT_IF_THEN_ELSE, &[condition, then, otherwise, module, cut])
    } else {
        m.jump_to(known::OR_ELSE, &[first, second, module, cut])
    }
}

fn level(m: &mut Machine) -> Outcome {
    Ok(m.unify(m.arg(0), Cell::size(m.level())))
}

fn throw(m: &mut Machine) -> Outcome {
    let [ball] = m.args();
    Err(if ball.is_var() { Fault::instantiation() } else { Fault::ball(ball) })
}

fn protect(m: &mut Machine) -> Outcome {
    let [state, cleanup] = m.args();
    let (_, goal) = m.strip_module(cleanup, known::USER);
    m.heap.functor(goal).ok_or_else(|| Fault::expected("callable", goal))?;
    Ok(m.push_cleanup(state))
}

fn release(m: &mut Machine) -> Outcome {
    let level = args::size(&m.heap, m.arg(0))?;
    if level > 0 && level + 1 == m.level() {
        m.cut(level);
    }
    Ok(true)
}

fn pass_on(m: &mut Machine) -> Outcome {
    let [ball, target] = m.args();
    let target = target.as_int().map(|level| level as usize).filter(|&level| level < m.level());
    Err(m.pass_on(ball, target))
}

fn bag_open(m: &mut Machine) -> Outcome {
    m.open_bag();
    Ok(true)
}

fn bag_close(m: &mut Machine) -> Outcome {
    let [results, tail] = m.args();
    let list = m.close_bag(tail);
    Ok(m.unify(results, list))
}

fn alarm(m: &mut Machine) -> Outcome {
    let [when, ball] = m.args();
    let seconds = m.heap.atoms.intern("seconds");
    let trigger = if let Some([seconds]) = m.heap.unpack(when, seconds) {
        let seconds = m.evaluate(seconds)?.to_f64().max(0.0);
        let wait = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Trigger::Time(m.streams.host().elapsed().saturating_add(wait))
    } else {
        let limit = m.heap.args(when).first().map_or(when, |&limit| m.heap.deref(limit));
        // The limit is the goal's own, so the calls that lead to it and away from it are added.
        Trigger::Inferences(m.inferences() + args::size(&m.heap, limit)? as u64 + 2)
    };
    let (ball, level) = (m.heap.record(ball), m.level());
    m.limits.alarms.push(Alarm { trigger: Some(trigger), ball, level });
    m.look_soon();
    Ok(true)
}

fn cancel_alarms(m: &mut Machine) -> Outcome {
    let level = args::size(&m.heap, m.arg(0))?;
    m.limits.alarms.retain(|alarm| alarm.level < level);
    Ok(true)
}
