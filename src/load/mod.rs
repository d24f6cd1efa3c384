//! Loading Prolog text into a machine.
//!
//! A load reads and stores clauses until a goal has to run, and then hands that goal over as a
//! task: see `library/boot/consult.pl`. Embedded files have no goals, so they load in one step,
//! and no interrupt or limit can leave one half loaded.

pub mod check;
pub mod clauses;
pub mod declarations;
mod directives;
pub mod files;
pub mod grammar;
mod matching;
mod mistakes;
mod modules;
pub mod quotes;
mod reload;
mod singletons;
mod units;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use check::inner_goals;
pub use modules::{Imports, autoload, boot, ensure_module, find_predicate};
pub use reload::{is_wrapped, outdated_files, wrap};

use crate::compile::PredicateId;
use crate::machine::{Extension, Machine};
use crate::program::{FileId, Location};
use crate::report::{self, Diagnostic};
use crate::syntax::{self, Parsed, Span};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, Record, known};

/// A long file hands over an empty task this often, so that loading it can be interrupted.
const CLAUSES_PER_STEP: usize = 2000;

/// Files may load one another this deep.
const DEEPEST_LOAD: usize = 100;

/// A file with this many syntax errors is not a program with mistakes in it.
const MOST_SYNTAX_ERRORS: usize = 500;

/// The loads under way, innermost last.
#[derive(Default)]
struct Loader {
    loads: Vec<Load>,
    wrapped: FxHashMap<(Atom, Functor), Wrapping>,
    quotes: FxHashMap<Atom, quotes::Forms>,
    /// The style that a file starts with, unless another file loads it.
    style: Style,
    /// Whether clauses have been taken away since the tables were last emptied.
    has_unloaded: bool,
}

/// Where the clauses of a tabled predicate are stored, and which file said so.
#[derive(Clone, Copy)]
struct Wrapping {
    name: Atom,
    file: Option<FileId>,
}

/// What `style_check/1` switches, until the end of the file.
#[derive(Clone, Copy)]
struct Style {
    warns_of_singletons: bool,
    warns_of_discontiguous: bool,
}

impl Default for Style {
    fn default() -> Style {
        Style { warns_of_singletons: true, warns_of_discontiguous: true }
    }
}

impl Loader {
    fn style(&mut self) -> &mut Style {
        self.loads.last_mut().map_or(&mut self.style, |load| &mut load.style)
    }
}

impl Extension for Loader {
    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        for load in &self.loads {
            let initializations = load.initializations.iter().map(|entry| &entry.0);
            load.expansions.iter().chain(initializations).for_each(&mut *visit);
        }
    }

    fn end_query(&mut self) {
        self.loads.clear();
    }
}

/// Whether the clauses in one arm of `:- if` are loaded.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    NotYetTaken,
    Passed,
}

struct Load {
    file: FileId,
    text: Arc<str>,
    position: usize,
    /// The clause that was read last, which messages are about.
    current: Span,
    /// The clause before that.
    previous: Span,
    syntax_errors: usize,
    /// The messages so far about parts of SWI-Prolog that the file needs and gridlog lacks.
    lacking: FxHashSet<String>,
    /// Where clauses go.
    module: Atom,
    imports: Imports,
    runs_goals: bool,
    style: Style,
    branches: Vec<Branch>,
    /// The clause that the expansion hooks are being asked about, to be read again if they decline.
    offered: Option<usize>,
    /// What they gave in its place.
    expansions: VecDeque<Record>,
    /// The tasks for when the file has been read.
    initializations: VecDeque<(Record, Span)>,
    has_ended: bool,
    defined: FxHashSet<PredicateId>,
    latest: Option<PredicateId>,
}

fn loader(m: &mut Machine) -> &mut Loader {
    m.extensions.get()
}

fn current(m: &mut Machine) -> &mut Load {
    loader(m).loads.last_mut().expect("a load is under way")
}

/// How many loads are under way.
pub fn depth(m: &mut Machine) -> usize {
    loader(m).loads.len()
}

/// Drops the loads beyond the first `depth`.
pub fn abandon(m: &mut Machine, depth: usize) {
    loader(m).loads.truncate(depth);
}

