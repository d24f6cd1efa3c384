//! What `gridlog check` finds with no run, what it leaves alone, and the fixes that it offers.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::analysis::{analyse, edited};
use crate::binary::run_in;

/// Each problem as `marked text: message`.
fn findings(program: &str) -> Vec<String> {
    let analysis = analyse(program);
    let problems = analysis.problems().iter();
    let shown =
        problems.map(|it| format!("{}: {}", &program[it.place.clone().unwrap().range], it.message));
    shown.collect()
}

#[test]
fn mistakes_that_need_no_run_are_found() {
    for (program, expected) in [
        ("p(N) :- N is N+1.", "N is N+1: `N is N+1` cannot change N"),
        ("p(S, X) :- ( X > 0 -> S is X + S + 1 ; true ).", "S is X + S + 1: "),
        ("p(N) :- N = N - 1.", "N = N - 1: `N = N - 1` cannot change N"),
        ("likes(tom, \\+ fish).", "\\+ fish: `\\+` negates a goal"),
        ("d(X, Y) :- Y is 2 * X.\nq(X, Y) :- d(d(X), Y).", "d(X): `d(X)` is passed as it"),
        ("s(L, N) :- length(L, N).\np(L, N) :- s(sort(L), N).", "sort(L): `sort(L)` is passed"),
        ("p(F, N) :- F is N * F.", "F is N * F: "),
        ("p(Y) :- Y is X + 1, X = 2.", "X: `X` has no value yet"),
        ("p(L) :- X > 0, member(X, L).", "X: `X` has no value yet"),
        ("p(L) :- \\+ member(X, L), X > 0.", "X: `X` has no value yet"),
        ("p(L) :- findall(X, member(X, L), _), X =:= 1.", "X: `X` has no value yet"),
        ("p(L) :- ( member(X, L) ; X < 3 ).", "X: `X` has no value yet"),
        ("n(N) --> { N is M + 1 }, [M].", "M: `M` has no value yet"),
        ("p(X) :- X is root(4).", "root(4): root/1 is not an arithmetic function"),
        ("p(X) :- X > limit.", "limit: `limit` is not a number"),
        ("p(X) :- X is [1, 2] + 1.", "[1, 2]: a list is not a number"),
        ("p(L, N) :- N is length(L).", "length(L): length/1 is not an arithmetic function"),
        ("p :- fail, !.", "fail, !: the cut after `fail` is never reached"),
        ("p(X) :- format(\"~w and ~w~n\", [X]).", "takes 2 arguments, but is given 1"),
        ("p(X) :- format(user_error, 'done~n', [X]).", "takes 0 arguments, but is given 1"),
        ("p :- format('~a').", "takes 1 argument, but is given 0"),
        ("q(a, b).\np(X) :- q(X, \\+ X).", "\\+ X: `\\+` negates a goal"),
        ("q(X, Y) :- X @< Y.\np(X) :- q(X, \\+ a).", "\\+ a: `\\+` negates a goal"),
        ("r([], []).\nr([H|T], R) :- append(r(T), [H], R).", "r(T): `r(T)` is passed as it"),
        ("p(L, N) :- length(reverse(L), N).", "reverse(L): `reverse(L)` is passed as it"),
        ("m(a, b).\ng(X, Y) :- m(m(X), Y).", "m(X): `m(X)` is passed as it"),
        ("n([], 0).\nn([_,T], s(N)) :- n(T, N).", "[_,T]: `[_,T]` is a list of exactly two"),
        ("d([], []).\nd([H|T], [f(H), U]) :- d(T, U).", "[f(H), U]: "),
        ("e(1, 2).\na(X, Y) :- a(X, Z), e(Z, Y).\na(X, Y) :- e(X, Y).", "a(X, Z): left rec"),
        ("e(1, 2).\na(X, Y) :- e(X, Y).\na(X, Y) :- a(X, Z), a(Z, Y).", "a(X, Z): left rec"),
        ("w(a, b).\nw(X, Y) :- w(Y, X).", "w(Y, X): left recursion: w/2 calls itself"),
        ("p(X, Y) :- c(Y, X).\nc(X, Y) :- p(Y, X).", "c/2 leads straight back to p/2"),
        ("d(0).\nd(N) :- d(N - 1).", "d(N - 1): left recursion"),
        ("e --> e, [+], [n].\ne --> [n].", "e: left recursion: this rule starts with itself"),
        ("e(n) --> [n].\ne(A+B) --> e(A), \"+\", e(B).", "e(A): left recursion"),
    ] {
        let found = findings(program);
        assert!(found.len() == 1 && found[0].contains(expected), "{program}\n{found:?}");
    }
}

