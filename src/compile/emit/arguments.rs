//! Code that fills the argument registers for a call.

use super::Emitter;
use crate::compile::Slot;
use crate::compile::shape::{Pattern, Variable};
use crate::term::Functor;

impl Emitter<'_> {
    /// Fills each register only once no other argument needs the variable that lives there.
    pub(super) fn arguments(&mut self, args: &[Pattern]) {
        let mut pending: Vec<usize> = (0..args.len()).collect();
        let mut moved = Vec::new();
        self.keep_new_variables_clear(args, &mut moved);
        while !pending.is_empty() {
            let is_clear = |&register: &usize| self.obstacle(register, args, &pending).is_none();
            let register = pending.remove(pending.iter().position(is_clear).unwrap_or(0));
            pending.push(register);
            if let Some(variable) = self.obstacle(register, args, &pending) {
                let to = self.variables.scratch();
                self.copy(Slot::register(register), to);
                moved.push((variable, self.variables.rehouse(variable, Some(to))));
            }
            pending.pop();
            let mark = self.variables.scratch_mark();
            self.put(&args[register], Slot::register(register));
            self.variables.release_scratch(mark);
        }
        // The other arms of a branch still find these variables where they were.
        for (variable, home) in moved.into_iter().rev() {
            self.variables.rehouse(variable, home);
        }
    }

    /// Gives each temporary that first gets its value here a scratch register for the while.
    fn keep_new_variables_clear(
        &mut self,
        args: &[Pattern],
        moved: &mut Vec<(Variable, Option<Slot>)>,
    ) {
        for arg in args {
            match arg {
                &Pattern::Variable(variable) => self.keep_clear(variable, moved),
                Pattern::Compound(_, inner) => self.keep_new_variables_clear(inner, moved),
                Pattern::Template(_, inner) => {
                    inner.iter().for_each(|&variable| self.keep_clear(variable, moved));
                }
                Pattern::Constant(_) | Pattern::Float(_) | Pattern::Ground(_) => {}
            }
        }
    }

    fn keep_clear(&mut self, variable: Variable, moved: &mut Vec<(Variable, Option<Slot>)>) {
        let is_new = !self.variables.is_ready(variable) && !self.variables.is_permanent(variable);
        if is_new && moved.iter().all(|entry| entry.0 != variable) {
            let scratch = self.variables.scratch();
            moved.push((variable, self.variables.rehouse(variable, Some(scratch))));
        }
    }

    /// The variable that filling `register` now would overwrite too early.
    fn obstacle(&self, register: usize, args: &[Pattern], pending: &[usize]) -> Option<Variable> {
        let variable = self.variables.resident(register)?;
        if matches!(args[register], Pattern::Variable(own) if own == variable) {
            return None;
        }
        let mut needing = pending.iter().filter(|&&other| args[other].mentions(variable));
        let is_harmless = |other: usize| other == register && self.is_pair(&args[register]);
        needing.any(|&other| !is_harmless(other)).then_some(variable)
    }

    /// Whether the pattern becomes one `PutPair`, which reads before it writes.
    fn is_pair(&self, pattern: &Pattern) -> bool {
        let is_held = |part: &Pattern| match *part {
            Pattern::Variable(variable) => self.variables.is_ready(variable),
            _ => false,
        };
        matches!(pattern, Pattern::Compound(Functor::LIST, parts) if parts.iter().all(is_held))
    }
}
