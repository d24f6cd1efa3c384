//! `gridlog grade`: what it marks, and how it reports.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::binary::{self, Ending};

pub fn write_files(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

pub fn unit(tests: &str) -> String {
    format!(":- begin_tests(u).\n{tests}\n:- end_tests(u).\n")
}

fn run(files: &[(&str, &str)], arguments: &[&str]) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), files);
    binary::run_in(folder.path(), &[&["grade", "tests.pl"], arguments].concat(), "")
}

/// What the JSON report says of each program.
pub fn graded(tests: &str, programs: &[&str], options: &[&str]) -> Vec<Value> {
    let names: Vec<String> = (0..programs.len()).map(|number| format!("s{number}.pl")).collect();
    let names = names.iter().map(String::as_str);
    let mut files: Vec<_> = names.clone().zip(programs.iter().copied()).collect();
    files.push(("tests.pl", tests));
    let arguments: Vec<_> = names.chain(["--format", "json"]).chain(options.to_vec()).collect();
    let (status, printed, messages) = run(&files, &arguments);
    assert_eq!(status, 0, "{messages}");
    let report: Value = serde_json::from_str(&printed).unwrap();
    report["submissions"].as_array().unwrap().clone()
}

/// Each test is named after the status that it should have.
fn assert_statuses(tests: &str, program: &str) {
    let report = &graded(tests, &[program], &["--timeout", "600"])[0];
    let results = report["tests"].as_array().unwrap();
    assert_eq!(results.len(), tests.matches(" test(").count());
    for test in results {
        assert_eq!(test["status"], test["name"], "{test}");
    }
}

