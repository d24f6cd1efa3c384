//! The diagnosis of examples and of unit tests: its suspects, and their corrections.

use std::time::Duration;

use gridlog::Engine;
use gridlog::toplevel::{Diagnosis, Suspect, TestRun, TestStatus, Toplevel};

use crate::binary::run_in;
use crate::students::{assert_mentions, printed, timeless_engine};
#[cfg(unix)]
use crate::terminal::Terminal;

const REVERSE: &str = "\
rev([], []).
rev([H|T], R) :-
    rev(T, S),      % the rest first
    append(S, H, R).
";

fn loaded(program: &str) -> Engine {
    let mut engine = timeless_engine();
    engine.set_limits(gridlog::Limits { memory: 32 << 20, ..Default::default() });
    engine.load_text("p.pl", program).unwrap();
    engine
}

fn run_of(program: &str, tests: &str) -> TestRun {
    let mut engine = loaded(program);
    engine.load_text("p.plt", &format!(":- begin_tests(p).\n{tests}\n:- end_tests(p).")).unwrap();
    TestRun::new(engine, Duration::from_secs(600))
}

fn diagnosis(program: &str, tests: &str) -> Diagnosis {
    let mut run = run_of(program, tests);
    run.by_ref().for_each(|result| _ = result.unwrap());
    run.diagnosis().unwrap()
}

/// The first suspect is on this line, and its correction gives this text, which passes the tests.
#[track_caller]
fn assert_corrects(program: &str, tests: &str, line: usize, corrected: &str) {
    let Diagnosis { suspects, text, .. } = diagnosis(program, tests);
    assert_eq!(suspects[0].line, line, "{text}");
    let fix = suspects[0].fix.as_ref().expect(&text);
    assert_eq!(fix.apply("p.pl", program).unwrap(), corrected, "{text}");
    assert!(run_of(corrected, tests).all(|it| it.unwrap().status == TestStatus::Passed));
}

fn suspects_of(program: &str, query: &str) -> (Vec<Suspect>, String) {
    let mut toplevel = Toplevel::new(loaded(program));
    toplevel.ask(query);
    assert!(toplevel.finish().unwrap());
    (toplevel.take_suspects(), toplevel.take_output())
}

#[test]
fn diagnose_leads_with_a_correction_that_makes_every_example_hold() {
    let query = "diagnose([rev([a, b], [b, a]), \\+ rev([a, b], [a, b]), rev([], [])])";
    let (suspects, text) = suspects_of(REVERSE, query);
    let expected = "\
rev([a, b], [b, a]) fails, and should not.
Suspect: p.pl:4: `append(S, H, R)` should be `append(S, [H], R)`.
  With this correction, every example holds:
    4 -     append(S, H, R).
    4 +     append(S, [H], R).
";
    assert_eq!(text, expected);
    assert_eq!((&*suspects[0].file, suspects[0].line), ("p.pl", 4));
    assert_eq!(suspects_of(REVERSE, "diagnose([rev([], [])])").1, "Every example holds.\n");
}

#[test]
fn diagnose_refuses_what_is_no_list_of_goals() {
    for query in ["diagnose(rev(a, b))", "diagnose([_])", "diagnose([3])", "why_wrong(_)"] {
        assert!(loaded(REVERSE).query(query).succeeds().is_err(), "{query}");
    }
}

#[test]
fn a_correction_keeps_layout_comments_and_line_endings() {
    let program =
        "% café\r\nf(0,1).\r\nf(N,F) :-\r\n\tN>0, % not zero\r\n\tf(N - 1,G),\r\n\tF is N*G.\r\n";
    let corrected = program.replace("f(N - 1,G)", "N1 is N - 1,\r\n\tf(N1,G)");
    assert_corrects(program, "test(a, all(F == [6])) :- f(3, F).", 5, &corrected);
}

