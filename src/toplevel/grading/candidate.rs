//! The engine that holds a submission, and answers the judge's goals with `remote_server.pl`.

use std::collections::VecDeque;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sandbox::{Clock, Readable, Sandbox};
use super::{Declarations, GradeOptions, Submission, functor, functors};
use crate::compile::PredicateId;
use crate::engine::Exporter;
use crate::io::Standard;
use crate::machine::{Abort, Builtin, Effect, Extension, Machine};
use crate::program::{Definition, End};
use crate::report::Excerpt;
use crate::term::{Fault, Functor, Outcome, known};
use crate::tools::test::requirements::{Requirements, is_own, library_name};
use crate::{Diagnostic, Engine, Error, ErrorKind, Term};

static TABLE: &[Builtin] = &[
    Builtin::new("'$request'(-Request)", "Waits for the judge.", request).does(Effect::Other),
    Builtin::new("'$reply'(+Reply)", "Answers the judge.", reply).does(Effect::Other),
];

static TRAP: Builtin =
    Builtin::new("'$trap'", "Stands for what may not be called.", spring_trap).does(Effect::Other);

/// The cleanup goals of what a test has left open get this long.
const CLEANUP_TIME: Duration = Duration::from_millis(100);

/// A submission's messages beyond these are dropped.
const MOST_DIAGNOSTICS: usize = 20;

#[derive(Default)]
struct Mailbox {
    requests: VecDeque<Term>,
    reply: Option<Term>,
    /// What is wrong with calling each predicate that has been replaced by a trap.
    traps: FxHashMap<Functor, String>,
    sprung: Option<String>,
}

impl Extension for Mailbox {}

/// Why a goal got no reply.
pub enum NoReply {
    /// It used up the time or the inferences that it was given.
    Overdue,
    /// It did something for which its test fails, whatever the test expects.
    Breach(String),
}

pub struct Candidate {
    pub engine: Engine,
    pub diagnostics: Vec<Diagnostic>,
    /// The goals that have answers left, each by the judge's count of choice points below it.
    open: Vec<usize>,
    is_serving: bool,
    output_limit: usize,
}

impl Candidate {
    /// Whatever goes wrong in loading, what has been defined by then is tested.
    pub fn load(
        submission: &Submission,
        readable: Readable,
        clock: Clock,
        declarations: &Declarations,
        options: &GradeOptions,
    ) -> Candidate {
        let mut engine = Sandbox::engine(readable, clock, options.memory, options.output);
        // Watching a runaway would stretch its limits.
        engine.machine.limits.watch_runaway = None;
        TABLE.iter().for_each(|builtin| engine.machine.install(builtin));
        let mut diagnostics = load_files(&mut engine, submission, options);
        diagnostics.truncate(MOST_DIAGNOSTICS);
        let m = &mut *engine.machine;
        let requirements = Requirements {
            required: functors(m, &declarations.required),
            forbidden: functors(m, &declarations.forbidden),
        };
        set_traps(m, &requirements);
        for provided in &declarations.provided {
            provide(m, provided);
        }
        let output_limit = options.output;
        Candidate { engine, diagnostics, open: Vec::new(), is_serving: false, output_limit }
    }

    /// Sends a new goal, or `redo` for the open goal at `level`.
    pub fn ask(
        &mut self,
        level: usize,
        request: Term,
        time: Option<Duration>,
        inferences: Option<u64>,
    ) -> Result<Term, NoReply> {
        // The goals from this level up have been cut away in the judge.
        let kept = self.open.partition_point(|&open| open < level);
        let is_redo = request.as_str() == Some("redo");
        if is_redo && self.open.get(kept) != Some(&level) {
            let reason = "a goal was stopped, and the answers of earlier goals were lost with it";
            return Err(NoReply::Breach(reason.to_owned()));
        }
        let dropped = self.open.drain(kept..).count() - usize::from(is_redo);
        let m = &mut *self.engine.machine;
        (m.limits.time, m.limits.inferences) = (time, inferences);
        if !std::mem::replace(&mut self.is_serving, true) {
            self.engine.open_call("remote_server", "serve", &[], &[]);
        }
        let requests = std::iter::repeat_n(Term::atom("drop"), dropped).chain([request]);
        self.mailbox().requests = requests.collect();
        self.mailbox().reply = None;
        self.engine.advance(None);
        match self.mailbox().reply.take().filter(|_| self.engine.needs_input()) {
            Some(reply) => {
                if let Some(("answer", [rank, ..])) = reply.as_compound()
                    && rank.as_str() != Some("last")
                {
                    self.open.push(level);
                }
                Ok(reply)
            }
            None => Err(self.no_reply()),
        }
    }

    fn no_reply(&mut self) -> NoReply {
        let error = self.engine.find_answer().err();
        let sprung = self.mailbox().sprung.take();
        self.drop_open_goals();
        match (sprung, error) {
            (Some(message), _) => NoReply::Breach(message),
            (_, None) => NoReply::Breach("the program gave no reply".to_owned()),
            (_, Some(error)) => match error.kind() {
                ErrorKind::TimeLimit | ErrorKind::InferenceLimit => NoReply::Overdue,
                _ => NoReply::Breach(ending(&error, self.output_limit)),
            },
        }
    }

    fn drop_open_goals(&mut self) {
        self.engine.machine.limits.time = Some(CLEANUP_TIME);
        self.engine.machine.limits.inferences = None;
        self.engine.discard_query();
        self.engine.take_diagnostics();
        self.mailbox().sprung = None;
        self.open.clear();
        self.is_serving = false;
    }

