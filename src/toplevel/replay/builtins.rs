//! Opens and ends the watches of `watch.pl`, and those of a solver.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::listener::Watch;
use super::live::SharedView;
use super::{Ending, LiveView, Recording};
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::puzzle::{Drawing, Puzzle, Size, watch};
use crate::term::{Cell, Fault, Outcome, known};
use crate::tools::events;
use crate::{Engine, Term};

static TABLE: &[Builtin] = &[
    Builtin::new("'$open_watch'(+Medium, +Goal, -Watch)", "Makes a listener.", open)
        .does(Effect::Other),
    Builtin::new("'$start_watch'(+Watch, +Goal)", "Tells it the goal.", start),
    Builtin::new("'$draw_watch'(+Watch, +Base, +Shapes)", "Tells it the clues' shapes.", draw),
    Builtin::new("'$conclude_watch'(+Watch, +HasAnswer)", "Shows an ending.", show_ending),
    Builtin::new("'$close_watch'(+Watch)", "Ends it.", close_after),
];

#[derive(Default)]
struct Watches {
    view: Option<SharedView>,
    /// Whether `watch/1` makes a recording, in place of showing its goal as it runs.
    are_recorded: bool,
    /// The handles of those that programs have opened, each with the file for its page.
    open: Vec<(Cell, Option<String>)>,
    /// The latest recording that was not for a file.
    recording: Option<Recording>,
}

impl Extension for Watches {}

pub fn install(m: &mut Machine) {
    TABLE
        .iter()
        .chain([&watch::SHOW_GRID, &watch::GRID_CELLS])
        .for_each(|builtin| m.install(builtin));
    m.before_finish = Some(close_all);
}

impl Engine {
    /// Gives `watch/1` somewhere to show a search. Without a view, its goal runs unseen.
    pub fn set_live_view(&mut self, view: impl LiveView + 'static) {
        self.machine.extensions.get::<Watches>().view = Some(Arc::new(Mutex::new(view)));
    }

    /// Makes `watch/1` record its goal, for a front end that replays it afterwards: see
    /// [`Toplevel::take_recording`](crate::toplevel::Toplevel::take_recording).
    pub fn record_watches(&mut self) {
        self.machine.extensions.get::<Watches>().are_recorded = true;
    }
}

/// Makes the listener for a puzzle that is known, and returns its handle.
pub fn follow(m: &mut Machine, title: &str, puzzle: &Puzzle, is_recorded: bool) -> Cell {
    let view = m.extensions.get::<Watches>().view.clone();
    let watch = Watch::new(m, 0, title.to_owned(), Some(puzzle.clone()), view, is_recorded);
    events::add_listener(m, Box::new(watch))
}

pub fn conclude(m: &mut Machine, handle: Cell, ending: Ending) -> Option<Recording> {
    events::with_listener(m, handle, |watch: &mut Watch, m| watch.conclude(m, ending))?
}

pub fn take_recording(m: &mut Machine) -> Option<Recording> {
    m.extensions.get::<Watches>().recording.take()
}

/// The medium is `screen`, `data` or `page(File)`. It fails if there is no screen.
fn open(m: &mut Machine) -> Outcome {
    let [medium, goal, result] = m.args();
    let watches = m.extensions.get::<Watches>();
    let is_live = m.heap.atom_text(medium) == Some("screen") && !watches.are_recorded;
    let (view, number) = (watches.view.clone().filter(|_| is_live), watches.open.len() + 1);
    if is_live && view.is_none() {
        return Ok(false);
    }
    let file = m.heap.args(medium).first().and_then(|&it| m.heap.atom_text(m.heap.deref(it)));
    let file = file.map(str::to_owned);
    if let Some(file) = &file {
        // A wrong name should not waste a long search.
        let tried = m.streams.host().create_file(Path::new(file), true);
        tried.map_err(|error| unwritable(m, file, &error))?;
    }
    let title = watch::title(m, m.strip_module(goal, known::USER).1);
    let watch = Watch::new(m, number, title, None, view, !is_live);
    let handle = events::add_listener(m, Box::new(watch));
    m.extensions.get::<Watches>().open.push((handle, file));
    Ok(m.unify(result, handle))
}

fn start(m: &mut Machine) -> Outcome {
    let [handle, goal] = m.args();
    Ok(events::with_listener(m, handle, |watch: &mut Watch, m| watch.start(m, goal)).is_some())
}

fn draw(m: &mut Machine) -> Outcome {
    let size = m.arg(1).as_int().and_then(|side| Size::any(side.try_into().ok()?).ok());
    let shapes = Term::of_cell(m, m.arg(2))?;
    let drawing = size.map(|size| (size, Drawing::of(shapes.as_list().unwrap_or_default(), size)));
    events::with_listener(m, m.arg(0), |watch: &mut Watch, _| watch.follower.drawing = drawing);
    Ok(true)
}

fn show_ending(m: &mut Machine) -> Outcome {
    let ending = if m.arg(1) == true.into() { Ending::Succeeded } else { Ending::Failed };
    // The user may have quit on the way to the last scene.
    deliver(m, m.arg(0), ending).and_then(|()| m.check_clocks()).map(|()| true)
}

fn deliver(m: &mut Machine, handle: Cell, ending: Ending) -> Outcome<()> {
    let Some(recording) = conclude(m, handle, ending) else {
        return Ok(());
    };
    let watches = m.extensions.get::<Watches>();
    let Some(file) = watches.open.iter().find(|it| it.0 == handle).and_then(|it| it.1.clone())
    else {
        watches.recording = Some(recording);
        return Ok(());
    };
    let written = m.streams.host().create_file(Path::new(&file), false).and_then(|mut page| {
        page.write_all(recording.to_page().as_bytes())?;
        page.flush()
    });
    written.map_err(|error| unwritable(m, &file, &error))?;
    m.streams.write_error(&format!("% Wrote {file}.\n"))
}

fn unwritable(m: &mut Machine, file: &str, error: &io::Error) -> Fault {
    let record = m.heap.atoms.intern("record").with_arity(2);
    let fault = Fault::permission("open", "source_sink", m.heap.atom(file));
    fault.because(error.to_string()).raised_by(record)
}

/// An ending that has been shown already is not shown again.
fn close_after(m: &mut Machine) -> Outcome {
    let ending = match events::with_listener(m, m.arg(0), |watch: &mut Watch, _| watch.is_raising) {
        Some(true) => Ending::Stopped("The goal has raised an exception."),
        _ => Ending::Interrupted,
    };
    close(m, m.arg(0), ending).map(|()| true)
}

fn close(m: &mut Machine, handle: Cell, ending: Ending) -> Outcome<()> {
    let delivered = deliver(m, handle, ending);
    events::remove_listener::<Watch>(m, handle);
    m.extensions.get::<Watches>().open.retain(|it| it.0 != handle);
    delivered
}

/// A query that is cut short runs no cleanup goals, but its pages are still written.
fn close_all(m: &mut Machine) {
    // An error would have nowhere to go.
    _ = m.streams.uncover_console();
    while let Some(&(handle, _)) = m.extensions.get::<Watches>().open.last() {
        _ = close(m, handle, Ending::Interrupted);
    }
}
