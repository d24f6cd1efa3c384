//! Reading lists of options, of which none is ignored if it would make a difference.

use std::str::FromStr;
use std::sync::Arc;

use crate::term::{Cell, Fault, Heap, Outcome, known};

/// Options of SWI-Prolog that gridlog lacks, each with the values that ask for what it does anyway.
pub type Lacking = [(&'static str, &'static [&'static str])];

/// One item of a list of options: `name(Value)` or `name = Value`.
pub struct Setting {
    pub name: Arc<str>,
    pub value: Cell,
    pub term: Cell,
}

/// Reads a list of options. A malformed one is outside `domain`.
pub fn settings(heap: &Heap, list: Cell, domain: &str) -> Outcome<Vec<Setting>> {
    let setting = |term: Cell| {
        let (name, value) = match (heap.unpack(term, known::UNIFY), heap.functor(term)) {
            (Some([name, value]), _) => (name.as_atom(), value),
            (_, Some(functor)) if functor.arity == 1 => (Some(functor.name), heap.arg(term, 0)),
            _ if term.is_var() => return Err(Fault::instantiation()),
            _ => (None, term),
        };
        let name = name.ok_or_else(|| Fault::domain(domain, term))?;
        let name = heap.atoms.shared_text(name);
        Ok(Setting { name, value, term })
    };
    heap.list_items(list)?.into_iter().map(setting).collect()
}

impl Setting {
    pub fn truth(&self, heap: &Heap) -> Outcome {
        match heap.atom_text(self.value) {
            Some("true" | "on") => Ok(true),
            Some("false" | "off") => Ok(false),
            _ => Err(Fault::expected("bool", self.value)),
        }
    }

    pub fn word<'h>(&self, heap: &'h Heap) -> Outcome<&'h str> {
        (heap.atom_text(self.value)).ok_or_else(|| Fault::expected("atom", self.value))
    }

    /// What the option's word names.
    pub fn choice<T: FromStr>(&self, heap: &Heap) -> Outcome<T> {
        self.word(heap)?.parse().map_err(|_| self.bad_value())
    }

    pub fn integer(&self) -> Outcome<i64> {
        (self.value.as_int()).ok_or_else(|| Fault::expected("integer", self.value))
    }

    /// Lets through an option that the builtin does not act on, if that can change nothing.
    /// As in SWI-Prolog, that goes for one that no system knows, unless it has a variable to bind.
    pub fn pass_over(&self, heap: &Heap, domain: &str, lacking: &Lacking) -> Outcome<()> {
        let is_harmless = match lacking.iter().find(|(name, _)| **name == *self.name) {
            Some((_, usual)) => heap.atom_text(self.value).is_some_and(|it| usual.contains(&it)),
            None => !self.value.is_var(),
        };
        if is_harmless { Ok(()) } else { Err(self.unsupported(domain)) }
    }

    pub fn unsupported(&self, domain: &str) -> Fault {
        Fault::domain(domain, self.term).because("gridlog does not support this option")
    }

    /// The error for a value that this option does not take.
    pub fn bad_value(&self) -> Fault {
        Fault::domain(&self.name, self.value)
    }
}
