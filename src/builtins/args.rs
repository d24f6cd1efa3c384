//! Checked readers of dereferenced arguments, which raise ISO's errors, and ways to answer in one.

use crate::machine::Machine;
use crate::term::{Atom, Cell, Fault, Heap, Number, Outcome};

pub fn atom(term: Cell) -> Outcome<Atom> {
    term.as_atom().ok_or_else(|| Fault::expected("atom", term))
}

/// An integer. One too large for the machine's words becomes the nearest that is not.
#[inline]
pub fn integer(heap: &Heap, term: Cell) -> Outcome<i64> {
    term.as_int().map_or_else(|| boxed_integer(heap, term), Ok)
}

#[cold]
fn boxed_integer(heap: &Heap, term: Cell) -> Outcome<i64> {
    let big = heap.as_number(term).filter(Number::is_integer);
    big.map(|big| big.to_f64() as i64).ok_or_else(|| Fault::expected("integer", term))
}

/// An integer that is not negative.
#[inline]
pub fn size(heap: &Heap, term: Cell) -> Outcome<usize> {
    match integer(heap, term)? {
        ..0 => Err(Fault::domain("not_less_than_zero", term)),
        size => Ok(size.try_into().unwrap_or(usize::MAX)),
    }
}

/// Checks that an output could become a list.
pub fn list_or_partial_list(heap: &Heap, term: Cell) -> Outcome<()> {
    match heap.skip_list(term).1 {
        end if end == Cell::NIL || end.is_var() => Ok(()),
        _ => Err(Fault::wrong_type("list", term)),
    }
}

/// Unifies an argument with each of the answers in turn, on backtracking.
pub fn unify_each(m: &mut Machine, term: Cell, answers: &[Cell]) -> Outcome {
    fn next(m: &mut Machine, [term, answers]: [Cell; 2]) -> Outcome {
        let Some((first, rest)) = m.heap.uncons(answers) else {
            return Ok(false);
        };
        if rest != Cell::NIL {
            m.retry_as(|m| next(m, m.args()), &[term, rest]);
        }
        Ok(m.unify(term, first))
    }
    let matches = |answer: &Cell| m.heap.supposing(term, *answer, |_| ()).is_some();
    let answers: Vec<Cell> = answers.iter().copied().filter(matches).collect();
    let answers = m.heap.list(&answers);
    next(m, [term, answers])
}

/// The same for several arguments, and rows that have a term for each.
pub fn unify_rows<const N: usize>(
    m: &mut Machine,
    terms: [Cell; N],
    rows: Vec<[Cell; N]>,
) -> Outcome {
    let rows: Vec<Cell> = rows.iter().map(|row| m.heap.list(row)).collect();
    let terms = m.heap.list(&terms);
    unify_each(m, terms, &rows)
}