#[test]
fn a_missing_clause_is_written_and_blamed_on_the_first() {
    let program = "pos([], []).\npos([X|Xs], [X|Ys]) :- X > 0, pos(Xs, Ys). % keep\n";
    let tests = "test(a, all(Y == [[2]])) :- pos([0, 2, -1], Y). test(b, nondet) :- pos([1], [1]).";
    let corrected = format!("{program}pos([X|Xs], Ys) :- X =< 0, pos(Xs, Ys).\n");
    assert_corrects(program, tests, 1, &corrected);
}

#[test]
fn two_faults_are_corrected_together() {
    let program = "len([], 1).\nlen([_|T], N) :-\n    len(T, M),\n    N = M + 1.\n";
    let tests = "test(a, N == 0) :- len([], N). test(b, N == 2) :- len([a, b], N).";
    let Diagnosis { suspects, text, .. } = diagnosis(program, tests);
    let corrected = suspects[0].fix.as_ref().expect(&text).apply("p.pl", program).unwrap();
    assert_eq!(corrected, program.replace("], 1)", "], 0)").replace(" = ", " is "));
    assert_mentions(&text, &["p.pl:1:", "p.pl:4:", "\nAnd: "]);
}

#[test]
fn corrections_work_past_cuts_and_in_grammars_constraints_and_tables() {
    let program = "big(X, Y, X) :- X >= Y, !.\nbig(_, Y, Y).\n";
    let tests = "test(a, fail) :- big(5, 2, 2). test(b, M == 5) :- big(5, 2, M).
                 test(c, M == 7) :- big(5, 7, M).";
    let corrected = "big(X, Y, X1) :- X >= Y, !, X1 = X.\nbig(_, Y, Y).\n";
    assert_corrects(program, tests, 1, corrected);

    let program = "n(0) --> [].\nn(N) -->\n    [_],\n    n(M),\n    N is M + 1.\n";
    let corrected = program.replace("N is M + 1", "{N is M + 1}");
    assert_corrects(program, "test(a, all(N == [2])) :- phrase(n(N), [a, b]).", 5, &corrected);

    let program = ":- use_module(library(clpfd)).\nup(X, Y) :-\n    [X, Y] ins 1..2,
    X #=< Y,\n    label([X, Y]).\n";
    let tests = "test(a, all(X-Y == [1-2])) :- up(X, Y).";
    assert_corrects(program, tests, 4, &program.replace("#=<", "#<"));

    let program = ":- table to/2.\nto(A, B) :- to(A, C), arc(B, C).\nto(A, B) :- arc(A, B).
arc(1, 2).\narc(2, 3).\n";
    let tests = "test(a, set(B == [2, 3])) :- to(1, B). test(b, fail) :- to(3, _).";
    assert_corrects(program, tests, 2, &program.replace("arc(B, C)", "arc(C, B)"));
}

#[test]
fn what_trials_assert_is_seen_by_them_and_gone_afterwards() {
    let program = ":- dynamic n/1.\nn(1).\nbump :-\n    retract(n(N)),\n    M is N - 1,
    assertz(n(M)).\n";
    let mut engine = loaded(program);
    let text =
        printed(&mut engine, "diagnose([(bump, n(2)), (bump, bump, findall(N, n(N), [3]))])");
    assert_mentions(&text, &["Suspect: p.pl:5:", "5 +     M is N + 1,"]);
    assert_eq!(printed(&mut engine, "forall(n(N), write(N))"), "1");
}

#[test]
fn a_duplicate_shows_where_its_proofs_part() {
    let program = "in(X, [X|_]).\nin(X, [X]).\nin(X, [_|T]) :- in(X, T).\n";
    let text = diagnosis(program, "test(a, all(X == [a, b])) :- in(X, [a, b]).").text;
    let rows = "p.pl:3:\n  p.pl:1  in(X, [X|_])\n  p.pl:2  in(X, [X])\n";
    assert_mentions(&text, &["Suspect: p.pl:2:", "the answer b comes twice", rows]);
}

