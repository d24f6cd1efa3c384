//! The debugging tools blame the right thing for the usual mistakes.

use gridlog::{Engine, Limits};

use crate::students::{assert_mentions, printed, timeless_engine};

/// Its test is one that the compiler cannot see through, so each leaf leaves a choice point.
const FIB: &str = "fib(0, 0). fib(1, 1).
    fib(N, F) :- N - 1 > 0, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.";

fn loaded(program: &str) -> Engine {
    let mut engine = Engine::new();
    engine.load_text("p.pl", program).unwrap();
    engine
}

#[track_caller]
fn assert_diagnosis(program: &str, goal: &str, parts: &[&str], absent: &str) {
    let mut engine = timeless_engine();
    engine.load_text("p.pl", program).unwrap();
    let text = printed(&mut engine, &format!("why_not(({goal}))"));
    assert_mentions(&text, parts);
    assert!(!text.contains(absent), "`{absent}` in:\n{text}");
}

#[test]
fn a_recursion_that_comes_back_is_not_called_endless() {
    for (query, note, output) in [
        ("profile(fib(28, _))", "being watched", "counts so far.\npredicate"),
        ("why(fib(28, _))", "being watched", ""),
        ("fib(32, _)", "did come back", ""),
    ] {
        let mut engine = loaded(FIB);
        engine.set_limits(Limits { memory: 16 << 20, ..Limits::default() });
        let error = engine.query(query).succeeds().unwrap_err().to_string();
        assert_mentions(&error, &["out of memory", note]);
        assert!(!error.contains("base case"), "{error}");
        assert_mentions(&engine.take_output(), &[output]);
    }
}

#[test]
fn an_endless_recursion_is_found_around_one_that_comes_back() {
    let mut engine = loaded(
        "len([], 0).  len([_|T], N) :- len(T, M), N is M + 1.
         loop(N) :- len([a, b, c, d, e, f], _), M is N + 1, loop(M), write(N).",
    );
    engine.set_limits(Limits { memory: 16 << 20, ..Limits::default() });
    let error = engine.query("loop(0)").succeeds().unwrap_err().to_string();
    assert_mentions(&error, &["loop/1 keeps calling itself"]);
}

#[test]
fn a_base_case_that_is_never_reached_is_corrected() {
    let program = "mem(X, [X, _]).\nmem(X, [_|T]) :- mem(X, T).";
    let parts = ["p.pl:1  mem(X, [X, _]).", "Suspect: p.pl:1:", "1 + mem(X, [X|_])."];
    assert_diagnosis(program, "mem(c, [a, b, c])", &parts, "is missing");
    let program = "lastx([x], x).\nlastx([_|T], X) :- lastx(T, X).";
    let parts = ["Suspect: p.pl:1:", "1 + lastx([X], X)."];
    assert_diagnosis(program, "lastx([a, b, c], c)", &parts, "is missing");
}

#[test]
fn data_is_not_blamed_for_a_failure_that_only_takes_longer_without_it() {
    let program = "search(Items) :- length(Items, N), Tries is 10 ** (5 - N),
                       between(1, Tries, Try), never(Try).
                   never(0).";
    assert_diagnosis(program, "search([a, b, c, d, e])", &["fails."], "with only");
}

#[test]
fn the_advice_for_a_variant_suits_the_clauses() {
    let program = "married(a, b).  married(X, Y) :- married(Y, X).
        edge(a, b).  edge(b, a).  path(X, X).  path(X, Y) :- edge(X, Z), path(Z, Y).
        rev([], []).  rev([H|T], R) :- rev(T, S), append(S, [H], R).
        down(0).  down(N) :- N > 0, down(N).";
    assert_diagnosis(program, "married(c, d)", &["a name of their own", "table"], "reorder");
    assert_diagnosis(program, "path(a, z)", &["visited", ":- table path/2"], "reorder");
    assert_diagnosis(program, "rev(_, [1, 2]), fail", &["argument 1 is unbound"], "table");
    let unworked = "down(0). down(N) :- down(N - 1).";
    assert_diagnosis(unworked, "down(3)", &["N-1 is passed on unevaluated"], "base case");
    assert_diagnosis(program, "down(1)", &["one of them has to change"], "table");
}

#[test]
fn a_near_miss_is_named_unless_something_calls_it() {
    let program = "parent(tom, bob). parnet(bob, ann). gp(X, Z) :- parent(X, Y), parent(Y, Z).";
    assert_diagnosis(
        program,
        "gp(tom, ann)",
        &["nothing calls `parnet/2`, which should be `parent/2`"],
        "base case",
    );
    let called = format!("{program} other(L) :- maplist(parnet(bob), L).");
    assert_diagnosis(&called, "gp(tom, ann)", &["fails."], "nothing calls");
    let program = "len([], 0). len([_|T], N, x) :- len(T, M), N is M + 1.";
    assert_diagnosis(program, "len([a], _)", &["should be `len([_|T], N)`"], "base case");
}

#[test]
fn the_nearest_head_is_one_of_the_right_shape() {
    let program = "count([], _, 0). count([X|T], X, N) :- count(T, X, M), N is M + 1.";
    let parts = ["has X, which is already b, where the goal has a"];
    assert_diagnosis(program, "count([a, b, a], a, _)", &parts, "has [] where");
}

#[test]
fn unworked_sums_and_quoted_words_get_corrections() {
    let program = "box(X/Y, A-D) :- A = (X - 1) // 2, D = (Y - 1) // 2.";
    assert_diagnosis(program, "box(1/1, B), box(2/2, B)", &["does no arithmetic"], "quotes");
    let program = "s --> [tom], v. v --> \"sees\".";
    assert_diagnosis(program, "phrase(s, [tom, sees])", &["double quotes", "[sees]"], "base case");
}

#[test]
fn a_goal_with_a_cyclic_term_is_diagnosed() {
    let text = printed(&mut loaded("no(a)."), "X = f(X), why_not(no(X)), why_not(no(b))");
    assert_mentions(&text, &["has a where the goal has f(f(", "has a where the goal has b"]);
}

#[test]
fn help_says_which_of_several_definitions_is_in_force() {
    let text = printed(&mut Engine::new(), "help(sudoku)");
    assert_mentions(&text, &["[rules/backtrack.pl, in force]", "[rules/clp.pl]"]);
    let text = printed(&mut loaded("sudoku(_, _, _)."), "help(sudoku/3)");
    assert_mentions(&text, &["in force is the program's own"]);
}

#[test]
fn a_list_that_contains_itself_everywhere_is_traced_in_a_line() {
    let mut engine = Engine::new();
    assert!(engine.query("trace(A = [A|A], [])").succeeds().unwrap());
    assert!(engine.take_output().lines().all(|line| line.len() < 200));
}
