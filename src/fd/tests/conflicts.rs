//! What a failed decision says of itself.

use super::*;
use crate::fd::Decision;
use crate::fd::propagators::AllDifferent;
use crate::term::known;

#[test]
fn a_conflict_names_its_constraint_and_what_was_forced() {
    let mut bench = Bench::new(vec![Domain::between(1, 2); 3]);
    assert!(bench.post(AllDifferent::new(bench.vars.clone(), false)) && bench.propagate());
    let mut conflict = None;
    bench.attempt(|bench| {
        let decision = Decision { var: bench.cells[0], split: 1 };
        assert!(bench.store.branch(&mut bench.heap, decision, true).unwrap());
        assert!(!bench.propagate());
        conflict = Some(bench.store.conflict());
    });

    let Bench { mut heap, store, cells, .. } = bench;
    let found = store.conflict_term(&mut heap, &conflict.unwrap());
    let vars = heap.list(&cells);
    let goal = [heap.atom("clpfd"), heap.term("all_different", &[vars])];
    let forced = [(0, 1), (1, 2), (2, 2)]
        .map(|(position, value)| heap.compound(known::MINUS, &[cells[position], Cell::int(value)]));
    let parts = [heap.compound(known::COLON, &goal), heap.list(&cells[2..]), heap.list(&forced)];
    let expected = heap.term("conflict", &parts);
    assert_eq!(heap.unifier(found, expected), Some(Vec::new()));
}
