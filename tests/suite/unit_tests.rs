//! `gridlog test` and `run_tests/0`.

use std::fs;

use gridlog::Engine;
use serde_json::Value;

use crate::binary;

const PROGRAM: &str = "
double(X, Y) :- Y is 2 * X.
spin :- catch(spin_once, _, true), spin.
spin_once :- repeat, fail.
";

/// The exit status and the standard output of `gridlog test` on a unit with these clauses.
fn test_unit(clauses: &str, options: &[&str]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(":- begin_tests(unit).\n{clauses}\n:- end_tests(unit).\n{PROGRAM}");
    fs::write(folder.path().join("t.pl"), text).unwrap();
    let (status, printed, _) =
        binary::run_in(folder.path(), &[&["test", "t.pl"], options].concat(), "");
    (Some(status), printed)
}

fn report(clauses: &str, timeout: &str) -> Value {
    let (_, printed) = test_unit(clauses, &["--format", "json", "--timeout", timeout]);
    serde_json::from_str(&printed).unwrap()
}

#[test]
fn each_option_passes_what_it_should_and_fails_the_rest() {
    let report = report(
        "test(passed) :- double(1, 2).
         test(failed) :- double(1, 3).
         test(failed) :- double(_, _).
         test(passed, X == 2) :- double(1, X).
         test(failed, true(X > 2)) :- double(1, X).
         test(passed, fail) :- fail.
         test(failed, fail) :- true.
         test(passed, throws(ball)) :- throw(ball).
         test(passed, exception(ball)) :- throw(ball).
         test(failed, throws(ball)) :- throw(other).
         test(passed, error(instantiation_error)) :- double(_, _).
         test(passed, all(X == [2, 1])) :- member(X, [2, 1]).
         test(failed, all(X == [1, 2])) :- member(X, [2, 1]).
         test(passed, set(X == [1, 2])) :- member(X, [2, 1, 2]).
         test(passed, nondet) :- member(_, [1, 2]).
         test(passed, [setup(X = 1), cleanup(true)]) :- X == 1.
         test(failed, setup(fail)) :- true.
         test(failed, misspelt) :- true.
         test(skipped, blocked(later)) :- fail.
         test(skipped, condition(fail)) :- fail.
         test(passed, forall(member(X, [1, 2]))) :- X > 0.",
        "600",
    );
    let tests = report["tests"].as_array().unwrap();
    assert_eq!(tests.len(), 22);
    for test in tests {
        assert_eq!(test["status"], test["name"], "{test}");
    }
}

#[test]
fn a_wrong_answer_is_shown_beside_the_expected_one() {
    let printed = "\
t.pl:2: test unit:doubles failed
    for:      member(1-3, [1-3, 2-4])
    expected: 3
    got:      2
    output:   trying
Suspect: t.pl:5: `Y is 2*X` should be `Y is 2+X`.
  With this correction, every test passes:
    5 - double(X, Y) :- Y is 2 * X.
    5 + double(X, Y) :- Y is 2 + X.
1 passed, 1 failed, 0 skipped
";
    let clause =
        "test(doubles, [forall(member(X-Y, [1-3, 2-4])), Z == Y]) :- write(trying), double(X, Z).";
    assert_eq!(test_unit(clause, &[]), (Some(1), printed.to_owned()));
}

#[test]
fn a_test_that_should_have_succeeded_is_diagnosed() {
    let clauses = "test(one) :- double(1, 3).
                   test(none, all(Half == [1])) :- Half = 1, double(Half, 3).";
    let report = report(clauses, "600");
    for test in [0, 1] {
        let why = report["tests"][test]["why"].as_str().unwrap();
        assert!(why.contains("failed as    3 is 2*1"), "{why}");
    }
}

#[test]
fn a_choice_point_earns_a_warning_but_passes() {
    let (status, printed) = test_unit("test(open) :- member(_, [1, 2]).", &[]);
    assert_eq!(status, Some(0));
    assert!(printed.contains("choice point"), "{printed}");
}

#[test]
fn tests_that_never_end_or_that_halt_fail_and_the_run_goes_on() {
    let clauses = "test(a) :- spin_once. test(b) :- spin. test(c) :- halt. test(d, blocked(x)).";
    let report = report(clauses, "0.3");
    assert_eq!((&report["failed"], &report["skipped"]), (&3.into(), &1.into()));
}

#[test]
fn a_syntax_error_or_a_lack_of_tests_fails_the_run() {
    assert_eq!(test_unit("test(fine). test(broken :- .", &[]).0, Some(1));
    assert_eq!(test_unit("", &[]).0, Some(1));
}

#[test]
fn units_see_their_own_helpers_and_the_module_around_them() {
    let mut engine = Engine::new();
    let text = "
        :- module(shapes, []).
        sides(square, 4).
        :- begin_tests(one).  helper(1).  test(t) :- helper(1), sides(square, 4).
        :- end_tests(one).
        :- begin_tests(two).  helper(2).  test(t) :- helper(1).
        :- end_tests(two).";
    assert!(engine.load_text("shapes", text).unwrap().is_empty());
    assert!(engine.query("run_tests(one)").succeeds().unwrap());
    assert_eq!(engine.take_output(), "1 passed, 0 failed, 0 skipped\n");
    assert!(!engine.query("run_tests").succeeds().unwrap());
}

