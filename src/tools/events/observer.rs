//! Listeners that are Prolog goals. Each event reaches one as a term: see `ports.pl`.

use super::{Control, Event, Frame, Ports, listeners, place};
use crate::load::ensure_module;
use crate::machine::{Builtin, Extension, Machine};
use crate::term::{Cell, Fault, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "'$observer_root'(+Observer, +Ports, -Root)",
        "Makes a first frame.",
        observer_root,
    ),
    Builtin::new("'$listener_root'(+Handle, -Root)", "The same for Rust.", listener_root),
    Builtin::new("'$event_level'(-Level)", "Counts the choice points at this event.", |m| {
        let &mut EventLevel(level) = m.extensions.get();
        Ok(m.unify(m.arg(0), Cell::size(level)))
    }),
];

/// An observer cannot count the choice points of the search, since it has its own on top.
#[derive(Default)]
struct EventLevel(usize);

impl Extension for EventLevel {}

const PORTS: [(&str, Ports); 11] = [
    ("call", Ports::CALL),
    ("try", Ports::TRY),
    ("clause", Ports::ENTER),
    ("cut", Ports::CUT),
    ("else", Ports::ELSE),
    ("control", Ports::CONTROL),
    ("exit", Ports::EXIT),
    ("redo", Ports::REDO),
    ("fail", Ports::FAIL),
    ("exception", Ports::EXCEPTION),
    ("conflict", Ports::CONFLICT),
];

fn observer_root(m: &mut Machine) -> Outcome {
    let [observer, names, root] = m.args();
    let mut ports = Ports::empty();
    for name in m.heap.list_items(names)? {
        let row = PORTS.iter().find(|row| m.heap.atom_text(name) == Some(row.0));
        ports |= row.ok_or_else(|| Fault::domain("port", name))?.1;
    }
    let observer = m.qualified(known::USER, observer);
    let frame = Frame::root(m, observer, ports);
    Ok(m.unify(root, frame.term()))
}

fn listener_root(m: &mut Machine) -> Outcome {
    let [handle, root] = m.args();
    let ports = listeners::ports(m, handle).ok_or_else(|| Fault::existence("listener", handle))?;
    let frame = Frame::root(m, handle, ports);
    Ok(m.unify(root, frame.term()))
}

/// A run that is being stopped has an observer of its own, which looks for the cycle in it.
#[cold]
pub(super) fn runaway_frame(m: &mut Machine, current: Cell) -> Frame {
    let (module, name) = (m.heap.atoms.intern("endless"), m.heap.atom("watch_runaway"));
    let observer = m.qualified(module, name);
    let current = Frame::of(&m.heap, current);
    let own = current.filter(|frame| m.heap.identical(frame.listener(&m.heap), observer));
    own.unwrap_or_else(|| Frame::root(m, observer, Ports::CALL | Ports::FAIL))
}

/// Makes the running builtin go on as the observer, and after that take a step of its box.
#[cold]
pub(super) fn tell(
    m: &mut Machine,
    observer: Cell,
    frame: Frame,
    event: Event,
    [step, operand]: [Cell; 2],
) -> Outcome {
    let then = m.heap.term("$after_port", &[frame.term(), step, operand]);
    let (port, ports) = (port(m, event), m.heap.atoms.intern("ports"));
    *m.extensions.get() = EventLevel(m.level());
    ensure_module(m, ports);
    m.set_current_box(known::OFF.into());
    let goal = m.heap.term("$tell", &[observer, port, frame.term(), then]);
    m.jump_in(ports, goal, &[])
}

fn port(m: &mut Machine, event: Event) -> Cell {
    let (name, args) = match event {
        Event::Call => ("call", vec![]),
        Event::Try { is_first } => {
            ("try", vec![m.heap.atom(if is_first { "first" } else { "later" })])
        }
        Event::Enter(_) => ("clause", vec![]),
        Event::Control(control, point) => {
            let location = point.place(m);
            let place = place::to_term(&mut m.heap, location);
            match control {
                Control::Else => {
                    let implication = point.written(m).filter(|it| it.is_compound());
                    ("else", vec![implication.map_or(false.into(), |it| m.heap.arg(it, 0)), place])
                }
                _ => (control.into_str(), vec![place]),
            }
        }
        Event::Exit => ("exit", vec![]),
        Event::Redo => ("redo", vec![]),
        Event::Fail => ("fail", vec![]),
        Event::Exception(ball) => ("exception", vec![ball]),
        Event::Conflict(conflict) => return conflict,
    };
    m.heap.term(name, &args)
}
