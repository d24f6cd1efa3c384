//! The listener behind `profile/1`, which counts the ports of each predicate.

use rustc_hash::FxHashMap;

use super::events::{self, Event, Frame, Kind, Listener, Ports, Verdict};
use crate::machine::{Builtin, Machine};
use crate::term::{Atom, Cell, Functor, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$start_profile'(-Handle)", "Makes a listener that counts.", start),
    Builtin::new("'$end_profile'(+Handle, -Rows)", "Takes its counts.", end),
];

/// The calls, exits, redos and failures. The library's predicates are filed under `system`.
#[derive(Default)]
struct Profile(FxHashMap<(Atom, Functor), [usize; 4]>);

impl Listener for Profile {
    fn ports(&self) -> Ports {
        Ports::CALL | Ports::EXIT | Ports::REDO | Ports::FAIL
    }

    fn hear(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Outcome<Verdict> {
        let key = match (frame.kind(&m.heap), m.heap.functor(frame.goal(&m.heap))) {
            (Kind::Program, Some(functor)) => (frame.module(&m.heap), functor),
            (Kind::Library, Some(functor)) => (known::SYSTEM, functor),
            (Kind::Decision, _) => {
                (known::SYSTEM, m.heap.atoms.system_name("$guess").with_arity(0))
            }
            _ => return Ok(Verdict::Proceed),
        };
        let column = match event {
            Event::Call => 0,
            Event::Exit => 1,
            Event::Redo => 2,
            _ => 3,
        };
        let counts = self.0.entry(key).or_insert_with(|| {
            m.heap.atoms.pin(key.0);
            m.heap.atoms.pin(key.1.name);
            [0; 4]
        });
        counts[column] += 1;
        Ok(Verdict::Proceed)
    }
}

fn start(m: &mut Machine) -> Outcome {
    let handle = events::add_listener(m, Box::new(Profile::default()));
    Ok(m.unify(m.arg(0), handle))
}

/// Each row is `Module:Name/Arity-Counts`.
fn end(m: &mut Machine) -> Outcome {
    let Profile(counts) = *events::remove_listener(m, m.arg(0)).unwrap_or_default();
    let row = |((module, functor), counts): (_, [usize; 4])| {
        let indicator = m.heap.indicator(functor);
        let row = [m.qualified(module, indicator), m.heap.list(&counts.map(Cell::size))];
        m.heap.compound(known::MINUS, &row)
    };
    let rows: Vec<Cell> = counts.into_iter().map(row).collect();
    let rows = m.heap.list(&rows);
    Ok(m.unify(m.arg(1), rows))
}
