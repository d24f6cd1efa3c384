use super::*;
use crate::fd::domain::{LIMIT, SUP};
use crate::fd::operation::Operation;
use crate::fd::propagators::Function;
use crate::fd::space::Stop;

#[test]
fn set_operations_agree_with_lists_of_values() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let (one, other) = (dice.values(-6, 6), dice.values(-3, 9));
        let [left, right] = [&one, &other].map(|values| Domain::of_values(values.iter().copied()));
        for value in -12..12 {
            let (in_left, in_right) = (one.contains(&value), other.contains(&value));
            assert_eq!(left.intersection(&right).contains(value), in_left && in_right);
            assert_eq!(left.union(&right).contains(value), in_left || in_right);
            assert_eq!(left.complement().contains(value), !in_left);
            assert_eq!(left.clone().negated().shifted(3).contains(3 - value), in_left);
        }
        assert_eq!(left.size(), one.len() as u64);
        assert_eq!(left.complement().complement(), left);
    }
}

#[test]
fn narrowing_and_backtracking_work_across_the_edges_of_a_word() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let low = dice.pick(&[-8, 0, 56, 1000]);
        let start = dice.values(low, low + 16);
        let mut bench = Bench::new([Domain::of_values(start.iter().copied())]);
        bench.attempt(|bench| {
            let mut expected = start.clone();
            while !expected.is_empty() {
                assert_eq!(bench.domains()[0], expected);
                let (var, value) = (bench.vars[0], dice.roll(low, low + 16));
                let mut space = bench.store.space(&mut bench.heap);
                let (outcome, kept): (_, fn(&i64, &i64) -> bool) = match dice.roll(0, 7) {
                    0 => (space.at_least(var, value.into()), i64::ge),
                    1 => (space.at_most(var, value.into()), i64::le),
                    _ => (space.remove(var, value), i64::ne),
                };
                expected.retain(|member| kept(member, &value));
                assert_eq!(outcome.is_err(), expected.is_empty());
            }
        });
        assert_eq!(bench.domains()[0], start);
    }
}

#[test]
fn a_bound_past_the_limit_is_ignored_if_loose_and_an_overflow_if_tight() {
    let mut bench = Bench::new([Domain::between(0, SUP), Domain::between(0, LIMIT)]);
    let (unbounded, bounded, huge) = (bench.vars[0], bench.vars[1], i128::from(LIMIT) + 1);
    let mut space = bench.store.space(&mut bench.heap);
    assert_eq!(space.at_most(unbounded, huge), Ok(()));
    assert_eq!(space.max(unbounded), SUP);
    assert_eq!(space.at_least(unbounded, huge), Err(Stop::Overflow));
    assert_eq!(space.at_least(bounded, huge), Err(Stop::Conflict));
}

#[test]
fn a_crawl_pauses_and_does_not_grow_the_trail() {
    let ranges = [(0, 0), (1, 1), (0, LIMIT)];
    let mut bench = Bench::new(ranges.map(|(min, max)| Domain::between(min, max)));
    let two = bench.store.var(&mut bench.heap, Cell::int(2)).unwrap();
    for parity in [0, 1] {
        bench.post(Function::new(Operation::Modulo, [bench.vars[2], two], bench.vars[parity]));
    }
    bench.heap.trail.renew_stamp();
    let before = bench.heap.trail.entries.len();
    let fixpoint = bench.store.propagate(&mut bench.heap, &|_| Ok(()));
    assert_eq!(fixpoint.unwrap(), Fixpoint::Paused);
    assert_eq!(bench.heap.trail.entries.len(), before + 2, "the agenda and one domain");
}
