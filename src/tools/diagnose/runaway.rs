//! What the error of a stopped run says: the cycle that was found, or else where the memory went.

use crate::machine::{Builtin, Cycle, Machine};
use crate::term::Outcome;
use crate::tools::events::{self, place};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$note_cycle'(+Kind, +Place, +Note, +Help)", "Says what repeats.", note_cycle),
    Builtin::new("'$note_return'", "Says that the recursion came back.", note_return),
    Builtin::new("'$stop_runaway'", "Lets a stopped run end.", stop_runaway),
];

const WATCHING_NOTE: &str = "the goal was being watched, which takes many times its own memory";
const WATCHING_HELP: &str = "watch a smaller case, or run the goal by itself";
const RETURN_NOTE: &str = "the latest recursive calls did come back, and no endless cycle was seen";
const RETURN_HELP: &str =
    "choice points that are left behind keep memory, as do large terms and lists of answers";

pub fn watch(m: &mut Machine) {
    events::start_observing(m);
    if is_watching_to_blame(m) {
        note_memory(m, WATCHING_NOTE, WATCHING_HELP);
    }
    // What was seen of an earlier run says nothing about this one.
    for name in ["$repeated_goal", "$returning_goals"] {
        m.globals.remove(&m.heap.atoms.system_name(name));
    }
}

/// A run is also stopped for its time. The limit is stretched while it is being stopped.
fn is_short_of_memory(m: &Machine) -> bool {
    m.memory_used() > m.limits.memory() / 3
}

fn is_watching_to_blame(m: &Machine) -> bool {
    m.is_tracing && is_short_of_memory(m)
}

fn note_memory(m: &mut Machine, note: &str, help: &str) {
    m.note_cycle(Some(Cycle { location: None, note: note.to_owned(), help: help.to_owned() }));
}

fn note_cycle(m: &mut Machine) -> Outcome {
    let [kind, place, note, help] = m.args();
    let [mut note, mut help] =
        [note, help].map(|text| m.heap.as_string(text).unwrap_or_default().to_owned());
    // A recursion that only goes deep might have ended, given the memory that watching took.
    if m.heap.atom_text(kind) == Some("growing") && is_watching_to_blame(m) {
        note = format!("{WATCHING_NOTE};\n{note}");
        help = format!("{WATCHING_HELP};\n{help}");
    }
    let location = place::from_term(m, place);
    m.note_cycle(Some(Cycle { location, note, help }));
    Ok(true)
}

fn note_return(m: &mut Machine) -> Outcome {
    if is_watching_to_blame(m) {
        note_memory(m, WATCHING_NOTE, WATCHING_HELP);
    } else if is_short_of_memory(m) {
        note_memory(m, RETURN_NOTE, RETURN_HELP);
    } else {
        m.note_cycle(None);
    }
    Ok(true)
}

fn stop_runaway(m: &mut Machine) -> Outcome {
    m.stop_runaway();
    Ok(true)
}