/// The clause or directive that is being loaded, and the module that it goes into.
pub fn position(m: &mut Machine) -> Option<(Location, Atom)> {
    let load = loader(m).loads.last()?;
    Some((Location { file: load.file, span: load.current }, load.module))
}

/// Starts to read a file into `module`.
fn begin(
    m: &mut Machine,
    file: FileId,
    module: Atom,
    imports: Imports,
    runs_goals: bool,
) -> Outcome<()> {
    if depth(m) >= DEEPEST_LOAD {
        return Err(Fault::resource("nesting").because("files load one another without end"));
    }
    let text = m.program.files[file as usize].text.clone();
    let style = *loader(m).style();
    m.program.files[file as usize].is_unfinished = true;
    loader(m).loads.push(Load {
        file,
        position: 0,
        text,
        current: Span::default(),
        previous: Span::default(),
        syntax_errors: 0,
        lacking: FxHashSet::default(),
        module,
        imports,
        runs_goals,
        style,
        branches: Vec::new(),
        offered: None,
        expansions: VecDeque::new(),
        initializations: VecDeque::new(),
        has_ended: false,
        defined: FxHashSet::default(),
        latest: None,
    });
    Ok(())
}

/// Loads on until there is a task to run. `None` once only `outer` loads are left.
pub fn next_task(m: &mut Machine, outer: usize) -> Option<Cell> {
    for _ in 0..CLAUSES_PER_STEP {
        if depth(m) <= outer {
            return None;
        }
        let top = m.heap.top();
        match step(m) {
            Ok(Some(task)) => return Some(task),
            Ok(None) => {}
            Err(fault) => {
                let ball = fault.into_ball(&mut m.heap);
                let message = report::exception_message(m, ball);
                complain(m, message);
            }
        }
        m.heap.truncate(top);
    }
    Some(m.heap.term("run", &[true.into()]))
}

/// Finishes the loads beyond `outer`, which run no goals. An interrupt or the time limit stops it
/// in a user's file, but a bundled one is never left half loaded.
pub fn finish_now(m: &mut Machine, outer: usize) {
    while next_task(m, outer).is_some() && depth(m) > outer {
        let file = current(m).file as usize;
        if !m.program.files[file].is_embedded && m.deadline()().is_err() {
            return;
        }
    }
}

/// Reports a message, at the clause being loaded unless it has a place of its own.
pub fn complain(m: &mut Machine, mut diagnostic: Diagnostic) {
    if report::is_about_missing_feature(&diagnostic)
        && let Some(load) = loader(m).loads.last_mut()
    {
        if !load.lacking.insert(diagnostic.message().to_owned()) {
            return;
        }
        if report::spoils_syntax(diagnostic.message()) {
            diagnostic = diagnostic.note("later syntax errors in this file are not shown");
        }
    }
    if let Some((location, _)) = position(m).filter(|_| !diagnostic.has_place()) {
        diagnostic = report::located(m, diagnostic, location);
    }
    report::report(m, diagnostic);
}

fn step(m: &mut Machine) -> Outcome<Option<Cell>> {
    if current(m).runs_goals && std::mem::take(&mut loader(m).has_unloaded) {
        return Ok(reload::empty_tables(m));
    }
    if let Some(expansion) = current(m).expansions.pop_front() {
        let term = m.heap.load(&expansion);
        return take(m, term, None);
    }
    if current(m).has_ended {
        return Ok(wind_up(m));
    }
    let declined = current(m).offered.take();
    let start = declined.unwrap_or(current(m).position);
    let Some(parsed) = read(m, start) else {
        return Ok(None);
    };
    let term = m.heap.deref(parsed.term);
    if let Some(task) = directives::conditional(m, term)? {
        return Ok(Some(task).filter(|&task| task != Cell::NIL));
    }
    if declined.is_none() && has_expansion_hook(m) {
        current(m).offered = Some(start);
        let module = current(m).module;
        return Ok(Some(m.heap.term("expand", &[module.into(), term])));
    }
    take(m, term, Some(&parsed))
}

