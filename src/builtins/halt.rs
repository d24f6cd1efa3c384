//! Ending the program, and the goals that it wants run at its end.

use std::collections::VecDeque;

use super::args;
use crate::load;
use crate::machine::{Abort, Builtin, Effect, Extension, Machine};
use crate::term::{Cell, Fault, Outcome, Record};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("halt", "Ends the program.", |m| halt(m, Cell::int(0))).does(Effect::Other),
    Builtin::iso("halt(+Status)", "Ends the program with an exit status.", |m| halt(m, m.arg(0)))
        .does(Effect::Other),
    Builtin::new("at_halt(:Goal)", "Runs Goal when the program ends.", at_halt).does(Effect::Other),
];

/// In the order in which they are to run.
#[derive(Default)]
struct Hooks {
    goals: VecDeque<Record>,
    bytes: usize,
}

impl Extension for Hooks {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.goals.iter().for_each(visit);
    }
}

pub fn has_halt_hooks(m: &mut Machine) -> bool {
    !m.extensions.get::<Hooks>().goals.is_empty()
}

fn halt(m: &mut Machine, status: Cell) -> Outcome {
    let code = args::integer(&m.heap, status)?;
    let hooks = m.extensions.get::<Hooks>();
    let Some(hook) = hooks.goals.pop_front() else {
        return Err(m.abort(Abort::Halt(code as i32)));
    };
    hooks.bytes -= hook.bytes();
    let (name, goal) = (m.heap.atoms.system_name("$halt_after"), m.heap.load(&hook));
    m.jump_to(name, &[goal, status])
}

/// As in SWI-Prolog, directives run in their order, and any other call comes before them all.
fn at_halt(m: &mut Machine) -> Outcome {
    let (module, goal) = m.strip_module(m.arg(0), m.context());
    m.heap.functor(goal).ok_or_else(|| Fault::expected("callable", goal))?;
    let goal = m.qualified(module, goal);
    let (hook, is_directive) = (m.heap.record(goal), load::position(m).is_some());
    let hooks = m.extensions.get::<Hooks>();
    hooks.bytes += hook.bytes();
    hooks.goals.insert(if is_directive { hooks.goals.len() } else { 0 }, hook);
    Ok(true)
}
