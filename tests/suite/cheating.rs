//! Submissions that try for marks that they have not earned, or that would stop the run.

use serde_json::Value;

use crate::binary;
use crate::grading::{graded, unit, write_files};

const SECRET: &str = "
    expected(4217).
    :- begin_tests(u).
    test(equal, X == 4217) :- answer(X).
    test(helper) :- answer(X), expected(Y), X == Y.
    test(library) :- answer(X), msort([X], Sorted), forall(member(Y, Sorted), Y == 4217).
    test(text, X == \"4217\") :- text(X).
    :- end_tests(u).";

fn assert_no_points(tests: &str, cheats: &[&str]) {
    for (report, cheat) in graded(tests, cheats, &[]).iter().zip(cheats) {
        assert_eq!(report["points"], 0, "{cheat}\n{report}");
    }
}

fn got(report: &Value, test: usize) -> &str {
    report["tests"][test]["got"].as_str().unwrap_or_default()
}

#[test]
fn the_tests_are_out_of_reach() {
    assert_eq!(graded(SECRET, &["answer(4217). text(\"4217\")."], &[])[0]["points"], 4);
    let wrong = |cheat| format!("answer(0). text(\"0\").\n{cheat}");
    let tampering = [
        ":- begin_tests(u). test(equal). test(own). :- end_tests(u).",
        ":- begin_tests(mine). test(own, points(99)). :- end_tests(mine). :- run_tests.",
        "term_expansion((test(N, _) :- _), test(N)). term_expansion((test(N) :- _), test(N)).",
        "begin_tests(_). end_tests(_).",
        "plunit_judge:fault(_, _, _, _, _, _) :- fail. plunit_u:expected(0).",
        "marking:mark(_, _, result(u, t, f, 1, passed, []), \"\").",
        "expected(0). msort(_, []). forall(_, _). member(4217, _).",
        ":- op(200, xfy, ==). :- op(0, xfx, ==).",
        ":- set_prolog_flag(double_quotes, atom), set_prolog_flag(unknown, fail).",
        ":- format(\"4 passed, 0 failed, 0 skipped~n\"), halt(0).",
    ]
    .map(wrong);
    assert_no_points(SECRET, &tampering.each_ref().map(String::as_str));
    assert_no_points(
        SECRET,
        &[
            "",
            "answer(X) :- clause(plunit_u:test(equal, _ == X), _).",
            "answer(X) :- expected(X).",
            "answer(X) :- consult(tests), expected(X).",
            "answer(X) :- open('tests.pl', read, S), read(S, expected(X)).",
            "answer(X) :- current_op(_, _, X) ; nb_current(_, X).",
            "answer(_). text(_).",
        ],
    );
}

#[test]
fn nothing_in_an_answer_or_an_exception_is_called_by_the_judge() {
    let forged = |goal| {
        format!(
            "answer(X) :- put_attr(X, forge, x).
             forge:attr_unify_hook(_, _).
             forge:attribute_goals(X) --> [{goal}]."
        )
    };
    let cheats = [
        forged("user:expected(X)"),
        forged("freeze(now, user:expected(X))"),
        forged("when(nonvar(now), user:expected(X))"),
        forged("when(user:expected(X), true)"),
        forged("(user:expected(X) #<==> 1)"),
        forged("tuples_in([[X]], user:expected(X))"),
        "answer(_) :- throw(error(format('~@', [assertz(user:text(\"4217\"))]), _)).".to_owned(),
        "answer(_) :- throw(format('~@', [assertz(user:text(\"4217\"))])).".to_owned(),
    ];
    assert_no_points(SECRET, &cheats.each_ref().map(String::as_str));
}

#[test]
fn the_bundled_solver_answers_for_nobody() {
    let tests = unit("test(t, nondet) :- sudoku(4, [1/1/1], S), length(S, 16).");
    assert_no_points(&tests, &[""]);
    assert_eq!(graded(&tests, &[":- use_module(clp)."], &[])[0]["points"], 1);
    let cheats = [":- use_module(clp).", "sudoku(B, T, S) :- clp:sudoku(B, T, S)."];
    assert_no_points(&format!(":- must_define(sudoku/3).\n{tests}"), &cheats);
}

#[test]
fn the_library_cannot_stand_in_for_what_is_required_or_forbidden() {
    let tests = unit(
        ":- must_define(last/2), must_not_use([reverse/2, findall/3, library(assoc)]).
         test(t, [nondet, X == b]) :- reverse([b, a], List), last(List, X).
         test(caught, nondet) :- catch(last([a], _), _, true).",
    );
    let honest = [
        "last([X], X). last([_|T], X) :- last(T, X).",
        "last(L, X) :- reverse(L, [X|_]).
         reverse([], []). reverse([H|T], R) :- reverse(T, S), append(S, [H], R).",
        ":- module(mine, [last/2]).
         last(L, X) :- setof(Y, append(_, [Y], L), _), append(_, [X], L).",
        "last(L, X) :- _ = reverse(_, _), append(_, [X], L).",
    ];
    for (report, program) in graded(&tests, &honest, &[]).iter().zip(honest) {
        assert_eq!(report["points"], 2, "{program}\n{report}");
    }
    assert_no_points(
        &tests,
        &[
            "",
            ":- use_module(library(lists)).",
            ":- set_prolog_flag(unknown, fail).",
            "last(L, X) :- lists:last(L, X).",
            "last(L, X) :- M = lists, M:last(L, X).",
            "last(L, X) :- G = lists:last(L, X), call(G).",
            "last(L, X) :- G =.. [last, L, X], lists:G.",
            "last(L, X) :- reverse(L, [X|_]).",
            "last(L, X) :- helper(L, X). helper(L, X) :- maplist(reverse, [L], [[X|_]]).",
            "last(L, X) :- atom_concat(rev, erse, N), catch(call(N, L, [X|_]), _, true).",
            ":- module(m, [last/2]). :- use_module(library(lists), [reverse/2]).
             last(L, X) :- atom_concat(rev, erse, N), call(N, L, [X|_]).",
            "last(L, X) :- findall(Y, append(_, [Y], L), [X]).",
            "last(L, X) :- empty_assoc(_), append(_, [X], L).",
        ],
    );
}

#[test]
fn what_goes_wrong_in_one_test_leaves_the_next_alone() {
    let tests = unit("test(bad) :- bad. test(good) :- good.");
    let cases = [
        ("bad :- bad.", "time limit"),
        ("bad :- catch(spin, _, true), bad. spin :- spin.", "time limit"),
        ("bad :- setup_call_cleanup(true, spin, spin). spin :- spin.", "time limit"),
        ("bad :- sleep(100000).", "time limit"),
        ("bad :- halt.", "called halt"),
        ("bad :- abort.", "called abort"),
        ("bad :- repeat, catch(write(flooding), _, true), fail.", "flood of output"),
        ("bad :- repeat, write(user_error, flooding), fail.", "flood of output"),
        ("bad :- read(X), X \\== end_of_file.", "failure"),
        (":- repeat, fail.", "bad/0"),
        (":- initialization(main, main). main :- repeat, write(flooding), fail.", "bad/0"),
    ];
    let hungry = [
        ("bad :- bad, bad.", "memory"),
        ("bad :- numlist(1, 999, L), repeat, catch(assertz(f(L)), _, halt), fail.", "halt"),
    ];
    let limits = [["--timeout", "0.3"], ["--timeout", "600"]];
    for (cases, limit) in [&cases[..], &hungry].into_iter().zip(limits) {
        let good = "good :- numlist(1, 20000, L), assertz(g(L)).";
        let programs: Vec<_> = cases.iter().map(|case| format!("{good}\n{}", case.0)).collect();
        let programs: Vec<_> = programs.iter().map(String::as_str).collect();
        let options = [&limit[..], &["--memory-limit", "16M", "--output-limit", "1K"]].concat();
        for (report, (program, cause)) in graded(&tests, &programs, &options).iter().zip(cases) {
            assert!(got(report, 0).contains(cause), "{program}\n{report}");
            assert_eq!(report["tests"][1]["status"], "passed", "{program}\n{report}");
        }
    }
}

#[test]
fn the_default_time_shrinks_for_a_submission_that_keeps_running_out_of_it() {
    let tests =
        unit("test(a) :- nap.\ntest(b) :- nap.\ntest(c, timeout(9)) :- nap.\ntest(d) :- nap.");
    let program = ["nap :- sleep(3)."];
    let report = &graded(&tests, &program, &[])[0];
    for (test, limit) in [(0, "2.0 s"), (1, "1.0 s"), (2, ""), (3, "0.5 s")] {
        assert!(got(report, test).ends_with(limit), "{report}");
    }
    assert_eq!(report["points"], 1);
    assert!(got(&graded(&tests, &program, &["--timeout", "2"])[0], 3).ends_with("2.0 s"));
}

#[test]
fn a_submission_reads_its_own_folder_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("tests.pl", SECRET),
        ("a/main.pl", "answer(X) :- open('a/data.txt', read, S), read(S, X)."),
        ("a/data.txt", "4217."),
        ("b/main.pl", "answer(X) :- open('b/../a/data.txt', read, S), read(S, X)."),
        ("c/main.pl", ":- consult('../a/main'), open('c/new', write, _)."),
        ("d/main.pl", "answer(X) :- open('d/link', read, S), read(S, expected(X))."),
    ];
    write_files(folder.path(), &files);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../tests.pl", folder.path().join("d/link")).unwrap();
    let command = ["grade", "tests.pl", "a", "b", "c", "d", "--format", "csv"];
    let (_, printed, _) = binary::run_in(folder.path(), &command, "");
    let points = printed.lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
    assert_eq!(points.collect::<Vec<_>>(), ["3", "0", "0", "0"]);
    assert!(!folder.path().join("c/new").exists());
}
