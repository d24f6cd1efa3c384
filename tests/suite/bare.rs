//! `--bare`: the bundled rules and puzzles answer only for a program that imports them.

use std::fs;

use crate::binary::{self, Ending};

fn run_on(program: &str, arguments: &[&str]) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.pl"), program).unwrap();
    binary::run_in(folder.path(), arguments, "")
}

#[test]
fn check_reports_a_call_that_only_a_rule_file_would_answer() {
    let program = "main :- solve(_, _), last([a], _).";
    assert_eq!(run_on(program, &["check", "p.pl"]).0, 0);
    let (status, _, messages) = run_on(program, &["check", "--bare", "p.pl"]);
    assert_eq!(status, 1);
    assert!(messages.contains("unknown predicate solve/2"), "{messages}");
    assert!(messages.ends_with("1 error, 0 warnings\n"), "{messages}");
}

#[test]
fn tests_of_a_missing_solver_fail() {
    let tests = ":- begin_tests(u). test(t) :- sudoku(9, s1, _), !. :- end_tests(u).";
    assert_eq!(run_on(tests, &["test", "p.pl"]).0, 0);
    assert_eq!(run_on(tests, &["test", "--bare", "p.pl"]).0, 1);
}

#[test]
fn an_import_brings_in_its_own_exports_and_no_others() {
    let program = ":- use_module([clp, classic]).";
    let status = |goal| run_on(program, &["--bare", "p.pl", "-g", goal]).0;
    assert_eq!(status("sudoku(9, s1, _)"), 0);
    assert_eq!(status("sudoku(9, s1, _), given(s1, _)"), 2);
}

#[test]
fn a_command_still_finds_the_rules_that_it_is_made_of_but_no_puzzle() {
    for command in ["solve", "explain"] {
        assert_eq!(run_on("", &[command, "--bare", "1.34341221434321"]).0, 0, "{command}");
        assert_ne!(run_on("", &[command, "--bare", "s1"]).0, 0, "{command}");
    }
}