    /// Leaves nothing of one test for the next but the database.
    pub fn end_test(&mut self) {
        self.drop_open_goals();
        self.engine.take_all_output();
        self.engine.machine.streams.reset();
        self.engine.machine.streams.start_line(Standard::Output.id());
    }

    /// The predicates that a query can call and that the submission defines itself.
    pub fn own_predicates(&self) -> Vec<Term> {
        let m = &self.engine.machine;
        let predicates = m.program.predicate_ids().map(|id| m.program.predicate(id));
        let functors = predicates.filter(|it| it.module == known::USER).map(|it| it.functor);
        let own = functors.filter(|&functor| is_own(m, known::USER, functor));
        let name = |functor: Functor| Term::atom(m.heap.atoms.text(functor.name));
        own.map(|it| Term::compound("/", [name(it), it.arity.into()])).collect()
    }

    fn mailbox(&mut self) -> &mut Mailbox {
        self.engine.machine.extensions.get()
    }
}

/// All the files together get the time of one test.
pub fn load_files(
    engine: &mut Engine,
    submission: &Submission,
    options: &GradeOptions,
) -> Vec<Diagnostic> {
    let deadline = engine.machine.streams.host().elapsed() + options.full_time();
    let mut diagnostics = Vec::new();
    for path in &submission.files {
        let m = &mut *engine.machine;
        let canonical = m.streams.host().canonical(path);
        if m.program.files.iter().any(|it| it.on_disk.as_ref().is_some_and(|it| it.0 == canonical))
        {
            continue;
        }
        // A file after one that loops still gets time to have its clauses read.
        let left = deadline.saturating_sub(m.streams.host().elapsed());
        m.limits.time = Some(left.max(options.full_time() / submission.files.len() as u32));
        let outcome = engine.load_file(path).unwrap_or_else(|error| {
            let cause = ending(&error, options.output);
            let message = format!("loading {} was cut short: {cause}", path.display());
            [vec![Diagnostic::error(message)], engine.take_diagnostics()].concat()
        });
        diagnostics.extend(outcome);
        engine.take_all_output();
    }
    diagnostics
}

fn ending(error: &Error, output_limit: usize) -> String {
    match error.kind() {
        ErrorKind::Output(_) => {
            format!("a flood of output: more than the limit of {output_limit} bytes")
        }
        ErrorKind::Halted(_) => "the program called halt".to_owned(),
        ErrorKind::Interrupted => "the program called abort".to_owned(),
        _ => error.diagnostic().message().to_owned(),
    }
}

/// A test fails if it reaches a predicate that is missing or that breaks a requirement. The
/// banned names are trapped as well, for the goals that the submission builds as it runs.
fn set_traps(m: &mut Machine, requirements: &Requirements) {
    for breach in requirements.breaches(m, &[]) {
        let place = breach.location.map(|location| Excerpt::at(&m.program, location));
        let place = place.map(|at| format!("{}:{}: ", at.path, at.line));
        set_trap(m, breach.predicate, place.unwrap_or_default() + &breach.message);
    }
    let modules = m.program.modules.keys().copied().filter(|&it| !m.program.is_embedded(it));
    let modules = modules.chain([known::USER]).collect_vec();
    for (module, functor) in
        modules.into_iter().cartesian_product(requirements.banned().collect_vec())
    {
        let found = m.program.resolve(module, functor).map(|id| m.program.predicate(id));
        if found.is_none_or(|predicate| m.program.is_embedded(predicate.module)) {
            let id = m.program.mention(&mut m.heap.atoms, module, functor);
            let name = library_name(m, functor);
            set_trap(m, id, format!("the program uses {name}, which is not allowed here"));
        }
    }
    m.program.invalidate_all();
}

fn set_trap(m: &mut Machine, id: PredicateId, message: String) {
    let functor = m.program.predicate(id).functor;
    m.extensions.get::<Mailbox>().traps.entry(functor).or_insert(message);
    m.program.erase_all(id);
    m.install_as(id, &TRAP);
}

/// The tests' clauses take the place of any that the submission has.
fn provide(m: &mut Machine, provided: &Term) {
    let Some((_, [indicator, Term::List(clauses)])) = provided.as_compound() else { return };
    let Some(functor) = functor(m, indicator) else { return };
    let own = m.program.resolve(known::USER, functor).filter(|_| is_own(m, known::USER, functor));
    let id = own.unwrap_or_else(|| m.program.mention(&mut m.heap.atoms, known::USER, functor));
    m.program.erase_all(id);
    m.program.set_definition(id, Definition::Dynamic);
    for clause in clauses.iter() {
        let top = m.heap.top();
        let term = clause.to_cell(&mut m.heap);
        let record = m.heap.record(term);
        m.program.add_clause(id, record, None, End::Back);
        m.heap.truncate(top);
    }
    m.program.invalidate_all();
}

fn spring_trap(m: &mut Machine) -> Outcome {
    let functor = m.callee();
    let mailbox = m.extensions.get::<Mailbox>();
    mailbox.sprung = mailbox.traps.get(&functor).cloned();
    Err(m.abort(Abort::Interrupt))
}

fn request(m: &mut Machine) -> Outcome {
    let Some(request) = m.extensions.get::<Mailbox>().requests.pop_front() else {
        // The machine pauses as it does for input, and calls this again when it goes on.
        m.streams.is_waiting = true;
        return Err(Fault::resource("request"));
    };
    let request = request.to_cell(&mut m.heap);
    Ok(m.unify(m.arg(0), request))
}

fn reply(m: &mut Machine) -> Outcome {
    let reply = Exporter::default().export(m, m.arg(0))?;
    m.extensions.get::<Mailbox>().reply = Some(reply);
    Ok(true)
}
