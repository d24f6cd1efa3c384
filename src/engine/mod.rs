//! The embedding API: an engine, its queries, and terms as Rust values.

mod answer;
mod error;
mod foreign;
mod query;
mod search;
mod term;
mod transfer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;

pub use answer::Answer;
pub(crate) use answer::Description;
pub use error::{Error, ErrorKind};
pub use query::Query;
pub use term::{Term, Terms};
pub(crate) use transfer::Exporter;

use crate::io::{Access, Host, SystemHost, decode_source};
use crate::load::files::{self, Request, Text};
use crate::load::{self, Imports};
use crate::machine::{Abort, Machine};
use crate::report::{Diagnostic, Reports};
use crate::term::known;
use crate::{builtins, library};
use search::Search;

/// A Prolog system of its own, which shares nothing with any other.
///
/// ```
/// use gridlog::Engine;
///
/// let mut engine = Engine::new();
/// engine.load_text("family", "parent(ann, bob). parent(ann, cy).")?;
/// let query = engine.query("parent(Who, Child)").bind("Who", gridlog::Term::atom("ann"));
/// let children: Vec<String> = query.map(|answer| Ok(answer?["Child"].to_string()))
///     .collect::<Result<_, gridlog::Error>>()?;
/// assert_eq!(children, ["bob", "cy"]);
/// # Ok::<(), gridlog::Error>(())
/// ```
pub struct Engine {
    pub(crate) machine: Box<Machine>,
    search: Search,
    /// Where `load_file` reads, if that is not the host that programs have.
    loading_host: Option<Box<dyn Host>>,
}

/// What a search for one answer may use. No program can get round these with `catch/3`.
///
/// ```
/// use gridlog::{Engine, ErrorKind, Limits};
///
/// let mut engine = Engine::new();
/// engine.set_limits(Limits { inferences: Some(1000), ..Limits::default() });
/// let error = engine.query("repeat, fail").succeeds().unwrap_err();
/// assert_eq!(*error.kind(), ErrorKind::InferenceLimit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Calls of predicates.
    pub inferences: Option<u64>,
    /// Bytes for terms, stacks, clauses and atoms together. At most 8 GiB, and 1 GiB by default.
    /// Passing it throws a resource error, and the memory is not granted.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: None, inferences: None, memory: 1 << 30 }
    }
}

/// Counts of the work that an engine has done since it was made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// Calls of predicates.
    pub inferences: u64,
    /// Decisions made in labelling constraint variables.
    pub guesses: u64,
    /// The bytes that now count towards the memory limit.
    pub memory: usize,
}

/// Stops an engine's query from another thread.
#[derive(Clone, Debug)]
pub struct Interrupter(Arc<AtomicBool>);

impl Interrupter {
    /// Ends the running query with [`ErrorKind::Interrupted`]. It does nothing to later queries.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag that [`interrupt`](Interrupter::interrupt) sets, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// The language alone. [`with_access`](Engine::with_access) adds what later layers lend.
    pub(crate) fn boot(access: Access) -> Engine {
        let host = SystemHost::with(access);
        let interrupt = host.interrupt.clone();
        let mut engine = Engine::boot_on(host);
        engine.machine.limits.interrupt = interrupt;
        let files = Access { console: false, ..Access::ALL };
        engine.loading_host = Some(Box::new(SystemHost::with(files)));
        engine
    }

    pub(crate) fn boot_on(host: impl Host + 'static) -> Engine {
        let mut machine = Box::new(Machine::new(Box::new(host)));
        builtins::install(&mut machine);
        crate::tools::install(&mut machine);
        load::boot(&mut machine);
        Engine { machine, search: Search::default(), loading_host: None }
    }

    /// Leaves the bundled sudoku rules and puzzles out, unless a program imports them. Call it on
    /// a new engine.
    ///
    /// ```
    /// let mut engine = gridlog::Engine::new().bare();
    /// assert!(engine.query("sudoku(9, s1, _)").succeeds().is_err());
    /// assert!(engine.query("use_module([clp, classic]), sudoku(9, s1, _)").succeeds()?);
    /// # Ok::<(), gridlog::Error>(())
    /// ```
    pub fn bare(mut self) -> Engine {
        library::leave_out_rules(&mut self.machine);
        self
    }

    /// Sets the limits for the queries from now on.
    pub fn set_limits(&mut self, limits: Limits) {
        self.machine.limits.time = limits.time;
        self.machine.limits.inferences = limits.inferences;
        self.machine.limits.set_memory(limits.memory);
    }

