//! Places in the source as Prolog sees them: `at(File, Start, End)`, or `none`.

use itertools::Itertools;

use crate::machine::{Builtin, Machine};
use crate::program::Location;
use crate::syntax::Span;
use crate::term::{Cell, Heap, Outcome};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$place_line'(+Place, -File, -Line)", "Names a place.", place_line),
    Builtin::new("'$place_text'(+Place, -Text)", "Quotes the source there.", place_text),
];

pub fn to_term(heap: &mut Heap, location: Option<Location>) -> Cell {
    let Some(Location { file, span }) = location else {
        return heap.atom("none");
    };
    let parts = [file, span.start, span.end].map(|part| Cell::int(part.into()));
    heap.term("at", &parts)
}

pub fn from_term(m: &Machine, place: Cell) -> Option<Location> {
    let part = |index| u32::try_from(m.heap.arg(place, index).as_int()?).ok();
    let [file, start, end] = match m.heap.args(place).len() {
        3 => [part(0)?, part(1)?, part(2)?],
        _ => return None,
    };
    m.program.files.get(file as usize)?;
    let span = Span { start, end };
    Some(Location { file, span })
}

fn place_line(m: &mut Machine) -> Outcome {
    let [place, name, line] = m.args();
    let Some(location) = from_term(m, place) else {
        return Ok(false);
    };
    let file = &m.program.files[location.file as usize];
    let (own_name, own_line) = (m.heap.atom(&file.name), file.line(location.span));
    Ok(m.unify(name, own_name) && m.unify(line, Cell::size(own_line)))
}

/// The text is put on one line.
fn place_text(m: &mut Machine) -> Outcome {
    let Some(Location { file, span }) = from_term(m, m.arg(0)) else {
        return Ok(false);
    };
    let source = &m.program.files[file as usize].text;
    let written = source.get(span.start as usize..span.end as usize);
    let line = written.unwrap_or_default().lines().map(str::trim).join(" ");
    let line = m.heap.string(&line);
    Ok(m.unify(m.arg(1), line))
}
