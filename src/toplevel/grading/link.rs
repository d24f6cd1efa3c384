//! The builtins by which the judge's engine reaches the submission's: see `remote_calls.pl`.

use itertools::Itertools;

use super::candidate::{Candidate, NoReply};
use crate::Term;
use crate::engine::Exporter;
use crate::io::Standard;
use crate::load;
use crate::machine::{Builtin, Effect, Extension, Function, Machine, Trigger};
use crate::program::Definition;
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

static TABLE: &[Builtin] = &[
    Builtin::new("'$ask'(+Level, +Request, -Reply)", "Asks the submission.", ask)
        .does(Effect::Other),
    Builtin::new("'$take_breach'(-Text)", "Tells why the test must fail.", take_breach)
        .does(Effect::Other),
];

static UNDEFINED: Builtin =
    Builtin::new("'$undefined'(:Goal)", "Autoloads, or asks the submission.", undefined);

static ROUTED: Builtin =
    Builtin::new("'$routed'", "May ask the submission.", routed).does(Effect::Other);

#[derive(Default)]
pub struct Link {
    pub candidate: Option<Candidate>,
    /// Whether the submission has been asked anything since this was cleared.
    pub has_asked: bool,
    /// Whether it has run out of memory since this was cleared.
    pub has_run_out: bool,
    /// A test could catch the exception for a breach, so it is remembered as well.
    pub breach: Option<String>,
    usual_undefined: Option<Function>,
}

impl Extension for Link {}

/// From now on, what neither the tests nor the library define is asked of the submission.
pub fn install(m: &mut Machine) {
    TABLE.iter().for_each(|builtin| m.install(builtin));
    let functor = m.heap.atoms.system_name("$undefined").with_arity(1);
    let id = m.program.mention(&mut m.heap.atoms, known::SYSTEM, functor);
    if let Definition::Builtin(row) = m.program.predicate(id).definition {
        m.extensions.get::<Link>().usual_undefined = Some(m.builtins()[row as usize].function);
    }
    m.install_as(id, &UNDEFINED);
}

/// Sends the tests' calls of these predicates to `route/1`, though the library has them.
pub fn route_calls(m: &mut Machine, functors: &[Functor]) {
    for id in m.program.predicate_ids() {
        let predicate = m.program.predicate(id);
        let is_import = matches!(predicate.definition, Definition::Link { .. });
        if is_import
            && m.program.sees_user(predicate.module)
            && functors.contains(&predicate.functor)
        {
            m.program.set_definition(id, Definition::None);
        }
    }
    for &functor in functors {
        let id = m.program.mention(&mut m.heap.atoms, known::USER, functor);
        m.program.erase_all(id);
        m.install_as(id, &ROUTED);
    }
    m.program.invalidate_all();
}

fn route(m: &mut Machine, module: Atom, goal: Cell) -> Outcome {
    let goal = m.qualified(module, goal);
    let (calls, route) = (m.heap.atoms.pinned("remote_calls"), m.heap.term("route", &[goal]));
    m.jump_in(calls, route, &[])
}

fn routed(m: &mut Machine) -> Outcome {
    let Functor { name, arity } = m.callee();
    let args = (0..arity as usize).map(|index| m.arg(index)).collect_vec();
    let goal = if args.is_empty() { name.into() } else { m.heap.compound(name, &args) };
    route(m, m.context(), goal)
}

fn undefined(m: &mut Machine) -> Outcome {
    let (module, goal) = m.strip_module(m.arg(0), known::USER);
    if let Some(functor) = m.heap.functor(goal).filter(|it| it.name != known::COLON)
        && load::autoload(m, module, functor).is_none()
        && m.program.sees_user(module)
    {
        return route(m, module, goal);
    }
    m.extensions.get::<Link>().usual_undefined.map_or(Ok(false), |usual| usual(m))
}

fn ask(m: &mut Machine) -> Outcome {
    let [level, request, reply] = m.args();
    if m.heap.is_cyclic(request) {
        return Err(Fault::representation("acyclic_term"));
    }
    let level = level.as_int().unwrap_or(0) as usize;
    let request = Exporter::default().export(m, request)?;
    let (now, count) = (m.streams.host().elapsed(), m.inferences());
    // The submission works under the limits that the test has set, as if it ran here.
    let triggers = m.limits.alarms.iter().filter_map(|alarm| alarm.trigger);
    let (times, counts): (Vec<_>, Vec<_>) = triggers.partition_map(|trigger| match trigger {
        Trigger::Time(time) => itertools::Either::Left(time.saturating_sub(now)),
        Trigger::Inferences(last) => itertools::Either::Right(last.saturating_sub(count)),
    });
    let time = times.into_iter().chain(m.limits.time).min();
    let is_at_margin = m.streams.column(m.streams.current_output) == 0;

    let link = m.extensions.get::<Link>();
    link.has_asked = true;
    let Some(candidate) = &mut link.candidate else {
        return Ok(false);
    };
    if is_at_margin {
        candidate.engine.machine.streams.start_line(Standard::Output.id());
    }
    let before = candidate.engine.machine.inferences();
    let outcome = candidate.ask(level, request, time, counts.into_iter().min());
    let work = candidate.engine.machine.inferences() - before;
    let printed = candidate.engine.take_output();
    m.count_inferences(work);
    if let Err(NoReply::Breach(breach)) = &outcome {
        m.extensions.get::<Link>().breach.get_or_insert(breach.clone());
    }
    m.streams.write(m.streams.current_output, &printed)?;
    match outcome {
        Ok(term) => {
            m.extensions.get::<Link>().has_run_out |= is_resource_error(&term);
            let term = term.to_cell(&mut m.heap);
            Ok(m.unify(reply, term))
        }
        Err(NoReply::Overdue) => Err(Fault::overdue()),
        Err(NoReply::Breach(breach)) => Err(Fault::ball(m.heap.string(&breach))),
    }
}

fn is_resource_error(reply: &Term) -> bool {
    let first_argument = |term, name| match Term::as_compound(term)? {
        (own, [first, ..]) if own == name => Some(first),
        _ => None,
    };
    ["threw", "error", "resource_error"].into_iter().try_fold(reply, first_argument).is_some()
}

fn take_breach(m: &mut Machine) -> Outcome {
    let breach = m.extensions.get::<Link>().breach.take();
    Ok(m.unify_text(0, breach))
}
