//! The builtins behind `search_tree.pl`, which has checked their arguments.

use super::{Builder, Options};
use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Outcome, known};
use crate::tools::events;

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "'$start_tree'(+Goal, +Limits, +Folded, +Unmatched, -Handle)",
        "Makes a builder.",
        start,
    ),
    Builtin::new(
        "'$end_tree'(+Handle, +Format, +Width, -Text)",
        "Draws its tree, if it has one.",
        end,
    ),
];

/// A limit is a number or `inf`.
fn limit(term: Cell) -> usize {
    term.as_int().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

fn start(m: &mut Machine) -> Outcome {
    let [goal, limits, folded, unmatched, handle] = m.args();
    let bound = |at| m.heap.args(limits).get(at).map_or(usize::MAX, |&it| limit(m.heap.deref(it)));
    let [depth, nodes, answers, repeats] = std::array::from_fn(bound);
    let predicate = |pattern| {
        let [name, arity] = m.heap.unpack(pattern, known::SLASH)?;
        Some((m.heap.atom_text(name)?.to_owned(), arity.as_int().map(|arity| arity as u32)))
    };
    let folded = m.heap.list_items(folded)?.into_iter().filter_map(predicate).collect();
    let shows_unmatched = unmatched == true.into();
    let options = Options { depth, nodes, answers, repeats, folded, shows_unmatched };
    let names = events::query_names(m);
    let builder = Box::new(Builder::new(m, goal, names, options));
    let own = events::add_listener(m, builder);
    Ok(m.unify(handle, own))
}

fn end(m: &mut Machine) -> Outcome {
    let [handle, format, width, text] = m.args();
    let tree = events::remove_listener::<Builder>(m, handle).map(|builder| builder.finish(m));
    let Some(tree) = tree.filter(|tree| !tree.nodes.is_empty()) else {
        return Ok(false);
    };
    let drawing = tree.render(m.heap.atom_text(format).unwrap_or_default(), limit(width));
    m.reserve(drawing.len())?;
    let drawing = m.heap.string(&drawing);
    Ok(m.unify(text, drawing))
}
