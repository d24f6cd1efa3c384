//! State that the layers above keep in a machine, each kind under its own type.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::term::Record;

/// State of this kind must hold no heap cell between calls, since the collector moves them.
pub trait Extension: Any + Send {
    /// The memory that it holds, which counts towards the limit. Asked for often.
    fn bytes(&self) -> usize {
        0
    }

    /// Shows the records that it holds, so that their atoms are kept.
    fn records(&self, _visit: &mut dyn FnMut(&Record)) {}

    /// Drops what belongs to the query that has just ended.
    fn end_query(&mut self) {}
}

#[derive(Default)]
pub struct Extensions(FxHashMap<TypeId, Box<dyn Extension>>);

impl Extensions {
    /// The state of a type, made on first use.
    #[inline]
    pub fn get<T: Extension + Default>(&mut self) -> &mut T {
        let state = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        (&mut **state as &mut dyn Any).downcast_mut().expect("state is filed under its own type")
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn Extension> {
        self.0.values().map(|state| &**state)
    }

    pub(super) fn end_query(&mut self) {
        self.0.values_mut().for_each(|state| state.end_query());
    }
}
