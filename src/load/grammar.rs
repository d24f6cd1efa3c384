//! Translates grammar rules into clauses.

use crate::term::{Cell, Fault, Heap, Outcome, Tag, known};

/// Translates `Head --> Body`, where the head may push terminals back.
pub fn translate_rule(heap: &mut Heap, head: Cell, body: Cell) -> Outcome<Cell> {
    let [start, end] = [heap.new_var(), heap.new_var()];
    if let Some([head, pushback]) = heap.unpack(head, known::COMMA) {
        let middle = heap.new_var();
        let head = non_terminal(heap, head, start, end)?;
        let body = translate_body(heap, body, start, middle)?;
        let pushback = terminals(heap, pushback, middle)?;
        let pushback = heap.compound(known::UNIFY, &[end, pushback]);
        let body = heap.compound(known::COMMA, &[body, pushback]);
        return Ok(heap.compound(known::NECK, &[head, body]));
    }
    // Leading terminals go into the head, where they select the clause.
    let [first, rest] = heap.unpack(body, known::COMMA).unwrap_or([body, Cell::NIL]);
    let (start, body) = if !is_terminals(heap, first) {
        (start, translate_body(heap, body, start, end)?)
    } else if rest == Cell::NIL {
        (terminals(heap, first, end)?, true.into())
    } else {
        (terminals(heap, first, start)?, translate_body(heap, rest, start, end)?)
    };
    let head = non_terminal(heap, head, start, end)?;
    Ok(if body == true.into() { head } else { heap.compound(known::NECK, &[head, body]) })
}

/// The goal that says that `body` describes the list from `start` to `end`.
pub fn translate_body(heap: &mut Heap, body: Cell, start: Cell, end: Cell) -> Outcome<Cell> {
    if heap.is_cyclic(body) {
        return Err(Fault::representation("acyclic_term"));
    }
    let root = heap.new_var();
    // Each part is translated into a variable that the goal around it already holds.
    let mut pending = vec![[root, body, start, end]];
    while let Some([hole, part, start, end]) = pending.pop() {
        let goal = translate_part(heap, heap.deref(part), [start, end], &mut pending)?;
        heap.set(hole.address(), goal);
    }
    Ok(heap.deref(root))
}

fn translate_part(
    heap: &mut Heap,
    part: Cell,
    [start, end]: [Cell; 2],
    pending: &mut Vec<[Cell; 4]>,
) -> Outcome<Cell> {
    let mut later = |heap: &mut Heap, index: usize, start: Cell, end: Cell| {
        let hole = heap.new_var();
        pending.push([hole, heap.arg(part, index), start, end]);
        hole
    };
    let then_stay = |heap: &mut Heap, goal: Cell| {
        let stay = heap.compound(known::UNIFY, &[end, start]);
        heap.compound(known::COMMA, &[goal, stay])
    };
    if part.is_var() {
        return Ok(heap.compound(known::PHRASE, &[part, start, end]));
    }
    if is_terminals(heap, part) {
        let list = terminals(heap, part, end)?;
        return Ok(heap.compound(known::UNIFY, &[start, list]));
    }
    let functor = heap.functor(part).ok_or_else(|| Fault::wrong_type("callable", part))?;
    Ok(match (functor.name, functor.arity) {
        (name @ (known::COMMA | known::ARROW | known::SOFT_ARROW), 2) => {
            let middle = heap.new_var();
            let parts = [later(heap, 0, start, middle), later(heap, 1, middle, end)];
            heap.compound(name, &parts)
        }
        (known::SEMICOLON | known::BAR, 2) => {
            let parts = [later(heap, 0, start, end), later(heap, 1, start, end)];
            heap.compound(known::SEMICOLON, &parts)
        }
        (known::COLON, 2) => {
            let inner = later(heap, 1, start, end);
            heap.compound(known::COLON, &[heap.arg(part, 0), inner])
        }
        (known::NOT_PROVABLE, 1) => {
            let anywhere = heap.new_var();
            let inner = later(heap, 0, start, anywhere);
            let negation = heap.compound(known::NOT_PROVABLE, &[inner]);
            then_stay(heap, negation)
        }
        (known::CURLY, 1) => then_stay(heap, heap.arg(part, 0)),
        (known::CURLY, 0) => heap.compound(known::UNIFY, &[start, end]),
        (known::CUT, 0) => then_stay(heap, part),
        _ => non_terminal(heap, part, start, end)?,
    })
}

/// Whether a grammar can be run on a dereferenced term.
pub fn may_be_list(term: Cell) -> bool {
    term.is_var() || term == Cell::NIL || term.is(Tag::List)
}

fn is_terminals(heap: &Heap, part: Cell) -> bool {
    part == Cell::NIL || part.is(Tag::List) || heap.as_string(part).is_some()
}

/// A list or a string of terminals, as a list that ends in `tail`.
fn terminals(heap: &mut Heap, part: Cell, tail: Cell) -> Outcome<Cell> {
    let items = match heap.as_string(part) {
        Some(text) => text.chars().map(|code| Cell::int(code as i64)).collect(),
        None => {
            heap.list_items(part).map_err(|_| Fault::wrong_type("list_or_partial_list", part))?
        }
    };
    Ok(heap.list_with_tail(&items, tail))
}

fn non_terminal(heap: &mut Heap, qualified: Cell, start: Cell, end: Cell) -> Outcome<Cell> {
    let parts = heap.unpack(qualified, known::COLON);
    let term = parts.map_or(qualified, |[_, term]| term);
    let functor = heap.functor(term).filter(|_| !is_terminals(heap, term));
    let functor = functor.ok_or_else(|| Fault::expected("callable", term))?;
    let args = [heap.args(term), &[start, end]].concat();
    let goal = heap.compound(functor.name, &args);
    Ok(parts.map_or(goal, |[module, _]| heap.compound(known::COLON, &[module, goal])))
}