#[test]
fn every_kind_of_test_works_across_the_two_engines() {
    let tests = "
        test(passed, X == 2) :- double(1, X).
        test(failed, X == 3) :- double(1, X).
        test(passed, fail) :- double(1, 3).
        test(passed, error(instantiation_error)) :- double(_, _).
        test(passed, throws(ball(1))) :- pick(X), toss(X).
        test(passed, all(X-Y == [1-1, 2-1, 2-2, 3-1, 3-2, 3-3])) :- pick(X), pick(Y), Y =< X.
        test(passed, all(X-Y == [1-1, 2-1, 3-1])) :- pick(X), once(pick(Y)), \\+ \\+ pick(_).
        test(passed, all(X == [2, 3])) :- pick(X), catch((X == 1 -> toss(0) ; true), _, fail).
        test(passed, all(N == [0, 1, 2])) :- limit(3, natural(N)).
        test(passed, forall(pick(X))) :- double(X, Y), is_even(Y).
        test(failed, forall(pick(X))) :- X < 3.
        test(failed, forall(double(1, 3))) :- true.
        test(skipped, condition(double(1, 3))) :- true.
        test(passed, Ys == [2, 4]) :- maplist(double, [1, 2], Ys).
        test(passed) :- phrase(greeting, [hello]).
        test(passed, S == \"a\\nb\") :- with_output_to(string(S), (say(a), nl, say(b))).
        test(failed, fail) :- missing.
        test(passed, R == inference_limit_exceeded) :-
            call_with_inference_limit((natural(N), N < 0), 9999, R).
        test(passed, R == inference_limit_exceeded) :- call_with_inference_limit(spin, 9999, R).
        test(passed, throws(time_limit_exceeded)) :- call_with_time_limit(0.01, spin).
        is_even(N) :- N mod 2 =:= 0.";
    let program = "
        double(X, Y) :- Y is 2 * X.
        pick(1). pick(2). pick(3).
        toss(X) :- throw(ball(X)).
        natural(0). natural(N) :- natural(M), N is M + 1.
        greeting --> [hello].
        say(X) :- write(X).
        spin :- spin.";
    assert_statuses(&unit(tests), program);
}

#[test]
fn variables_and_constraints_travel_both_ways() {
    let tests = "
        :- use_module(library(clpfd)).
        test(passed, X == Y) :- same(X, Y).
        test(failed, X == 1) :- same(X, _).
        test(passed, T =@= f(A, A, _)) :- shape(T).
        test(passed, all(X-Y == [1-2, 1-3, 2-3])) :- rising(X, Y), label([X, Y]).
        test(passed, D == 2..3) :- X in 2..3, domain_of(X, D).
        test(passed, fail) :- apart(X, Y), X = Y.
        test(passed, fail) :- length(L, 3), different(L), L = [1, _, 1].
        test(passed, Y == 4) :- later(X, Y), X = 2.
        test(passed) :- length(L, 3), foldl([_, M, M]>>different(M), [_, _, _, _, _, _], L, _).
        test(passed, error(representation_error(acyclic_term))) :- cycle(_).";
    let program = "
        :- use_module(library(clpfd)).
        same(X, X).
        shape(f(X, X, _)).
        rising(X, Y) :- [X, Y] ins 1..3, X #< Y.
        domain_of(X, D) :- fd_dom(X, D).
        apart(X, Y) :- dif(X, Y).
        different(L) :- L ins 1..3, all_distinct(L).
        later(X, Y) :- freeze(X, double(X, Y)).
        double(X, Y) :- Y is 2 * X.
        cycle(X) :- X = f(X).";
    assert_statuses(&unit(tests), program);
}

#[test]
fn the_tests_can_give_the_submission_data() {
    let tests = "
        :- tests_provide([parent/2, double/2]).
        :- dynamic note/1.
        parent(a, b). parent(b, c).
        double(X, Y) :- Y is 2 * X.
        :- begin_tests(u, [setup(assertz(edge(1, 2)))]).
        test(passed, all(X-Y == [a-c])) :- grandparent(X, Y).
        test(passed, L == [2]) :- apply_to_all(double, [1], L).
        test(passed, [setup(assertz(edge(2, 3))), cleanup(retract(edge(2, _))), N == 2]) :-
            edges(N).
        test(passed, N == 1) :- edges(N).
        test(passed, fail) :- assertz(note(1)), note(1), sees_note.
        test(passed, V == 1) :- in_submission(nb_setval(k, 1)), global(V).
        test(passed) :- current_predicate(edges/1), clause(global(_), nb_getval(_, _)).
        :- end_tests(u).";
    let program = "
        :- dynamic edge/2, note/1.
        parent(x, y). parent(y, z).
        grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
        apply_to_all(G, Xs, Ys) :- maplist(G, Xs, Ys).
        edges(N) :- aggregate_all(count, edge(_, _), N).
        sees_note :- note(_).
        global(V) :- nb_getval(k, V).";
    assert_statuses(tests, program);
}

#[test]
fn a_library_name_that_is_not_declared_earns_a_warning_and_is_still_tested() {
    let tests = unit("test(t, X == b) :- last([a, b], X).");
    let files = [("tests.pl", &*tests), ("wrong.pl", "last([X|_], X)."), ("empty.pl", "")];
    let (_, printed, messages) = run(&files, &["wrong.pl", "empty.pl", "--format", "csv"]);
    assert_eq!(printed, "submission,points,available,u:t\nwrong.pl,0,1,0\nempty.pl,1,1,1\n");
    assert!(messages.contains("an empty file passes u:t"), "{messages}");
}

const WEIGHTED: &str = ":- begin_tests(u).
test(a, points(2.5)) :- a.
test(b) :- b.
test(b, [points(0.5), X == 1]) :- b, X = 1.
test(c, blocked(later)) :- c.
:- end_tests(u).";

#[test]
fn csv_has_a_row_for_each_file_or_folder_and_no_formula() {
    let files = [
        ("tests.pl", WEIGHTED),
        ("=1.pl", "\u{feff}a.\r\n"),
        ("two/main.pl", ":- ensure_loaded(parts/b).\na."),
        ("two/parts/b.pl", "b."),
        ("two/._main.pl", "\0\0"),
    ];
    let (status, printed, messages) = run(&files, &["=1.pl", "two/", "gone.pl", "--format", "csv"]);
    let expected = "submission,points,available,u:a,u:b,u:b (2)\n\
                    '=1.pl,2.5,4,2.5,0,0\ntwo,4,4,2.5,1,0.5\ngone.pl,,4,,,\n";
    assert_eq!((status, &*printed), (2, expected));
    assert!(messages.starts_with("error: gone.pl: cannot read it"), "{messages}");
}

#[test]
fn junit_has_a_suite_for_each_submission() {
    let files = [("tests.pl", WEIGHTED), ("p.pl", "a. b :- write('<\\e[0m&'), fail.")];
    let (_, printed, _) = run(&files, &["p.pl", "--format", "junit"]);
    for part in [r#"<testsuite name="p.pl" tests="3""#, r#"failures="2""#, r#""2.5""#, "&lt;&amp;"]
    {
        assert!(printed.contains(part), "{part} in {printed}");
    }
}

#[test]
fn faulty_tests_stop_the_run_before_it_starts() {
    for (tests, cause) in [
        (unit("test(t :- ."), "tests.pl:2"),
        (unit("test(t, points(many))."), "tests.pl:2: points(many) is not an option"),
        (unit(""), "no tests were found"),
        (unit(":- must_not_use(reversed/2). test(t)."), "reversed/2"),
        (unit(":- must_define(last). test(t)."), "last"),
        (unit(":- tests_provide(parent/2). test(t)."), "parent/2"),
    ] {
        let (status, printed, messages) = run(&[("tests.pl", &tests), ("p.pl", "")], &["p.pl"]);
        assert_eq!((status, &*printed), (2, ""), "{tests}");
        assert!(messages.contains(cause), "{messages}");
    }
}

#[test]
fn feedback_has_the_failures_and_their_reasons_and_changes_no_mark() {
    let folder = tempfile::tempdir().unwrap();
    let tests = unit("test(t) :- double(2, 4).");
    let files = [
        ("tests.pl", &*tests),
        ("a/work.pl", "double(X, Y) :- Y is 3 * X.\nbroken :- ."),
        ("b/work.pl", "double(X, Y) :- Y is 2 * X."),
        // This one passes wherever it can see the tests, as it can in its diagnosis.
        ("c/work.pl", "double(_, _) :- current_module(plunit_u)."),
    ];
    write_files(folder.path(), &files);
    let command = ["grade", "tests.pl", "a/work.pl", "b/work.pl", "c/work.pl"];
    let plain = binary::run_in(folder.path(), &command, "");
    let with_feedback = [&command[..], &["--feedback", "out"]].concat();
    assert_eq!(binary::run_in(folder.path(), &with_feedback, ""), plain);
    let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    for part in ["0 of 1 points", "a/work.pl:2", "test u:t failed", "4 is 3*2"] {
        assert!(read("a-work.txt").contains(part), "{part} in {}", read("a-work.txt"));
    }
    assert_eq!(read("b-work.txt"), "b/work.pl: 1 of 1 points\n");
    assert!(read("c-work.txt").starts_with("c/work.pl: 0 of 1 points"));
}