#[test]
fn a_loop_through_backtracking_shows_only_what_loops() {
    let program =
        "nat(z).\nnat(s(N)) :- nat(N).\nsmall(z).\npick(N) :-\n    nat(N),\n    small(N).\n";
    let (suspects, text) = suspects_of(program, "diagnose([findall(N, pick(N), [z])])");
    let part = "  p.pl:2  nat(s(N)) :- nat(N).\n  p.pl:4  pick(N) :-\n  p.pl:5      nat(N), ...\n";
    assert!(text.ends_with(&format!("from ending:\n{part}")), "{text}");
    assert_eq!(suspects[0].line, 5, "{text}");
}

#[test]
fn an_error_with_no_correction_has_a_suspect_and_says_that_it_is_not_certain() {
    let Diagnosis { suspects, text, .. } =
        diagnosis("go(X) :-\n    fetch(X).\n", "test(a, X == [7, 1, 9]) :- go(X).");
    assert_eq!((suspects[0].line, &suspects[0].fix), (2, &None));
    assert_mentions(&text, &["Nothing is certain", "unknown predicate fetch/1"]);
}

#[test]
fn passing_tests_get_no_diagnosis_and_one_can_be_had_in_slices() {
    assert!(diagnosis(REVERSE, "test(a) :- rev([], []).").text.is_empty());
    let tests = "test(a, R == [b, a]) :- rev([a, b], R).";
    let mut run = run_of(REVERSE, tests);
    run.by_ref().for_each(drop);
    let slices = (1..).find(|_| run.advance_diagnosis(Duration::ZERO)).unwrap();
    assert!(slices > 10);
    assert_eq!(run.diagnosis().unwrap().suspects, diagnosis(REVERSE, tests).suspects);
}

#[test]
fn json_has_the_suspects_and_none_of_them_is_in_the_tests() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("next.pl"), "next(N, M) :-\n    M = N + 1.\n").unwrap();
    let suspects_when = |wanted: i32| {
        let tests = format!(
            "wanted({wanted}).\n:- begin_tests(r).\nhelper(M) :- next(1, M).
             test(a) :- wanted(M), helper(M).\n:- end_tests(r)."
        );
        std::fs::write(folder.path().join("checks.pl"), tests).unwrap();
        let arguments = ["test", "next.pl", "checks.pl", "--format", "json"];
        let report: serde_json::Value =
            serde_json::from_str(&run_in(folder.path(), &arguments, "").1).unwrap();
        report["suspects"].as_array().unwrap().clone()
    };
    let first = &suspects_when(2)[0];
    assert_eq!((&first["file"], &first["line"]), (&"next.pl".into(), &2.into()));
    assert!(first["reason"].is_string() && first["fix"].as_str().unwrap().contains("M is N + 1"));
    // Here the mistake is in a helper of the tests.
    let suspects = suspects_when(977);
    assert!(!suspects.is_empty() && suspects.iter().all(|it| it["file"] == "next.pl"));
}

#[test]
fn why_wrong_corrects_what_stands_out_and_knows_a_goal_that_fails() {
    let program = "len([], N).\nlen([_|T], s(N)) :- len(T, N).\n";
    let (suspects, text) = suspects_of(program, "why_wrong(len([a], s(s(0))))");
    assert_eq!(suspects[0].line, 1, "{text}");
    let (suspects, text) = suspects_of(program, "why_wrong(len([a], 0))");
    assert!(suspects.is_empty() && text.contains("does not hold"), "{text}");
}

#[test]
fn why_wrong_finds_a_result_that_is_bound_before_the_cut() {
    let program = "max(X, Y, X) :- X >= Y, !.\nmax(_, Y, Y).\n";
    let (suspects, text) = suspects_of(program, "why_wrong(max(3, 1, 1))");
    assert!(suspects[0].line == 1 && text.contains("before the cut"), "{text}");
    assert_mentions(&text, &["max(X, Y, X1) :- X >= Y, !, X1 = X."]);
}

