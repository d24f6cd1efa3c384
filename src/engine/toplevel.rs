//! What the `gridlog` command asks of an engine for its REPL. None of it is part of the API.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;

use super::{Engine, Interrupter};
use crate::library;
use crate::report::Reports;
use crate::term::known;
use crate::tools::events;

#[doc(hidden)]
impl Engine {
    /// Whether queries run in the tracer, as they do after `trace/0` or `spy/1`.
    pub fn is_debugging(&mut self) -> bool {
        events::is_debugging(&mut self.machine)
    }

    /// Hands over the text that a program has fetched from standard input but left unread.
    pub fn take_unread_input(&mut self) -> String {
        let input = self.machine.streams.input(crate::io::Standard::Input.id());
        input.map_or(String::new(), |input| input.consume(input.unread().len()).to_owned())
    }

    /// The next line of standard input. Empty at the end of the input.
    pub fn read_line(&mut self) -> std::io::Result<String> {
        self.machine.streams.host().read_line()
    }

    /// From now on, prints diagnostics to the error stream as they arise, in place of keeping them.
    pub fn print_diagnostics(&mut self, colour: bool) {
        self.machine.extensions.get::<Reports>().echo_in_colour = Some(colour);
    }

    /// The names of the predicates that a query can call, sorted, for completion.
    pub fn predicate_names(&mut self) -> Vec<String> {
        let m = &mut *self.machine;
        let bundled = library::autoloadable(m).keys().copied().collect_vec();
        let loaded = m.program.predicate_ids().map(|id| m.program.predicate(id));
        let visible = loaded.filter(|predicate| {
            matches!(predicate.module, known::USER | known::SYSTEM)
                && m.program.resolve(known::USER, predicate.functor).is_some()
        });
        let functors = visible.map(|predicate| predicate.functor).chain(bundled);
        let names = functors.map(|functor| m.heap.atoms.text(functor.name));
        names.filter(|name| !name.starts_with('$')).sorted().dedup().map(str::to_owned).collect()
    }
}

#[doc(hidden)]
impl Interrupter {
    /// The flag that `interrupt` sets, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}
