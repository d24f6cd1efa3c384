//! The listener that notes which clauses the tests use.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::requirements::program_clauses;
use crate::machine::{Builtin, Extension, Machine};
use crate::program::FileId;
use crate::report::{Excerpt, predicate_name};
use crate::term::Outcome;
use crate::tools::events::{self, Event, Frame, Listener, Ports, Verdict};

pub const TABLE: &[Builtin] =
    &[Builtin::new("'$coverage_listener'(-Handle)", "Makes a listener for a test.", listener)];

/// A clause of the program whose head has matched no goal of any test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnusedClause {
    /// The file that it is in.
    pub file: String,
    /// The line that it starts on.
    pub line: usize,
    /// Such as `last/2`.
    pub predicate: String,
}

/// Where each clause that has been used starts. It outlives the query, which a test may end.
#[derive(Default)]
struct Used(FxHashSet<(FileId, u32)>);

impl Extension for Used {}

struct Coverage;

impl Listener for Coverage {
    fn ports(&self) -> Ports {
        Ports::ENTER
    }

    fn hear(&mut self, m: &mut Machine, _: Frame, event: Event) -> Outcome<Verdict> {
        if let Event::Enter(scope) = event
            && let Some(place) = scope.place(m)
        {
            m.extensions.get::<Used>().0.insert((place.file, place.span.start));
        }
        Ok(Verdict::Proceed)
    }
}

fn listener(m: &mut Machine) -> Outcome {
    let handle = events::add_listener(m, Box::new(Coverage));
    Ok(m.unify(m.arg(0), handle))
}

pub fn forget(m: &mut Machine) {
    m.extensions.get::<Used>().0.clear();
}

pub fn unused_clauses(m: &mut Machine) -> Vec<UnusedClause> {
    let used = m.extensions.get::<Used>().0.clone();
    let clauses = program_clauses(m, &[]).into_iter().map(|id| m.program.clause(id));
    let placed = clauses.filter_map(|it| Some((it.location()?, it.predicate)));
    let unused = placed.filter(|(place, _)| !used.contains(&(place.file, place.span.start)));
    let in_order = unused.sorted_by_key(|(place, _)| (place.file, place.span.start));
    let described = in_order.map(|(place, id)| {
        let (at, predicate) = (Excerpt::at(&m.program, place), m.program.predicate(id));
        let predicate = predicate_name(m, predicate.module, predicate.functor);
        UnusedClause { file: at.path.to_string(), line: at.line, predicate }
    });
    described.collect()
}