#[test]
fn a_correction_that_would_let_any_result_through_is_not_the_first() {
    let program = "rev(L, R) :- rev(L, [], R).\nrev([], _, []).\n\
                   rev([H|T], Acc, R) :- rev(T, [H|Acc], R).\n";
    for query in ["why_not(rev([1, 2, 3], [3, 2, 1]))", "why_wrong(rev([1, 2, 3], []))"] {
        let (suspects, text) = suspects_of(program, query);
        let corrected = suspects[0].fix.as_ref().expect(&text).apply("p.pl", program).unwrap();
        assert!(corrected.contains("rev([], Result, Result)."), "{text}");
    }
}

#[test]
fn spoiling_a_head_is_no_correction_for_a_wrong_answer() {
    let program = "bird(tweety).\nbird(pingu).\nflies(X) :- bird(X).\n";
    let (suspects, text) = suspects_of(program, "why_wrong(flies(pingu))");
    assert!(!suspects.is_empty() && suspects.iter().all(|it| it.fix.is_none()), "{text}");
}

#[test]
fn goals_that_were_meant_as_one_argument_get_their_brackets() {
    assert_corrects(
        "big(L, Xs) :-\n    findall(X, member(X, L), X > 1, Xs).\n",
        "test(some, Xs == [2, 3]) :- big([1, 2, 3], Xs).",
        2,
        "big(L, Xs) :-\n    findall(X, (member(X, L), X > 1), Xs).\n",
    );
}

#[test]
fn a_negation_is_moved_after_the_goal_that_gives_its_value() {
    let program = "single(X) :- \\+ married(X), man(X).\nman(al).\nman(bo).\nmarried(al).\n";
    let (_, text) = suspects_of(program, "why_not(single(_))");
    assert!(text.contains("+ single(X) :- man(X), \\+ married(X)."), "{text}");
}

#[test]
fn an_error_that_holds_constrained_variables_is_diagnosed() {
    let program = ":- use_module(library(clpfd)).
        magic([A,B,C,D,E,F,G,H,I], S) :-
            [A,B,C,D,E,F,G,H,I] ins 1..9,
            all_distinct([A,B,C,D,E,F,G,H,I]),
            A+B+C #= S, D+E+F #= S, G+H+I #= S,
            A+D+G #= S, B+E+H #= S, C+F+I #= S,
            A+E+I #= S, C+E+G = S.";
    let (suspects, text) = suspects_of(program, "diagnose([magic(_, _)])");
    assert!(suspects[0].line == 7 && text.contains("`C+E+G = S`"), "{text}");
}

#[test]
fn a_correction_that_needs_brackets_keeps_the_layout() {
    let program = "box(X, A) :-\n    X > 0,\n    A is X // 3.\n";
    let (_, text) = suspects_of(program, "diagnose([box(3, 0), box(4, 1), box(6, 1), box(7, 2)])");
    assert!(text.contains("3 +     A is (X-1) // 3."), "{text}");
}

#[test]
fn why_wrong_finds_a_forgotten_inequality() {
    let program = "parent(a, b).\nparent(a, c).\nsibling(X, Y) :- parent(P, X), parent(P, Y).\n";
    let (suspects, text) = suspects_of(program, "why_wrong(sibling(b, b))");
    assert!(suspects[0].line == 3 && text.contains("`X \\= Y` is missing"), "{text}");
}

#[cfg(unix)]
#[test]
fn why_wrong_walks_down_the_proof_at_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let program = "bird(tweety).\nbird(pingu).\nflies(X) :- bird(X).\npilot(X) :- flies(X).\n";
    std::fs::write(folder.path().join("p.pl"), program).unwrap();
    let mut terminal = Terminal::run_in(folder.path(), "gridlog -q p.pl", 100, 40);
    terminal.wait_for_prompt();
    terminal.press("why_wrong(pilot(pingu)).\r");
    for (question, key) in [("flies(pingu) ?", "n"), ("bird(pingu) ?", "y")] {
        terminal.wait_until(question, |it| it.is_raw() && it.screen().contains(question));
        terminal.press(key);
    }
    terminal.wait_for("The fault is in the clause at p.pl:3");
}