#[test]
fn the_sandbox_withholds_files_and_the_environment_from_a_submission() {
    let clauses = "
        test(read) :- read_file_to_string('t.pl', _, []).
        test(write) :- open('new.txt', write, Stream), close(Stream).
        test(list) :- directory_files('.', _).
        test(puzzles) :- load_puzzles('t.pl', _).
        test(environment) :- getenv('PATH', _).
        puzzle([[1,_,_,_], [_,_,2,_], [_,3,_,_], [_,_,_,4]]).";
    let (_, granted) = test_unit(clauses, &[]);
    assert!(granted.ends_with("5 passed, 0 failed, 0 skipped\n"), "{granted}");
    let (_, withheld) = test_unit(clauses, &["--sandbox"]);
    assert!(withheld.ends_with("0 passed, 5 failed, 0 skipped\n"), "{withheld}");
}

#[test]
fn a_test_is_diagnosed_on_the_database_that_it_met_and_keeps_its_effects() {
    let clauses = ":- dynamic c/1.
        test(clauses) :- assertz(c(1)), findall(X, c(X), L), length(L, 2).
        test(flags) :- flag(k, N, N + 1), N == 1.
        test(globals, setup(nb_setval(g, 0))) :- nb_getval(g, N), nb_setval(g, 1), N == 1.
        test(kept) :- findall(X, c(X), [1]), flag(k, 1, 1), nb_getval(g, 1).";
    let report = report(clauses, "600");
    for (test, part) in ["length([1], 2)", "0 == 1", "0 == 1"].into_iter().enumerate() {
        let why = report["tests"][test]["why"].as_str().unwrap();
        assert!(why.contains(part), "{why}");
    }
    assert_eq!(report["tests"][3]["status"], "passed");
}

#[test]
fn endless_answers_and_a_failed_assertion_are_told_in_words() {
    let clause = "test(t, all(X == [1])) :- between(1, inf, X).";
    let (_, endless) = test_unit(clause, &["--memory-limit", "16M", "--timeout", "600"]);
    assert!(endless.contains("answers that never seem to end"), "{endless}");
    let assertion = report("test(t) :- assertion(1 == 2).", "600");
    assert_eq!(assertion["tests"][0]["got"], "the assertion 1 == 2 does not hold");
}

#[test]
fn tests_are_selected_by_unit_or_by_name() {
    let clauses = "test(a, points(2)). test(b) :- fail. test(c(1)).";
    let totals = |only: &[&str]| {
        let options: Vec<_> = only.iter().flat_map(|name| ["--only", name]).collect();
        let (status, printed) = test_unit(clauses, &options);
        (status.unwrap(), printed.lines().last().unwrap().to_owned())
    };
    assert_eq!(totals(&["a", "unit:c(1)"]), (0, "2 passed, 0 failed, 0 skipped".into()));
    assert_eq!(totals(&["unit"]), (1, "2 passed, 1 failed, 0 skipped".into()));
    assert_eq!(totals(&["a", "misspelt"]), (1, "1 passed, 0 failed, 0 skipped".into()));
}

#[test]
fn junit_counts_failures_and_errors() {
    let clauses = "test(a). test(b) :- 1 < 0. test(c, blocked(x)). broken :- .";
    let (status, printed) = test_unit(clauses, &["--format", "junit"]);
    assert_eq!(status, Some(1));
    for part in [r#"<testsuite name="unit" tests="3""#, r#"errors="1""#, "<skipped", "1 &lt; 0"] {
        assert!(printed.contains(part), "{part} in {printed}");
    }
}

#[test]
fn coverage_lists_the_clauses_that_no_test_used() {
    let (_, printed) = test_unit("test(t, X == 2) :- double(1, X).", &["--coverage"]);
    let unused = "No test used 2 clauses:\n    t.pl:6: spin/0\n    t.pl:7: spin_once/0\n";
    assert_eq!(printed, format!("{unused}1 passed, 0 failed, 0 skipped\n"));
}

#[test]
fn a_flood_of_output_is_called_that() {
    let clause = "test(t) :- repeat, writeln('on and on and on and on and on and on'), fail.";
    let (_, printed) = test_unit(clause, &["--memory-limit", "8M", "--timeout", "600"]);
    assert!(printed.contains("got:      a flood of output"), "{printed}");
    assert!(printed.len() < 9000 && !printed.contains("memory"), "{printed}");
}

#[test]
fn a_student_can_check_the_requirements_of_an_assignment() {
    let arguments =
        ["test", "examples/assignment/class/borrowed.pl", "examples/assignment/tests.pl"];
    let (status, printed, _) = binary::run(&arguments, "");
    assert_eq!(status, 1);
    for breach in ["must define last/2 itself", "without/3 uses the library's select/3"] {
        assert!(printed.contains(breach), "{printed}");
    }
}
