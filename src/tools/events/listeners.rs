//! The listeners that are written in Rust. Prolog knows each by a handle.

use std::any::Any;

use super::{Event, Frame, Listener, Ports, Verdict};
use crate::machine::{Extension, Machine};
use crate::term::{Cell, Outcome};

struct Kept(Box<dyn Listener>);

impl Extension for Kept {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// A listener is missing from its slot while it is at work.
#[inline(always)]
fn slot(m: &mut Machine, handle: Cell) -> Option<&mut Option<Box<dyn Extension>>> {
    m.boxes.listeners.get_mut(usize::try_from(handle.as_int()?).ok()?)
}

/// Keeps a listener until it is removed or the query ends, and returns its handle.
pub fn add_listener(m: &mut Machine, listener: Box<dyn Listener>) -> Cell {
    let slots = &mut m.boxes.listeners;
    while slots.pop_if(|slot| slot.is_none()).is_some() {}
    slots.push(Some(Box::new(Kept(listener))));
    Cell::size(slots.len() - 1)
}

pub fn remove_listener<T: Listener>(m: &mut Machine, handle: Cell) -> Option<Box<T>> {
    let kept = (slot(m, handle)?.take()? as Box<dyn Any>).downcast::<Kept>().ok()?;
    (kept.0 as Box<dyn Any>).downcast().ok()
}

/// Lends out a listener together with the machine.
pub fn with_listener<T: Listener, R>(
    m: &mut Machine,
    handle: Cell,
    work: impl FnOnce(&mut T, &mut Machine) -> R,
) -> Option<R> {
    lend(m, handle, |listener, m| Some(work((listener as &mut dyn Any).downcast_mut()?, m)))?
}

#[inline(always)]
fn lend<R>(
    m: &mut Machine,
    handle: Cell,
    work: impl FnOnce(&mut dyn Listener, &mut Machine) -> R,
) -> Option<R> {
    let mut kept = slot(m, handle)?.take()?;
    let Kept(listener) = (&mut *kept as &mut dyn Any).downcast_mut()?;
    let result = work(&mut **listener, m);
    slot(m, handle)?.get_or_insert(kept);
    Some(result)
}

pub(super) fn ports(m: &mut Machine, handle: Cell) -> Option<Ports> {
    lend(m, handle, |listener, _| listener.ports())
}

#[inline(always)]
pub(super) fn tell(m: &mut Machine, handle: Cell, frame: Frame, event: Event) -> Outcome<Verdict> {
    lend(m, handle, |listener, m| listener.hear(m, frame, event)).unwrap_or(Ok(Verdict::Proceed))
}