#[test]
fn correct_programs_that_look_alike_earn_no_warning() {
    for program in [
        "p(X) :- X is abs(X), X is X mod 7, X is X * 1, X is X + 0.",
        "p(Y) :- ( X = 1 ; X = 2 ), Y is X + 1.",
        "p(L) :- forall(member(X, L), X > 0), bagof(Y, member(K-Y, L), _), K > 0.",
        "p(X) :- freeze(Y, X is Y + 1), Y = 1.",
        "p(L, M) :- maplist([X, Y]>>(Y is X * 2), L, M).",
        "p(X) :- catch(X is foo + _, _, true).",
        "p(X) :- X is pi * e + max_tagged_integer + \"a\" + [0'a] + cputime.",
        ":- begin_tests(u).\ntest(t, error(_)) :- _ is _ + a.\n:- end_tests(u).",
        "p(A, T) :- format(\"~w ~w\", A), format(\"~w ~w\", [a|T]), format(\"~a~~\", a).",
        "p :- format(\"~*c~`-t~20|~s~n\", [3, 0'x, \"abc\"]), format(\"~w\", [[]]).",
        "format(_, _).\np :- format(\"~w\", []).",
        "s(true).\ns(\\+ G) :- \\+ s(G).\np :- s(\\+ true).",
        "big(X) :- X > 9.\nmax(X, Y, Z) :- Z is max(X, Y).\np :- big(max(1, 10)).",
        "say(X) :- print(X).\nmove(A, B, _) :- say(move(A, B)).",
        "does(open, \\+ shut).\nholds(\\+ P, S) :- \\+ member(P, S).",
        "twice(G) :- G, G.\np :- twice(\\+ fail).",
        "edge(a, b).\np(Es) :- member(edge(a, _), Es), print(edge(a, b)).",
        "kind(leaf).\nkind(kind(_)).\np :- kind(kind(leaf)).",
        "d(nil, 0).\nd([_, T], s(N)) :- d(T, N).",
        "v([not, X]) :- v(X).\nv([]).",
        "t([]).\nt([L, R]) :- t(L), t(R).",
        "goal_expansion(twice(X, Y), Y is 2 * X).\np(Y) :- twice(1, Y).",
        "term_expansion(fact(X), made(X)).\nfact(1).\np :- made(_).",
        "n(0).\nn(s(X)) :- n(X).",
        "n(0).\nn(N) :- n(M), N is M + 1.",
        "f(L, L).\nf(L, N) :- f(L, M), N is M + 1.",
        "f(X, X).\nf(X, Y) :- f(s(X), Y).",
        "again.\nagain :- again.",
        "g(X, Y) :- X >= Y, !.\ng(X, Y) :- g(Y, X).",
        "f([], 0).\nf([_|T], N) :- f(T, M), N is M + 1.",
        "f(a, X) :- f(b, X).\nf(b, 1).",
        "f(X, Y) :- g(X, Y).\ng([], 0).\ng([_|T], Y) :- f(T, Y).",
        ":- table a/2.\ne(1, 2).\na(X, Y) :- a(X, Z), e(Z, Y).\na(X, Y) :- e(X, Y).",
        ":- table e//0.\ne --> e, [+], [n].\ne --> [n].",
        "t(nil) --> [].\nt(node(L, X, R)) --> t(L), [X], t(R).",
        "r([]) --> [].\nr([H|T]) --> r(T), [H].",
        "w(n) --> \"n\".\nw(A+B) --> w(A), \"+\", w(B).\np(T) :- phrase(w(T), Cs), print(Cs).",
    ] {
        assert_eq!(findings(program), [""; 0], "{program}");
    }
}

#[test]
fn what_an_assignment_asks_for_is_not_unknown() {
    let tests = ":- must_define([without/3, word//1]).
        p :- without(1, [1], _), phrase(word(_), []), without(1, _).";
    assert_eq!(findings(tests), ["without(1, _): unknown predicate without/2"]);
}

#[test]
fn what_a_test_lacks_is_named_as_the_program_would_define_it() {
    let tests = ":- begin_tests(lists).\ntest(one) :- flipped(1).\n:- end_tests(lists).";
    assert_eq!(findings(tests), ["flipped(1): unknown predicate flipped/1"]);
}

