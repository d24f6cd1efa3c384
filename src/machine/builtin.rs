//! What a builtin predicate is, and what it can ask of the machine.

use super::choice::Alternative;
use super::{Abort, Machine, Stop};
use crate::compile::{Address, PredicateId, REGISTERS};
use crate::program::{Code, Definition, Effect};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

pub type Function = fn(&mut Machine) -> Outcome;

/// So many cells take long enough to build that a look at the clocks costs nothing beside it.
const MUCH: usize = 1 << 12;

/// A predicate written in Rust.
pub struct Builtin {
    /// Such as `atom_length(+Atom, -Length)`. The name and the arity are read from it.
    pub modes: &'static str,
    pub summary: &'static str,
    pub function: Function,
    pub is_iso: bool,
    pub effect: Effect,
}

impl Builtin {
    /// A builtin that a program may replace with its own definition.
    pub const fn new(modes: &'static str, summary: &'static str, function: Function) -> Builtin {
        Builtin { modes, summary, function, is_iso: false, effect: Effect::None }
    }

    /// A builtin of the ISO standard, which a program may not redefine.
    pub const fn iso(modes: &'static str, summary: &'static str, function: Function) -> Builtin {
        Builtin { is_iso: true, ..Builtin::new(modes, summary, function) }
    }

    /// Says what it does that backtracking will not undo. The tools never repeat such a call.
    pub const fn does(self, effect: Effect) -> Builtin {
        Builtin { effect, ..self }
    }

    pub fn signature(&self) -> (&'static str, usize) {
        let (name, arguments) = self.modes.split_once('(').unwrap_or((self.modes, ""));
        let arity = if arguments.is_empty() { 0 } else { 1 + arguments.matches(',').count() };
        (name.trim_matches('\''), arity)
    }
}

impl Machine {
    /// Defines a builtin in the module `system`.
    pub fn install(&mut self, builtin: &'static Builtin) {
        let (name, arity) = builtin.signature();
        let functor = self.heap.atoms.system_name(name).with_arity(arity);
        let id = self.program.mention(&mut self.heap.atoms, known::SYSTEM, functor);
        debug_assert!(!self.program.predicate(id).is_defined(), "{name}/{arity} is defined twice");
        self.install_as(id, builtin);
    }

    pub fn install_as(&mut self, id: PredicateId, builtin: &'static Builtin) {
        self.program.predicate_mut(id).is_iso = builtin.is_iso;
        self.program.set_definition(id, Definition::Builtin(self.builtins.len() as u32));
        self.builtins.push(builtin);
    }

    pub fn builtins(&self) -> &[&'static Builtin] {
        &self.builtins
    }

    /// The dereferenced arguments of the running builtin.
    #[inline]
    pub fn args<const N: usize>(&self) -> [Cell; N] {
        std::array::from_fn(|index| self.arg(index))
    }

    #[inline]
    pub fn arg(&self, index: usize) -> Cell {
        assert!(index < REGISTERS);
        self.heap.deref(self.stack.at(index))
    }

    /// The name and arity that the running builtin was called by.
    pub fn callee(&self) -> Functor {
        self.program.predicate(self.callee).functor
    }

    /// The module that the running builtin was called from.
    pub fn context(&self) -> Atom {
        self.program.predicate(self.callee).module
    }

    #[inline]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        self.heap.unify(left, right)
    }

    /// Leaves a choice point that runs `function` with these arguments. Call it before binding
    /// anything. It overwrites the running builtin's own arguments.
    #[inline(always)]
    pub fn retry_as(&mut self, function: Function, args: &[Cell]) {
        self.stack.registers_mut(args.len()).copy_from_slice(args);
        let callee = self.callee;
        self.push_choice(Alternative::Builtin { function, callee }, args.len());
    }

    /// The first of the arguments that `retry_as` left at a level, if such a choice point is there.
    pub fn retry_argument(&self, level: usize) -> Option<Cell> {
        let choice = self.choices.get(level).filter(|choice| choice.saved > 0)?;
        matches!(choice.alternative, Alternative::Builtin { .. }).then(|| self.saved(level, 0))
    }

    #[inline(never)]
    pub(super) fn run_builtin(&mut self, function: Function, callee: PredicateId) -> Address {
        self.callee = callee;
        let top = self.heap.top();
        let outcome = function(self);
        // A thousand calls that each build much would keep an interrupt waiting.
        if self.heap.top() > top + MUCH {
            self.look_soon();
        }
        self.note_growth();
        match (outcome, self.successor.take()) {
            (Ok(true), Some(predicate)) => self.enter(predicate),
            (Ok(true), None) => self.leave(),
            (Ok(false), _) => Code::FAIL,
            (Err(fault), _) => self.builtin_failed(function, fault),
        }
    }

    /// A builtin that lacks input runs again after a pause, and a broken console ends the run.
    #[cold]
    fn builtin_failed(&mut self, function: Function, fault: Fault) -> Address {
        if self.streams.is_waiting && self.stop.is_none() {
            let callee = self.callee;
            self.push_choice(
                Alternative::Builtin { function, callee },
                self.callee().arity as usize,
            );
            return self.halt_with(Stop::Paused);
        }
        let fault =
            if self.streams.is_console_broken() { self.abort(Abort::Output) } else { fault };
        self.raise_in_builtin(fault)
    }

    /// Returns from a call that ran no code of its own.
    #[inline]
    pub(super) fn leave(&mut self) -> Address {
        if self.fuel < 0 || !self.heap.woken.is_empty() {
            return self.attend(None, Code::FAIL);
        }
        self.continuation
    }
}
