//! Rules written `Head, Guard => Body`, which match a call without binding it, and commit.

use crate::term::{Cell, Fault, Heap, Outcome, known};

/// The ordinary clause for such a rule. Any other term comes back as it is.
pub(super) fn translate_rule(heap: &mut Heap, term: Cell) -> Outcome<Cell> {
    let Some([left, body]) = heap.unpack(term, known::MATCHING_NECK) else {
        return Ok(term);
    };
    let [pattern, guard] = heap.unpack(left, known::COMMA).unwrap_or([left, true.into()]);
    let functor = heap.functor(pattern);
    let call = heap.skeleton(functor.ok_or_else(|| Fault::expected("callable", pattern))?);
    let goals = [
        heap.term("subsumes_term", &[pattern, call]),
        heap.compound(known::UNIFY, &[pattern, call]),
        guard,
        known::CUT.into(),
    ];
    let body =
        goals.into_iter().rfold(body, |rest, goal| heap.compound(known::COMMA, &[goal, rest]));
    Ok(heap.compound(known::NECK, &[call, body]))
}
