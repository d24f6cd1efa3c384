//! A clause as its author wrote it, read again from the text of its file.

use crate::machine::{Builtin, Machine};
use crate::program::Location;
use crate::syntax::{self, Parsed, Quotes, Span};
use crate::term::{Cell, Outcome, known};
use crate::tools::events::place;

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$written'(+Place, +Quotes, -Term, -Names, -Layout)", "Reads it again.", written),
    Builtin::new("'$whole_lines'(+Place, -Lines)", "Widens it to the ends of lines.", whole_lines),
];

/// `Quotes` says how double quotes read. Also gives the end of the full stop, as `Layout-End`.
fn written(m: &mut Machine) -> Outcome {
    let [place, quotes, term, names, layout] = m.args();
    let form = m.heap.atom_text(quotes).and_then(|name| name.parse::<Quotes>().ok());
    let Some((at, form)) = place::from_term(m, place).zip(form) else {
        return Ok(false);
    };
    let text = m.program.files[at.file as usize].text.clone();
    let mut position = at.span.start as usize;
    if !text.is_char_boundary(position) {
        return Ok(false);
    }
    let usual = std::mem::replace(&mut m.syntax.double_quotes, form);
    let read = syntax::read_clause(&text, &mut position, &mut m.heap, &m.syntax);
    m.syntax.double_quotes = usual;
    let Ok(Some(parsed)) = read else {
        return Ok(false);
    };
    let own_names = m.heap.name_list(parsed.variables.iter().map(|it| (&it.name, it.cell)));
    let tree = layout_tree(m, &parsed, at);
    let own_layout = m.heap.compound(known::MINUS, &[tree, Cell::size(position)]);
    Ok(m.unify(term, parsed.term) && m.unify(names, own_names) && m.unify(layout, own_layout))
}

/// `Place-Layouts`, with a layout for each argument that has text of its own.
fn layout_tree(m: &mut Machine, parsed: &Parsed, at: Location) -> Cell {
    let root = m.heap.new_var();
    let mut pending = vec![(root, parsed.term, parsed.span)];
    while let Some((hole, term, span)) = pending.pop() {
        let mut parts = Vec::new();
        for address in m.heap.arg_addresses(m.heap.deref(term)) {
            if let Some(span) = parsed.layout.span_at(address) {
                let part = m.heap.new_var();
                pending.push((part, m.heap.get(address), span));
                parts.push(part);
            }
        }
        let place = place::to_term(&mut m.heap, Some(Location { span, ..at }));
        let parts = m.heap.list(&parts);
        let node = m.heap.compound(known::MINUS, &[place, parts]);
        m.heap.set(hole.address(), node);
    }
    root
}

/// The newline of the last line is included.
fn whole_lines(m: &mut Machine) -> Outcome {
    let Some(at) = place::from_term(m, m.arg(0)) else {
        return Ok(false);
    };
    let (text, range) = (&m.program.files[at.file as usize].text, at.span.range());
    let Some((before, after)) = text.get(..range.start).zip(text.get(range.end..)) else {
        return Ok(false);
    };
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = range.end + after.find('\n').map_or(after.len(), |newline| newline + 1);
    let lines = place::to_term(&mut m.heap, Some(Location { span: Span::new(start..end), ..at }));
    Ok(m.unify(m.arg(1), lines))
}
