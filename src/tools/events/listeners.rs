//! The listeners that are written in Rust. Prolog knows each by a handle.

use std::any::Any;

use super::{Event, Frame, Listener, Ports, Verdict};
use crate::machine::{Extension, Machine};
use crate::term::{Cell, Outcome};

/// A listener is missing from its slot while it is at work.
#[derive(Default)]
struct Listeners(Vec<Option<Box<dyn Listener>>>);

impl Extension for Listeners {
    fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|listener| listener.bytes()).sum()
    }

    fn end_query(&mut self) {
        self.0.clear();
    }
}

#[inline]
fn slot(m: &mut Machine, handle: Cell) -> Option<&mut Option<Box<dyn Listener>>> {
    m.extensions.get::<Listeners>().0.get_mut(usize::try_from(handle.as_int()?).ok()?)
}

/// Keeps a listener until it is removed or the query ends, and returns its handle.
pub fn add_listener(m: &mut Machine, listener: Box<dyn Listener>) -> Cell {
    let Listeners(slots) = m.extensions.get();
    while slots.pop_if(|slot| slot.is_none()).is_some() {}
    slots.push(Some(listener));
    Cell::size(slots.len() - 1)
}

pub fn remove_listener<T: Listener>(m: &mut Machine, handle: Cell) -> Option<Box<T>> {
    (slot(m, handle)?.take()? as Box<dyn Any>).downcast().ok()
}

/// Lends out a listener together with the machine.
pub fn with_listener<T: Listener, R>(
    m: &mut Machine,
    handle: Cell,
    work: impl FnOnce(&mut T, &mut Machine) -> R,
) -> Option<R> {
    lend(m, handle, |listener, m| Some(work((listener as &mut dyn Any).downcast_mut()?, m)))?
}

#[inline]
fn lend<R>(
    m: &mut Machine,
    handle: Cell,
    work: impl FnOnce(&mut dyn Listener, &mut Machine) -> R,
) -> Option<R> {
    let mut listener = slot(m, handle)?.take()?;
    let result = work(&mut *listener, m);
    *slot(m, handle)? = Some(listener);
    Some(result)
}

pub(super) fn ports(m: &mut Machine, handle: Cell) -> Option<Ports> {
    lend(m, handle, |listener, _| listener.ports())
}

#[inline]
pub(super) fn tell(m: &mut Machine, handle: Cell, frame: Frame, event: Event) -> Outcome<Verdict> {
    lend(m, handle, |listener, m| listener.hear(m, frame, event)).unwrap_or(Ok(Verdict::Proceed))
}
