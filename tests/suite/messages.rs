//! A beginner's mistakes are named, at the place where they were made.

use gridlog::{Diagnostic, Engine};

/// A diagnostic as `line:column message`.
fn summary(diagnostic: &Diagnostic) -> String {
    let (_, line, column) = diagnostic.position().unwrap_or_default();
    format!("{line}:{column} {}", diagnostic.message())
}

fn complaints(program: &str) -> Vec<String> {
    let diagnostics = Engine::new().load_text("test.pl", program).unwrap();
    diagnostics.iter().map(summary).collect()
}

#[test]
fn mistakes_that_still_parse_are_named_at_the_wrong_mark() {
    for (program, expected) in [
        ("a(1),\na(2).", "1:5 this `,` should be a full stop"),
        ("a(1);\na(X) :- b(X).", "1:5 this `;` should be a full stop"),
        ("a(X) : b(X).", "1:6 `:` does not start a rule's body"),
        ("a(X) : - b(X), c.", "1:6 `:` does not start a rule's body"),
        ("a : b.", "1:3 `:` does not start a rule's body"),
        ("a(X) -> b(X), c.", "1:6 `->` does not start a rule's body"),
        ("a(X) = b(X).", "1:6 `=` does not start a rule's body"),
        ("a(X) ;- b(X).", "1:6 `;-` does not start a rule's body"),
        ("len(H|T, H) :- b(T).", "1:5 without square brackets, this is not a list"),
        ("Tom.", "1:1 a clause must start with a name"),
        ("a :-\n  b.\n  c, d.", "2:4 this full stop makes the next line a new clause"),
        ("a :- b,\n\nc.", "1:7 this comma makes the next line a goal of this rule"),
    ] {
        assert_eq!(complaints(program), [expected], "{program}");
    }
}

#[test]
fn an_error_keeps_its_place_on_the_way_out_of_a_table_or_a_timer() {
    let mut engine = Engine::new();
    engine.load_text("test.pl", ":- table t/1.\nt(X) :- X is foo + 1.").unwrap();
    for goal in ["t(_)", "time(t(_))"] {
        let message = engine.query(goal).succeeds().unwrap_err().to_string();
        assert!(message.contains("test.pl:2:9") && message.contains("clause of t/1"), "{message}");
    }
}

#[test]
fn a_constrained_variable_that_is_bound_to_no_integer_is_blamed_on_the_unification() {
    for (rest, place) in [
        ("X = red.", "test.pl:3:1"),
        ("X = red, write(x).", "test.pl:3:1"),
        ("X = red, !, nl.", "test.pl:3:1"),
        ("X = 1 + 2, Y is X + 4, write(Y).", "test.pl:3:1"),
        ("q(X), nl.\nq(red).", "test.pl:4:1"),
        ("nl, member(X, [red]).", "test.pl:3:5"),
        ("nl, atom_chars(X, [a]), nl.", "test.pl:3:5"),
    ] {
        let mut engine = Engine::new();
        let program = format!(":- use_module(library(clpfd)).\np(X) :- X in 1..3, nl,\n{rest}");
        engine.load_text("test.pl", &program).unwrap();
        let message = engine.query("p(_)").succeeds().unwrap_err().to_string();
        assert!(message.contains(place), "{rest}\n{message}");
    }
}

#[test]
fn a_bundled_rule_that_answers_in_place_of_a_near_miss_is_pointed_out() {
    for (program, goal, expected) in [
        ("solve(S, S, []).", "solve(a, _)", Some("has solve/3 but no solve/2")),
        ("sudoko(_, _, _).", "sudoku(4, [], _)", Some("has sudoko/3 but no sudoku/3")),
        (":- use_module(backtrack, [solve/2]). solve(S, S, []).", "solve(a, _)", None),
        ("unrelated(_, _, _).", "sudoku(4, [], _)", None),
    ] {
        let mut engine = Engine::new();
        engine.load_text("test.pl", program).unwrap();
        _ = engine.query(goal).succeeds();
        match (&engine.take_diagnostics()[..], expected) {
            ([warning], Some(expected)) => assert!(warning.message().contains(expected)),
            (warnings, _) => assert!(warnings.is_empty() && expected.is_none(), "{program}"),
        }
    }
}

