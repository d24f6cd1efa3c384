//! Places in the source as Prolog sees them: `at(File, Start, End)`, or `none`.

use crate::machine::{Builtin, Machine};
use crate::program::Location;
use crate::report::Excerpt;
use crate::syntax::Span;
use crate::term::{Cell, Heap, Outcome};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("place_line(+Place, -File, -Line)", "Place is on this line of File.", place_line),
    Builtin::new("'$place_source'(+Place, -Text)", "Quotes the source there.", |m| {
        quote(m, |excerpt| excerpt.source().map(str::to_owned))
    }),
    Builtin::new("'$place_text'(+Place, -Text)", "The same on one line.", |m| {
        quote(m, |excerpt| Some(excerpt.on_one_line()))
    }),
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
    let [place, file, line] = m.args();
    Ok(from_term(m, place).map(|at| Excerpt::at(&m.program, at)).is_some_and(|excerpt| {
        let path = m.heap.atom(&excerpt.path);
        m.unify(file, path) && m.unify(line, Cell::size(excerpt.line))
    }))
}

fn quote(m: &mut Machine, text: fn(Excerpt) -> Option<String>) -> Outcome {
    let text = from_term(m, m.arg(0)).and_then(|at| text(Excerpt::at(&m.program, at)));
    Ok(m.unify_text(1, text))
}
