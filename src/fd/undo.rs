//! The store's entries on the machine's trail.

use super::Store;
use super::space::Var;
use super::store::{Id, State};
use crate::term::{Trail, Undo};

/// What a trail entry takes back.
#[derive(Clone, Copy)]
pub enum Change {
    Word,
    Wide,
    Note,
    Retirement,
    NewVariable,
    NewPropagator,
    Agenda,
}

impl Change {
    const ALL: [Change; 7] = [
        Change::Word,
        Change::Wide,
        Change::Note,
        Change::Retirement,
        Change::NewVariable,
        Change::NewPropagator,
        Change::Agenda,
    ];

    #[inline]
    pub fn record(self, trail: &mut Trail, slot: usize, old: u64) {
        let (kind, slot) = (self as u16, slot as u32);
        trail.push(Undo::Store { kind, slot, old });
    }
}

impl Store {
    /// Takes back an `Undo::Store` entry.
    #[inline]
    pub fn undo(&mut self, kind: u16, slot: u32, old: u64) {
        // Nearly every entry is of this kind, so only it is inlined into backtracking.
        if kind == Change::Word as u16 {
            self.domains.restore_word(slot as usize, old);
        } else {
            self.undo_change(Change::ALL[usize::from(kind)], slot as usize, old);
        }
    }

    #[inline(never)]
    fn undo_change(&mut self, change: Change, slot: usize, old: u64) {
        match change {
            Change::Word => self.domains.restore_word(slot, old),
            Change::Wide => self.domains.restore_wide(),
            Change::Note => self.domains.notes[slot] = old,
            Change::Retirement => self.states[slot] = State::Idle,
            Change::NewVariable => self.free_variable(Var(slot as u32)),
            Change::NewPropagator => self.withdraw(slot as Id),
            Change::Agenda => self.drop_agenda(),
        }
    }

    /// The variables that a trail entry has narrowed, or given another constraint.
    pub(super) fn touched_by(&self, undo: Undo) -> impl Iterator<Item = Var> {
        let (narrowed, constrained) = match undo {
            Undo::Store { kind, slot, .. } => match Change::ALL[usize::from(kind)] {
                Change::Word | Change::Wide => (Some(Var(slot)), &[][..]),
                Change::NewPropagator => (None, self.propagators[slot as usize].vars()),
                _ => (None, &[][..]),
            },
            Undo::Cell { .. } => (None, &[][..]),
        };
        narrowed.into_iter().chain(constrained.iter().copied())
    }

    /// Whether an `Undo::Store` entry is about something that [`Store::sweep`] has just freed.
    pub fn is_swept(&self, kind: u16, slot: u32) -> bool {
        match Change::ALL[usize::from(kind)] {
            Change::Word | Change::Wide | Change::NewVariable => !self.has_variable(Var(slot)),
            Change::Note | Change::Retirement | Change::NewPropagator => !self.has_propagator(slot),
            Change::Agenda => !self.agenda.is_open(),
        }
    }
}