#[test]
fn the_advice_on_a_singleton_fits_a_base_case() {
    let advice = |program| analyse(program).problems()[0].advice.join("\n");
    let open = advice("copy([], Result).\ncopy([H|T], [H|U]) :- copy(T, U).");
    assert!(open.starts_with("this base case leaves Result open"), "{open}");
    let after = advice("size([_|T], s(N)) :- size(T, N).\nsize([], N).");
    assert!(after.starts_with("this base case leaves N open"), "{after}");
    assert!(advice("age(Tom, 0).\nage(ann, 3).").starts_with("a capital makes a variable"));
}

#[test]
fn the_first_fix_gives_the_program_that_was_meant() {
    for (program, expected) in [
        ("p(X) :- X <= 1.", "p(X) :- X =< 1."),
        ("p(X) :- X != 1.", "p(X) :- X \\= 1."),
        ("p(X) :- X => 1.", "p(X) :- X >= 1."),
        ("p :- true && true.", "p :- true , true."),
        ("p :- not true.", "p :- \\+ true."),
        ("p(1)\np(2).", "p(1).\np(2)."),
        ("p(1),p(2).", "p(1). p(2)."),
        ("p :- true,\nq :- true.", "p :- true.\nq :- true."),
        ("p :-\n  true\n  true.", "p :-\n  true,\n  true."),
        ("p :- true, .", "p :- true ."),
        ("p (1).", "p(1)."),
        ("// a comment\np.", "% a comment\np."),
        ("p(‘a b’).", "p('a b')."),
        ("p('a\\qb').", "p('a\\\\qb')."),
        ("p(X) : - X = 1.", "p(X) :- X = 1."),
        ("p(X) ;- X = 1.", "p(X) :- X = 1."),
        ("p(X) -> X = 1.", "p(X) :- X = 1."),
        ("p :-\n  true.\n  nl.", "p :-\n  true,\n  nl."),
        ("p(H|T, H, T).", "p([H|T], H, T)."),
        ("p(X) :- X in 1..2.", ":- use_module(library(clpfd)).\np(X) :- X in 1..2."),
        (
            ":- module(m, []).\r\np(1).\r\nq.\r\np(2).",
            ":- module(m, []).\r\n:- discontiguous p/1.\r\np(1).\r\nq.\r\np(2).",
        ),
        ("p(L) :- maplist(wirte, L).", "p(L) :- maplist(write, L)."),
        ("p(Total) :- print(Totla).", "p(Total) :- print(Total)."),
        ("p(X, Y, _X, _X) :- nl.", "p(_, _Y, _X, _X) :- nl."),
        ("p(_Item, _List) :- member(Item, List).", "p(Item, List) :- member(Item, List)."),
        ("male(Tom).", "male(tom)."),
        ("p(X) :- X is sqtr(2).", "p(X) :- X is sqrt(2)."),
        ("p :- false, !.", "p :- !, false."),
        ("n([]).\nn([_, T]) :- n(T).", "n([]).\nn([_|T]) :- n(T)."),
    ] {
        let analysis = analyse(program);
        let fix = analysis.problems()[0].fixes.first();
        let fixed = edited(program, &fix.unwrap_or_else(|| panic!("no fix: {program}")).edits);
        assert_eq!(fixed, expected);
        assert_eq!(findings(&fixed).iter().join("\n"), "", "{fixed}");
    }
}

#[test]
fn json_gives_places_and_fixes_and_keeps_the_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pl"), "% a\np('é', X) :- X <= 1.\n").unwrap();
    let check = |file| {
        let (status, output, messages) =
            run_in(folder.path(), &["check", "--format", "json", file], "");
        (status, serde_json::from_str::<Value>(&output).unwrap(), messages)
    };
    let edit = json!({ "text": "=<", "line": 2, "column": 16, "end_line": 2, "end_column": 18 });
    let problem = json!({
        "severity": "error",
        "message": "syntax error: `<=` is not an operator",
        "advice": ["Prolog writes `=<`"],
        "fixes": [{ "title": "Write `=<`", "edits": [edit] }],
        "file": "a.pl", "line": 2, "column": 16, "end_line": 2, "end_column": 18,
    });
    let expected = json!({ "errors": 1, "warnings": 0, "problems": [problem] });
    assert_eq!(check("a.pl"), (1, expected, String::new()));
    let (status, missing, _) = check("missing.pl");
    assert_eq!(
        (status, &missing["errors"], &missing["problems"][0]["line"]),
        (1, &json!(1), &Value::Null)
    );
}
