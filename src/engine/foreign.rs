//! Predicates that the host defines with Rust closures.

use std::iter::Peekable;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::transfer::{Exporter, Importer};
use super::{Engine, Error, Term};
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::program::Definition;
use crate::term::{Cell, Fault, Functor, Outcome, known};

type Answers = Box<dyn Iterator<Item = Vec<Term>> + Send>;
type Closure = Box<dyn FnMut(&[Term]) -> Result<Answers, Term> + Send>;

static FOREIGN: Builtin =
    Builtin::new("'$hosted'", "Runs a closure of the host.", call).does(Effect::Other);

#[derive(Default)]
struct Closures {
    by_functor: FxHashMap<Functor, Closure>,
    /// The calls that have answers left, each with the level of its choice point.
    open: Vec<(usize, Peekable<Answers>)>,
}

impl Extension for Closures {
    fn end_query(&mut self) {
        self.open.clear();
    }
}

impl Engine {
    /// Defines a predicate in the module `user` that has at most one answer.
    ///
    /// The closure gets the arguments, and returns the terms to unify them with, one for each,
    /// or `None` to fail. An `Err` is thrown as an exception.
    ///
    /// ```
    /// use gridlog::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.define("shout", 2, |args| {
    ///     let text = args[0].as_str().ok_or(Term::atom("not_text"))?;
    ///     Ok(Some(vec![args[0].clone(), text.to_uppercase().into()]))
    /// })?;
    /// let answer = engine.query("shout(hello, X)").next().unwrap()?;
    /// assert_eq!(answer["X"].as_str(), Some("HELLO"));
    /// # Ok::<(), gridlog::Error>(())
    /// ```
    pub fn define(
        &mut self,
        name: &str,
        arity: usize,
        mut closure: impl FnMut(&[Term]) -> Result<Option<Vec<Term>>, Term> + Send + 'static,
    ) -> Result<(), Error> {
        self.define_many(name, arity, move |args| closure(args))
    }

    /// Like [`define`](Engine::define), with any number of answers. They are taken from the
    /// iterator on backtracking, one ahead of the program.
    pub fn define_many<I>(
        &mut self,
        name: &str,
        arity: usize,
        mut closure: impl FnMut(&[Term]) -> Result<I, Term> + Send + 'static,
    ) -> Result<(), Error>
    where
        I: IntoIterator<Item = Vec<Term>, IntoIter: Send + 'static>,
    {
        let m = &mut *self.machine;
        let functor = m.heap.atoms.intern(name).with_arity(arity.min(Functor::MAX_ARITY));
        let id = m.program.claim(&mut m.heap, known::USER, functor, Definition::Static);
        let id = id.map_err(|fault| Error::of_fault(m, fault))?;
        m.program.erase_all(id);
        m.install_as(id, &FOREIGN);
        m.program.invalidate_all();
        let boxed: Closure = Box::new(move |args| Ok(Box::new(closure(args)?.into_iter())));
        m.extensions.get::<Closures>().by_functor.insert(functor, boxed);
        Ok(())
    }
}

fn arguments(m: &Machine) -> Vec<Cell> {
    (0..m.callee().arity as usize).map(|index| m.arg(index)).collect()
}

fn call(m: &mut Machine) -> Outcome {
    let mut exporter = Exporter::default();
    let args: Vec<Term> =
        arguments(m).into_iter().map(|arg| exporter.export(m, arg)).try_collect()?;
    // A closure may take any time, so the limits are seen after each call.
    m.look_soon();
    let functor = m.callee();
    let Some(closure) = m.extensions.get::<Closures>().by_functor.get_mut(&functor) else {
        return Ok(false);
    };
    match closure(&args) {
        Ok(answers) => answer(m, answers.peekable()),
        Err(ball) => Err(Fault::ball(ball.to_cell(&mut m.heap))),
    }
}

fn resume(m: &mut Machine) -> Outcome {
    let level = m.level();
    let open = &mut m.extensions.get::<Closures>().open;
    open.truncate(open.partition_point(|call| call.0 <= level));
    match open.pop() {
        Some((_, answers)) => answer(m, answers),
        None => Ok(false),
    }
}

fn answer(m: &mut Machine, mut answers: Peekable<Answers>) -> Outcome {
    let Some(values) = answers.next() else {
        return Ok(false);
    };
    let args = arguments(m);
    if values.len() != args.len() {
        let detail = "the Rust predicate must return one term for each argument";
        return Err(Fault::domain("answer_length", Cell::size(values.len())).because(detail));
    }
    if answers.peek().is_some() {
        let level = m.level();
        // Calls from this level up have been cut away.
        let open = &mut m.extensions.get::<Closures>().open;
        open.truncate(open.partition_point(|call| call.0 < level));
        open.push((level, answers));
        m.retry_as(resume, &args);
    }
    let all = m.heap.list(&args);
    let mut importer =
        Importer { variables: m.heap.variables(all).into_iter().enumerate().collect() };
    let values = importer.import(&mut m.heap, &values.into());
    Ok(m.unify(all, values))
}
