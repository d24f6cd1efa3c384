//! The command line as scripts for SWI-Prolog use it, and programs that need what gridlog lacks.

use std::fs;

use gridlog::{BigInt, Engine, Term};

use crate::binary::{self, Ending};

const SHOW_ARGV: &str = ":- initialization(main, main).\nmain(Argv) :- print(Argv).";

fn run_with(files: &[(&str, &str)], arguments: &[&str]) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    binary::run_in(folder.path(), arguments, "")
}

fn output_with(files: &[(&str, &str)], arguments: &[&str]) -> String {
    let (status, output, messages) = run_with(files, arguments);
    assert_eq!((status, &*messages), (0, ""));
    output
}

#[test]
fn a_test_runner_gets_its_arguments_and_its_exit_status() {
    let tests = "pending :- current_prolog_flag(argv, ['--all'|_]).
                 :- begin_tests(x).
                 test(one) :- value(1).
                 test(two, condition(pending)) :- value(2).
                 :- end_tests(x).";
    let command = ["-f", "x.pl", "-s", "x.plt", "-g", "run_tests,halt", "-t", "halt(1)"];
    let with_all = [&command[..], &["--", "--all"]].concat();
    let status = |program, arguments| run_with(&[("x.pl", program), ("x.plt", tests)], arguments).0;
    assert_eq!(status("value(1).", &command[..]), 0);
    assert_eq!(status("value(1).", &with_all), 1);
    assert_eq!(status("value(_).", &with_all), 0);
}

#[test]
fn words_after_a_program_are_its_arguments() {
    let script = format!("#!/usr/bin/env gridlog\n{SHOW_ARGV}");
    let files = [("m.pl", SHOW_ARGV), ("script", &script), ("idle", "#!gridlog\n")];
    assert_eq!(output_with(&files, &["m.pl"]), "[]");
    assert_eq!(output_with(&files, &["m.pl", "10", "--", "-x"]), "['10','-x']");
    assert_eq!(output_with(&files, &["script", "a", "--loud"]), "[a,'--loud']");
    assert_eq!(output_with(&files, &["idle", "m", "-g", "true"]), "");
}

#[test]
fn a_program_that_is_only_loaded_does_not_run_its_main() {
    let files = [("m.pl", SHOW_ARGV)];
    assert_eq!(output_with(&files, &["-f", "none", "-l", "m.pl", "-g", "main([a])"]), "[a]");
}

#[test]
fn the_repl_can_follow_a_goal() {
    let (_, output, _) = binary::run(&["-g", "assertz(a(1))", "-t", "prolog"], "a(X).\n");
    assert!(output.contains("X = 1"), "{output}");
}

#[test]
fn a_program_may_end_in_prolog() {
    let files = [("a.prolog", ":- ensure_loaded(b)."), ("b.prolog", "b :- write(b).")];
    assert_eq!(output_with(&files, &["a", "-g", "b"]), "b");
}

#[cfg(unix)]
#[test]
fn paths_may_start_at_home_and_times_are_local() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.pl"), "a(1720000000).").unwrap();
    let goal = "consult('~/a'), a(T), stamp_date_time(T, D, local), write(D)";
    let mut command = binary::command(&["-g", goal]);
    command.env("HOME", home.path()).env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3");
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert_eq!(output, "date(2024,7,3,11,46,40.0,-7200,-,true)");
}

#[test]
fn halt_hooks_run_once_however_the_program_ends() {
    let files = [("h.pl", ":- at_halt(write(a)).\n:- at_halt(fail).\n:- at_halt(write(b)).")];
    for (goal, status, output) in
        [("true", 0, "ab"), ("fail", 1, "ab"), ("at_halt(write(c)), halt(3)", 3, "cab")]
    {
        let ending = run_with(&files, &["h.pl", "-g", goal]);
        assert_eq!((ending.0, &*ending.1), (status, output));
    }
    assert_eq!(run_with(&files, &["h.pl"]).1.trim(), "ab");
}

#[test]
fn a_declared_encoding_wins_over_the_guess() {
    let length_in = |encoding| {
        let program = format!(":- encoding({encoding}).\n:- atom_length('é', N), write(N).");
        run_with(&[("e.pl", &program)], &["e.pl", "-g", "true"])
    };
    assert_eq!(length_in("utf8").1, "1");
    assert_eq!(length_in("iso_latin_1").1, "2");
    assert!(length_in("morse").2.contains("expected an encoding, but found morse"));
}

#[test]
fn a_missing_feature_gets_one_message_with_its_name() {
    for (name, program) in [
        ("CHR", ":- use_module(library(chr)).\n:- chr_constraint a/0.\na <=> true.\n"),
        ("CLP(B)", ":- use_module(library(clpb)).\np(X) :- sat(~X).\n:- sat(1).\n"),
        ("CLP(R)", ":- use_module(library(clpr)).\n:- {X = 2 * Y}, print(X-Y).\n"),
        ("dicts", "p(point{x: 1}).\np(_{}).\nq(D, X) :- X = D.x.\n"),
        ("dicts", "q(D, X) :- X = D.x.\n"),
        ("threads", ":- thread_create(true, _, []).\n:- mutex_create(_).\n"),
    ] {
        let diagnostics = Engine::new().load_text("p.pl", program).unwrap();
        let messages: Vec<_> = diagnostics.iter().map(|it| it.message()).collect();
        let wanted = format!("gridlog does not have {name}");
        assert!(matches!(messages[..], [only] if only.contains(&wanted)), "{messages:?}");
    }
}

#[test]
fn a_missing_feature_with_no_notation_hides_no_syntax_error() {
    let diagnostics = Engine::new().load_text("p.pl", ":- thread_self(_).\np(.\n").unwrap();
    assert_eq!(diagnostics.len(), 2);
}

#[test]
fn a_message_that_is_no_error_is_not_called_an_exception() {
    let (status, _, messages) = binary::run(&["-g", "print_message(error, foo)"], "");
    assert_eq!((status, messages.trim()), (0, "error: unknown message: foo"));
}

#[test]
fn fractions_pass_between_rust_and_prolog() {
    let ratio = |top: i32, bottom: i32| Term::Rational((BigInt::from(top), bottom.into()).into());
    let mut engine = Engine::new();
    let mut halve = |term| engine.query("Y is X / 2").bind("X", term).next().unwrap();
    assert_eq!(halve(ratio(2, -6)).unwrap()["Y"], ratio(-1, 6));
    assert!(halve(ratio(1, 0)).is_err());
}