    /// A handle that can be sent to another thread.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.machine.limits.interrupt.clone())
    }

    /// Prepares a query, which runs as its answers are asked for. The full stop is optional.
    pub fn query(&mut self, text: &str) -> Query<'_> {
        self.open_query(text);
        Query { engine: self }
    }

    /// Loads a program and runs its directives. Loading under the same name again replaces it.
    ///
    /// Faulty clauses and directives come back as diagnostics, and the rest is loaded.
    /// An `Err` means that the load was cut short, by a limit or by `halt`.
    pub fn load_text(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>, Error> {
        self.load(Text { name: name.into(), text: text.into(), on_disk: None })
    }

    /// Like [`load_text`](Engine::load_text), from a file whose `.pl` or `.prolog` may be left
    /// out.
    /// It needs no grant of [`Access`] to files, since it is not a program that asks.
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Error> {
        let text = self.read_source(path.as_ref())?;
        self.load(text)
    }

    /// Loads files without running their goals, and reports too the mistakes that need no run.
    /// An interrupt or the time limit cuts it short, as it does a load.
    pub fn check_files(&mut self, paths: &[impl AsRef<Path>]) -> Result<Vec<Diagnostic>, Error> {
        let texts: Vec<_> = paths.iter().map(|it| self.read_source(it.as_ref())).try_collect()?;
        self.discard_query();
        let m = &mut *self.machine;
        m.limits.interrupt.store(false, Ordering::Relaxed);
        m.begin_limits();
        crate::tools::analysis::check(m, texts);
        if m.limits.interrupt.swap(false, Ordering::Relaxed) {
            return Err(Error::of_abort(m, Abort::Interrupt));
        }
        m.deadline()().map_err(|_| Error::of_abort(m, Abort::Time))?;
        Ok(self.take_diagnostics())
    }

    fn load(&mut self, text: Text) -> Result<Vec<Diagnostic>, Error> {
        self.open_load(text)?;
        self.succeeds()?;
        Ok(self.take_diagnostics())
    }

    /// Opens a query that loads `text`.
    pub(crate) fn open_load(&mut self, text: Text) -> Result<(), Error> {
        self.discard_query();
        let m = &mut *self.machine;
        let request = Request {
            module: known::USER,
            is_forced: true,
            imports: Imports::All,
            runs_goals: true,
        };
        files::begin_text(m, text, request).map_err(|fault| Error::of_fault(m, fault))?;
        self.open_call("system", "$load_rest", &[0.into()], &[]);
        Ok(())
    }

    pub(crate) fn read_source(&mut self, path: &Path) -> Result<Text, Error> {
        let host: &mut dyn Host = match &mut self.loading_host {
            Some(host) => &mut **host,
            None => self.machine.streams.host(),
        };
        let mut spellings = [""].into_iter().chain(files::ENDINGS).map(|ending| {
            let mut spelling = path.as_os_str().to_owned();
            spelling.push(ending);
            PathBuf::from(spelling)
        });
        let found = spellings.find(|path| host.modified(path).is_some());
        let path = found.as_deref().unwrap_or(path);
        let bytes = host.read_file(path).map_err(|error| Error::of_file(path, &error))?;
        Ok(Text {
            name: path.to_string_lossy().into(),
            text: decode_source(&bytes).into(),
            on_disk: Some(host.canonical(path)).zip(host.modified(path)),
        })
    }

    /// Runs the goals that programs have left with `at_halt/1`, as `halt/0` would. Call it when the
    /// engine's work is done. Each goal runs only once.
    pub fn run_halt_hooks(&mut self) -> Result<(), Error> {
        if !builtins::has_halt_hooks(&mut self.machine) {
            return Ok(());
        }
        self.open_call("system", "halt", &[], &[]);
        match self.succeeds() {
            Err(error) if *error.kind() != ErrorKind::Halted(0) => Err(error),
            _ => Ok(()),
        }
    }

    /// From now on, prints diagnostics to the error stream as they arise, in place of keeping them.
    pub fn print_diagnostics(&mut self, colour: bool) {
        self.machine.extensions.get::<Reports>().echo_in_colour = Some(colour);
    }

    /// The diagnostics from the files that queries have loaded, and from `print_message/2`.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.machine.extensions.get::<Reports>().kept)
    }

    /// What programs have printed since the last call, if they have no access to the console.
    pub fn take_output(&mut self) -> String {
        self.machine.streams.host().take_output()
    }

    /// The same for what they have printed to `user_error`.
    pub fn take_error_output(&mut self) -> String {
        self.machine.streams.host().take_errors()
    }

    /// Both of those, one after the other.
    pub fn take_all_output(&mut self) -> String {
        self.take_output() + &self.take_error_output()
    }

    /// The work done so far.
    pub fn statistics(&mut self) -> Statistics {
        let m = &self.machine;
        Statistics { inferences: m.inferences(), guesses: m.guesses, memory: m.memory_used() }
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
