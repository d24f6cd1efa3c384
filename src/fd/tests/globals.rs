use super::*;
use crate::fd::propagators::*;

fn post_all_distinct(bench: &mut Bench) -> bool {
    bench.post(AllDifferent::new(bench.vars.clone(), true))
        && bench.post(AllDistinct::new(bench.vars.clone(), false))
}

/// Runs a test on many domains, which lie inside a word, across its edges, and outside it.
fn for_random_domains(count: usize, width: i64, test: impl Fn(&mut Dice, &[Vec<i64>], i64)) {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let low = dice.pick(&[0, 1, -2, 64 - width, 62, 500]);
        let domains = dice.domains(count, low, low + width - 1);
        test(&mut dice, &domains, low);
    }
}

#[test]
fn all_different_finds_exactly_the_solutions() {
    for_random_domains(4, 5, |dice, domains, _| {
        let post = |bench: &mut Bench| bench.post(AllDifferent::new(bench.vars.clone(), false));
        check(dice, domains, Consistency::Checking, post, |tuple| tuple.iter().all_unique());
    });
}

#[test]
fn all_distinct_is_domain_consistent() {
    for (count, width) in [(3, 2), (4, 6), (5, 5)] {
        for_random_domains(count, width, |dice, domains, _| {
            let holds = |tuple: &[i64]| (1..count).all(|at| !tuple[..at].contains(&tuple[at]));
            check(dice, domains, Consistency::Domain, post_all_distinct, holds);
        });
    }
}

#[test]
fn all_distinct_takes_used_up_values_from_an_unbounded_variable() {
    let pair = Domain::between(1, 2);
    let mut bench = Bench::new([pair.clone(), pair.clone(), Domain::ALL]);
    assert!(post_all_distinct(&mut bench) && bench.propagate());
    assert_eq!(bench.store.domains.domain(bench.vars[2]), pair.complement());
}

#[test]
fn aliased_variables_keep_the_same_domain() {
    for_random_domains(2, 6, |dice, domains, _| {
        let post = |bench: &mut Bench| bench.heap.unify(bench.cells[0], bench.cells[1]);
        check(dice, domains, Consistency::Domain, post, |tuple| tuple[0] == tuple[1]);
    });
}

#[test]
fn element_is_domain_consistent() {
    for_random_domains(4, 3, |dice, domains, _| {
        let domains = [&[dice.values(0, 4)], domains].concat();
        let post = |bench: &mut Bench| {
            bench.post(Element::new(bench.vars[0], &bench.vars[1..4], bench.vars[4]))
        };
        let holds = |it: &[i64]| (1..=3).contains(&it[0]) && it[it[0] as usize] == it[4];
        check(dice, &domains, Consistency::Domain, post, holds);
    });
}

#[test]
fn a_table_is_domain_consistent() {
    for_random_domains(3, 4, |dice, domains, low| {
        let mut row = || (0..3).map(|_| dice.roll(low, low + 3)).collect_vec();
        let rows: Rows = (0..20).map(|_| row()).collect();
        let post = |bench: &mut Bench| bench.post(Table::new(bench.vars.clone(), rows.clone()));
        let holds = |tuple: &[i64]| rows.iter().any(|row| row == tuple);
        check(dice, domains, Consistency::Domain, post, holds);
    });
}

#[test]
fn lexicographic_order_is_domain_consistent() {
    for_random_domains(6, 3, |dice, domains, _| {
        let post = |bench: &mut Bench| bench.post(Lex::new(&bench.vars[..3], &bench.vars[3..]));
        check(dice, domains, Consistency::Domain, post, |tuple| tuple[..3] <= tuple[3..]);
    });
}

#[test]
fn cardinality_finds_exactly_the_solutions() {
    for_random_domains(3, 4, |dice, domains, low| {
        let domains = [domains, &dice.domains(3, -1, 3)].concat();
        let keys = [low + 2, low, low + 3];
        let post = |bench: &mut Bench| {
            bench.post(Cardinality::new(&bench.vars[..3], keys.to_vec(), &bench.vars[3..]))
        };
        check(dice, &domains, Consistency::Checking, post, |tuple| {
            let (items, counts) = tuple.split_at(3);
            let count = |key| items.iter().filter(|&&item| item == key).count() as i64;
            items.iter().all(|item| keys.contains(item)) && keys.map(count) == counts
        });
    });
}

#[test]
fn circuit_finds_exactly_the_tours() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let count = dice.roll(1, 5);
        let domains = dice.domains(count as usize, 1, count);
        let post =
            |bench: &mut Bench| post_all_distinct(bench) && bench.post(Circuit(bench.vars.clone()));
        check(&mut dice, &domains, Consistency::Checking, post, |next| {
            let mut tour = std::iter::successors(Some(next[0]), |&at| Some(next[at as usize - 1]));
            tour.by_ref().take(next.len()).position(|at| at == 1) == Some(next.len() - 1)
        });
    }
}

#[test]
fn cumulative_finds_exactly_the_schedules() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let mut task = || [dice.values(-1, 3), dice.values(1, 2), dice.values(1, 2)];
        let domains = [task(), task(), task()].concat();
        let limit = dice.roll(1, 4);
        let post = |bench: &mut Bench| bench.post(Cumulative::new(bench.vars.clone(), limit));
        check(&mut dice, &domains, Consistency::Checking, post, |tuple| {
            (-1..6).all(|time| {
                let running = tuple.chunks(3).filter(|it| (it[0]..it[0] + it[1]).contains(&time));
                running.map(|task| task[2]).sum::<i64>() <= limit
            })
        });
    }
}
