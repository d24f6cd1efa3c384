//! Clocks, counts and memory.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::args;
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::term::{Atom, Cell, Fault, Outcome};

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "statistics(+Key, -Value)",
        "Tells cputime, runtime, walltime, inferences or memory.",
        statistics,
    )
    .does(Effect::Other),
    Builtin::new("get_time(-Seconds)", "The seconds since 1970 began.", get_time)
        .does(Effect::Other),
    Builtin::new("'$utc_offset'(+Time, -Seconds)", "How far ahead local time is.", utc_offset),
    Builtin::new("sleep(+Seconds)", "Waits.", sleep).does(Effect::Other),
    Builtin::new("garbage_collect", "Collects garbage now.", garbage_collect),
];

/// A sleep wakes this often to see if it has been interrupted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What each clock read when the program last asked.
#[derive(Default)]
struct Readings(FxHashMap<Atom, u128>);

impl Extension for Readings {}

fn statistics(m: &mut Machine) -> Outcome {
    let key = args::atom(m.arg(0))?;
    let host = m.streams.host();
    let (cpu, elapsed, wall) = (host.cpu_time(), host.elapsed(), host.wall_clock());
    let (used, limit) = (m.memory_used(), m.limits.memory());
    let value = match m.heap.atoms.text(key) {
        "cputime" | "process_cputime" => m.heap.float(cpu.as_secs_f64()),
        "runtime" => total_and_lap(m, key, cpu.as_millis()),
        "system_time" => total_and_lap(m, key, 0),
        "walltime" => total_and_lap(m, key, elapsed.as_millis()),
        "real_time" => total_and_lap(m, key, wall.as_secs().into()),
        "inferences" => Cell::int(m.inferences() as i64),
        "guesses" => Cell::int(m.guesses as i64),
        "stack" | "globalused" | "localused" => Cell::size(m.stack_bytes()),
        "stack_limit" => Cell::size(limit),
        "memory" | "core" => {
            m.heap.list(&[Cell::size(used), Cell::size(limit.saturating_sub(used))])
        }
        "garbage_collection" => {
            let (count, time) = m.collections();
            m.heap.list(&[count as i64, 0, time.as_millis() as i64, 0].map(Cell::int))
        }
        _ => return Err(Fault::domain("key", m.arg(0))),
    };
    Ok(m.unify(m.arg(1), value))
}

fn total_and_lap(m: &mut Machine, clock: Atom, now: u128) -> Cell {
    m.heap.atoms.pin(clock);
    let before = m.extensions.get::<Readings>().0.insert(clock, now).unwrap_or(0);
    m.heap.list(&[now, now.saturating_sub(before)].map(|time| Cell::int(time as i64)))
}

fn get_time(m: &mut Machine) -> Outcome {
    let now = m.heap.float(m.streams.host().wall_clock().as_secs_f64());
    Ok(m.unify(m.arg(0), now))
}

fn utc_offset(m: &mut Machine) -> Outcome {
    let time = m.evaluate(m.arg(0))?.to_f64().floor() as i64;
    let offset = m.streams.host().utc_offset(time);
    Ok(m.unify(m.arg(1), Cell::int(offset.into())))
}

fn sleep(m: &mut Machine) -> Outcome {
    let seconds = m.heap.as_number(m.arg(0)).ok_or_else(|| Fault::expected("float", m.arg(0)))?;
    let mut left = Duration::try_from_secs_f64(seconds.to_f64().max(0.0)).unwrap_or(Duration::MAX);
    // What was written before a pause is meant to be seen during it.
    m.streams.flush_pending()?;
    while !left.is_zero() {
        m.streams.host().sleep(left.min(POLL_INTERVAL));
        left = left.saturating_sub(POLL_INTERVAL);
        m.check_clocks()?;
        if m.limits.pause_at.is_some_and(|time| m.streams.host().elapsed() >= time) {
            // The machine pauses at a call, so the rest of the sleep is one.
            let (name, rest) = (m.callee().name, m.heap.float(left.as_secs_f64().min(1e18)));
            m.look_soon();
            return m.jump_to(name, &[rest]);
        }
    }
    Ok(true)
}

fn garbage_collect(m: &mut Machine) -> Outcome {
    m.request_collection();
    Ok(true)
}