/// The clause at `start`. A syntax error is reported, and the end of the text is noted.
fn read(m: &mut Machine, mut start: usize) -> Option<Parsed> {
    let (file, text) = (current(m).file, current(m).text.clone());
    let outcome =
        quotes::reading(m, |m| syntax::read_clause(&text, &mut start, &mut m.heap, &m.syntax));
    current(m).position = start;
    match outcome {
        Ok(Some(parsed)) if m.heap.deref(parsed.term) != known::END_OF_FILE.into() => {
            let load = current(m);
            if load.current != parsed.span {
                load.previous = std::mem::replace(&mut load.current, parsed.span);
            }
            return Some(parsed);
        }
        Ok(_) => end(m),
        Err(_) if current(m).branches.iter().any(|&branch| branch != Branch::Taken) => {}
        // These most likely come from the notation of what is lacking.
        Err(_) if current(m).lacking.iter().any(|message| report::spoils_syntax(message)) => {}
        Err(error) => {
            let name = m.program.files[file as usize].name.clone();
            complain(m, Diagnostic::of_syntax(error, name.clone(), text));
            current(m).syntax_errors += 1;
            if current(m).syntax_errors == MOST_SYNTAX_ERRORS {
                let message = format!("{name} has too many syntax errors to read any further");
                report::report(m, Diagnostic::error(message).help("is it a Prolog file?"));
                end(m);
            }
        }
    }
    None
}

fn has_expansion_hook(m: &mut Machine) -> bool {
    let module = current(m).module;
    current(m).runs_goals && m.program.sees_user(module) && {
        let hooks = [known::TERM_EXPANSION, known::GOAL_EXPANSION].map(|name| name.with_arity(2));
        let mut places = itertools::iproduct!([module, known::USER, known::SYSTEM], hooks);
        places.any(|(home, hook)| has_clauses(m, home, hook))
    }
}

/// Whether a module has clauses for a predicate, of its own or imported.
pub fn has_clauses(m: &Machine, module: Atom, functor: Functor) -> bool {
    let id = m.program.lookup(module, functor).map(|id| m.program.follow(id));
    id.is_some_and(|id| m.program.predicate(id).clause_count() > 0)
}

/// Takes `expansion`, a clause or a list of them, in place of the clause last read.
pub fn take_instead(m: &mut Machine, expansion: Cell) {
    let terms = m.heap.list_items(expansion).unwrap_or_else(|_| vec![expansion]);
    let records: Vec<Record> = terms.into_iter().map(|term| m.heap.record(term)).collect();
    if let Some(load) = loader(m).loads.last_mut() {
        load.offered = None;
        load.expansions.extend(records);
    }
}

/// Notes that the condition of the innermost `:- if` or `:- elif` has succeeded.
pub fn take_branch(m: &mut Machine) {
    if let Some(branch) = loader(m).loads.last_mut().and_then(|load| load.branches.last_mut()) {
        *branch = Branch::Taken;
    }
}

/// Keeps a task for the end of the file. False if no file is being loaded.
pub fn defer(m: &mut Machine, task: Cell) -> bool {
    let task = m.heap.record(task);
    let Some(load) = loader(m).loads.last_mut() else {
        return false;
    };
    load.initializations.push_back((task, load.current));
    true
}

fn take(m: &mut Machine, term: Cell, parsed: Option<&Parsed>) -> Outcome<Option<Cell>> {
    match m.heap.unpack(term, known::NECK).or(m.heap.unpack(term, known::QUERY)) {
        Some([goal]) => {
            let depth = depth(m);
            let task = directives::run(m, goal);
            parsed.into_iter().for_each(|parsed| check::keep(m, depth, parsed));
            task
        }
        None => clauses::store(m, term, parsed).map(|()| None),
    }
}

fn end(m: &mut Machine) {
    current(m).has_ended = true;
    if !current(m).branches.is_empty() {
        complain(m, Diagnostic::error("the file ends before the `:- endif.` of an `:- if`"));
    }
    let (file, imports) = (current(m).file, std::mem::take(&mut current(m).imports));
    let source = &mut m.program.files[file as usize];
    source.is_unfinished = false;
    if let (Some(module), importer) = (source.module, source.context) {
        modules::import(m, module, importer, &imports);
    }
}

/// The next initialization task. After the last, the load is over.
fn wind_up(m: &mut Machine) -> Option<Cell> {
    let Some((task, span)) = current(m).initializations.pop_front() else {
        loader(m).loads.pop();
        return None;
    };
    current(m).current = span;
    Some(m.heap.load(&task))
}