#[test]
fn the_help_fits_the_mistake() {
    for (program, goal, expected) in [
        ("male(Tom).", "true", "write tom or 'Tom'"),
        ("odd(X, Y) :- Y is X % 2.\nother.", "true", "write `mod`"),
        ("s --> y.", "phrase(s, [y])", "as a list: [y]"),
        ("s --> write(x).", "phrase(s, [])", "stands in `{ }`"),
        ("s --> [x].", "s([x])", "run it with phrase/2"),
        ("", "(likes(a, b) :- true)", "a rule belongs in a file"),
        ("", "quit", "`halt.`"),
        (":- use_module(library(clpfd)).", "X in 1..2, label(X)", "as in label([X])"),
        (":- use_module(library(clpfd)).", "sum([_, _], =, 3)", "such as #="),
        (":- use_module(library(clpfd)).", "[A, S] ins 1..9, S = A + 1", "write #="),
        (":- use_module(library(clpfd)).", "A in 1..9, atom_length(f(A), _)", "but found f(_"),
    ] {
        let mut engine = Engine::new();
        let warnings = engine.load_text("test.pl", program).unwrap();
        let error = engine.query(goal).succeeds().err();
        let shown = warnings.iter().chain(error.as_ref().map(|error| error.diagnostic()));
        let shown: String = shown.map(ToString::to_string).collect();
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn unusual_but_sound_layouts_earn_no_complaint() {
    for program in [
        "a(X) :-\nb(X),\nc(X).",
        "a(X) :- b(X),\nc(X).",
        "  a :- b.\n  c.",
        "a(X), X > 0 => b(X).\na(_) => true.",
        "main() :- go().",
        "solve((A | B)) :- solve(A) ; solve(B).",
        ":- dynamic a/1.\n    a(1).",
        "user:a(1).\nuser:a(X) :- b(X).",
        "\u{feff}a\u{a0}:-\r\n\tb.\r\n",
    ] {
        assert_eq!(complaints(program), [""; 0], "{program}");
    }
}

#[test]
fn one_load_reports_every_syntax_error_and_keeps_the_good_clauses() {
    let mut engine = Engine::new();
    let program = "# numbers\nn(1).\nn(2)\nn(3).\nn('4).\nn(5).\nn (6).\nn(7).\n";
    let diagnostics = engine.load_text("test.pl", program).unwrap();
    let lines = diagnostics.iter().map(|found| found.position().unwrap().1);
    assert_eq!(lines.collect::<Vec<_>>(), [1, 3, 5, 7]);
    let kept = engine.query("findall(N, n(N), [1, 3, 5, 7])");
    assert!(kept.succeeds().unwrap());
}

#[test]
fn a_file_that_is_not_prolog_is_given_up_on() {
    let found = complaints(&"just some words.\n".repeat(5000));
    assert!(found.len() < 1000);
    assert!(found.last().unwrap().contains("too many syntax errors"));
}

#[test]
fn an_uncaught_error_says_what_was_expected_and_in_which_goal() {
    for (goal, expected) in [
        ("_ is _ + 1", "is/2: a variable is unbound where a number is needed"),
        ("a < 1", "(<)/2: expected a number, but found a"),
        ("_ is 1 / 0", "(/)/2: division by zero"),
        ("format('~d', [1.5])", "format/2: expected an integer for ~d, but found 1.5"),
        ("nth1(a, [], _)", "expected an integer, but found a"),
        ("sudoku(a, s1, _)", "expected an integer, but found a"),
        ("lenght([], _)", "unknown predicate lenght/2"),
    ] {
        let mut engine = Engine::new();
        let program = format!("go :-\n    true,\n    {goal}.");
        engine.load_text("test.pl", &program).unwrap();
        let error = engine.query("go").succeeds().unwrap_err();
        assert_eq!(summary(error.diagnostic()), format!("3:5 {expected}"));
    }
}

#[test]
fn an_unknown_predicate_suggests_near_names_and_other_arities() {
    let mut engine = Engine::new();
    engine.load_text("test.pl", "ancestor(a, b).").unwrap();
    for goal in ["ancester(_, _)", "ancestor(_)"] {
        let error = engine.query(goal).succeeds().unwrap_err();
        assert!(error.to_string().contains("did you mean ancestor/2?"));
    }
    let error = engine.query("main").succeeds().unwrap_err().to_string();
    assert!(error.contains("main/0") && !error.contains("mean main/0"), "{error}");
}

#[test]
fn near_misses_come_with_the_right_spelling() {
    for (program, hint) in [
        ("a(X) :- X in 1..9.", "use_module(library(clpfd))"),
        ("a(Xs) :- Xs ins 1..9.", "use_module(library(clpfd))"),
        (":- use_module(clpfd).", "did you mean library(clpfd)?"),
        (":- use_module(library(clpdf)).", "library(clpfd)?"),
        ("a(X) :- X => 3.", "is written `>=`"),
        ("a :- write('it's').", "'it''s'"),
        (":- phrase([], \"a\").", "double quotes make a string"),
    ] {
        let diagnostics = Engine::new().load_text("test.pl", program).unwrap();
        assert!(diagnostics[0].to_string().contains(hint), "{diagnostics:?}");
    }
}

fn checked(program: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.pl");
    std::fs::write(&path, program).unwrap();
    let diagnostics = Engine::new().check_files(&[path]).unwrap();
    diagnostics.iter().map(summary).collect()
}

#[test]
fn a_check_looks_into_directives_without_running_them() {
    let sound = ":- op(700, xfx, likes), dynamic(seen/1), assertz(made(1)), halt(1).
                 a likes b :- seen(X), made(X).";
    assert_eq!(checked(sound), [""; 0]);
    let misspelt = "main.\n:- initialization(mian).";
    assert_eq!(checked(misspelt), ["2:19 unknown predicate mian/0"]);
}

#[test]
fn a_comment_ends_at_any_kind_of_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let program = format!("% a comment{ending}a :- missing.{ending}");
        assert_eq!(checked(&program), ["2:6 unknown predicate missing/0"]);
    }
}
