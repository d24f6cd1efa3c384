//! No program panics, overflows the native stack or takes memory without end.

use gridlog::{Engine, ErrorKind, Limits};

const SUPPORT: &str = "
    nested(0, _, a) :- !.
    nested(Depth, Shape, Term) :-
        copy_term(Shape, Inner-Term),
        Less is Depth - 1,
        nested(Less, Shape, Inner).

    exhausts(Goal) :- catch((Goal, fail), error(resource_error(_), _), true).

    deeper(N) :- M is N + 1, deeper(M), atom(M).
    longer(Text) :- string_concat(Text, Text, Twice), longer(Twice).
    larger(N) :- Square is N * N, larger(Square).
";

fn engine(mebibytes: usize) -> Engine {
    let mut engine = Engine::new();
    engine.set_limits(Limits { memory: mebibytes << 20, ..Limits::default() });
    assert!(engine.load_text("support", SUPPORT).unwrap().is_empty());
    engine
}

fn assert_holds(engine: &mut Engine, goal: &str) {
    let outcome = engine.query(&format!("\\+ \\+ ({goal})")).succeeds();
    assert!(matches!(outcome, Ok(true)), "{goal}: {outcome:?}");
}

#[test]
fn deep_terms_are_written_read_copied_compared_and_asserted() {
    let mut engine = engine(256);
    for shape in ["X-f(X)", "X-[X]", "X-(X+1)", "X-(true,X)"] {
        let goal = format!(
            "nested(50000, {shape}, T), term_to_atom(T, Text), term_to_atom(Read, Text),
             duplicate_term(Read, Copy), Copy == T, assertz(kept(Copy)), retract(kept(T))"
        );
        assert_holds(&mut engine, &goal);
    }
}

#[test]
fn cyclic_terms_unify_compare_copy_and_print() {
    let goal = "X = f(X, _), Y = f(f(Y, V), V), X = Y, X == Y, copy_term(X, Z), Z = X,
                format(atom(_), '~w ~q ~k', [X, Y, Z])";
    assert_holds(&mut engine(16), goal);
}

#[test]
fn endless_answers_are_blamed_on_the_predicate_that_gives_them() {
    let mut engine = engine(8);
    let program = "from(N, N). from(N, X) :- M is N + 1, from(M, X).";
    engine.load_text("counting.pl", program).unwrap();
    let message = engine.query("findall(X, from(0, X), _)").succeeds().unwrap_err().to_string();
    assert!(
        message.contains("out of memory in from/2") && message.contains("counting.pl:1"),
        "{message}"
    );
}

#[test]
fn a_recursion_through_catch_is_blamed_with_the_true_limit() {
    let mut engine = engine(8);
    engine.load_text("guarded.pl", "guarded(X) :- catch(guarded(X), other, true).").unwrap();
    let message = engine.query("guarded(a)").succeeds().unwrap_err().to_string();
    assert!(message.contains("in guarded/1 (the limit is 8 MiB)"), "{message}");
}

#[test]
fn a_builtin_that_retries_without_end_is_held_to_the_limits() {
    let mut engine = Engine::new();
    engine.set_limits(Limits { inferences: Some(5000), ..Limits::default() });
    for goal in ["char_type(A, A)", "Ring = [f(X, X)|Ring], member(f(a, b), Ring)"] {
        let error = engine.query(goal).succeeds().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::InferenceLimit, "{goal}");
    }
}

#[test]
fn every_way_to_take_memory_ends_in_an_error_that_can_be_caught() {
    let mut engine = engine(8);
    for goal in [
        "deeper(0)",
        "longer(a)",
        "larger(3)",
        "_ is 9^9^9^9",
        "findall(x, repeat, _)",
        "length(_, 1000000000000)",
        "tab(1000000000000)",
        "format('~*c', [1000000000000, 0'a])",
        "format('~1000000000000|')",
        "with_output_to(atom(_), (repeat, tab(1000), fail))",
        "(repeat, open_string(a, _))",
    ] {
        assert_holds(&mut engine, &format!("exhausts({goal})"));
    }
}

#[test]
fn loops_that_drop_what_they_build_run_in_little_memory() {
    let mut engine = engine(4);
    let program = "
        lists(0) :- !.
        lists(N) :- numlist(1, 1000, _), M is N - 1, lists(M).
        facts(0) :- !.
        facts(N) :- assertz(f(N)), retract(f(N)), M is N - 1, facts(M).";
    engine.load_text("loops", program).unwrap();
    assert_holds(&mut engine, "lists(1000), facts(100000)");
}

#[test]
fn the_handler_of_a_memory_error_has_room_to_work() {
    let mut engine = engine(8);
    engine.load_text("grow", "grow(L) :- grow([x|L]).").unwrap();
    let goal = "exhausts(grow([])), list_to_assoc([a-1], _), assertz(survived), survived";
    assert_holds(&mut engine, goal);
}

#[test]
fn a_tabled_goal_that_is_stopped_at_any_step_leaves_no_half_filled_table() {
    let mut engine = Engine::new();
    let program = ":- table path/2.
        path(X, Z) :- path(X, Y), path(Y, Z).
        path(X, Y) :- member(X-Y, [a-b, b-a]).";
    engine.load_text("paths", program).unwrap();
    let all_paths = "findall(Y, path(a, Y), Found), msort(Found, [a, b])";
    for inferences in 1.. {
        assert!(engine.query(all_paths).succeeds().unwrap(), "stopped before {inferences}");
        engine.set_limits(Limits { inferences: Some(inferences), ..Limits::default() });
        if engine.query("abolish_all_tables, path(a, _)").succeeds().is_ok() {
            break;
        }
        engine.set_limits(Limits::default());
    }
}
